//! The parallel calls of [`Solver`].

use super::Solver;
use super::goals::{EachGoal, Goals, Sum};
use crate::plumbing::{AfterPause, Fork, Position, Step, Strategy, Task};
use crate::{Found, Search, Stopped};

/// These calls use as many threads as the current rayon pool has: the global one, or the one whose
/// `install` they are called in. The global pool has a thread for each core, or as many as the
/// environment variable `RAYON_NUM_THREADS` says. Each thread gets a clone of the problem, so the
/// solver must own it.
///
/// They obey the same limits and keep the same totals as the sequential calls, and the two kinds can
/// follow each other in any order: each solution is passed exactly once.
///
/// ```
/// use backtrack::Solver;
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 25), |&n| n == 25);
/// assert_eq!(Solver::new(stairs).par_count()?, 121_393);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
impl<S: Search + Clone + Send> Solver<S> {
    /// [`try_count`](Self::try_count) on all threads.
    ///
    /// ```
    /// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
    /// assert_eq!(backtrack::Solver::new(stairs).par_count(), Ok(10_946));
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn par_count(&mut self) -> Result<u64, Stopped> {
        self.runner.par_next_with(&mut EachGoal::<false>)?;
        Ok(self.stats().solutions)
    }

    /// [`try_sum`](Self::try_sum) on all threads.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_sum(&mut self, value: impl Fn(&S) -> u64 + Sync) -> Result<u128, Stopped> {
        let (value, total) = (&value, 0);
        let mut sum = Sum { value, total };
        let outcome = self.runner.par_next_with(&mut sum).map(drop);
        self.add_to_sum(sum.total, outcome)
    }

    /// Shows every remaining solution to `visit`, in no fixed order, on the thread that finds it.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_for_each(&mut self, visit: impl Fn(Found<'_, S>) + Sync) -> Result<(), Stopped> {
        self.runner.par_next_with(&mut ForEach(&visit)).map(drop)
    }

    /// The paths of all remaining solutions, in the order of a sequential search.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. The search is then back where it was before the call, so no
    /// solution is lost, but a retry needs a larger budget and its progress does not fall back. To keep
    /// what was found, use [`par_for_each`](Self::par_for_each).
    pub fn par_collect(&mut self) -> Result<Vec<Vec<S::Choice>>, Stopped>
    where
        S::Choice: Send,
    {
        let (tasks, stats) = (self.runner.tasks(), self.stats());
        let mut collect = Collect::default();
        if let Err(stopped) = self.runner.par_next_with(&mut collect) {
            self.runner.set_tasks(tasks);
            self.runner.set_stats(stats);
            return Err(stopped);
        }
        let mut runs = collect.runs;
        runs.sort_by(|(a, _), (b, _)| a.order(b));
        Ok(runs.into_iter().flat_map(|(_, paths)| paths).collect())
    }

    /// Whichever remaining solution a thread reaches first, or `None` if there are no more.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_find_any(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        self.runner.par_next_with(&mut Goals {
            are_returned: true,
            sum: 0,
        })
    }

    /// The solution that [`try_next`](Self::try_next) would give, found by all threads.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_find_first(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        self.runner.par_next_with(&mut EachGoal::<true>)
    }
}

struct ForEach<'a, F>(&'a F);

impl<S: Search, F: Fn(Found<'_, S>)> Strategy<S> for ForEach<'_, F> {
    #[inline(always)]
    fn enter(&mut self, state: &S, _: usize) -> Step {
        Step::at(state, || true)
    }

    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        self.0(at.found());
        AfterPause::GoOn
    }
}

impl<S: Search, F: Fn(Found<'_, S>) + Sync> Fork<S> for ForEach<'_, F> {
    fn fork(&self) -> Self {
        Self(self.0)
    }
}

/// Gathers runs of paths that are consecutive in the sequential order, each with the place of its first.
struct Collect<C> {
    runs: Vec<(Task, Vec<Vec<C>>)>,
    /// The search has gone straight on from the last run.
    is_unbroken: bool,
}

impl<C> Default for Collect<C> {
    fn default() -> Self {
        Self {
            runs: Vec::new(),
            is_unbroken: false,
        }
    }
}

impl<S: Search> Strategy<S> for Collect<S::Choice> {
    #[inline(always)]
    fn enter(&mut self, state: &S, _: usize) -> Step {
        Step::at(state, || true)
    }

    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        let path = at.found().path().to_vec();
        match self.runs.last_mut().filter(|_| self.is_unbroken) {
            Some((_, paths)) => paths.push(path),
            None => self.runs.push((at.place(), vec![path])),
        }
        self.is_unbroken = true;
        AfterPause::GoOn
    }

    fn retrace(&mut self, _: &S, _: usize, _: u64) {
        self.is_unbroken = false;
    }
}

impl<S: Search<Choice: Send>> Fork<S> for Collect<S::Choice> {
    fn fork(&self) -> Self {
        Self::default()
    }

    fn merge(&mut self, copy: Self) {
        self.runs.extend(copy.runs);
    }
}
