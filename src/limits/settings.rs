//! What may stop a search, and the report that it was stopped.

use core::time::Duration;

use super::Cancel;

/// When to stop a search. The default sets no limit, but for memory where a search has tables.
///
/// A call that takes limits and runs at once, rather than keep them, starts their clock when it runs.
/// Where it treats a limit in its own way, as [`Tree::record`](crate::Tree::record) does, it says so.
///
/// ```
/// use backtrack::{Cancel, Limits};
///
/// let cancel = Cancel::new();
/// let limits = Limits::default().nodes(1_000_000).depth(50).cancel(&cancel);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<usize>,
    /// From whenever the clock is started. That makes it a `deadline`, which is a reading of the clock.
    pub(super) time: Option<Duration>,
    pub(super) deadline: Option<Duration>,
    pub(super) cancel: Option<Cancel>,
    pub(super) memory: Option<usize>,
}

impl Limits {
    /// The bytes that a table of states may take unless [`memory`](Self::memory) says otherwise.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// Stops rather than enter more than this many nodes. The root is a node.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Stops rather than enter a node that is more than this many choices from the root.
    ///
    /// To skip such nodes and search the rest, use [`DepthBound`](crate::DepthBound).
    pub fn depth(mut self, depth: usize) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Stops at the first node after this much wall-clock time, counted from when the limits are
    /// given to the search.
    ///
    /// `wasm32-unknown-unknown` has no clock, so there a time limit stops the search at once. Limit
    /// its nodes instead.
    ///
    /// ```
    /// let vast = backtrack::from_fn(0, |&n| [n + 1; 2].into_iter().filter(|&n| n <= 100), |_| false);
    /// let limits = backtrack::Limits::default().time(std::time::Duration::from_millis(10));
    /// assert_eq!(backtrack::Solver::new(vast).limits(limits).try_count(), Err(backtrack::Stopped::TimeLimit));
    /// ```
    #[cfg(feature = "std")]
    pub fn time(mut self, time: Duration) -> Self {
        (self.time, self.deadline) = (Some(time), None);
        self
    }

    /// Stops at the first node after `cancel`, or a clone of it, is cancelled.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// The bytes that a search may spend on remembering states, if it is one that does.
    ///
    /// Where forgetting costs only time, the search forgets. Otherwise it stops. Memory that a key owns,
    /// such as a `Vec`'s, is estimated from what the key hashes.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }
}

/// Why a search was stopped before its end. It says nothing about whether solutions remain.
///
/// ```
/// use backtrack::{Limits, Solver, Stopped};
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 30), |&n| n == 30);
/// let mut solver = Solver::new(stairs).limits(Limits::default().nodes(100));
/// assert_eq!(solver.try_count(), Err(Stopped::NodeLimit));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// See [`Limits::nodes`].
    #[error("stopped at the node limit")]
    NodeLimit,
    /// See [`Limits::depth`].
    #[error("stopped at the depth limit")]
    DepthLimit,
    /// See [`Limits::time()`].
    #[error("stopped at the time limit")]
    TimeLimit,
    /// See [`Limits::cancel`].
    #[error("stopped by cancellation")]
    Cancelled,
    /// See [`Limits::memory`].
    #[error("stopped at the memory limit")]
    MemoryLimit,
    /// See [`Deepening::with_table`](crate::Deepening::with_table). New limits do not lift this one.
    #[error("stopped after one solution, as a table of costs loses the others")]
    SolutionLimit,
    /// The best cost does not fit its type; see [`Cost::overflow`](crate::Cost::overflow). New limits do
    /// not lift this one.
    #[error("stopped as the best cost overflows its type")]
    Overflow,
}
