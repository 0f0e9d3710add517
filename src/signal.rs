//! How other threads get a search out of its loop.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Flags kept in the top bits of a word.
///
/// The loop counts down the nodes that it may enter, and goes on while that count is above the word.
/// So one comparison tests the node limit, the clock, cancellation and other threads' needs.
#[derive(Debug, Default)]
// Every node on every thread reads it, so nothing that is written often may share its cache line.
#[repr(align(128))]
pub(crate) struct Signal {
    all: AtomicU64,
    /// The same without [`Self::HUNGRY`].
    urgent: AtomicU64,
}

impl Signal {
    /// The most nodes that may be counted down at once: less than any flag.
    pub(crate) const MAX_NODES: u64 = (1 << 60) - 1;
    pub(crate) const CANCELLED: u64 = 1 << 60;
    pub(crate) const DEADLINE: u64 = 1 << 61;
    /// Put the task back and stop working.
    #[cfg(feature = "parallel")]
    pub(crate) const HALT: u64 = 1 << 62;
    /// A thread is idle.
    pub(crate) const HUNGRY: u64 = 1 << 63;

    #[inline]
    pub(crate) fn has(&self, flags: u64) -> bool {
        self.all.load(Relaxed) & flags != 0
    }

    pub(crate) fn set(&self, flags: u64, raised: bool) {
        for (word, flags) in [(&self.all, flags), (&self.urgent, flags & !Self::HUNGRY)] {
            if raised {
                word.fetch_or(flags, Relaxed);
            } else {
                word.fetch_and(!flags, Relaxed);
            }
        }
    }

    #[inline]
    pub(crate) fn word(&self, heeds_hunger: bool) -> &AtomicU64 {
        if heeds_hunger {
            &self.all
        } else {
            &self.urgent
        }
    }
}
