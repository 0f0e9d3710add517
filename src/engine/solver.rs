//! A search under limits.

use core::fmt;

use super::agenda::Agenda;
use super::gauge::Gauge;
use super::meter::Meter;
use super::task::Task;
use super::walker::Walker;
use super::{AtGoal, Found, Shard, Stats, Visitor};
use crate::{Budget, Limits, Progress, Search, Stopped};

/// A search that [`Limits`] can stop, and that goes on from where it stopped.
///
/// It is not an `Iterator`, so that a stop can never be taken for "no more solutions".
///
/// ```
/// use backtrack::{Limits, Solver, Stopped};
///
/// // Count up for ever, looking for 1000.
/// let counting = backtrack::from_fn(0, |&n| [n + 1], |&n| n == 1000);
/// let mut solver = Solver::new(counting).limits(Limits::default().nodes(100));
/// assert_eq!(solver.try_next().err(), Some(Stopped::NodeLimit));
///
/// solver.set_limits(Limits::default());
/// assert_eq!(solver.try_next()?.map(|found| found.path().len()), Some(1000));
/// assert_eq!(solver.stats().nodes, 1001);
/// # Ok::<(), Stopped>(())
/// ```
///
/// A panic in the problem's methods reaches the caller, and any later use of that solver panics too.
#[must_use = "a solver does nothing until it is asked for solutions"]
pub struct Solver<S: Search> {
    pub(crate) walker: Walker<S>,
    /// The tasks to do after the walker's.
    pub(crate) agenda: Agenda,
    pub(crate) meter: Meter,
    pub(crate) gauge: Gauge,
    /// The node count at which progress is next reported.
    report_at: u64,
    pub(crate) sum: u128,
    pub(super) shard: Shard,
}

impl<S: Search> Solver<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S) -> Self {
        Self {
            walker: Walker::new(problem),
            agenda: Agenda::default(),
            meter: Meter::default(),
            gauge: Gauge::new(1.0),
            report_at: 0,
            sum: 0,
            shard: Shard::default(),
        }
    }

    /// The same search under `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits with a fresh budget, counted from now.
    pub fn set_limits(&mut self, limits: Limits) {
        self.meter = Meter::new(Budget::new(limits), self.walker.stats.nodes);
    }

    /// The same search, reporting how far it has come to `progress`, which any thread can read.
    ///
    /// Each node's choices count as equal parts of it, so the pace is as even as the tree is.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.gauge.progress = Some(progress.clone());
        if self.walker.task().is_empty() && self.agenda.is_empty() {
            self.gauge.finish();
        }
        self.report_progress();
        self
    }

    /// The next solution, or `None` when there are no more.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(self.drive(&mut FirstGoal)?.then(|| self.walker.found()))
    }

    /// Finishes the search, and gives the number of solutions since it began: those already pulled,
    /// or found before a stop or a checkpoint, are included.
    ///
    /// # Errors
    ///
    /// As for [`try_next`](Self::try_next).
    pub fn try_count(&mut self) -> Result<u64, Stopped> {
        self.drive(&mut AtGoal(|_: &S| false))?;
        Ok(self.walker.stats.solutions)
    }

    /// Finishes the search, and adds up `value` over its goals: for counting where one goal stands
    /// for several. The sum carries over stops and checkpoints, but leaves out goals that were
    /// passed by calls of another kind.
    ///
    /// # Errors
    ///
    /// As for [`try_next`](Self::try_next).
    pub fn try_sum(&mut self, mut value: impl FnMut(&S) -> u64) -> Result<u128, Stopped> {
        let mut sum = self.sum;
        let outcome = self.drive(&mut AtGoal(|goal: &S| {
            sum += u128::from(value(goal));
            false
        }));
        self.sum = sum;
        outcome.map(|_| sum)
    }

    /// Totals since the search began.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.walker.stats
    }

    /// Gives the problem back in its first state.
    #[must_use]
    pub fn into_problem(self) -> S {
        self.walker.into_problem()
    }

    /// Walks until the visitor pauses at a goal (true) or the search is finished (false).
    #[inline]
    pub(crate) fn drive(&mut self, visitor: &mut impl Visitor<S>) -> Result<bool, Stopped> {
        loop {
            let Some(depth) = self.walker.prepare(visitor) else {
                let Some(task) = self.agenda.pop_first() else {
                    self.gauge.finish();
                    return Ok(false);
                };
                self.walker.load(&task);
                continue;
            };
            if let Some(stopped) = visitor.objection(self.walker.problem()) {
                return Err(stopped);
            }
            let nodes = self.walker.stats.nodes;
            let mut until_report = u64::MAX;
            if self.gauge.progress.is_some() {
                if nodes >= self.report_at {
                    self.report_progress();
                    self.report_at = nodes + Gauge::interval(self.meter.spent(nodes), depth);
                }
                until_report = self.report_at - nodes;
            }
            let mut allowance = self.meter.grant(nodes, depth)?;
            allowance.nodes = allowance.nodes.min(until_report);
            if self.walker.run(allowance, visitor) {
                return Ok(true);
            }
        }
    }

    fn report_progress(&self) {
        self.gauge
            .report(self.walker.task().share() + self.agenda.share());
    }

    /// Goes back to the root, to walk the whole tree again under the same limits and totals.
    pub(crate) fn restart(&mut self) {
        self.walker.load(&Task::whole_tree());
    }
}

/// A clone goes on from the same place by itself. It has the same deadline, [`Cancel`](crate::Cancel)
/// and number of nodes left, but reports no [`progress`](Self::progress).
impl<S: Search<Undo: Clone> + Clone> Clone for Solver<S> {
    fn clone(&self) -> Self {
        Self {
            walker: self.walker.clone(),
            agenda: self.agenda.clone(),
            meter: self.meter.clone(),
            gauge: Gauge::new(self.gauge.whole),
            ..*self
        }
    }
}

/// A named type, so that every caller of `try_next` shares one copy of the loop.
struct FirstGoal;

impl<S> Visitor<S> for FirstGoal {}

impl<S: Search> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver
            .field("stats", &self.stats())
            .field("shard", &self.shard)
            .field("budget", &self.meter.budget)
            .finish_non_exhaustive()
    }
}
