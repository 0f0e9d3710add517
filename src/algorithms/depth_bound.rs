//! A depth bound that is part of the question.

use crate::Search;

/// The part of a problem that lies within so many choices of its start.
///
/// Unlike [`Limits::depth`](crate::Limits::depth), this prunes: the search ends with a complete
/// answer to "what can be reached within `depth` choices?".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DepthBound<S> {
    problem: S,
    depth_left: usize,
}

impl<S> DepthBound<S> {
    /// Keeps the paths of at most `depth` choices.
    pub fn new(problem: S, depth: usize) -> Self {
        Self {
            problem,
            depth_left: depth,
        }
    }

    /// The problem inside, in its present state.
    pub fn problem(&self) -> &S {
        &self.problem
    }

    /// Takes the problem out.
    pub fn into_problem(self) -> S {
        self.problem
    }
}

impl<S: Search> Search for DepthBound<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    #[inline]
    fn choices(&self) -> impl IntoIterator<Item = S::Choice> {
        (self.depth_left > 0)
            .then(|| self.problem.choices())
            .into_iter()
            .flatten()
    }

    #[inline]
    fn apply(&mut self, choice: &S::Choice) -> S::Undo {
        self.depth_left = self.depth_left.wrapping_sub(1);
        self.problem.apply(choice)
    }

    #[inline]
    fn undo(&mut self, choice: &S::Choice, undo: S::Undo) {
        self.problem.undo(choice, undo);
        self.depth_left = self.depth_left.wrapping_add(1);
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.problem.is_goal()
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.problem.is_dead_end()
    }

    #[inline]
    fn continues_past_goal(&self) -> bool {
        self.problem.continues_past_goal()
    }
}
