//! How far long work has come, readable from any thread.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicU32, Ordering};

/// A fraction that starts at 0, never falls, and is 1 only when the work is done.
/// Its clones share it, so one can be read while another thread works.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// Progress at 0.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The part of the work that is done, from 0 to 1.
    #[must_use]
    pub fn fraction(&self) -> f64 {
        f64::from(self.0.load(Ordering::Relaxed)) / f64::from(u32::MAX)
    }

    /// Raises the fraction, for work that reports its own. Lower values and NaN change nothing,
    /// and values above 1 count as 1.
    pub fn advance_to(&self, fraction: f64) {
        let steps = (fraction * f64::from(u32::MAX)) as u32;
        self.0.fetch_max(steps, Ordering::Relaxed);
    }
}
