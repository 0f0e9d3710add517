//! A search as an iterator.

use alloc::vec::Vec;

use super::{Found, Solver, Stats};
use crate::Search;

/// The path to each goal. Made by [`Search::solutions`].
#[derive(Debug)]
#[must_use = "a search does nothing until solutions are pulled from it"]
pub struct Solutions<S: Search>(Solver<S>);

impl<S: Search> Solutions<S> {
    pub(crate) fn new(problem: S) -> Self {
        Self(Solver::new(problem))
    }

    /// The next solution, borrowed.
    pub fn next_ref(&mut self) -> Option<Found<'_, S>> {
        self.0.try_next().ok().flatten()
    }

    /// An iterator of whatever `map` makes of each solution.
    pub fn map_ref<T, F: FnMut(Found<'_, S>) -> T>(self, map: F) -> MapRef<S, F> {
        MapRef(self, map)
    }

    /// Totals since the search began.
    pub fn stats(&self) -> Stats {
        self.0.stats()
    }

    /// Gives the problem back in its first state.
    pub fn into_problem(self) -> S {
        self.0.into_problem()
    }
}

impl<S: Search> Iterator for Solutions<S> {
    type Item = Vec<S::Choice>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_ref().map(|found| found.path().to_vec())
    }
}

/// Made by [`Solutions::map_ref`].
#[derive(Debug)]
pub struct MapRef<S: Search, F>(Solutions<S>, F);

impl<S: Search, T, F: FnMut(Found<'_, S>) -> T> Iterator for MapRef<S, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next_ref().map(&mut self.1)
    }
}
