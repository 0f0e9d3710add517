//! What may stop a search, and the report that it was stopped.

#[cfg(feature = "std")]
use std::time::{Duration, Instant};

use crate::Cancel;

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
    nodes: Option<u64>,
    depth: Option<usize>,
    #[cfg(feature = "std")]
    time: Option<Duration>,
    cancel: Option<Cancel>,
    memory: Option<usize>,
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
    #[cfg(feature = "std")]
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops at the first node after `cancel`, or a clone of it, is cancelled.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// The bytes that a search may spend on remembering states, if it is one that does.
    ///
    /// Where forgetting costs only time, the search forgets. Otherwise it stops.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }
}

/// Why a search was stopped before its end. It says nothing about whether solutions remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// See [`Limits::nodes`].
    #[error("stopped at the node limit")]
    NodeLimit,
    /// See [`Limits::depth`].
    #[error("stopped at the depth limit")]
    DepthLimit,
    /// See [`Limits::time`].
    #[error("stopped at the time limit")]
    TimeLimit,
    /// See [`Limits::cancel`].
    #[error("stopped by cancellation")]
    Cancelled,
    /// See [`Limits::memory`].
    #[error("stopped at the memory limit")]
    MemoryLimit,
}

/// [`Limits`] whose clock is running, for long work that is not one [`Search`](crate::Search): several
/// that take turns, or none.
///
/// ```
/// use backtrack::{Budget, Limits, Stopped};
///
/// let budget = Budget::new(Limits::default().nodes(10));
/// assert_eq!(budget.check(10), Ok(()));
/// assert_eq!(budget.check(11), Err(Stopped::NodeLimit));
///
/// // Of a turn of 8 nodes, after 7 that are spent.
/// assert_eq!(budget.grant(7, 8), Ok(3));
/// assert_eq!(budget.grant(10, 8), Err(Stopped::NodeLimit));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    limits: Limits,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
}

impl Budget {
    /// Starts the clock.
    #[must_use]
    pub fn new(limits: Limits) -> Self {
        Self {
            // A time too long to represent is never reached.
            #[cfg(feature = "std")]
            deadline: limits
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            limits,
        }
    }

    /// May the work go on, if that brings its total to `nodes`? This reads the clock when there is
    /// a time limit.
    ///
    /// # Errors
    ///
    /// The limit that forbids it.
    pub fn check(&self, nodes: u64) -> Result<(), Stopped> {
        if self.cancel().is_some_and(Cancel::is_cancelled) {
            return Err(Stopped::Cancelled);
        }
        if nodes > self.max_nodes() {
            return Err(Stopped::NodeLimit);
        }
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            return Err(Stopped::TimeLimit);
        }
        Ok(())
    }

    /// How many of `wanted` further nodes may be entered, after `spent`: all, or as many as the node
    /// limit leaves. Give that to a search as its own node limit, to run it for one turn.
    ///
    /// # Errors
    ///
    /// The limit that forbids even one more node.
    pub fn grant(&self, spent: u64, wanted: u64) -> Result<u64, Stopped> {
        self.check(spent.saturating_add(1))?;
        Ok(wanted.min(self.max_nodes() - spent))
    }

    /// The most nodes in all, if the limits say.
    #[must_use]
    pub fn nodes(&self) -> Option<u64> {
        self.limits.nodes
    }

    /// The greatest depth, if the limits say.
    #[must_use]
    pub fn depth(&self) -> Option<usize> {
        self.limits.depth
    }

    /// The bytes that tables may take, if the limits say.
    #[must_use]
    pub fn memory(&self) -> Option<usize> {
        self.limits.memory
    }

    #[cfg(feature = "std")]
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub(crate) fn cancel(&self) -> Option<&Cancel> {
        self.limits.cancel.as_ref()
    }

    /// The bytes that one of the engine's tables may take.
    pub(crate) fn table_bytes(&self) -> usize {
        self.limits.memory.unwrap_or(Limits::DEFAULT_MEMORY)
    }

    #[inline]
    pub(crate) fn max_nodes(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX)
    }

    #[inline]
    pub(crate) fn max_depth(&self) -> usize {
        self.limits.depth.unwrap_or(usize::MAX)
    }
}
