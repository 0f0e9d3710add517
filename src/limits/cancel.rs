//! Stopping a search from outside.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::interrupt;

/// A handle that stops searches from another thread. Its clones are the same handle.
///
/// ```
/// use backtrack::{Cancel, Limits, Solver, Stopped};
///
/// let vast = backtrack::from_fn(0, |&n| [n + 1; 2].into_iter().filter(|&n| n <= 100), |_| false);
/// let cancel = Cancel::new();
/// let mut solver = Solver::new(vast).limits(Limits::default().cancel(&cancel));
/// std::thread::spawn(move || cancel.cancel());
/// assert_eq!(solver.try_count(), Err(Stopped::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this handle. It stays cancelled: to go on, set limits without it.
    pub fn cancel(&self) {
        if !self.0.swap(true, SeqCst) {
            interrupt::raise();
        }
    }

    /// Has [`cancel`](Self::cancel) been called?
    #[must_use]
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(SeqCst)
    }
}
