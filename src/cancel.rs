//! Stopping a search from outside.

use alloc::sync::Arc;
use core::fmt;
#[cfg(feature = "std")]
use std::sync::{Mutex, PoisonError, Weak};

use crate::signal::Signal;

/// A handle that stops searches from another thread. Its clones are the same handle.
#[derive(Clone, Default)]
pub struct Cancel {
    signal: Arc<Signal>,
    /// The searches' own signals, which also carry their deadlines.
    #[cfg(feature = "std")]
    listeners: Arc<Mutex<Vec<Weak<Signal>>>>,
}

impl Cancel {
    /// A handle that has not been cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this handle. To go on, give them new limits.
    ///
    /// It takes a lock, so call it from a thread, not from a raw signal handler.
    pub fn cancel(&self) {
        self.signal.set(Signal::CANCELLED, true);
        #[cfg(feature = "std")]
        for listener in self
            .listeners
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .drain(..)
        {
            listener
                .upgrade()
                .inspect(|signal| signal.set(Signal::CANCELLED, true));
        }
    }

    /// Has [`cancel`](Self::cancel) been called?
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.signal.has(Signal::CANCELLED)
    }

    /// A signal for one search, which this handle raises.
    #[cfg(feature = "std")]
    pub(crate) fn listen(&self) -> Arc<Signal> {
        let signal = Arc::<Signal>::default();
        let mut listeners = self
            .listeners
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if listeners.len() == listeners.capacity() {
            listeners.retain(|listener| listener.strong_count() > 0);
        }
        listeners.push(Arc::downgrade(&signal));
        signal.set(Signal::CANCELLED, self.is_cancelled());
        signal
    }

    /// Without clocks or threads nothing else raises a search's signal, so they can share one.
    #[cfg(not(feature = "std"))]
    pub(crate) fn listen(&self) -> Arc<Signal> {
        Arc::clone(&self.signal)
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cancel")
            .field("cancelled", &self.is_cancelled())
            .finish()
    }
}
