//! The simplest cost: one for each choice.

use super::wrapper::{forward, wrapper_methods};
use crate::{Blame, ChoiceBound, Cost, Dominance, Keyed, Scored, Search, TwoPlayer};

/// Any problem, with the number of choices made as its [`Cost`].
///
/// With it, [`BestFirst`](crate::BestFirst) is breadth-first search, and [`Deepening`](crate::Deepening) is plain
/// iterative deepening. It replaces any costs and heuristic that the problem has.
///
/// ```
/// use backtrack::{BestFirst, PathLength};
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 6), |&n| n == 6);
/// let mut shortest_first = BestFirst::new(PathLength::new(stairs));
/// assert_eq!(shortest_first.try_next()?.map(|found| found.path()), Some(&[2, 4, 6][..]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct PathLength<S> {
    problem: S,
    length: usize,
}

impl<S> PathLength<S> {
    /// Counts choices from the problem's present state.
    pub fn new(problem: S) -> Self {
        Self { problem, length: 0 }
    }

    wrapper_methods!();
}

forward!(<S> for PathLength<S>);

impl<S: Search> Search for PathLength<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    #[inline]
    fn apply(&mut self, choice: &S::Choice) -> S::Undo {
        self.length = self.length.wrapping_add(1);
        self.problem.apply(choice)
    }

    #[inline]
    fn undo(&mut self, choice: &S::Choice, undo: S::Undo) {
        self.problem.undo(choice, undo);
        self.length = self.length.wrapping_sub(1);
    }

    forward!(choices, is_goal, is_dead_end, continues_past_goal);
}

impl<S: Search> Cost for PathLength<S> {
    type Value = usize;

    #[inline]
    fn cost(&self) -> usize {
        self.length
    }

    #[inline]
    fn bound(&self) -> usize {
        self.length
            .saturating_add(usize::from(!self.problem.is_goal()))
    }
}

impl<S: Search> ChoiceBound for PathLength<S> {
    #[inline]
    fn choice_bound(&self, _: &S::Choice) -> usize {
        self.length.saturating_add(1)
    }

    #[inline]
    fn covers_later_choices(&self, _: &S::Choice) -> bool {
        true
    }
}

/// The length so far is no part of the key: it changes nothing that lies below a state.
impl<S: Keyed> Keyed for PathLength<S> {
    forward!(Keyed);
}

impl<S: TwoPlayer> TwoPlayer for PathLength<S> {
    forward!(is_our_turn, learn);
}

impl<S: Keyed> Dominance for PathLength<S> {
    #[inline]
    fn cost_so_far(&self) -> usize {
        self.length
    }
}

impl<S: Blame> Blame for PathLength<S> {
    forward!(blame);
}

impl<S: Scored> Scored for PathLength<S> {
    forward!(Scored);
}
