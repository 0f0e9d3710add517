//! Turning the share of the tree that remains into [`Progress`].

use crate::Progress;

/// What a search needs to report its progress.
#[derive(Clone, Debug)]
pub(crate) struct Gauge {
    /// Nothing is worked out until somebody asks.
    pub(crate) progress: Option<Progress>,
    /// The share of the tree that the search was given: less than 1 for a shard.
    pub(super) whole: f64,
}

impl Gauge {
    /// Only a finished search is at 1.
    const NEARLY_DONE: f64 = 0.999_999;

    pub(super) fn new(whole: f64) -> Self {
        Self {
            progress: None,
            whole,
        }
    }

    /// Nodes until the next report: few at first, in case they are slow, but enough to pay for
    /// reading a stack of this `depth`.
    pub(crate) fn interval(nodes_so_far: u64, depth: usize) -> u64 {
        (nodes_so_far / 256).clamp(1, 1 << 15).max(depth as u64 / 4)
    }

    pub(crate) fn report(&self, share_left: f64) {
        if let Some(progress) = &self.progress
            && self.whole > 0.0
        {
            progress.advance_to((1.0 - share_left / self.whole).min(Self::NEARLY_DONE));
        }
    }

    pub(crate) fn finish(&self) {
        if let Some(progress) = &self.progress {
            progress.advance_to(1.0);
        }
    }
}
