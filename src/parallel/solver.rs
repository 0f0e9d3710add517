//! The parallel calls of [`Solver`].

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::{mem, panic};

use super::crew::Crew;
use super::lock;
use super::mission::{Mission, Verdict};
use crate::engine::{Agenda, Task, Walker};
use crate::signal::Signal;
use crate::{Found, Search, Solver, Stopped};

/// These calls use every thread of the current rayon pool: the global one, or the one whose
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
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn par_count(&mut self) -> Result<u64, Stopped> {
        self.par_sum(|_| 0).map(|_| self.stats().solutions)
    }

    /// [`try_sum`](Self::try_sum) on all threads.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_sum(&mut self, value: impl Fn(&S) -> u64 + Sync) -> Result<u128, Stopped> {
        let (mission, outcome) = self.run_crew(Sum {
            value,
            total: Mutex::new(self.sum),
        });
        self.sum = *lock(&mission.total);
        outcome.map(|_| self.sum)
    }

    /// Shows every remaining solution to `visit`, in no fixed order, on the thread that finds it.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_for_each(&mut self, visit: impl Fn(Found<'_, S>) + Sync) -> Result<(), Stopped> {
        self.run_crew(ForEach(visit)).1.map(drop)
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
        let (task, agenda, stats) = (self.walker.task(), self.agenda.clone(), self.stats());
        let (mission, outcome) = self.run_crew(Collect(Mutex::default()));
        if let Err(stopped) = outcome {
            self.walker.load(&task);
            (self.agenda, self.walker.stats) = (agenda, stats);
            return Err(stopped);
        }
        let mut runs = mem::take(&mut *lock(&mission.0));
        runs.sort_by(|(a, _), (b, _)| a.order(b));
        Ok(runs.into_iter().flat_map(|(_, paths)| paths).collect())
    }

    /// Whichever remaining solution a thread reaches first, or `None` if there are no more.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_find_any(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        let goal = self.run_crew(FindAny).1?;
        self.stand_on(goal)
    }

    /// The solution that [`try_next`](Self::try_next) would give, found by all threads.
    ///
    /// # Errors
    ///
    /// As for [`par_count`](Self::par_count).
    pub fn par_find_first(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        // Each goal that is found rules out all that comes after it, and the rest is searched again.
        let (mut first, mut later) = (None, Agenda::default());
        let gauge = self.gauge.clone();
        let outcome = loop {
            match self.run_crew(FindAny).1 {
                Ok(Some(goal)) => {
                    later.extend(self.agenda.split_off_after(&goal));
                    later.extend(first.replace(goal));
                    // What is set aside is not done, so these rounds must not report progress.
                    self.gauge.progress = None;
                }
                outcome => break outcome,
            }
        };
        self.gauge = gauge;
        self.agenda.extend(later);
        if let Err(stopped) = outcome {
            self.agenda.extend(first);
            return Err(stopped);
        }
        self.stand_on(first)
    }

    /// Visits the goal that a task starts at, and puts the rest of the task in its place in line.
    fn stand_on(&mut self, goal: Option<Task>) -> Result<Option<Found<'_, S>>, Stopped> {
        let Some(task) = goal else { return Ok(None) };
        self.walker.load(&task);
        if self.try_next()?.is_none() {
            return Ok(None);
        }
        let rest = self.walker.task();
        self.walker.load(&Task {
            unvisited: false,
            ..rest.start_alone()
        });
        self.agenda.insert(rest);
        Ok(Some(self.walker.found()))
    }

    /// Runs a mission until the work is done, a limit is reached or a goal is handed over.
    pub(super) fn run_crew<M: Mission<S>>(
        &mut self,
        mission: M,
    ) -> (M, Result<Option<Task>, Stopped>) {
        fn call<'a, S: Search + Send, M: Mission<S>>(
            crew: &'a Crew<S, M>,
            scope: &rayon::Scope<'a>,
        ) {
            scope.spawn(|scope| crew.answer_call(&|| call(crew, scope)));
        }
        let crew = Crew::new(self, mission);
        // A thread that finds the node budget empty leaves, but another may then return some.
        loop {
            rayon::scope(|scope| crew.call_threads(&mut lock(&crew.board), &|| call(&crew, scope)));
            if crew.is_halted()
                || crew.nodes_left.load(Relaxed) == 0
                || lock(&crew.board).agenda.is_empty()
            {
                break;
            }
        }

        let mut board = lock(&crew.board);
        if let Some(payload) = board.panic.take() {
            self.walker.guarded(|_| panic::resume_unwind(payload));
        }
        self.meter = crew.meter;
        self.meter.signal.set(Signal::HALT | Signal::HUNGRY, false);
        self.walker.stats = board.stats;
        self.agenda = mem::take(&mut board.agenda);
        let goal = board.goals.pop_first();
        self.agenda.extend(mem::take(&mut board.goals));
        let outcome = if goal.is_some() || self.agenda.is_empty() {
            Ok(goal)
        } else {
            Err(board.stopped.unwrap_or(Stopped::NodeLimit))
        };
        if outcome == Ok(None) {
            self.gauge.finish();
        }
        (crew.mission, outcome)
    }
}

struct Sum<F> {
    value: F,
    total: Mutex<u128>,
}

impl<S: Search, F: Fn(&S) -> u64 + Sync> Mission<S> for Sum<F> {
    type Notes = u128;

    #[inline]
    fn pauses_at(&self, subtotal: &mut u128, goal: &S) -> bool {
        *subtotal += u128::from((self.value)(goal));
        false
    }

    fn file(&self, _: Task, subtotal: u128) {
        *lock(&self.total) += subtotal;
    }
}

struct ForEach<F>(F);

impl<S: Search, F: Fn(Found<'_, S>) + Sync> Mission<S> for ForEach<F> {
    type Notes = ();

    fn paused(&self, (): &mut (), walker: &mut Walker<S>) -> Verdict {
        self.0(walker.found());
        Verdict::GoOn
    }
}

/// A task gives away only its end, so what it keeps is one run of the sequential order.
struct Collect<P>(Mutex<Vec<(Task, Vec<P>)>>);

impl<S: Search<Choice: Send>> Mission<S> for Collect<Vec<S::Choice>> {
    type Notes = Vec<Vec<S::Choice>>;

    fn paused(&self, paths: &mut Self::Notes, walker: &mut Walker<S>) -> Verdict {
        paths.push(walker.found().path().to_vec());
        Verdict::GoOn
    }

    fn file(&self, task: Task, paths: Self::Notes) {
        if !paths.is_empty() {
            lock(&self.0).push((task, paths));
        }
    }
}

struct FindAny;

impl<S: Search> Mission<S> for FindAny {
    type Notes = ();
    const SEEKS_ONE: bool = true;

    fn paused(&self, (): &mut (), _: &mut Walker<S>) -> Verdict {
        Verdict::HandOver
    }
}
