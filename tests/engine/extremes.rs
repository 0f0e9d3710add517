//! Trees that are very deep, very wide, or both.

use std::cell::Cell;

use backtrack::{
    Checker, Deepening, Distinct, Estimator, Limits, MemoCounter, Optimizer, PathLength, Restarts,
    Search, Shard, Solver, Stopped, Tree, from_fn, nodes_per_depth,
};
use common::on_a_small_stack;
use common::problems::{Numbers, numbers, pool, recurse};

const DEPTH: usize = 1_000_000;

fn chain() -> Numbers {
    numbers(0, |&n| n + 1..n + 2, |&n| n == DEPTH as u64)
}

#[test]
fn a_million_deep_through_the_sequential_calls() {
    on_a_small_stack(|| {
        assert_eq!(chain().solutions().next().unwrap().len(), DEPTH);
        assert_eq!(chain().solutions().count(), 1);
        let mut solver = Solver::new(chain()).limits(Limits::default().nodes(DEPTH as u64 - 5));
        assert_eq!(solver.try_count(), Err(Stopped::NodeLimit));
        assert_eq!(
            Solver::resume(chain(), "chain", &solver.checkpoint("chain"))
                .unwrap()
                .try_count(),
            Ok(1)
        );
        let shard = |index| {
            Solver::for_shard(chain(), Shard::new(index, 2).unwrap())
                .try_count()
                .unwrap()
        };
        assert_eq!(shard(0) + shard(1), 1);
    });
}

#[test]
fn a_million_deep_through_the_algorithms() {
    on_a_small_stack(|| {
        assert_eq!(
            Optimizer::new(PathLength::new(chain()))
                .try_best()
                .unwrap()
                .unwrap()
                .cost(),
            &DEPTH
        );
        assert_eq!(MemoCounter::new(chain()).try_count(), Ok(1));
        assert!(Distinct::new(chain()).try_next().unwrap().is_some());
        assert!(
            Restarts::new(chain(), 0)
                .run_length(DEPTH as u64)
                .try_find()
                .unwrap()
                .is_some()
        );
        assert_eq!(
            Estimator::new(chain(), 0)
                .try_estimate(2)
                .unwrap()
                .solutions
                .mean,
            1.0
        );
        assert_eq!(
            nodes_per_depth(chain(), Limits::default()).unwrap().len(),
            DEPTH + 1
        );
        let checker = Checker::new(chain()).limits(Limits::default().depth(DEPTH));
        assert_eq!(checker.run().unwrap().max_depth, DEPTH);
        assert_eq!(
            Deepening::new(ExactlyBounded(chain()))
                .try_next()
                .unwrap()
                .unwrap()
                .path()
                .len(),
            DEPTH
        );
        let tree = Tree::record(chain(), Limits::default().nodes(1 << 40), |_, _| "n");
        assert_eq!(tree.nodes() as u64, Tree::MAX_NODES);
        assert!(tree.to_string().len() + tree.to_dot().len() + tree.to_svg().len() < 100 << 20);
    });
}

/// So that deepening needs one round, not a million.
struct ExactlyBounded(Numbers);

impl Search for ExactlyBounded {
    type Choice = u64;
    type Undo = u64;

    fn choices(&self) -> impl IntoIterator<Item = u64> {
        self.0.choices()
    }

    fn apply(&mut self, choice: &u64) -> u64 {
        self.0.apply(choice)
    }

    fn undo(&mut self, choice: &u64, undo: u64) {
        self.0.undo(choice, undo);
    }

    fn is_goal(&self) -> bool {
        self.0.is_goal()
    }
}

impl backtrack::Cost for ExactlyBounded {
    type Value = u64;

    fn cost(&self) -> u64 {
        *self.0.value()
    }

    fn bound(&self) -> u64 {
        DEPTH as u64
    }
}

#[test]
fn a_million_deep_on_threads() {
    pool(3).install(|| {
        assert_eq!(Solver::new(chain()).par_count(), Ok(1));
        assert_eq!(
            Solver::new(chain())
                .par_find_first()
                .unwrap()
                .unwrap()
                .path()
                .len(),
            DEPTH
        );
        assert_eq!(Solver::new(chain()).par_collect().unwrap()[0].len(), DEPTH);
        assert_eq!(chain().solutions().parallel().count(), 1);
        assert_eq!(
            Optimizer::new(PathLength::new(chain()))
                .par_best()
                .unwrap()
                .unwrap()
                .cost(),
            &DEPTH
        );
    });
}

#[test]
fn deep_combs_on_threads() {
    // Even states are the spine, odd ones its teeth.
    let spine_first = numbers(
        0,
        |&n| {
            if n % 2 == 0 && n < 400_000 {
                n + 2..n + 4
            } else {
                0..0
            }
        },
        |&n| n % 2 == 1,
    );
    let tooth_first = numbers(
        0,
        |&n| {
            if n % 2 == 0 && n < 400_000 {
                n + 1..n + 3
            } else {
                0..0
            }
        },
        |&n| n % 2 == 1,
    );
    for comb in [spine_first, tooth_first] {
        assert_eq!(
            pool(4).install(|| Solver::new(comb).par_count()),
            Ok(200_000)
        );
    }
}

#[test]
fn endless_choices_are_not_read_whole() {
    let endless = || {
        numbers(
            u64::MAX,
            |&n| if n == u64::MAX { 0..u64::MAX } else { 0..0 },
            |&n| n == 2,
        )
    };
    let memory =
        allocation_counter::measure(|| assert_eq!(endless().solutions().next(), Some(vec![2])));
    assert!(memory.bytes_max < 100_000);
    assert_eq!(
        Solver::new(endless())
            .par_find_first()
            .unwrap()
            .unwrap()
            .path(),
        [2]
    );
    assert_eq!(
        Restarts::new(endless(), 1)
            .run_length(1 << 16)
            .try_find()
            .unwrap()
            .unwrap()
            .path(),
        [2]
    );

    let mut solver = Solver::new(endless()).limits(Limits::default().nodes(30_000_000));
    let memory =
        allocation_counter::measure(|| assert_eq!(solver.try_count(), Err(Stopped::NodeLimit)));
    assert!(memory.bytes_max < 100 << 20);
}

#[test]
fn endless_choices_at_every_depth_stay_small() {
    let problem = numbers(0, |&n| n + 1..u64::MAX, |&n| n == 100_000);
    let memory = allocation_counter::measure(|| {
        assert_eq!(problem.solutions().next().unwrap().len(), 100_000)
    });
    assert!(memory.bytes_max < 30 << 20, "{memory:?}");
}

#[test]
fn a_wide_filter_is_read_in_linear_time() {
    let tests = Cell::new(0);
    let even = |n: &u64| {
        tests.set(tests.get() + 1);
        n.is_multiple_of(2)
    };
    let problem = from_fn(1, |_| (0..1_000_000).filter(even), |&n| n != 1);
    assert_eq!(problem.solutions().count(), 500_000);
    assert!(tests.get() < 4_000_000);
}

#[test]
fn wide_nodes_below_wide_nodes_keep_their_order() {
    for width in [1023, 1024, 1025, 1026, 2050, 2051, 5000] {
        let successors = move |&(depth, n): &(u8, u64)| {
            let width = if depth < 3 && (n % 1024 < 2 || n == width - 1) && (depth < 2 || n == 0) {
                width
            } else {
                0
            };
            (0..width).map(move |n| (depth + 1, n))
        };
        let problem = from_fn((0, 0), successors, |&(_, n)| n % 100 == 22);
        let plain = recurse(&problem);
        assert_eq!(problem.clone().solutions().collect::<Vec<_>>(), plain.paths);
        assert_eq!(
            pool(3)
                .install(|| Solver::new(problem.clone()).par_collect())
                .unwrap(),
            plain.paths
        );

        let mut solver = Solver::new(problem.clone());
        let total = loop {
            solver = Solver::resume(problem.clone(), "wide", &solver.checkpoint("wide")).unwrap();
            solver.set_limits(Limits::default().nodes(511));
            if let Ok(total) = solver.try_count() {
                break total;
            }
        };
        assert_eq!(
            (total, solver.stats().nodes),
            (plain.paths.len() as u64, plain.nodes)
        );
    }
}

#[test]
fn a_binary_tree_deeper_than_the_call_stack_allows_agrees_with_recursion() {
    // A spine that turns left and right, with a small tooth at each node and one wide node far down.
    let successors = |&(depth, tooth): &(u32, u8)| match tooth {
        0 if depth == 300 => vec![],
        0 if depth == 250 => vec![(depth + 1, 1), (depth + 1, 0), (depth + 1, 2)],
        0 if depth % 3 == 0 => vec![(depth + 1, 0), (depth + 1, 1)],
        0 => vec![(depth + 1, 1), (depth + 1, 0)],
        1 => vec![(depth + 1, 2), (depth + 1, 3)],
        _ => vec![],
    };
    for every in [1, 97, 1000] {
        let problem = from_fn((0, 0), successors, move |&(depth, tooth)| {
            tooth == 3 && depth % every == 0
        });
        let plain = recurse(&problem);
        assert_eq!(problem.clone().solutions().collect::<Vec<_>>(), plain.paths);
        let mut solver = Solver::new(problem.clone()).limits(Limits::default().depth(130));
        assert_eq!(solver.try_count(), Err(Stopped::DepthLimit));
        assert_eq!(solver.stats().max_depth, 130);
        let mut solver = Solver::resume(problem, "", &solver.checkpoint("")).unwrap();
        assert_eq!(solver.try_count(), Ok(plain.paths.len() as u64));
        let stats = solver.stats();
        assert_eq!(
            (stats.nodes, stats.max_depth + 1),
            (plain.nodes, plain.nodes_per_depth.len())
        );
    }
}

#[test]
fn totals_too_large_to_add_stay_at_the_most() {
    let mut stats = backtrack::Stats::default();
    (stats.nodes, stats.solutions) = (1 << 63, 1 << 63);
    stats.absorb(stats);
    assert_eq!((stats.nodes, stats.solutions), (u64::MAX, u64::MAX));
}
