//! Sums of steps that do not fit their type.

use std::fmt::Debug;
use std::time::Duration;

use backtrack::plumbing::{Random, simulate_threads};
use backtrack::{
    Beam, BestFirst, Checkpoint, Cost, Deepening, Optimizer, PathError, Ranking, Stopped, Weight,
    from_weighted_fn,
};

/// The least cost of any of the `routes`, on which every search agrees. `rest` is the heuristic.
fn cheapest<W>(routes: &[&[W]], rest: fn(&[W]) -> W) -> Result<Option<W>, Stopped>
where
    W: Weight + Debug + Send + Sync,
{
    let steps = |&(route, done): &(usize, usize)| {
        let open = (0..routes.len()).filter(move |&other| done == 0 || other == route);
        open.map(move |route| ((route, done + 1), routes[route][done].clone()))
    };
    let problem = || {
        let least = || {
            routes
                .iter()
                .map(|route| rest(route))
                .reduce(|a, b| if b < a { b } else { a })
        };
        from_weighted_fn((0, 0), steps, |&(route, done)| {
            done > 0 && done == routes[route].len()
        })
        .heuristic(move |&(route, done)| {
            if done == 0 {
                least().unwrap()
            } else {
                rest(&routes[route][done..])
            }
        })
    };
    let answer = Optimizer::new(problem())
        .try_best()
        .map(|best| Some(best?.cost().clone()));
    let mut pruned = Optimizer::new(problem()).with_table().with_choice_bounds();
    let others = [
        simulate_threads(1, || {
            pruned.par_best().map(|best| Some(best?.cost().clone()))
        }),
        Ranking::best(problem(), 1)
            .try_rank()
            .map(|all| Some(all.first()?.cost().clone())),
        Deepening::new(problem())
            .try_next()
            .map(|found| Some(found?.state().cost())),
    ];
    assert!(
        others.iter().all(|other| *other == answer),
        "{answer:?}, but {others:?} for {routes:?}"
    );
    answer
}

fn nothing<W: Weight>(_: &[W]) -> W {
    W::zero()
}

fn assert_overflows<W: Weight + Debug + Send + Sync>(routes: &[&[W]]) {
    assert_eq!(cheapest(routes, nothing), Err(Stopped::Overflow));
}

#[derive(Clone, Debug, PartialEq, PartialOrd)]
struct Cents(u8);

impl Weight for Cents {
    fn zero() -> Self {
        Self(0)
    }

    fn plus(&self, other: &Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

#[test]
fn a_best_sum_that_does_not_fit_is_an_error_for_every_weight() {
    assert_overflows::<u32>(&[&[4_000_000_000; 2], &[3_000_000_000, 2_000_000_000]]);
    assert_overflows(&[&[100_i8; 2]]);
    assert_overflows(&[&[Duration::MAX; 2]]);
    assert_overflows(&[&[f64::MAX; 2]]);
    assert_overflows(&[&[Cents(200), Cents(100)]]);
    // It wins by the first of its pair.
    assert_overflows::<(u8, u8)>(&[&[(3, 0)], &[(1, 200); 2]]);
}

#[test]
fn a_closed_road_loses_to_any_route_that_fits() {
    assert_eq!(
        cheapest(&[&[5, u8::MAX], &[200, 55]], nothing),
        Ok(Some(255))
    );
    assert_eq!(
        cheapest(&[&[1.0, f64::INFINITY], &[f64::MAX]], nothing),
        Ok(Some(f64::MAX))
    );
    assert_eq!(
        cheapest(&[&[Cents(5), Cents(255)], &[Cents(254)]], nothing),
        Ok(Some(Cents(254)))
    );
}

#[test]
fn random_routes_give_the_true_sum_or_overflow() {
    let random = &mut Random::new(1);
    for _ in 0..2000 {
        let mut route =
            |_| Vec::from_iter((0..=random.below(3)).map(|_| (random.below(256) / 5 * 5) as u8));
        let routes = [0, 1, 2].map(&mut route);
        let least = routes
            .iter()
            .map(|route| route.iter().copied().map(u32::from).sum::<u32>())
            .min();
        let expected = u8::try_from(least.unwrap())
            .map(Some)
            .map_err(|_| Stopped::Overflow);
        let routes = routes.each_ref().map(|route| &route[..]);
        let exact = |rest: &[u8]| rest.iter().fold(0, |sum, step| sum.plus(step));
        assert_eq!(cheapest(&routes, exact), expected, "{routes:?}");
    }
}

#[test]
fn negative_steps_never_hide_an_overflow() {
    let gains = |rest: &[i8]| rest.iter().fold(0, |sum, step| sum.plus(step.min(&0)));
    assert_eq!(
        cheapest(&[&[120], &[100, 100, -100]], gains),
        Err(Stopped::Overflow)
    );
    assert_eq!(
        cheapest(&[&[-50], &[-100, -100, 100]], gains),
        Err(Stopped::Overflow)
    );
    assert_eq!(
        cheapest(&[&[5, i8::MAX, -3], &[100, -3]], gains),
        Ok(Some(97))
    );
}

#[test]
fn a_goal_that_overflows_hides_no_better_one_below_it() {
    // Goal 4 overflows first. Goal 5 does too, and leads on to 6, whose true cost of 30 beats the 90 of goal 3.
    let roads: [&[(usize, i8)]; 7] = [
        &[(1, 100), (2, 100), (3, 90)],
        &[(4, 100)],
        &[(5, 30)],
        &[],
        &[],
        &[(6, -100)],
        &[],
    ];
    let problem = from_weighted_fn(0, |&at: &usize| roads[at].iter().copied(), |&at| at > 2)
        .heuristic(|&at| [0, -100, -70, 0, -120, -100, 0][at])
        .past_goals();
    let stops = [
        Optimizer::new(problem.clone()).try_best().err(),
        Ranking::best(problem.clone(), 1).try_rank().err(),
        Deepening::new(problem.clone()).try_next().err(),
        Beam::new(problem.clone()).try_best().err(),
        BestFirst::new(problem).try_next().err(),
    ];
    assert_eq!(stops, [Some(Stopped::Overflow); 5]);
}

#[test]
fn a_cycle_of_bytes_ends() {
    let ring = |goal| from_weighted_fn(0, |&n: &u32| [((n + 1) % 400, 1_u8)], move |&n| n == goal);
    for (goal, with_table) in [(300, Err(Stopped::Overflow)), (400, Ok(false))] {
        assert_eq!(
            Deepening::new(ring(goal)).try_next().err(),
            Some(Stopped::Overflow)
        );
        assert_eq!(
            Deepening::new(ring(goal))
                .with_table()
                .try_next()
                .map(|found| found.is_some()),
            with_table
        );
    }
    // Here only the bound overflows, and the cost so far would take billions of steps to.
    let far = from_weighted_fn(0, |&n| [(n, 1), (1, u32::MAX)], |_| false).heuristic(|_| u32::MAX);
    assert_eq!(
        Deepening::new(far).try_next().err(),
        Some(Stopped::Overflow)
    );
}

fn two_dear_routes() -> impl Cost<Choice = (u8, u8), Value = u8> {
    let steps = |&n: &u8| {
        if n == 0 {
            vec![(1, 200), (2, 150)]
        } else {
            vec![(3, 200)]
        }
    };
    from_weighted_fn(0, steps, |&n| n == 3)
}

#[test]
fn a_solution_that_overflows_is_not_taken_on_trust() {
    let refusal = Optimizer::new(two_dear_routes()).start_from(&[(1, 200), (3, 200)]);
    assert_eq!(refusal, Err(PathError::NotASolution));

    let stored = |text: &str| text.parse::<Checkpoint>().unwrap();
    let best = stored(include_str!("../fixtures/best-overflow-v1.json"));
    let mut optimizer = Optimizer::resume(two_dear_routes(), "dear", &best).unwrap();
    assert_eq!(optimizer.try_best().err(), Some(Stopped::Overflow));
    let ranked = stored(include_str!("../fixtures/ranked-overflow-v1.json"));
    let mut ranking = Ranking::resume(two_dear_routes(), "dear", &ranked).unwrap();
    assert_eq!(ranking.try_rank().err(), Some(Stopped::Overflow));
}
