//! The best of the solutions whose costs do not fit their type.

use core::cmp::Ordering;

use crate::Cost;
use crate::plumbing::{is_better, is_no_worse};

/// A cost that has overflowed no longer rises, so nothing ends a cycle. A path that is this long by then
/// is taken to lead to a goal.
pub(super) const MAX_DEPTH: usize = 10_000;

#[derive(Clone)]
pub(super) struct Overflow<V> {
    /// What the problem gives in place of the cost.
    pub(super) value: V,
    /// The true cost is better than that, and so perhaps better than any other.
    pub(super) is_better: bool,
}

impl<V> Overflow<V> {
    /// That of a state which is no dead end, if it has overflowed.
    #[inline(always)]
    pub(super) fn at<S: Cost<Value = V>>(state: &S) -> Option<Self> {
        let is_better = (state.overflow()? == Ordering::Greater) == S::MAXIMIZE;
        let value = if state.is_goal() {
            state.cost()
        } else {
            state.bound()
        };
        Some(Self { value, is_better })
    }

    pub(super) fn beats<S: Cost<Value = V>>(&self, best: Option<&Self>) -> bool {
        best.is_none_or(|best| {
            !best.is_better && (self.is_better || is_better::<S>(&self.value, &best.value))
        })
    }

    /// Might it beat a solution that fits, with this cost or if there is none?
    pub(super) fn may_beat<S: Cost<Value = V>>(&self, cost: Option<&V>) -> bool {
        self.is_better || !cost.is_some_and(|cost| is_no_worse::<S>(cost, &self.value))
    }

    /// Becomes the `best` if it beats that, and its `state` is a goal or on an endless path. Says whether it did,
    /// and whether to go below it.
    pub(super) fn challenge<S: Cost<Value = V>>(
        self,
        best: &mut Option<Self>,
        state: &S,
        is_goal: bool,
        is_endless: bool,
    ) -> (bool, bool) {
        // The goals below a goal may beat it, so its bound speaks for them.
        let (value, is_better) = (state.bound(), self.is_better);
        let leads_to_better = Self { value, is_better }.beats::<S>(best.as_ref());
        let is_kept = (is_goal || is_endless) && self.beats::<S>(best.as_ref());
        if is_kept {
            *best = Some(self);
        }
        (is_kept, leads_to_better && !is_endless)
    }

    /// Notes a state that is no dead end in `best`. Says whether it has overflowed, and whether to go below it.
    #[inline(always)]
    pub(super) fn note<S: Cost<Value = V>>(
        best: &mut Option<Self>,
        state: &S,
        is_goal: bool,
        depth: usize,
    ) -> (bool, bool) {
        // Asking may take as long as a bound does.
        let matters = is_goal || best.is_some() || depth > MAX_DEPTH;
        let Some(found) = matters.then(|| Self::at(state)).flatten() else {
            return (false, true);
        };
        let (_, goes_on) = found.challenge(best, state, is_goal, depth > MAX_DEPTH);
        (true, goes_on)
    }
}
