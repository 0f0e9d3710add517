//! Holding a search to its limits.

use alloc::sync::Arc;
use core::sync::atomic::AtomicU64;

#[cfg(feature = "std")]
use super::timer::Timer;
use crate::signal::Signal;
use crate::{Budget, Stopped};

/// How far a walker may go before it asks again.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    /// From 1 to [`Signal::MAX_NODES`].
    pub(crate) nodes: u64,
    pub(super) depth: usize,
    /// A word of the [`Signal`].
    pub(super) signal: &'a AtomicU64,
}

/// A [`Budget`] in force.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    /// The search's node count when the limits were set.
    nodes_before: u64,
    pub(crate) signal: Arc<Signal>,
    /// A deadline that no timer watches must be checked at every node, as any may be slow.
    reads_clock: bool,
    #[cfg(feature = "std")]
    timer: Option<Timer>,
}

impl Meter {
    /// Reading the clock at this many nodes costs less than starting a thread.
    #[cfg(feature = "std")]
    const NODES_BEFORE_TIMER: u64 = 512;

    pub(super) fn new(budget: Budget, nodes_before: u64) -> Self {
        Self {
            signal: budget
                .cancel()
                .map(|cancel| cancel.listen())
                .unwrap_or_default(),
            #[cfg(feature = "std")]
            reads_clock: budget.deadline().is_some(),
            #[cfg(not(feature = "std"))]
            reads_clock: false,
            #[cfg(feature = "std")]
            timer: None,
            budget,
            nodes_before,
        }
    }

    /// Nodes entered under these limits, of `nodes` in all.
    #[inline]
    pub(crate) fn spent(&self, nodes: u64) -> u64 {
        nodes - self.nodes_before
    }

    /// What a search that has entered `nodes` in all may do, if its next node is at `depth`.
    #[inline]
    pub(super) fn grant(&mut self, nodes: u64, depth: usize) -> Result<Allowance<'_>, Stopped> {
        let spent = self.spent(nodes);
        #[cfg(feature = "std")]
        if self.reads_clock && (spent + 1).is_multiple_of(Self::NODES_BEFORE_TIMER) {
            self.start_timer();
        }
        self.allow(self.budget.max_nodes().saturating_sub(spent), depth, false)
    }

    /// Lets a walker enter up to `nodes`, the first at `depth`, unless a limit forbids it.
    #[inline]
    pub(crate) fn allow(
        &self,
        mut nodes: u64,
        depth: usize,
        heeds_hunger: bool,
    ) -> Result<Allowance<'_>, Stopped> {
        if self.reads_clock {
            self.budget.check(0)?;
            nodes = nodes.min(1);
        }
        if self.signal.has(Signal::DEADLINE) {
            return Err(Stopped::TimeLimit);
        }
        let signal = self.signal.word(heeds_hunger);
        Ok(Allowance {
            signal,
            ..self.allow_overtime(nodes, depth)?
        })
    }

    /// The same, but whatever the time, and with nothing to interrupt the walker.
    #[inline]
    pub(crate) fn allow_overtime(
        &self,
        nodes: u64,
        depth: usize,
    ) -> Result<Allowance<'_>, Stopped> {
        static SILENCE: AtomicU64 = AtomicU64::new(0);
        if self.signal.has(Signal::CANCELLED) {
            Err(Stopped::Cancelled)
        } else if nodes == 0 {
            Err(Stopped::NodeLimit)
        } else if depth > self.budget.max_depth() {
            Err(Stopped::DepthLimit)
        } else {
            Ok(Allowance {
                nodes: nodes.min(Signal::MAX_NODES),
                depth: self.budget.max_depth(),
                signal: &SILENCE,
            })
        }
    }

    #[cfg(feature = "std")]
    pub(crate) fn start_timer(&mut self) {
        if let (Some(deadline), None) = (self.budget.deadline(), &self.timer)
            && self.budget.check(0).is_ok()
        {
            let signal = Arc::clone(&self.signal);
            self.timer = Timer::start(deadline, move || signal.set(Signal::DEADLINE, true));
            self.reads_clock = self.timer.is_none();
        }
    }
}

/// The same deadline and nodes left, but a signal and a timer of its own.
impl Clone for Meter {
    fn clone(&self) -> Self {
        Self::new(self.budget.clone(), self.nodes_before)
    }
}
