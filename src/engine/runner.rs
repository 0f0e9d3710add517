//! A problem and a strategy: what every depth-first search is made of.

use alloc::vec::Vec;
use core::fmt;

use super::{Driver, Stats, Strategy, Task, Walker};
use crate::limits::Reporter;
use crate::{Budget, Found, Limits, Progress, Search, Stopped};

/// Runs a [`Strategy`] on a problem, with limits, progress, threads, shards and checkpoints.
///
/// ```
/// use backtrack::plumbing::{Runner, Step, Strategy};
/// use backtrack::{Limits, Search, Stopped};
///
/// /// Gives only the goals at an even depth.
/// struct EvenDepth;
///
/// impl<S: Search> Strategy<S> for EvenDepth {
///     fn enter(&mut self, state: &S, depth: usize) -> Step {
///         Step::at(state, || depth % 2 == 0)
///     }
/// }
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 3), |&n| n == 3);
/// let mut runner = Runner::new(stairs, EvenDepth).limits(Limits::default().nodes(2));
/// assert_eq!(runner.try_next().err(), Some(Stopped::NodeLimit));
///
/// runner.set_limits(Limits::default());
/// assert_eq!(runner.try_next()?.map(|found| found.path()), Some(&[1, 3][..]));
/// # Ok::<(), Stopped>(())
/// ```
#[must_use = "a runner does nothing until it is asked for solutions"]
pub struct Runner<S: Search, T> {
    pub(crate) driver: Driver<S>,
    pub(crate) strategy: T,
}

impl<S: Search, T: Strategy<S>> Runner<S, T> {
    /// A search from the problem's present state, with no limits.
    #[inline]
    pub fn new(problem: S, strategy: T) -> Self {
        let driver = Driver::new(Walker::new(problem));
        Self { driver, strategy }
    }

    /// The same search, reporting to `progress` what [`Strategy::fraction_done`] says.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.driver.reporter.progress = Some(progress.clone());
        // Unless more rounds may follow.
        if self.tasks().is_empty() && self.strategy.round().is_none() {
            self.finish_progress();
        }
        self.driver.report_progress(&self.strategy);
        self
    }

    /// The next node that the strategy [returns](super::AfterPause::Return), or `None` when its last round
    /// is done.
    ///
    /// # Errors
    ///
    /// The limit that was reached first, or the strategy's [`stop_reason`](Strategy::stop_reason). After
    /// [`set_limits`](Self::set_limits), call again to go on.
    #[inline]
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(self.driver.drive(&mut self.strategy)?.then(|| self.here()))
    }
}

impl<S: Search, T> Runner<S, T> {
    /// [`try_next`](Self::try_next) by another strategy, for this call alone. Neither is told of the other's
    /// nodes, so both must offer the same choices, and keep nothing for the nodes of the path.
    ///
    /// # Errors
    ///
    /// As for [`try_next`](Self::try_next).
    #[inline]
    pub fn try_next_with(
        &mut self,
        strategy: &mut impl Strategy<S>,
    ) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(self.driver.drive(strategy)?.then(|| self.here()))
    }

    /// The node that the search stands on: after a call that gave one, that node.
    #[inline]
    #[must_use]
    pub fn here(&self) -> Found<'_, S> {
        self.driver.walker.found()
    }

    /// The same search under `limits`.
    #[inline]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits with a fresh budget, counted from now.
    #[inline]
    pub fn set_limits(&mut self, limits: Limits) {
        self.driver.nodes_before = self.stats().nodes;
        self.driver.budget = Budget::for_search(limits, self.stats().nodes);
    }

    /// Totals since the search began. A node counts each time that it is entered.
    #[inline]
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.driver.walker.stats
    }

    /// Replaces the totals. Nodes that this adds or takes away count against the node limit.
    pub fn set_stats(&mut self, stats: Stats) {
        (self.driver.walker.stats, self.driver.report_at) = (stats, 0);
        self.driver.nodes_before = self.driver.nodes_before.min(stats.nodes);
    }

    /// Sets the progress to 1, for an algorithm that has its answer before the tree is done.
    pub fn finish_progress(&mut self) {
        self.driver.reporter.finish();
    }

    /// The strategy, with what it has gathered.
    #[inline]
    #[must_use]
    pub fn strategy(&self) -> &T {
        &self.strategy
    }

    /// The strategy, to take what it has gathered, or to change what it seeks between two calls.
    #[inline]
    #[must_use]
    pub fn strategy_mut(&mut self) -> &mut T {
        &mut self.strategy
    }

    /// Goes on with what `change` makes of the strategy, which then [retraces](Strategy::retrace) the path.
    pub fn map_strategy<U>(mut self, change: impl FnOnce(T) -> U) -> Runner<S, U> {
        if !self.driver.walker.unvisited || self.driver.walker.depth() > 0 {
            self.set_tasks(self.tasks());
        }
        let (driver, strategy) = (self.driver, change(self.strategy));
        Runner { driver, strategy }
    }

    /// The work that remains of this round, in search order.
    #[must_use]
    pub fn tasks(&self) -> Vec<Task> {
        self.driver.tasks()
    }

    /// Makes `tasks` the work that remains of this round. They must be this problem's, and not overlap.
    pub fn set_tasks(&mut self, tasks: Vec<Task>) {
        self.driver.set_tasks(tasks);
    }

    /// Begins the tree, or the shard, again. The limits and the totals go on.
    pub fn restart(&mut self) {
        self.driver.restart();
    }

    /// Lends `work` the problem at its root, and the strategy. If the search is under way, it then
    /// [retraces](Strategy::retrace) its path, so the problem must be left as it was.
    pub fn at_root<R>(&mut self, work: impl FnOnce(&mut S, &mut T) -> R) -> R {
        if self.driver.walker.depth() > 0 {
            self.set_tasks(self.tasks());
        }
        (self.driver.walker).guarded(|walker| work(walker.problem_mut(), &mut self.strategy))
    }

    /// Starts afresh on another problem, with no limits, but with the same strategy and memory.
    #[inline]
    pub fn reset(&mut self, problem: S) {
        let driver = &mut self.driver;
        driver.walker.restart();
        (driver.walker).guarded(|walker| *walker.problem_mut() = problem);
        (driver.walker.stats, driver.queue, driver.budget) = Default::default();
        (driver.nodes_before, driver.report_at, driver.plan) = Default::default();
        driver.reporter = Reporter::new(1.0);
    }

    /// Gives the problem back in its first state.
    #[must_use]
    pub fn into_problem(self) -> S {
        self.driver.walker.into_problem()
    }
}

/// A clone goes on from the same place by itself. It has the same deadline, [`Cancel`](crate::Cancel)
/// and number of nodes left, but reports no progress.
impl<S: Search<Undo: Clone> + Clone, T: Clone> Clone for Runner<S, T> {
    fn clone(&self) -> Self {
        let (driver, strategy) = (self.driver.clone(), self.strategy.clone());
        Self { driver, strategy }
    }
}

impl<S: Search, T> fmt::Debug for Runner<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("stats", &self.stats())
            .field("shard", &self.driver.shard())
            .field("budget", &self.driver.budget)
            .finish_non_exhaustive()
    }
}
