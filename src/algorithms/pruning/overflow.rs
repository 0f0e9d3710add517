//! Keeping solutions whose costs do not fit from an objective, and noting the best of them.

use core::mem;

use super::Objective;
use crate::Cost;
use crate::algorithms::overflow::{MAX_DEPTH, Overflow};
use crate::algorithms::wrappers::delegate;
use crate::plumbing::{AfterPause, Position, Step, Strategy, Task, is_better};
#[cfg(feature = "parallel")]
use crate::plumbing::{Division, Fork};
#[cfg(feature = "checkpoint")]
use crate::plumbing::{Restoring, Save, Saved};

/// Where a problem has no [`Cost::overflow`], this compiles to the strategy inside.
pub(crate) struct Overflows<S: Cost, T> {
    pub(in crate::algorithms) inner: T,
    best: Option<Overflow<S::Value>>,
    place: Option<Task>,
    /// The pause is to note the place of `best`.
    is_marking: bool,
}

impl<S: Cost, T> Overflows<S, T> {
    pub(super) fn new(inner: T) -> Self {
        Self {
            inner,
            best: None,
            place: None,
            is_marking: false,
        }
    }

    pub(super) fn forget(&mut self) {
        (self.best, self.place) = (None, None);
    }

    pub(super) fn value(&self) -> Option<S::Value> {
        Some(self.best.as_ref()?.value.clone())
    }

    /// Might a solution that does not fit belong in the objective's answer?
    pub(in crate::algorithms) fn may_hide_answer(&self) -> bool
    where
        T: Objective<S>,
    {
        (self.best.as_ref())
            .is_some_and(|best| best.is_better || !self.inner.is_settled_at(&best.value))
    }

    /// What becomes of the objective's `step` at a state that has overflowed.
    #[cold]
    fn amend(
        &mut self,
        mut step: Step,
        found: Overflow<S::Value>,
        state: &S,
        depth: usize,
    ) -> Step {
        let is_wanted = step.is_goal && step.pauses;
        let is_endless = depth > MAX_DEPTH && !step.pauses;
        let (is_kept, goes_on) = found.challenge(&mut self.best, state, is_wanted, is_endless);
        self.is_marking = is_kept;
        step.pauses = self.is_marking || (step.pauses && !is_wanted);
        step.is_goal = false;
        step.descends &= goes_on;
        step
    }
}

impl<S: Cost, T: Objective<S>> Strategy<S> for Overflows<S, T> {
    #[inline(always)]
    fn enter(&mut self, state: &S, depth: usize) -> Step {
        let step = self.inner.enter(state, depth);
        // Asking may take as long as a bound does.
        let matters = (step.is_goal && step.pauses)
            || (step.descends && (self.best.is_some() || depth > MAX_DEPTH));
        match matters.then(|| Overflow::at(state)).flatten() {
            Some(found) => self.amend(step, found, state, depth),
            None => step,
        }
    }

    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        if mem::take(&mut self.is_marking) {
            self.place = Some(at.place());
            return AfterPause::GoOn;
        }
        self.inner.paused(at)
    }

    fn next_round(&mut self, nodes: u64) -> bool {
        let comes_first =
            |(best, next): (&Overflow<_>, _)| best.is_better || is_better::<S>(&best.value, next);
        !(self.best.as_ref().zip(self.inner.next_cost())).is_some_and(comes_first)
            && self.inner.next_round(nodes)
    }

    delegate!(prepare, stop_reason, round, fraction_done);
}

#[cfg(feature = "parallel")]
impl<S: Cost<Value: Send>, T: Objective<S> + Fork<S>> Fork<S> for Overflows<S, T> {
    const DIVISION: Division = T::DIVISION;

    fn fork(&self) -> Self {
        Self {
            best: self.best.clone(),
            ..Self::new(self.inner.fork())
        }
    }

    fn merge(&mut self, copy: Self) {
        if let Some(found) = copy
            .best
            .filter(|found| found.beats::<S>(self.best.as_ref()))
        {
            (self.best, self.place) = (Some(found), copy.place);
        }
        self.inner.merge(copy.inner);
    }

    delegate!(sync);
}

#[cfg(feature = "checkpoint")]
impl<S: Cost, T: Objective<S> + Save<S>> Save<S> for Overflows<S, T> {
    fn save(&self, saved: &mut Saved) {
        if let Some(place) = &self.place {
            saved.put("overflow", place);
        }
        self.inner.save(saved);
    }

    fn restore(&mut self, saved: &mut Restoring<'_, S>) -> Result<(), crate::CheckpointError> {
        if let Some(place) = saved.take("overflow")? {
            let found = saved.visit(&place, |node| {
                let state = Some(node.state()).filter(|state| !state.is_dead_end())?;
                Overflow::at(state)
            })?;
            (self.best, self.place) = (Some(found), Some(place));
        }
        self.inner.restore(saved)
    }
}

impl<S: Cost, T: Default> Default for Overflows<S, T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<S: Cost, T: Clone> Clone for Overflows<S, T> {
    fn clone(&self) -> Self {
        Self {
            best: self.best.clone(),
            place: self.place.clone(),
            ..Self::new(self.inner.clone())
        }
    }
}
