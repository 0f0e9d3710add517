//! What a strategy sees at a pause.

use core::fmt;

use super::stack::Stack;
use super::{ChoiceRange, Task};
use crate::{Found, Search};

/// The node that the loop has [paused](super::Strategy::paused) at.
///
/// ```
/// use backtrack::Search;
/// use backtrack::plumbing::{AfterPause, Position, Runner, Step, Strategy};
///
/// /// Keeps the last solution.
/// struct Last<C>(Vec<C>);
///
/// impl<S: Search> Strategy<S> for Last<S::Choice> {
///     fn enter(&mut self, state: &S, _: usize) -> Step { Step::at(state, || true) }
///
///     fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
///         self.0 = at.found().path().to_vec();
///         AfterPause::GoOn
///     }
/// }
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 3), |&n| n == 3);
/// let mut runner = Runner::new(stairs, Last(Vec::new()));
/// assert!(runner.try_next()?.is_none());
/// assert_eq!(runner.strategy().0, [2, 3]);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
pub struct Position<'a, S: Search> {
    pub(super) state: &'a S,
    pub(super) stack: &'a mut Stack<S::Choice, S::Undo>,
}

impl<S: Search> Position<'_, S> {
    /// Its state, and the path to it.
    #[inline]
    #[must_use]
    pub fn found(&self) -> Found<'_, S> {
        Found::new(self.state, self.stack.applied())
    }

    /// The task of this node alone, which names it to threads and checkpoints.
    #[must_use]
    pub fn place(&self) -> Task {
        let mut place = Task::default();
        self.write_place(&mut place, 0);
        place
    }

    /// Makes `place` this node's [`place`](Self::place), and says how many of its choices it kept.
    ///
    /// `place` must be the one that was marked last, or a new one. Only what has changed since is
    /// copied, so marking every node of a long path takes linear time.
    pub fn mark(&mut self, place: &mut Task) -> usize {
        let kept = self.stack.unchanged.min(place.levels.len() - 1);
        self.write_place(place, kept);
        // The loop leaves it to the walker to go above this, and that lowers it.
        self.stack.unchanged = self.stack.depth();
        kept
    }

    /// The same for any `place` whose first `kept` choices are known to be this path's. It marks nothing.
    pub fn write_place(&self, place: &mut Task, kept: usize) {
        let depth = self.stack.depth();
        let kept = kept.min(depth).min(place.levels.len() - 1);
        place.levels.truncate(kept);
        let path = self.stack.levels_from(kept).take(depth - kept);
        let only_through = |level: ChoiceRange| ChoiceRange::through(level.next - 1, level.width);
        place.levels.extend(path.map(only_through));
        place.levels.push(ChoiceRange::NONE);
        place.unvisited = true;
    }
}

impl<S: Search> fmt::Debug for Position<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("depth", &self.stack.depth())
            .finish_non_exhaustive()
    }
}
