//! Branch and bound with restarts, and with a problem that learns.

use core::hash::Hash;
use core::mem;

use super::front::{ability, search_methods};
use super::gap::{gap_method, live_bound, loosest};
use super::incumbent::BranchAndBound;
use super::pruning::{self, Overflows, Pruned, Wrapped};
use super::wrappers::{DEFAULT_RUN_LENGTH, Restarting, delegate};
use crate::plumbing::{AfterPause, Position, Runner, Strategy};
use crate::{Best, Cost, Found, Learn, Resource, Shard, Stopped};

const NO_RESTARTS: u64 = u64::MAX;

/// An [`Optimizer`](crate::Optimizer) whose tree changes as it goes: by restarts, or as the problem [`Learn`]s.
///
/// Restarts escape a subtree in which a fixed order would stay for ever. Runs get longer by Luby's sequence, and each
/// prunes by the best of all before it. In the end one covers the whole tree, and that is the proof.
///
/// ```
/// use backtrack::{Limits, Optimizer, from_weighted_fn};
///
/// // Sixty turns, of which only the first costs anything. Dead ends fill the tree's left half.
/// let turns = |&n: &u64| [(2 * n, 0), (2 * n + 1, u32::from(n == 1))].into_iter().filter(|&(n, _)| n < 1 << 60);
/// let lopsided = from_weighted_fn(1, turns, |&n| n >> 58 == 3);
/// let mut search = Optimizer::new(lopsided).with_restarts(7).limits(Limits::default().nodes(100_000));
/// assert_eq!(search.try_next()?.map(|found| found.cost()), Some(1));
/// assert!(search.try_next().is_err());
/// assert_eq!(search.bound(), Some(0));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// It keeps the optimizer's pruning, limits and best solution, and begins again with the whole problem. Its nodes
/// count from zero. A path cannot be walked twice in such a tree, so it has no threads, shards or checkpoints.
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Improver<S: Cost, K = (), R = ()> {
    runner: Runner<S, Teaching<S, Runs<S, K, R>>>,
}

type Runs<S, K, R> = Restarting<S, Pruned<S, K, BranchAndBound<S>, R>>;

search_methods!(Improver<K, R>: Cost);

impl<S: Cost, K: Eq + Hash, R: Resource> Improver<S, K, R> {
    pub(super) fn new(runner: Runner<S, Pruned<S, K, BranchAndBound<S>, R>>) -> Self {
        let runner = runner.map_strategy(|mut pruned| {
            let incumbent = pruned.forget();
            (incumbent.returns_goals, incumbent.lost_cost) = (false, None);
            let (mut inner, lessons) = (Restarting::new(pruned, 0), Lessons::default());
            (inner.run_length, inner.shuffles) = (NO_RESTARTS, false);
            Teaching { inner, lessons }
        });
        let runner = runner.in_shard(Shard::default());
        Self { runner }.rewound()
    }

    /// The same search in random order, starting again whenever a run has gone on too long. The same seed gives the
    /// same runs on every machine. A node must have finitely many choices for it to end.
    pub fn with_restarts(self, seed: u64) -> Self {
        self.restarting(seed, true)
    }

    /// The same search with restarts, but in the problem's own order of choices: for one that changes that in
    /// [`Learn::learn_between_runs`].
    pub fn with_ordered_restarts(self) -> Self {
        self.restarting(0, false)
    }

    /// The same search with restarts, the shortest runs trying this many choices: 512 by default, and at least 1.
    /// A few times the depth of a solution serves well.
    pub fn run_length(mut self, nodes: u64) -> Self {
        self.runner.strategy_mut().inner.run_length = nodes;
        self.rewound()
    }

    /// The same search, letting the problem [`Learn`].
    pub fn with_learning(mut self) -> Self
    where
        S: Learn,
    {
        self = self.rewound();
        self.runner.at_root(|root, teaching| {
            teaching.lessons.learn_best = S::learn_best;
            teaching.lessons.learn_between_runs = S::learn_between_runs;
            teaching.tell_best(root);
        });
        self
    }

    ability! {
        /// Nobody knows beforehand how many runs it takes, so with restarts each gets a part of what is left.
        progress
    }

    fn restarting(self, seed: u64, shuffles: bool) -> Self {
        let runner = self.runner.map_strategy(|Teaching { inner, lessons }| {
            let run_length = match inner.run_length {
                NO_RESTARTS => DEFAULT_RUN_LENGTH,
                nodes => nodes,
            };
            let mut inner = Restarting::new(inner.inner, seed);
            (inner.run_length, inner.shuffles) = (run_length, shuffles);
            inner.inner.set_shuffled(shuffles);
            Teaching { inner, lessons }
        });
        Self { runner }.rewound()
    }

    /// Drops the run under way.
    fn rewound(mut self) -> Self {
        self.runner.restart();
        self.runner.at_root(|root, Teaching { inner, lessons }| {
            inner.inner.forget_table();
            (lessons.root_bound, lessons.is_finished) = (live_bound(root), false);
        });
        self
    }

    /// The next solution that beats all before it, or `None` once the last is proved optimal.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(self.drive(true)?.then(|| self.runner.here()))
    }

    /// Finishes the search, and gives a solution that is proved optimal, or `None` if there is none.
    ///
    /// # Errors
    ///
    /// The limit that was reached before the proof; [`best`](Self::best) is then the best so far.
    pub fn try_best(&mut self) -> Result<Option<&Best<S>>, Stopped> {
        self.drive(false)?;
        Ok(self.runner.strategy().inner.inner.objective().unbeaten())
    }

    /// The best solution so far, which need not be optimal.
    #[must_use]
    pub fn best(&self) -> Option<&Best<S>> {
        self.runner.strategy().inner.inner.objective().best.as_ref()
    }

    /// A cost that no solution can beat, or `None` if there can be none. Until the end it is the root's bound.
    #[must_use]
    pub fn bound(&self) -> Option<S::Value> {
        let Teaching { inner, lessons } = self.runner.strategy();
        let open = lessons.root_bound.clone().filter(|_| !lessons.is_finished);
        loosest::<S>([open, inner.to_beat().cloned(), inner.inner.overflow()])
    }

    gap_method!(Self::best);

    /// True if it stands on a goal.
    fn drive(&mut self, returns_goals: bool) -> Result<bool, Stopped> {
        self.runner.strategy_mut().lessons.returns_goals = returns_goals;
        let outcome = pruning::try_drive(&mut self.runner);
        self.runner.strategy_mut().lessons.is_finished =
            matches!(outcome, Ok(false) | Err(Stopped::Overflow));
        outcome
    }
}

/// A strategy with a branch and bound inside.
trait Incumbent<S: Cost> {
    fn to_beat(&self) -> Option<&S::Value>;
}

impl<S: Cost> Incumbent<S> for Overflows<S, BranchAndBound<S>> {
    fn to_beat(&self) -> Option<&S::Value> {
        self.inner.to_beat.as_ref()
    }
}

impl<S: Cost, K, R> Incumbent<S> for Runs<S, K, R> {
    fn to_beat(&self) -> Option<&S::Value> {
        self.inner.objective().to_beat.as_ref()
    }
}

/// Tells the problem what the branch and bound inside has found.
struct Teaching<S: Cost, T> {
    inner: T,
    lessons: Lessons<S>,
}

struct Lessons<S: Cost> {
    /// Functions, so that a search's type need not say whether it learns.
    learn_best: fn(&mut S, &S::Value),
    learn_between_runs: fn(&mut S),
    /// The problem has yet to be told of the cost to beat.
    is_news: bool,
    root_bound: Option<S::Value>,
    returns_goals: bool,
    is_finished: bool,
}

impl<S: Cost> Default for Lessons<S> {
    fn default() -> Self {
        Self {
            learn_best: |_, _| {},
            learn_between_runs: |_| {},
            is_news: false,
            root_bound: None,
            returns_goals: false,
            is_finished: false,
        }
    }
}

impl<S: Cost, T: Incumbent<S>> Teaching<S, T> {
    #[cold]
    fn tell_best(&mut self, state: &mut S) {
        self.lessons.is_news = false;
        if let Some(best) = self.inner.to_beat() {
            (self.lessons.learn_best)(state, best);
        }
    }
}

impl<S: Cost, K: Eq + Hash, R: Resource> Wrapped<S> for Teaching<S, Runs<S, K, R>> {
    type Core = Teaching<S, Overflows<S, BranchAndBound<S>>>;

    fn take_core(&mut self) -> Option<Self::Core> {
        let has_one_run = self.inner.run_length == NO_RESTARTS && !self.inner.shuffles;
        let inner = has_one_run.then(|| self.inner.inner.take_core())??;
        let lessons = mem::take(&mut self.lessons);
        Some(Teaching { inner, lessons })
    }

    fn put_core(&mut self, core: Self::Core) {
        self.inner.inner.put_core(core.inner);
        self.lessons = core.lessons;
    }

    fn may_hide_answer(&self) -> bool {
        self.inner.inner.may_hide_answer()
    }
}

impl<S: Cost, T: Strategy<S> + Incumbent<S>> Strategy<S> for Teaching<S, T> {
    #[inline(always)]
    fn leave(&mut self, state: &mut S, choice: &S::Choice, depth: usize) {
        self.inner.leave(state, choice, depth);
        if self.lessons.is_news {
            self.tell_best(state);
        }
    }

    /// It returns the goals itself, as a run would end at one that is returned through it.
    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        let is_solution = at.found().state().overflow().is_none();
        self.lessons.is_news |= is_solution;
        match self.inner.paused(at) {
            _ if is_solution && self.lessons.returns_goals => AfterPause::Return,
            after => after,
        }
    }

    fn leave_root(&mut self, root: &mut S) {
        self.inner.leave_root(root);
        if self.lessons.is_news {
            self.tell_best(root);
        }
        (self.lessons.learn_between_runs)(root);
        self.lessons.root_bound = live_bound(root);
    }

    delegate!(
        prepare,
        enter,
        choices,
        skips_choice,
        skips_siblings,
        stop_reason,
        lose_path,
        retrace,
        next_round,
        round,
        fraction_done
    );
}
