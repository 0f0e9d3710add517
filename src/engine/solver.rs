//! A search under limits.

use core::fmt;

use super::walker::Walker;
use super::{Found, Stats};
use crate::{Budget, Limits, Search, Stopped};

/// A search that [`Limits`] can stop, and that goes on from where it stopped.
#[must_use]
pub struct Solver<S: Search> {
    walker: Walker<S>,
    budget: Budget,
    spent: u64,
    sum: u128,
}

impl<S: Search> Solver<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S) -> Self {
        Self {
            walker: Walker::new(problem),
            budget: Budget::default(),
            spent: 0,
            sum: 0,
        }
    }

    /// The same search under `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits with a fresh budget, counted from now.
    pub fn set_limits(&mut self, limits: Limits) {
        self.budget = Budget::new(limits);
        self.spent = self.walker.stats.nodes;
    }

    /// The next solution, or `None` when there are no more.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(self
            .walker
            .advance(&self.budget, self.spent)?
            .then(|| self.walker.found()))
    }

    /// Finishes the search and gives the number of solutions since it began.
    pub fn try_count(&mut self) -> Result<u64, Stopped> {
        while self.try_next()?.is_some() {}
        Ok(self.stats().solutions)
    }

    /// Finishes the search and adds up `value` over its goals.
    pub fn try_sum(&mut self, mut value: impl FnMut(&S) -> u64) -> Result<u128, Stopped> {
        while let Some(found) = self.try_next()? {
            let value = value(found.state());
            self.sum += u128::from(value);
        }
        Ok(self.sum)
    }

    /// Totals since the search began.
    pub fn stats(&self) -> Stats {
        self.walker.stats
    }

    /// Gives the problem back in its first state.
    pub fn into_problem(self) -> S {
        self.walker.into_problem()
    }
}

impl<S: Search> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
