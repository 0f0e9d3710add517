//! What a search has done so far.

/// Totals since a search began.
///
/// ```
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 3), |&n| n == 3);
/// let mut solver = backtrack::Solver::new(stairs);
/// solver.try_count()?;
/// let stats = solver.stats();
/// assert_eq!((stats.nodes, stats.solutions, stats.max_depth), (7, 3, 3));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes entered: the root, and one for each choice tried.
    pub nodes: u64,
    /// Goals reached.
    pub solutions: u64,
    /// The most choices that were applied at once.
    pub max_depth: usize,
}

impl Stats {
    /// Adds what another search, or another thread, did.
    pub fn absorb(&mut self, other: Self) {
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.solutions = self.solutions.saturating_add(other.solutions);
        self.max_depth = self.max_depth.max(other.max_depth);
    }
}
