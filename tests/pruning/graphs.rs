//! The searches that are not depth first, and bounds on a stop, on graphs that are each made for one hard case.

use std::cell::Cell;
use std::time::Duration;

use backtrack::{
    Beam, BestFirst, Cancel, Checkpoint, CheckpointError, Dominance, Keyed, Limits, Optimizer,
    PathError, PathLength, Search, Stopped, from_fn, from_weighted_fn,
};

#[test]
fn a_beam_gives_what_it_has_found_before_it_stops() {
    // The first round's last layer takes nodes 119 to 121.
    for nodes in 117..123 {
        let mut beam = Beam::new(digits()).with_table();
        beam.set_limits(Limits::default().nodes(nodes));
        let mut last = None;
        while let Ok(Some(better)) = beam.try_next() {
            last = Some(better.cost());
        }
        assert_eq!(last, beam.best().map(|best| *best.cost()), "{nodes}");
        assert_eq!(last.is_some(), nodes >= 119);
    }
}

#[test]
fn a_goal_comes_again_only_by_a_way_that_saves_some() {
    // With their hours. The last way beats both of the first two, and none beats the third.
    let ways = [((1, 3), 5), ((1, 4), 4), ((1, 1), 9), ((1, 2), 3)];
    let trip = from_weighted_fn((0, 0), |_| ways, |at| at.0 == 1).resources(|at| at.0, |at| at.1);
    let (mut search, mut given) = (BestFirst::with_resources(trip), Vec::new());
    while let Some(goal) = search.try_next().unwrap() {
        given.extend_from_slice(goal.path());
    }
    assert_eq!(given, [ways[3], ways[2]]);
}

#[test]
fn the_goals_below_a_wide_node_are_listed_without_reading_it_for_each() {
    const WIDTH: u32 = 5000;
    let read = Cell::new(0);
    let steps = |&at: &u32| {
        let next = if at == 0 {
            1..=WIDTH
        } else {
            at + WIDTH..=at + WIDTH
        };
        next.inspect(|_| read.set(read.get() + 1))
            .map(|to| (to, to))
    };
    let mut search = BestFirst::new(from_weighted_fn(0, steps, |&at| at > WIDTH));
    for first in 1..=WIDTH {
        let path = [first, first + WIDTH].map(|to| (to, to));
        assert_eq!(search.try_next().unwrap().unwrap().path(), path);
    }
    assert!(search.try_next().unwrap().is_none());
    assert!(read.get() < 14 * WIDTH, "{read:?}");
}

#[test]
fn a_gap_too_small_for_a_float_is_no_proof() {
    let steps = |&at: &u8| [(at + 1, (1 << 60) + 1), (at + 1, 1_u64 << 60)];
    let mut search = Optimizer::new(from_weighted_fn(0, steps, |&at| at == 1));
    assert!(search.try_next().unwrap().is_some());
    assert_eq!(search.gap(), Some(f64::EPSILON));
    assert!(search.try_best().is_ok());
    assert_eq!(search.gap(), Some(0.0));
}

/// Steps of 1 to `widest` up an endless line.
fn line(widest: u64, goal: u64) -> impl Dominance<Choice = u64, Value = usize> + Clone {
    PathLength::new(from_fn(
        0,
        move |&at: &u64| at + 1..=at.saturating_add(widest),
        move |&at| at == goal,
    ))
}

#[test]
fn paths_and_rows_of_choices_may_be_long() {
    for (widest, goal, steps) in [(1, 50_000, 50_000), (5000, 4000, 1)] {
        let found = BestFirst::new(line(widest, goal))
            .try_next()
            .unwrap()
            .map(|goal| goal.cost());
        assert_eq!(found, Some(steps));
        let mut beam = Beam::new(line(widest, goal)).with_table();
        assert_eq!(
            beam.try_best().unwrap().map(|best| best.path().len()),
            Some(steps)
        );
    }
}

#[test]
fn every_limit_stops_them_and_none_is_taken_for_an_answer() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, why) in [
        (Limits::default().nodes(5000), Stopped::NodeLimit),
        (Limits::default().depth(3), Stopped::DepthLimit),
        (
            Limits::default().time(Duration::from_millis(5)),
            Stopped::TimeLimit,
        ),
        (Limits::default().cancel(&cancel), Stopped::Cancelled),
    ] {
        let (mut best_first, mut beam) = (
            BestFirst::new(line(2, u64::MAX)),
            Beam::new(line(2, u64::MAX)).with_table(),
        );
        best_first.set_limits(limits.clone());
        beam.set_limits(limits);
        assert_eq!(
            (best_first.try_next().err(), beam.try_best().err()),
            (Some(why), Some(why))
        );
        assert!(best_first.bound().is_some() && beam.bound().is_some() && beam.gap().is_none());
    }
}

#[test]
fn a_bound_is_found_where_choices_never_end() {
    let mut optimizer = Optimizer::new(line(u64::MAX, 7)).limits(Limits::default().nodes(20));
    assert!(optimizer.try_best().is_err());
    assert_eq!(
        (optimizer.bound(), optimizer.gap()),
        (Some(1), Some(6.0 / 7.0))
    );
}

/// Forty digits, each of which costs something. The bound hides nearly all of that, and keys own memory.
fn digits() -> impl Dominance<Choice = (Vec<u8>, f64), Value = f64> + Clone {
    let add = |digits: &Vec<u8>| {
        [2, 1, 3].map(|digit| ([digits, &[digit][..]].concat(), f64::from(digit)))
    };
    from_weighted_fn(Vec::new(), add, |digits| digits.len() == 40)
}

#[test]
fn they_keep_within_their_memory() {
    const BYTES: usize = 4 << 20;
    let limits = Limits::default().memory(BYTES);
    let beam = allocation_counter::measure(|| {
        let mut beam = Beam::new(digits()).with_table().limits(limits.clone());
        assert_eq!(beam.try_best().err(), Some(Stopped::MemoryLimit));
        assert_eq!(beam.best().map(|best| *best.cost()), Some(40.0));
        assert!(beam.gap() > Some(0.0));
    });
    let best_first = allocation_counter::measure(|| {
        let mut search = BestFirst::new(digits()).limits(limits.clone().nodes(300_000));
        assert_eq!(search.try_next().err(), Some(Stopped::NodeLimit));
    });
    for bytes in [beam.bytes_max as usize, best_first.bytes_max as usize] {
        assert!(
            (BYTES / 8..BYTES * 5 / 4).contains(&bytes),
            "{beam:?} {best_first:?}"
        );
    }
}

#[test]
fn a_guess_of_nan_rules_nothing_out() {
    let roads = |&at: &u8| {
        [(at + 1, 1.0), (at + 3, 3.5)]
            .into_iter()
            .filter(|road| road.0 <= 9)
    };
    let problem = from_weighted_fn(0, roads, |&at| at == 9)
        .heuristic(|at| [f64::NAN, 0.0][usize::from(at % 3 == 0)]);
    assert_eq!(
        BestFirst::new(problem.clone())
            .try_next()
            .unwrap()
            .map(|goal| goal.cost()),
        Some(9.0)
    );
    assert_eq!(
        Beam::new(problem)
            .try_best()
            .unwrap()
            .map(|best| *best.cost()),
        Some(9.0)
    );
}

#[test]
fn a_closed_road_loses_to_a_route_whose_guess_is_nan() {
    let roads = |&at: &u8| [(2, [f64::INFINITY, 1.0][usize::from(at)]), (1, 1.0)];
    let problem = from_weighted_fn(0, roads, |&at| at == 2)
        .heuristic(|&at| [0.0, f64::NAN, 0.0][usize::from(at)]);
    let mut search = BestFirst::new(problem);
    assert_eq!(
        search.try_next().unwrap().map(|goal| goal.cost()),
        Some(2.0)
    );
}

#[test]
fn a_beam_starts_from_a_solution_and_needs_no_clone() {
    let mut problem = line(3, 9);
    let mut beam = Beam::new(&mut problem).limits(Limits::default().nodes(0));
    assert_eq!(beam.start_from(&[3, 7]), Err(PathError::NoSuchChoice(1)));
    assert_eq!(beam.start_from(&[2, 4, 6, 9]), Ok(()));
    assert!(beam.try_next().is_err());
    assert_eq!((beam.bound(), beam.gap()), (Some(1), Some(0.75)));
    beam.set_limits(Limits::default());
    assert_eq!(
        beam.try_next().unwrap().map(|found| found.path().to_vec()),
        Some(vec![3, 6, 9])
    );
    drop(beam);
    assert!(problem.choices().into_iter().eq(1..=3));
}

#[test]
fn a_stored_beam_goes_on() {
    let (problem, name) = (|| line(3, 20), "20 by 3");
    let saved: Checkpoint = include_str!("../fixtures/beam-v1.json").parse().unwrap();
    let mut beam = Beam::resume(problem(), name, &saved).unwrap().with_table();
    assert_eq!(beam.checkpoint(name), saved);
    assert_eq!(beam.try_best().unwrap().map(|best| *best.cost()), Some(7));
    assert!(matches!(
        Optimizer::resume(problem(), name, &saved),
        Err(CheckpointError::OtherQuestion)
    ));
    assert!(matches!(
        Beam::resume(line(1, 20), name, &saved),
        Err(CheckpointError::OtherProblem)
    ));
}

/// From a corner, by steps that cost what `cost` says, to the goals.
fn grid(
    side: i32,
    cost: fn([i32; 2], [i32; 2]) -> f64,
    is_goal: fn(&[i32; 2]) -> bool,
    guess: fn(&[i32; 2]) -> f64,
) -> impl Dominance<Value = f64, Key = [i32; 2]> + Clone {
    let steps = move |&at: &[i32; 2]| {
        let around = (0..9).map(move |way| [at[0] + way / 3 - 1, at[1] + way % 3 - 1]);
        let inside = around.filter(move |to| *to != at && to.iter().all(|x| (0..side).contains(x)));
        inside.map(move |to| (to, cost(at, to)))
    };
    from_weighted_fn([0, 0], steps, is_goal)
        .heuristic(guess)
        .past_goals()
}

#[test]
fn rounding_gives_no_goal_twice() {
    let length = |[x, y]: [i32; 2], [u, v]: [i32; 2]| f64::from(x - u).hypot(f64::from(y - v));
    // Every square is a goal, so this guess is far too high. It is still consistent, but for rounding.
    let octile = |&[x, y]: &[i32; 2]| {
        f64::from(19 - x.min(y)) + (2_f64.sqrt() - 1.0) * f64::from(19 - x.max(y))
    };
    let (mut search, mut goals) = (
        BestFirst::new(grid(20, length, |_| true, octile)),
        Vec::new(),
    );
    while let Some(goal) = search.try_next().unwrap() {
        goals.push(goal.state().key());
    }
    goals.sort_unstable();
    assert!(goals.len() == 400 && goals.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_grid_takes_few_nodes_for_a_beam_and_at_the_memory_limit() {
    let problem = grid(
        30,
        |_, [x, y]| f64::from(1 + (x * x * 7 + y * 13 + x * y) % 9),
        |at| *at == [29; 2],
        |_| 0.0,
    );
    let best = BestFirst::new(problem.clone())
        .try_next()
        .unwrap()
        .map(|goal| goal.cost());
    let limits = Limits::default().nodes(3_000_000);
    let mut tight = BestFirst::new(problem.clone()).limits(limits.clone().memory(100 << 10));
    assert_eq!(tight.try_next().unwrap().map(|goal| goal.cost()), best);
    assert_eq!(tight.try_next().err(), Some(Stopped::MemoryLimit));
    let mut beam = Beam::new(problem).with_table().limits(limits);
    assert_eq!(beam.try_best().unwrap().map(|best| *best.cost()), best);
}

#[test]
fn a_depth_limit_holds_beyond_the_memory_limit() {
    for memory in (0..8000).step_by(500) {
        let mut search = BestFirst::new(line(2, 40));
        for (depth, found) in [(19, Err(Stopped::DepthLimit)), (usize::MAX, Ok(Some(20)))] {
            search.set_limits(Limits::default().memory(memory).depth(depth));
            assert_eq!(search.try_next().map(|goal| Some(goal?.cost())), found);
        }
    }
}

#[test]
fn a_beam_copes_with_a_deep_goal_and_with_endless_choices() {
    let steps = |&at: &u32| [(at + 1, 1), (at + 1, 2)];
    let deep = from_weighted_fn(0, steps, |&at| at == 40_000).heuristic(|at| 40_000 - at);
    let mut beam = Beam::new(deep).limits(Limits::default().nodes(1_500_000));
    assert_eq!(
        beam.try_next().unwrap().map(|goal| goal.cost()),
        Some(40_000)
    );

    let bytes = allocation_counter::measure(|| {
        let mut beam = Beam::new(line(u64::MAX, 1 << 40)).with_table();
        beam.set_limits(Limits::default().memory(20_000));
        assert_eq!(beam.try_best().err(), Some(Stopped::MemoryLimit));
    });
    assert!(bytes.bytes_max < 25_000, "{bytes:?}");
}

#[test]
fn a_gain_at_the_limit_of_its_type_hides_none_beyond() {
    let steps = |&at: &u8| [[(1, 100_u8); 2], [(2, 155), (3, 200)]][usize::from(at)];
    let problem =
        from_weighted_fn(0, steps, |&at| at > 1).maximize(|&at| [255, 200, 0, 0][usize::from(at)]);
    assert_eq!(
        Optimizer::new(problem.clone()).try_best().err(),
        Some(Stopped::Overflow)
    );
    assert_eq!(Beam::new(problem).try_best().err(), Some(Stopped::Overflow));
}
