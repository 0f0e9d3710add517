//! The strategy of branch and bound.

use super::pruning::Objective;
#[cfg(feature = "parallel")]
use crate::plumbing::Fork;
use crate::plumbing::{
    AfterPause, Position, Step, Strategy, is_better, is_comparable, is_no_worse,
};
#[cfg(feature = "checkpoint")]
use crate::plumbing::{Restoring, Save, Saved};
use crate::{Best, Cost};

/// Prunes the states that cannot beat a cost, and pauses at the goals that do.
pub(super) struct BranchAndBound<S: Cost> {
    /// The incumbent's cost, or a better one that is known from elsewhere.
    pub(super) to_beat: Option<S::Value>,
    /// The incumbent.
    pub(super) best: Option<Best<S>>,
    pub(super) returns_goals: bool,
    /// A copy on a thread leaves a goal that it returns to the original, which enters it again.
    is_copy: bool,
    pub(super) lost_cost: Option<LostCost>,
}

/// A cost that the search was pruned by before a checkpoint, and that it no longer has.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "checkpoint"), expect(dead_code))]
pub(super) enum LostCost {
    /// To [`Optimizer::better_than`](crate::Optimizer::better_than).
    Given,
    Overflowed,
}

impl<S: Cost> Clone for BranchAndBound<S> {
    fn clone(&self) -> Self {
        Self {
            to_beat: self.to_beat.clone(),
            best: self.best.clone(),
            ..*self
        }
    }
}

impl<S: Cost> Default for BranchAndBound<S> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<S: Cost> BranchAndBound<S> {
    fn new(to_beat: Option<S::Value>) -> Self {
        Self {
            to_beat,
            best: None,
            returns_goals: false,
            is_copy: false,
            lost_cost: None,
        }
    }

    #[inline]
    fn would_tighten(&self, cost: &S::Value) -> bool {
        self.to_beat
            .as_ref()
            .map_or_else(|| is_comparable(cost), |best| is_better::<S>(cost, best))
    }

    pub(super) fn tighten(&mut self, cost: &S::Value) {
        if self.would_tighten(cost) {
            self.to_beat = Some(cost.clone());
        }
    }

    /// The incumbent, unless a better cost is known from elsewhere. Solutions between the two have been pruned.
    pub(super) fn unbeaten(&self) -> Option<&Best<S>> {
        let (best, to_beat) = self.best.as_ref().zip(self.to_beat.as_ref())?;
        (!is_better::<S>(to_beat, &best.cost)).then_some(best)
    }

    /// Makes `best` the incumbent, if it is better.
    pub(super) fn adopt(&mut self, best: Best<S>) {
        self.tighten(&best.cost);
        if (self.best.as_ref()).is_none_or(|old| is_better::<S>(&best.cost, &old.cost)) {
            self.best = Some(best);
        }
    }
}

impl<S: Cost> Objective<S> for BranchAndBound<S> {
    #[inline]
    fn excludes(&mut self, bound: S::Value) -> bool {
        self.is_settled_at(&bound)
    }

    #[inline]
    fn is_settled_at(&self, cost: &S::Value) -> bool {
        (self.to_beat.as_ref()).is_some_and(|best| is_no_worse::<S>(best, cost))
    }
}

impl<S: Cost> Strategy<S> for BranchAndBound<S> {
    #[inline(always)]
    fn enter(&mut self, state: &S, _: usize) -> Step {
        if state.is_dead_end() {
            return Step::PRUNE;
        }
        if (self.to_beat.as_ref()).is_some_and(|best| is_no_worse::<S>(best, &state.bound())) {
            return Step::PRUNE;
        }
        Step::at_live(state, || self.would_tighten(&state.cost()))
    }

    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        if !(self.is_copy && self.returns_goals) {
            let best = Best::at(at, self.best.take());
            self.adopt(best);
        }
        if self.returns_goals {
            AfterPause::Return
        } else {
            AfterPause::GoOn
        }
    }
}

#[cfg(feature = "parallel")]
impl<S: Cost<Choice: Send, Value: Send>> Fork<S> for BranchAndBound<S> {
    fn fork(&self) -> Self {
        Self {
            returns_goals: self.returns_goals,
            is_copy: true,
            ..Self::new(self.to_beat.clone())
        }
    }

    fn merge(&mut self, copy: Self) {
        if let Some(best) = copy.best {
            self.adopt(best);
        }
    }

    fn sync(&mut self, copy: &mut Self) {
        copy.to_beat.iter().for_each(|cost| self.tighten(cost));
        self.to_beat.iter().for_each(|cost| copy.tighten(cost));
    }
}

#[cfg(feature = "checkpoint")]
impl<S: Cost> Save<S> for BranchAndBound<S> {
    fn save(&self, saved: &mut Saved) {
        saved.put("best", &self.best.as_ref().map(|best| &best.place));
        if self.lost_cost.is_some() || (self.to_beat.is_some() && self.unbeaten().is_none()) {
            saved.put("better_than", &true);
        }
    }

    fn restore(&mut self, saved: &mut Restoring<'_, S>) -> Result<(), crate::CheckpointError> {
        self.lost_cost = saved
            .take::<Option<bool>>("better_than")?
            .map(|_| LostCost::Given);
        if let Some(place) = saved.take("best")? {
            match Best::stored(saved, place)? {
                Some(best) => self.adopt(best),
                None => self.lost_cost = Some(LostCost::Overflowed),
            }
        }
        Ok(())
    }
}
