//! A thread that rings at a deadline, so that the loop need not read the clock.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

/// Dropping it ends the thread.
#[derive(Debug)]
pub(super) struct Timer {
    _wanted: Sender<()>,
}

impl Timer {
    /// `None` if the system has no thread to give.
    pub(super) fn start(deadline: Instant, ring: impl FnOnce() + Send + 'static) -> Option<Self> {
        let (wanted, dropped) = mpsc::channel();
        let wait = move || {
            let left = deadline.saturating_duration_since(Instant::now());
            if dropped.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
                ring();
            }
        };
        let thread = thread::Builder::new()
            .name("backtrack timer".into())
            .spawn(wait);
        thread.ok().map(|_| Self { _wanted: wanted })
    }
}
