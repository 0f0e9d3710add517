//! Branch and bound.

use alloc::vec::Vec;
use core::fmt;

use super::cost::{is_better, is_comparable};
use crate::engine::{AtGoal, Walker};
#[cfg(feature = "checkpoint")]
use crate::engine::{Question, Task};
use crate::wrap::{driver_methods, forward};
#[cfg(feature = "checkpoint")]
use crate::{Checkpoint, CheckpointError};
use crate::{Cost, Found, Progress, Search, Shard, Solver, Stopped};

/// Finds the best solution by branch and bound: it skips every state whose [`Cost::bound`] cannot
/// beat the best so far.
///
/// ```
/// use backtrack::{Optimizer, PathLength};
///
/// // Pay 6 with the fewest coins of 1, 3 and 4.
/// let coins = backtrack::from_fn(6, |&owed| [1, 3, 4].map(|coin| owed - coin).into_iter().filter(|&n| n >= 0), |&owed| owed == 0);
/// let mut optimizer = Optimizer::new(PathLength::new(coins));
/// assert_eq!(optimizer.try_next()?.map(|found| found.path().len()), Some(6));
/// assert_eq!(optimizer.try_next()?.map(|found| found.path().len()), Some(4));
///
/// let best = optimizer.try_best()?.expect("6 can be paid");
/// assert_eq!((*best.cost(), best.path()), (2, &[3, 0][..]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[must_use = "an optimizer does nothing until it is asked for solutions"]
pub struct Optimizer<S: Cost> {
    pub(crate) solver: Solver<Bounded<S>>,
    best: Option<Best<S>>,
}

driver_methods!(Optimizer: Cost);

impl<S: Cost> Optimizer<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S) -> Self {
        Self::for_shard(problem, Shard::default())
    }

    /// A search for the best solution in one shard of the problem; see [`Solver::for_shard`].
    pub fn for_shard(problem: S, shard: Shard) -> Self {
        Self {
            solver: Solver::for_shard(
                Bounded {
                    problem,
                    to_beat: None,
                },
                shard,
            ),
            best: None,
        }
    }

    /// The same search, seeking only solutions that beat a `cost` known from elsewhere.
    pub fn better_than(mut self, cost: S::Value) -> Self {
        self.solver.walker.problem_mut().tighten(cost);
        self
    }

    /// The next solution that beats all before it, or `None` once the last is proved optimal.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        if !self.solver.drive(&mut AtGoal(Bounded::improves))? {
            return Ok(None);
        }
        self.accept(Best::at(&self.solver.walker));
        Ok(Some(
            self.solver.walker.found().inner(|bounded| &bounded.problem),
        ))
    }

    /// Finishes the search, and gives a solution that is proved optimal, or `None` if there is none.
    /// Of equally good ones it is the first.
    ///
    /// # Errors
    ///
    /// The limit that was reached before the proof; [`best`](Self::best) is then the best so far.
    pub fn try_best(&mut self) -> Result<Option<&Best<S>>, Stopped> {
        while self.try_next()?.is_some() {}
        Ok(self.best())
    }

    /// The best solution so far, which need not be optimal.
    #[must_use]
    pub fn best(&self) -> Option<&Best<S>> {
        self.best.as_ref()
    }

    /// See [`Solver::progress`].
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.solver = self.solver.progress(progress);
        self
    }

    pub(crate) fn accept(&mut self, best: Best<S>) {
        self.solver.walker.problem_mut().tighten(best.cost.clone());
        self.best = Some(best);
    }
}

#[cfg(feature = "checkpoint")]
impl<S: Cost> Optimizer<S> {
    /// Where this search stands, with its best solution; see [`Solver::checkpoint`]. A cost given to
    /// [`better_than`](Self::better_than) is part of the question: name it, and give it again.
    #[must_use]
    pub fn checkpoint(&self, name: &str) -> Checkpoint {
        let mut checkpoint = self.solver.checkpoint(name);
        checkpoint.question = Question::Best(self.best.as_ref().map(|best| best.place.clone()));
        checkpoint
    }

    /// Goes on from a checkpoint; see [`Solver::resume`].
    ///
    /// # Errors
    ///
    /// If the checkpoint has another name, is a [`Solver`]'s, or does not fit this problem.
    pub fn resume(
        problem: S,
        name: &str,
        checkpoint: &Checkpoint,
    ) -> Result<Self, CheckpointError> {
        let solver = Solver::resume_any(
            Bounded {
                problem,
                to_beat: None,
            },
            name,
            checkpoint,
        )?;
        let mut optimizer = Self { solver, best: None };
        let Question::Best(best) = &checkpoint.question else {
            return Err(CheckpointError::OtherQuestion);
        };
        if let Some(place) = best {
            optimizer.solver.load_stored(place)?;
            let goal = optimizer.solver.walker.problem();
            if goal.is_dead_end() || !goal.is_goal() {
                return Err(CheckpointError::OtherProblem);
            }
            optimizer.accept(Best::at(&optimizer.solver.walker));
            optimizer.solver.walker.unwind();
        }
        Ok(optimizer)
    }
}

/// As for [`Solver`].
impl<S: Cost<Undo: Clone> + Clone> Clone for Optimizer<S> {
    fn clone(&self) -> Self {
        Self {
            solver: self.solver.clone(),
            best: self.best.clone(),
        }
    }
}

/// The best solution that an [`Optimizer`] has found.
pub struct Best<S: Cost> {
    cost: S::Value,
    path: Vec<S::Choice>,
    #[cfg(feature = "checkpoint")]
    place: Task,
}

impl<S: Cost> Best<S> {
    pub(crate) fn at(walker: &Walker<Bounded<S>>) -> Self {
        Self {
            cost: walker.problem().problem.cost(),
            path: walker.found().path().to_vec(),
            #[cfg(feature = "checkpoint")]
            place: walker.task().start_alone(),
        }
    }

    /// Its cost.
    #[must_use]
    pub fn cost(&self) -> &S::Value {
        &self.cost
    }

    /// The choices from the root to it. Apply them to the problem to see its state.
    #[must_use]
    pub fn path(&self) -> &[S::Choice] {
        &self.path
    }
}

impl<S: Cost> Clone for Best<S> {
    fn clone(&self) -> Self {
        Self {
            cost: self.cost.clone(),
            path: self.path.clone(),
            #[cfg(feature = "checkpoint")]
            place: self.place.clone(),
        }
    }
}

/// By cost and path.
impl<S: Cost<Choice: PartialEq>> PartialEq for Best<S> {
    fn eq(&self, other: &Self) -> bool {
        (&self.cost, &self.path) == (&other.cost, &other.path)
    }
}

impl<S: Cost<Value: fmt::Debug, Choice: fmt::Debug>> fmt::Debug for Best<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Best")
            .field("cost", &self.cost)
            .field("path", &self.path)
            .finish()
    }
}

/// A problem in which states that cannot beat a cost are dead ends.
#[derive(Clone)]
pub(crate) struct Bounded<S: Cost> {
    problem: S,
    to_beat: Option<S::Value>,
}

impl<S: Cost> Bounded<S> {
    /// Asked at a goal.
    pub(crate) fn improves(&self) -> bool {
        self.would_tighten(&self.problem.cost())
    }

    pub(crate) fn tighten(&mut self, cost: S::Value) {
        if self.would_tighten(&cost) {
            self.to_beat = Some(cost);
        }
    }

    fn would_tighten(&self, cost: &S::Value) -> bool {
        self.to_beat
            .as_ref()
            .map_or_else(|| is_comparable(cost), |best| is_better::<S>(cost, best))
    }
}

impl<S: Cost> Search for Bounded<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    #[inline]
    fn is_dead_end(&self) -> bool {
        // Not "is not better": a bound of NaN must prune nothing.
        let hopeless = |best: &S::Value| {
            if S::MAXIMIZE {
                self.problem.bound() <= *best
            } else {
                self.problem.bound() >= *best
            }
        };
        self.problem.is_dead_end() || self.to_beat.as_ref().is_some_and(hopeless)
    }

    forward!(choices, apply, undo, is_goal, continues_past_goal);
}
