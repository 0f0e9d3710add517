//! How the crate's algorithms steer the depth-first loop.

use crate::Stopped;

/// Questions that the loop asks as it goes. The defaults compile to nothing.
pub(crate) trait Visitor<S> {
    /// Asked at each goal: hand control back to the caller?
    fn pauses_at(&mut self, _goal: &S) -> bool {
        true
    }

    /// Asked on coming back up to a node: may its remaining choices be skipped?
    fn is_settled(&self, _state: &S) -> bool {
        false
    }

    /// Asked before each node: a reason, beyond the limits, not to enter it.
    fn objection(&self, _state: &S) -> Option<Stopped> {
        None
    }
}

/// A visitor that only decides whether to pause at a goal.
pub(crate) struct AtGoal<F>(pub(crate) F);

impl<S, F: FnMut(&S) -> bool> Visitor<S> for AtGoal<F> {
    #[inline]
    fn pauses_at(&mut self, goal: &S) -> bool {
        self.0(goal)
    }
}
