//! What the checker reports.

use crate::Stopped;

/// A rule of the contract that a problem breaks.
///
/// ```
/// use backtrack::{CheckError, Checker, Fault, Search};
///
/// #[derive(Clone, PartialEq)]
/// struct Countdown(u32);
///
/// impl Search for Countdown {
///     type Choice = ();
///     type Undo = ();
///     fn choices(&self) -> impl IntoIterator<Item = ()> { [()] }
///     fn apply(&mut self, _: &()) { self.0 -= 1; }
///     fn undo(&mut self, _: &(), _: ()) {} // Should add 1.
///     fn is_goal(&self) -> bool { self.0 == 0 }
/// }
///
/// let result = Checker::new(Countdown(1)).allow_goals_below_goals().run();
/// assert!(matches!(result, Err(CheckError::Broken { fault: Fault::StateNotRestored, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Taking back the path's last choice did not give the state before it.
    #[error("`undo` of the last choice does not restore the state")]
    StateNotRestored,
    /// Asked twice in a row, the state at the end of the path gave different choices.
    #[error("`choices` gives another answer when asked again")]
    ChoicesNotRepeatable,
    /// After the path's last choice was taken back, there were other choices than before.
    #[error("`undo` of the last choice changes the choices")]
    ChoicesChanged,
    /// After the path's last choice was taken back, the same choices came in another order.
    #[error("`undo` of the last choice changes the order of the choices")]
    ChoicesReordered,
    /// The bound of a state on the path is worse than the cost of the goal at its end.
    #[error("`bound` at depth {depth} rules out the real cost of a goal")]
    #[non_exhaustive]
    BoundTooTight {
        /// How many of the path's choices lead to that state.
        depth: usize,
    },
    /// The goal at the end of the path is never found, as it lies below another.
    #[error(
        "a goal is lost below the goal at depth {depth}, where `continues_past_goal` is false \
         (if that is meant, call `allow_goals_below_goals`)"
    )]
    #[non_exhaustive]
    GoalBelowGoal {
        /// How many of the path's choices lead to the upper goal.
        depth: usize,
    },
    /// The bound of a choice on the path is worse than the cost of the goal at its end.
    #[error("`choice_bound` at depth {depth} rules out the real cost of a goal")]
    #[non_exhaustive]
    ChoiceBoundTooTight {
        /// That choice's position in the path.
        depth: usize,
    },
    /// A choice claims to cover later ones, but the path takes one of those to a goal that beats its bound.
    #[error("`covers_later_choices` at depth {depth} rules out the real cost of a goal")]
    #[non_exhaustive]
    LaterChoiceNotCovered {
        /// The later choice's position in the path.
        depth: usize,
    },
    /// The state at the end of the path has the same key as another, but not the same goals below it.
    #[error("two states with equal keys have different trees below them")]
    TreesDiffer,
    /// The path is no worse by `cost_so_far` than another to the same key, and yet it ends worse.
    #[error("of two paths to one key, the one that `cost_so_far` would drop ends better")]
    DominatedPathWins,
    /// The path is a solution, although it has all the choices that some failure is blamed on.
    #[error("`blame` rules out the state at depth {depth}, which leads to a solution")]
    #[non_exhaustive]
    BlameTooNarrow {
        /// How many of the path's choices it takes to include all that are blamed.
        depth: usize,
    },
    /// With best play, the state at the end of the path has a score outside its bounds.
    #[error("`score_bounds` rules out the real score")]
    ScoreOutOfBounds,
    /// The state at the end of the path has the key of an earlier one, but another side to move.
    #[error("states with equal keys have different sides to move")]
    KeyIgnoresTurn,
    /// The state at the end of the path has the key of an earlier one, but another score.
    #[error("states with equal keys have different scores")]
    KeyIgnoresScore,
    /// The path has spent no more than another to the same place, and yet it cannot match a goal of that one.
    #[error("of two paths to one place, the one that `spent` would drop ends better or sooner")]
    ThriftierPathLoses,
    /// The state at the end of the path had other choices once the search below it was done.
    #[error("learning changes the choices of a state on the path")]
    LearningChangesChoices,
    /// The path is the best solution, but the problem has none as good once it has learnt a worse cost.
    #[error("learning rules out the best solution")]
    LearningLosesBest,
}

/// Why a [`Checker`](crate::Checker) did not pass a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError<C> {
    /// The first broken rule, in search order.
    #[error("{fault}{}{details}; the path is {path:?}", if details.is_empty() { "" } else { ": " })]
    #[non_exhaustive]
    Broken {
        /// The rule.
        fault: Fault,
        /// The choices from the root that show it.
        path: Vec<C>,
        /// The numbers or the other place that show it, in words; empty if there are none.
        details: String,
    },
    /// A limit was reached, with nothing wrong up to there.
    #[error("no fault was found, but the check was {0}")]
    Stopped(#[from] Stopped),
}
