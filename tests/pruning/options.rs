//! Options that come half way, known solutions, and tables on graphs with cycles.

use backtrack::plumbing::simulate_threads;
use backtrack::{Checkpoint, Cost, Deepening, Limits, Optimizer, PathError, Shard, Stopped, Trace};
use proptest::prelude::*;

use crate::problems::{Clash, Plan, Walk, brute_force, plans};

/// How a search is run: its nodes for each turn, its memory, and two bits for each turn, which say
/// whether it is first resumed from a checkpoint and whether it uses threads.
#[derive(Clone, Copy, Debug)]
struct Manner {
    nodes: u64,
    memory: usize,
    turns: u64,
}

fn manners() -> impl Strategy<Value = Manner> {
    let nodes = prop_oneof![1..40_u64, Just(u64::MAX)];
    let memory = prop_oneof![Just(0), Just(2000), Just(1 << 20)];
    let turns = prop_oneof![any::<u64>(), Just(0), Just(0xAAAA_AAAA_AAAA_AAAA)];
    (nodes, memory, turns).prop_map(|(nodes, memory, turns)| Manner {
        nodes,
        memory,
        turns,
    })
}

/// Runs `$search` in a manner until it answers. `$again` makes it anew from `$saved`.
macro_rules! answer {
    ($manner:expr, $search:ident, |$saved:ident| $again:expr, $alone:expr, $on_threads:expr) => {
        (0..)
            .find_map(|turn| {
                let bits = $manner.turns.rotate_right(2 * turn);
                if bits & 1 == 1 {
                    let $saved: &Checkpoint = &$search.checkpoint("").to_string().parse().unwrap();
                    $search = $again;
                }
                $search.set_limits(
                    Limits::default()
                        .nodes($manner.nodes)
                        .memory($manner.memory),
                );
                let outcome = if bits & 2 == 0 {
                    $alone
                } else {
                    simulate_threads(bits, || $on_threads)
                };
                assert!(
                    matches!(outcome, Ok(_) | Err(Stopped::NodeLimit)),
                    "{outcome:?}"
                );
                outcome.ok()
            })
            .unwrap()
    };
}

/// Turns on choice bounds and backjumping as `$options` says.
macro_rules! with {
    ($options:expr, $search:expr) => {{
        let search = $search;
        let search = if $options.0 {
            search.with_choice_bounds()
        } else {
            search
        };
        if $options.1 {
            search.with_backjumping()
        } else {
            search
        }
    }};
}

type Solution = (u32, Vec<(usize, usize)>);

fn cheapest_first(plan: &Plan) -> Vec<Solution> {
    let mut solutions = brute_force(plan);
    solutions.sort_by_key(|solution| solution.0);
    solutions
}

fn kept(best: &backtrack::Best<Plan>) -> Solution {
    (*best.cost(), best.path().to_vec())
}

#[track_caller]
fn assert_optimal(answer: Option<Solution>, all: &[Solution]) {
    assert_eq!(
        answer.as_ref().map(|answer| answer.0),
        all.first().map(|best| best.0)
    );
    assert!(answer.is_none_or(|answer| all.contains(&answer)));
}

#[test]
fn backjumping_may_be_added_to_a_shard_that_stopped_before_its_first_node() {
    // So wide that shards divide the root's choices. The best is below the one that a shard starts with.
    let mut widest = vec![9; 5000];
    widest[1] = 0;
    let plan = Plan {
        prices: vec![widest, vec![0, 0], vec![0], vec![0]],
        clashes: vec![Clash {
            first: (1, 0),
            second: (3, 0),
            is_foreseen: true,
        }],
        values: Vec::new(),
    };
    let best_in = |index| {
        let search = Optimizer::for_shard(plan.clone(), Shard::new(index, 2).unwrap());
        let mut search = search.limits(Limits::default().nodes(0));
        assert_eq!(search.try_best(), Err(Stopped::NodeLimit));
        let search = search.with_backjumping().limits(Limits::default());
        *search.try_into_best().unwrap().unwrap().cost()
    };
    assert_eq!(best_in(0).min(best_in(1)), 0);
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn options_may_be_added_half_way_and_to_a_trace(plan in plans(1..9), options: (bool, bool), nodes in 0..30_u64) {
        let mut search = Optimizer::new(Trace::new(plan.clone(), |_, _| {})).limits(Limits::default().nodes(nodes));
        let _ = search.try_best();
        let search = with!(options, search).with_table().limits(Limits::default());
        let best = search.try_into_best().unwrap().map(|best| (*best.cost(), best.path().to_vec()));
        prop_assert_eq!(best, cheapest_first(&plan).into_iter().next());
    }

    #[test]
    fn a_known_solution_is_improved_or_proved(plan in plans(1..8), pick: prop::sample::Index, nodes in 0..9_u64) {
        let all = cheapest_first(&plan);
        prop_assume!(!all.is_empty());
        let (cost, path) = pick.get(&all);
        let mut search = Optimizer::new(plan.clone()).with_backjumping().limits(Limits::default().nodes(nodes));
        let _ = search.try_best();
        let before = search.checkpoint("");
        prop_assert_eq!(search.start_from(&path[..path.len() - 1]), Err(PathError::NotASolution));
        prop_assert_eq!(search.start_from(&[&path[..], &[(0, 0)]].concat()), Err(PathError::NoSuchChoice(path.len())));
        prop_assert_eq!(search.start_from(&[(0, 9)]), Err(PathError::NoSuchChoice(0)));
        prop_assert_eq!(search.checkpoint(""), before);

        search.start_from(path).unwrap();
        prop_assert!(search.best().unwrap().cost() <= cost);
        let resumed = Optimizer::resume(plan, "", &search.checkpoint("")).unwrap();
        for search in [resumed, search.limits(Limits::default())] {
            assert_optimal(search.try_into_best().unwrap().as_ref().map(kept), &all);
        }
    }

    #[test]
    fn a_cost_to_beat_that_is_not_given_again_loses_nothing(plan in plans(1..8), cost in 0..20_u32, nodes in 0..30_u64) {
        let all = cheapest_first(&plan);
        let mut search = Optimizer::new(plan.clone()).better_than(cost).limits(Limits::default().nodes(nodes));
        let _ = search.try_best();
        let resume = |saved| Optimizer::resume(plan.clone(), "", &saved).unwrap();
        let twice = resume(resume(search.checkpoint("")).checkpoint(""));
        assert_optimal(twice.try_into_best().unwrap().as_ref().map(kept), &all);

        let mut given_again = resume(search.checkpoint("")).better_than(cost);
        search.set_limits(Limits::default());
        prop_assert_eq!(given_again.try_best(), search.try_best());
        prop_assert_eq!(given_again.stats(), search.stats());
    }

    #[test]
    fn a_solution_that_is_worse_than_a_cost_to_beat_is_not_called_optimal(plan in plans(1..8), pick: prop::sample::Index, cost in 0..20_u32) {
        let all = cheapest_first(&plan);
        prop_assume!(!all.is_empty());
        let (known, path) = pick.get(&all);
        let mut search = Optimizer::new(plan);
        search.start_from(path).unwrap();
        let mut search = search.better_than(cost);

        let expected = (all[0].0 < cost || *known <= cost).then_some(all[0].0);
        let cost = |best: Option<&backtrack::Best<Plan>>| best.map(|best| *best.cost());
        prop_assert_eq!(search.clone().with_restarts(1).try_best().map(cost), Ok(expected));
        prop_assert_eq!(simulate_threads(1, || search.clone().par_best().map(cost)), Ok(expected));
        prop_assert_eq!(cost(search.clone().try_into_best().unwrap().as_ref()), expected);
        prop_assert_eq!(search.try_best().map(cost), Ok(expected));
        prop_assert_eq!(cost(search.best()), expected.or(Some(*known)));
    }

    #[test]
    fn a_table_ends_cycles(
        edges in prop::collection::vec((0..7_u8, 0..7_u8, prop_oneof![Just(0.0), Just(1.0), 0.0..9.0]), 0..20),
        goal in 0..8_u8,
        manner in manners(),
    ) {
        let walk = Walk::new(edges, goal);
        let cost = |found: Option<backtrack::Found<'_, Walk>>| found.map(|found| found.state().cost());
        let mut search = Deepening::new(walk.clone()).with_table();
        prop_assert_eq!(walk.shortest(), answer!(manner, search, |saved| Deepening::resume(walk.clone(), "", saved).unwrap().with_table(),
            search.try_next().map(cost), search.par_next().map(cost)));
        let cost = |best: Option<&backtrack::Best<Walk>>| best.map(|best| *best.cost());
        let mut search = Optimizer::new(walk.clone()).with_table();
        prop_assert_eq!(walk.shortest(), answer!(manner, search, |saved| Optimizer::resume(walk.clone(), "", saved).unwrap().with_table(),
            search.try_best().map(cost), search.par_best().map(cost)));
    }
}
