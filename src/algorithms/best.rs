//! A solution that is kept, with its cost.

use alloc::vec::Vec;
use core::fmt;

use crate::Cost;
#[cfg(feature = "checkpoint")]
use crate::plumbing::Restoring;
use crate::plumbing::{Position, Step, Task, is_comparable};

/// A choice is looked for among no more than this many, as a state may have endlessly many.
const MAX_POSITION: usize = 1 << 24;

/// Why a path cannot be a search's first solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// The path's choice at this index is not among the first 2^24 of the state before it.
    #[error("choice {0} of the path, counting from 0, cannot be made there")]
    NoSuchChoice(usize),
    /// The path ends at a state that is no goal, or at one whose cost is NaN or overflows.
    #[error("the path does not end at a solution")]
    NotASolution,
}

/// A solution that an [`Optimizer`](crate::Optimizer), a [`Beam`](crate::Beam) or their like has kept.
///
/// ```
/// use backtrack::{Optimizer, PathLength};
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 4), |&n| n == 4);
/// let best = Optimizer::new(PathLength::new(stairs)).try_into_best()?.expect("4 can be reached");
/// assert_eq!((*best.cost(), best.path()), (2, &[2, 4][..]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
pub struct Best<S: Cost> {
    pub(super) cost: S::Value,
    pub(super) path: Vec<S::Choice>,
    pub(super) place: Task,
    /// For the recycler that made it, or 0.
    pub(super) serial: u64,
}

impl<S: Cost> Best<S> {
    pub(super) fn new(cost: S::Value, path: Vec<S::Choice>, place: Task) -> Self {
        Self {
            cost,
            path,
            place,
            serial: 0,
        }
    }

    /// The goal at a pause. `last` is the one that was made so before, whose memory it takes over.
    pub(super) fn at(mut at: Position<'_, S>, last: Option<Self>) -> Self {
        let (mut path, mut place) = match last {
            Some(last) => (last.path, last.place),
            None => (Vec::new(), Task::default()),
        };
        path.truncate(at.mark(&mut place));
        path.extend_from_slice(&at.found().path()[path.len()..]);
        let cost = at.found().state().cost();
        Self::new(cost, path, place)
    }

    /// The goal that a checkpoint has kept. `None` if its cost overflows, as in a file of 0.2.0 it may.
    /// That cost has pruned the saved search, which must therefore begin again.
    #[cfg(feature = "checkpoint")]
    pub(super) fn stored(
        saved: &mut Restoring<'_, S>,
        place: Task,
    ) -> Result<Option<Self>, crate::CheckpointError> {
        let (fits, cost, path) = saved.visit(&place, |goal| {
            let state = Some(goal.state()).filter(|state| Step::at(*state, || false).is_goal)?;
            Some((
                state.overflow().is_none(),
                state.cost(),
                goal.path().to_vec(),
            ))
        })?;
        Ok(fits.then_some(Self::new(cost, path, place)))
    }

    /// The goal that `path` leads to from the problem's present state, which is left as it was.
    pub(super) fn along(problem: &mut S, path: &[S::Choice]) -> Result<Self, PathError>
    where
        S::Choice: PartialEq,
    {
        let (mut positions, mut undos) = (Vec::new(), Vec::new());
        for choice in path {
            let choices = Step::at(problem, || false)
                .descends
                .then(|| problem.choices());
            let mut choices = choices.into_iter().flatten().take(MAX_POSITION);
            let Some(position) = choices.position(|other| other == *choice) else {
                break;
            };
            drop(choices);
            positions.push(position as u64);
            undos.push(problem.apply(choice));
        }
        let is_solution = Step::at(problem, || false).is_goal && problem.overflow().is_none();
        let cost = is_solution.then(|| problem.cost()).filter(is_comparable);
        for (choice, undo) in path.iter().zip(undos).rev() {
            problem.undo(choice, undo);
        }
        if positions.len() < path.len() {
            return Err(PathError::NoSuchChoice(positions.len()));
        }
        let cost = cost.ok_or(PathError::NotASolution)?;
        Ok(Self::new(cost, path.to_vec(), Task::at(positions)))
    }

    /// Its cost.
    #[must_use]
    pub fn cost(&self) -> &S::Value {
        &self.cost
    }

    /// The choices from the root to it.
    #[must_use]
    pub fn path(&self) -> &[S::Choice] {
        &self.path
    }

    /// Its state: `problem`, which must be as the search got it, with the path applied. `None` if that is no
    /// goal of this cost, as may be after the problem has used what it [learnt](crate::Learn).
    #[must_use]
    pub fn state(&self, mut problem: S) -> Option<S> {
        for choice in &self.path {
            Step::at(&problem, || false)
                .descends
                .then(|| problem.apply(choice))?;
        }
        (Step::at(&problem, || false).is_goal && problem.cost() == self.cost).then_some(problem)
    }
}

impl<S: Cost> Clone for Best<S> {
    fn clone(&self) -> Self {
        Self::new(self.cost.clone(), self.path.clone(), self.place.clone())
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
