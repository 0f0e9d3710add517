//! Problems on which a plainer search would never end, or take quadratic time.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use backtrack::{
    Checkpoint, ChoiceBound, Cost, Deepening, Limits, Optimizer, PathLength, Ranking, Search,
    Shard, Stopped, from_fn, from_weighted_fn,
};

use crate::POOL;
use crate::problems::{Tour, Walk, brute_force};

#[test]
fn a_free_loop_and_an_unreachable_goal_end() {
    let cheapest = |walk: Walk| {
        Deepening::new(walk)
            .with_table()
            .try_next()
            .unwrap()
            .map(|found| found.state().cost())
    };
    assert_eq!(
        cheapest(Walk::new(vec![(0, 1, 2.0), (1, 1, 0.0), (1, 2, 3.0)], 2)),
        Some(5.0)
    );
    assert_eq!(cheapest(Walk::new(vec![(0, 1, 1.0), (1, 0, 1.0)], 2)), None);
}

#[test]
fn a_long_cycle_ends_with_no_memory_for_a_table() {
    let ring = PathLength::new(from_fn(0, |&n| [(n + 1) % 100_000], |_| false));
    let mut optimizer = Optimizer::new(ring)
        .with_table()
        .limits(Limits::default().memory(0));
    assert_eq!(
        (
            POOL.install(|| optimizer.par_best().map(|best| best.is_some())),
            optimizer.stats().nodes
        ),
        (Ok(false), 100_001)
    );
}

#[test]
fn a_table_finds_the_best_of_each_shard() {
    // Long steps are cheap, and come first. So a state is met above the shards' pieces before it is met inside one.
    let steps = |&at: &u32| [(at + 2, 1), (at + 1, 1 + at % 3)];
    let line = || from_weighted_fn(0, steps, |&at| at >= 28);
    for shard in (0..16).map(|index| Shard::new(index, 16).unwrap()) {
        let plain = || Optimizer::for_shard(line(), shard);
        let cost = *plain().try_best().unwrap().unwrap().cost();
        assert_eq!(
            plain().with_table().try_best().unwrap().unwrap().cost(),
            &cost
        );
        let mut deepening = Deepening::for_shard(line(), shard).with_table();
        assert_eq!(deepening.try_next().unwrap().unwrap().state().cost(), cost);
    }
}

#[test]
fn deepening_needs_few_rounds_where_all_bounds_differ() {
    for seed in 0..4 {
        let tour = Tour::new(11, seed);
        let mut optimizer = Optimizer::new(tour.clone());
        let best = *optimizer.try_best().unwrap().unwrap().cost();
        let limits = Limits::default().nodes(20 * optimizer.stats().nodes);
        let mut deepening = Deepening::new(tour.clone()).limits(limits.clone());
        assert_eq!(deepening.try_next().unwrap().unwrap().state().cost(), best);
        let mut deepening = Deepening::new(tour).limits(limits);
        assert_eq!(
            POOL.install(|| deepening.par_next().unwrap().unwrap().state().cost()),
            best
        );
    }
}

#[test]
fn deepening_by_strides_still_gives_the_cheapest_first_and_ties_in_order() {
    for seed in 0..6 {
        let tour = Tour::new(7, seed);
        let mut all = brute_force(&tour);
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut deepening = Deepening::new(tour.clone());
        for (index, (_, path)) in all.iter().enumerate().take(60) {
            if index % 7 == 6 {
                deepening.set_limits(Limits::default().nodes(100));
                if let Ok(found) = deepening.try_next() {
                    assert_eq!(found.unwrap().path(), path);
                    deepening.set_limits(Limits::default());
                    continue;
                }
                deepening = Deepening::resume(tour.clone(), "", &deepening.checkpoint("")).unwrap();
            }
            assert_eq!(deepening.try_next().unwrap().unwrap().path(), path);
        }
    }
}

#[test]
fn a_stride_does_not_get_lost_below_a_vast_bound() {
    // A path of small steps. From each node a dear edge leads to an endless loop of tiny ones.
    let steps = (0..100).flat_map(|n| {
        [
            (n, n + 1, 1.0),
            (n, 200, 1e9 + f64::from(n)),
            (n, 200, f64::INFINITY),
        ]
    });
    let walk = Walk::new(steps.chain([(200, 200, 1e-3)]).collect(), 100);
    let mut deepening = Deepening::new(walk).limits(Limits::default().nodes(1_000_000));
    assert_eq!(deepening.try_next().unwrap().unwrap().state().cost(), 100.0);
}

/// Picks any number, which is its cost. Only multiples of 5,000 are solutions.
#[derive(Clone)]
struct AnyNumber(Option<u64>);

impl Search for AnyNumber {
    type Choice = u64;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = u64> {
        self.0.is_none().then_some(1..).into_iter().flatten()
    }

    fn apply(&mut self, &number: &u64) {
        self.0 = Some(number);
    }

    fn undo(&mut self, _: &u64, (): ()) {
        self.0 = None;
    }

    fn is_goal(&self) -> bool {
        self.0.is_some_and(|number| number % 5000 == 0)
    }
}

impl Cost for AnyNumber {
    type Value = u64;

    fn cost(&self) -> u64 {
        self.bound()
    }

    fn bound(&self) -> u64 {
        self.0.unwrap_or(0)
    }
}

impl ChoiceBound for AnyNumber {
    fn choice_bound(&self, &number: &u64) -> u64 {
        number
    }

    fn covers_later_choices(&self, _: &u64) -> bool {
        true
    }
}

#[test]
fn a_bound_on_later_choices_ends_endless_ones() {
    let optimizer = || Optimizer::new(AnyNumber(None)).with_choice_bounds();
    assert_eq!(optimizer().try_best().unwrap().unwrap().cost(), &5000);
    assert_eq!(
        POOL.install(|| *optimizer().par_best().unwrap().unwrap().cost()),
        5000
    );
    let mut ranking = Ranking::best(AnyNumber(None), 2).with_choice_bounds();
    assert_eq!(
        POOL.install(|| *ranking.par_rank().unwrap()[1].cost()),
        10_000
    );
    let mut deepening = Deepening::new(AnyNumber(None)).with_choice_bounds();
    assert_eq!(deepening.try_next().unwrap().unwrap().path(), [5000]);
    assert_eq!(
        POOL.install(|| deepening.par_next().unwrap().unwrap().path()[0]),
        10_000
    );
}

/// A chain of goals, each better than the last. Its choices count their clones.
struct Descent<'a> {
    left: u32,
    clones: &'a Cell<u64>,
}

struct Counted<'a>(&'a Cell<u64>);

impl Clone for Counted<'_> {
    fn clone(&self) -> Self {
        self.0.set(self.0.get() + 1);
        Self(self.0)
    }
}

impl<'a> Search for Descent<'a> {
    type Choice = Counted<'a>;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = Counted<'a>> {
        (self.left > 0).then_some(Counted(self.clones))
    }

    fn apply(&mut self, _: &Counted<'a>) {
        self.left -= 1;
    }

    fn undo(&mut self, _: &Counted<'a>, (): ()) {
        self.left += 1;
    }

    fn is_goal(&self) -> bool {
        true
    }

    fn continues_past_goal(&self) -> bool {
        true
    }
}

impl Cost for Descent<'_> {
    type Value = u32;

    fn cost(&self) -> u32 {
        self.left
    }

    fn bound(&self) -> u32 {
        0
    }
}

#[test]
fn the_bound_below_a_long_wide_path_is_quick_and_true() {
    // Only the last choice of each node is free.
    let guesses = Cell::new(0);
    let steps = |&depth: &u32| (0..3000).map(move |choice| (depth + 1, u32::from(choice < 2999)));
    let problem = from_weighted_fn(0, steps, |&depth| depth == 200).heuristic(|_| {
        guesses.set(guesses.get() + 1);
        0
    });
    let mut search = Optimizer::new(problem);
    assert_eq!(search.try_next().unwrap().unwrap().cost(), 200);
    guesses.set(0);
    assert_eq!(search.bound(), Some(0));
    assert!(guesses.get() < 10_000, "{guesses:?}");
}

#[test]
fn a_chain_of_improvements_is_copied_once() {
    let clones = &Cell::new(0);
    let best = Optimizer::new(Descent {
        left: 40_000,
        clones,
    })
    .try_into_best()
    .unwrap()
    .unwrap();
    assert_eq!((*best.cost(), best.path().len()), (0, 40_000));
    assert!(clones.get() < 200_000, "{clones:?}");
}

#[test]
fn too_many_optima_stop_at_the_memory_limit_and_go_on() {
    let bits = || PathLength::new(from_fn(1, |&n| [2 * n, 2 * n + 1], |&n| n >= 1 << 14));
    let mut ranking = Ranking::all_optima(bits()).limits(Limits::default().memory(100_000));
    assert_eq!(ranking.try_rank().err(), Some(Stopped::MemoryLimit));
    assert!((50..200).contains(&ranking.leaders().len()));
    ranking.set_limits(Limits::default().memory(200_000));
    assert_eq!(
        POOL.install(|| ranking.par_rank().err()),
        Some(Stopped::MemoryLimit)
    );
    ranking.set_limits(Limits::default());
    assert_eq!(ranking.try_rank().unwrap().len(), 1 << 14);
}

#[test]
fn a_stored_ranking_goes_on() {
    let saved: Checkpoint = include_str!("../fixtures/ranked-v1.json").parse().unwrap();
    let stairs = from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
    let mut ranking = Ranking::resume(PathLength::new(stairs), "20 stairs", &saved).unwrap();
    assert!(ranking.leaders().len() == 3 && *ranking.leaders()[0].cost() > 10);
    assert!(
        ranking
            .try_rank()
            .unwrap()
            .iter()
            .map(|best| *best.cost())
            .eq([10, 11, 11])
    );
}

#[test]
fn a_ranking_copies_little_of_a_long_path_whose_goals_keep_improving() {
    static CLONES: AtomicUsize = AtomicUsize::new(0);
    #[derive(Debug, PartialEq)]
    struct Counted(u32, bool);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            CLONES.fetch_add(1, Ordering::Relaxed);
            Self(self.0, self.1)
        }
    }

    // A goal at each step of the chain, or on a tooth beside it.
    const DEPTH: u32 = 5000;
    for (has_teeth, count) in [(false, Some(3)), (true, Some(20)), (true, None)] {
        let steps = |&Counted(depth, is_tooth): &Counted| {
            let both = [true, false]
                .into_iter()
                .filter(move |&tooth| depth < DEPTH && !is_tooth && (has_teeth || !tooth));
            both.map(move |tooth| (Counted(depth + 1, tooth), 1))
        };
        let chain = backtrack::from_weighted_fn(Counted(0, false), steps, |at| at.1 == has_teeth);
        let chain = chain.maximize(|_| DEPTH).past_goals();
        let mut ranking = match count {
            Some(count) => Ranking::best(chain, count),
            None => Ranking::all_optima(chain),
        };
        let leaders = ranking.try_rank().unwrap();
        assert_eq!(leaders.len(), count.unwrap_or(1));
        for (best, depth) in leaders.iter().zip((0..=DEPTH).rev()) {
            let path = (1..=depth).map(|step| (Counted(step, has_teeth && step == depth), 1));
            assert_eq!(best.path(), Vec::from_iter(path));
        }
        assert!(CLONES.swap(0, Ordering::Relaxed) < 100 * DEPTH as usize);
    }
}
