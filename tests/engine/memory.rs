//! The searches that remember states.

use std::collections::HashSet;

use backtrack::{DepthBound, Distinct, Keyed, Limits, MemoCounter, MemoError, Stopped, from_fn};
use proptest::prelude::*;

use crate::algorithms::in_small_steps;
use crate::problems::{numbers, random_tree, recurse};

proptest! {
    #![proptest_config(crate::common::seeded(150))]

    #[test]
    fn the_count_is_right_under_any_budget(tree in random_tree(), bytes in prop_oneof![Just(0), Just(5000), Just(1 << 20)]) {
        let expected = recurse(&tree).paths.len() as u128;
        prop_assert_eq!(MemoCounter::new(tree.clone()).limits(Limits::default().memory(bytes)).try_count(), Ok(expected));
        let mut stopped = MemoCounter::new(tree.clone());
        prop_assert_eq!(in_small_steps!(stopped, stopped.try_count()), expected);
        let bounded = DepthBound::new(tree, 4);
        prop_assert_eq!(MemoCounter::new(bounded.clone()).try_count(), Ok(recurse(&bounded).paths.len() as u128));
    }

    #[test]
    fn each_goal_state_is_found_once(tree in random_tree()) {
        let mut seen = HashSet::new();
        let expected: Vec<_> = recurse(&tree).goals.iter().map(Keyed::key).filter(|&key| seen.insert(key)).collect();
        let mut distinct = Distinct::new(tree);
        let next = || in_small_steps!(distinct, distinct.try_next().map(|found| found.map(|found| found.state().key())));
        prop_assert_eq!(std::iter::from_fn(next).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn cycles_do_not_hide_what_is_reachable(edges in prop::collection::vec((0..12_u8, 0..12_u8), 0..30), goal in 0..12_u8) {
        let mut reached = HashSet::from([0]);
        for _ in 0..12 {
            reached.extend(edges.iter().filter(|edge| reached.contains(&edge.0)).map(|edge| edge.1).collect::<Vec<_>>());
        }
        let graph = from_fn(0, |&from| edges.iter().filter(move |edge| edge.0 == from).map(|edge| edge.1), |&n| n == goal);
        prop_assert_eq!(Distinct::new(graph).try_next().unwrap().is_some(), reached.contains(&goal));
    }
}

#[test]
fn overflow_is_an_error_and_the_edge_is_exact() {
    let doubling = |steps| MemoCounter::new(from_fn(0, |&n| [n + 1; 2], move |&n| n == steps));
    let mut counter = doubling(127);
    assert_eq!(
        (counter.try_count(), counter.stats().nodes),
        (Ok(1 << 127), 255)
    );
    for steps in [128, 100_000] {
        let mut counter = doubling(steps);
        assert_eq!(
            (counter.try_count(), counter.try_count()),
            (Err(MemoError::Overflow), Err(MemoError::Overflow))
        );
    }
}

#[test]
fn tables_keep_within_their_budget_even_if_keys_own_memory() {
    const BUDGET: usize = 1 << 20;
    let limits = Limits::default().memory(BUDGET);
    let fat = from_fn(
        vec![1_u64; 50],
        |state| [0, 1].map(|bit| vec![2 * state[0] + bit; 50]),
        |state| state[0] >= 1 << 16,
    );
    let used = allocation_counter::measure(|| {
        assert_eq!(
            MemoCounter::new(fat.clone())
                .limits(limits.clone())
                .try_count(),
            Ok(1 << 16)
        );
    });
    assert!(
        (BUDGET / 8..BUDGET).contains(&(used.bytes_max as usize)),
        "{used:?}"
    );

    let mut distinct = Distinct::new(fat).limits(limits);
    let used = allocation_counter::measure(|| while let Ok(Some(_)) = distinct.try_next() {});
    assert!(
        (BUDGET / 8..BUDGET).contains(&(used.bytes_max as usize)),
        "{used:?}"
    );
    assert_eq!(distinct.try_next().err(), Some(Stopped::MemoryLimit));
    distinct.set_limits(Limits::default());
    while distinct.try_next().unwrap().is_some() {}
    assert_eq!(distinct.stats().solutions, 1 << 16);
}

#[test]
fn counting_round_a_cycle_stops_at_a_limit() {
    let mut counter =
        MemoCounter::new(numbers(0, |_| 0..2, |&n| n == 1)).limits(Limits::default().depth(100));
    assert_eq!(
        counter.try_count(),
        Err(MemoError::Stopped(Stopped::DepthLimit))
    );
}
