//! Stopping, going on, and progress.

use std::thread;
use std::time::{Duration, Instant};

use backtrack::{Budget, Cancel, Estimator, Limits, Progress, Shard, Solver, Stopped, from_fn};
use common::problems::{barren, bits, numbers, random_tree, recurse};
use proptest::prelude::*;

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn a_node_limit_is_exact_and_the_search_goes_on(tree in random_tree(), budget in 1..30_u64) {
        let plain = recurse(&tree);
        let progress = Progress::new();
        let mut solver = Solver::new(tree).limits(Limits::default().nodes(budget)).progress(&progress);
        let (mut paths, mut stops, mut fraction) = (Vec::new(), 0, 0.0);
        loop {
            match solver.try_next() {
                Ok(Some(found)) => paths.push(found.path().to_vec()),
                Ok(None) => break,
                Err(stopped) => {
                    stops += 1;
                    prop_assert_eq!((stopped, solver.stats().nodes), (Stopped::NodeLimit, stops * budget));
                    prop_assert!((fraction..1.0).contains(&progress.fraction()));
                    fraction = progress.fraction();
                    solver.set_limits(Limits::default().nodes(budget));
                }
            }
        }
        prop_assert_eq!((paths, stops, progress.fraction()), (plain.paths, (plain.nodes - 1) / budget, 1.0));
    }

    #[test]
    fn a_depth_limit_stops_and_can_be_raised(tree in random_tree()) {
        let plain = recurse(&tree);
        let mut solver = Solver::new(tree);
        let deepest = plain.nodes_per_depth.len() - 1;
        for depth in 0..deepest {
            solver.set_limits(Limits::default().depth(depth));
            prop_assert_eq!(solver.try_count(), Err(Stopped::DepthLimit));
            prop_assert_eq!(solver.stats().max_depth, depth);
        }
        solver.set_limits(Limits::default().depth(deepest));
        prop_assert_eq!(solver.try_count(), Ok(plain.paths.len() as u64));
    }
}

#[test]
fn a_cap_never_looks_like_no_solution() {
    let mut solver =
        Solver::new(numbers(0, |&n| n + 1..n + 2, |_| false)).limits(Limits::default().nodes(1000));
    for _ in 0..2 {
        assert_eq!(solver.try_next().err(), Some(Stopped::NodeLimit));
    }
    assert_eq!(solver.stats().nodes, 1000);
}

#[test]
fn limits_of_zero_stop_before_the_root() {
    for (limits, reason) in [
        (Limits::default().nodes(0), Stopped::NodeLimit),
        (Limits::default().time(Duration::ZERO), Stopped::TimeLimit),
    ] {
        let mut solver = Solver::new(bits()).limits(limits);
        assert_eq!(
            (solver.try_count(), solver.par_count(), solver.stats().nodes),
            (Err(reason), Err(reason), 0)
        );
    }
}

#[test]
fn the_largest_limits_never_stop() {
    let limits = Limits::default()
        .nodes(u64::MAX)
        .depth(usize::MAX)
        .time(Duration::MAX)
        .memory(usize::MAX);
    assert_eq!(Solver::new(bits()).limits(limits).try_count(), Ok(1 << 16));
}

#[test]
fn a_depth_limit_set_half_way_applies_at_once() {
    let mut solver = Solver::new(bits());
    solver.try_next().unwrap();
    solver.set_limits(Limits::default().depth(3));
    assert_eq!(
        (solver.try_count(), solver.stats().nodes),
        (Err(Stopped::DepthLimit), 17)
    );
}

#[test]
fn another_thread_can_cancel() {
    let cancel = Cancel::new();
    let progress = Progress::new();
    let mut solver = Solver::new(barren())
        .limits(Limits::default().cancel(&cancel))
        .progress(&progress);
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(10));
        cancel.cancel();
    });
    assert_eq!(solver.try_count(), Err(Stopped::Cancelled));
    assert!(progress.fraction() < 0.01);
}

#[test]
fn nodes_that_turn_slow_do_not_make_a_deadline_late() {
    for fast_nodes in [0, 100_000] {
        let is_goal = |&n: &u64| {
            if n > fast_nodes {
                thread::sleep(Duration::from_millis(100));
            }
            false
        };
        let problem = from_fn(0, |&n| if n == 0 { 1..u64::MAX } else { 0..0 }, is_goal);
        let mut solver =
            Solver::new(problem).limits(Limits::default().time(Duration::from_millis(150)));
        assert_eq!(solver.try_count(), Err(Stopped::TimeLimit));
        assert!(
            solver.stats().nodes < fast_nodes + 20,
            "{:?}",
            solver.stats()
        );
    }
}

#[test]
fn progress_follows_an_even_tree() {
    let progress = Progress::new();
    let mut solver = Solver::new(bits()).progress(&progress);
    for quarter in 1..4 {
        solver.set_limits(Limits::default().nodes(1 << 15));
        assert!(solver.try_count().is_err());
        assert!(
            (progress.fraction() - f64::from(quarter) / 4.0).abs() < 0.01,
            "{}",
            progress.fraction()
        );
    }
}

#[test]
fn progress_follows_a_search_that_is_begun_afresh() {
    let nodes = |nodes| Limits::default().nodes(nodes);
    let (first, second) = (Progress::new(), Progress::new());
    let mut solver = Solver::new(bits()).progress(&first).limits(nodes(1 << 16));
    assert!(solver.try_count().is_err());
    let solver = solver.in_shard(Shard::default()).progress(&second);
    assert!(solver.limits(nodes(1 << 15)).try_count().is_err());
    assert!((second.fraction() - 0.25).abs() < 0.01);
}

#[test]
fn progress_ends_with_an_estimate_that_was_made_before() {
    let (mut estimator, progress) = (Estimator::new(bits(), 1), Progress::new());
    let estimate = estimator.try_estimate(5);
    assert_eq!(estimator.progress(&progress).try_estimate(5), estimate);
    assert_eq!(progress.fraction(), 1.0);
}

#[test]
fn a_running_budget_is_not_started_again() {
    let cancel = Cancel::new();
    let budget = Budget::new(Limits::default().nodes(100).depth(40).cancel(&cancel));
    let count = |limits| {
        let mut solver = Solver::new(barren()).limits(limits);
        (solver.try_count().unwrap_err(), solver.stats().nodes)
    };
    assert_eq!(count(budget.remaining(70)), (Stopped::NodeLimit, 30));
    assert_eq!(count(budget.remaining(170)), (Stopped::NodeLimit, 0));
    assert_eq!(count(budget.remaining(0)), (Stopped::DepthLimit, 41));
    cancel.cancel();
    assert_eq!(count(budget.remaining(0)), (Stopped::Cancelled, 0));

    let budget = Budget::new(Limits::default().time(Duration::from_millis(20)));
    assert_eq!(count(budget.remaining(0)).0, Stopped::TimeLimit);
    assert_eq!(count(budget.remaining(0)), (Stopped::TimeLimit, 0));
}

#[test]
fn each_of_several_deadlines_stops_its_own_search_alone() {
    let search = |millis| {
        let (time, began) = (Duration::from_millis(millis), Instant::now());
        let outcome = Solver::new(barren())
            .limits(Limits::default().time(time))
            .try_count();
        assert!(outcome == Err(Stopped::TimeLimit) && began.elapsed() >= time);
    };
    thread::scope(|scope| {
        for millis in [90, 1, 30, 60] {
            scope.spawn(move || search(millis));
        }
    });
}
