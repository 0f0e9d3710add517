//! Iterative deepening and IDA*.

use core::cell::Cell;

use super::cost::{is_better, is_comparable};
use crate::engine::AtGoal;
use crate::wrap::{driver_methods, forward};
use crate::{Cost, Found, Search, Solver, Stats, Stopped};

/// Finds solutions best first, by IDA*: it searches the states whose [`Cost::bound`] is within a
/// threshold, and then again with the threshold just loose enough to let more in.
///
/// It needs memory only for one path, and copes with cycles and endless trees. With
/// [`PathLength`](crate::PathLength) it is plain iterative deepening:
///
/// ```
/// use backtrack::{Deepening, PathLength};
///
/// let endless = backtrack::from_fn(1, |&n| [n + 1, n * 3], |&n| n == 20);
/// let mut deepening = Deepening::new(PathLength::new(endless));
/// let shortest = deepening.try_next()?.expect("20 can be reached");
/// assert_eq!(shortest.path(), [2, 6, 18, 19, 20]);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// Each round repeats the one before, which costs little when bounds take few values, and much when
/// nearly all differ; an [`Optimizer`](crate::Optimizer) suits those better.
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Deepening<S: Cost> {
    solver: Solver<Round<S>>,
    /// Goals up to this cost have been given out.
    given: Option<S::Value>,
    gave_this_round: bool,
    /// The solver's own count takes in every goal that each round passes.
    solutions: u64,
}

driver_methods!(Deepening: Cost, |driver: &Self| Stats { solutions: driver.solutions, ..driver.solver.stats() });

impl<S: Cost> Deepening<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S) -> Self {
        // Without a threshold, the first round only looks at the root to find one.
        let round = Round {
            problem,
            threshold: None,
            next_threshold: Cell::new(None),
        };
        Self {
            solver: Solver::new(round),
            given: None,
            gave_this_round: false,
            solutions: 0,
        }
    }

    /// The best solution not yet given, or `None` when the tree is finite and has no more.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        loop {
            let given = self.given.as_ref();
            if self
                .solver
                .drive(&mut AtGoal(|round: &Round<S>| round.is_new_goal(given)))?
            {
                self.gave_this_round = true;
                self.solutions += 1;
                return Ok(Some(
                    self.solver.walker.found().inner(|round| &round.problem),
                ));
            }
            let round = self.solver.walker.problem_mut();
            let Some(threshold) = round.next_threshold.take() else {
                return Ok(None);
            };
            let finished = round.threshold.replace(threshold);
            if self.gave_this_round {
                (self.given, self.gave_this_round) = (finished, false);
            }
            self.solver.restart();
        }
    }
}

/// A problem in which states beyond a threshold are dead ends.
struct Round<S: Cost> {
    problem: S,
    threshold: Option<S::Value>,
    /// The best value that the threshold has shut out.
    next_threshold: Cell<Option<S::Value>>,
}

impl<S: Cost> Round<S> {
    #[inline]
    fn shuts_out(&self, value: S::Value) -> bool {
        let beyond = match &self.threshold {
            Some(threshold) => is_better::<S>(threshold, &value),
            None => is_comparable(&value),
        };
        if beyond {
            let next = self
                .next_threshold
                .take()
                .filter(|next| !is_better::<S>(&value, next));
            self.next_threshold.set(next.or(Some(value)));
        }
        beyond
    }

    fn is_new_goal(&self, given: Option<&S::Value>) -> bool {
        let cost = self.problem.cost();
        is_comparable(&cost)
            && given.is_none_or(|given| is_better::<S>(given, &cost))
            && !self.shuts_out(cost)
    }
}

impl<S: Cost> Search for Round<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.problem.is_dead_end() || self.shuts_out(self.problem.bound())
    }

    forward!(choices, apply, undo, is_goal, continues_past_goal);
}
