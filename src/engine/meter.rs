//! Holding a search to its limits, at the cost of two flags tested at each node.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

#[cfg(feature = "std")]
use super::timer::Timer;
use crate::{Budget, Limits, Stopped};

/// Bits that other threads raise to get a walker out of its loop.
#[derive(Debug, Default)]
// Every node on every thread reads it, so nothing that is written often may share its cache line.
#[repr(align(128))]
pub(crate) struct Signal(AtomicU8);

impl Signal {
    const DEADLINE: u8 = 1;
    /// Put the task back and stop working.
    #[cfg(feature = "parallel")]
    pub(crate) const HALT: u8 = 2;
    /// A thread is idle.
    #[cfg(feature = "parallel")]
    pub(crate) const HUNGRY: u8 = 4;

    #[inline(always)]
    pub(crate) fn has(&self, bits: u8) -> bool {
        self.0.load(Relaxed) & bits != 0
    }

    #[cfg(feature = "std")]
    pub(crate) fn set(&self, bits: u8, raised: bool) {
        if raised {
            self.0.fetch_or(bits, Relaxed);
        } else {
            self.0.fetch_and(!bits, Relaxed);
        }
    }
}

/// How far a walker may go before it asks again.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    /// At least 1.
    pub(crate) nodes: u64,
    pub(super) depth: usize,
    /// The bits of the signal that interrupt it.
    pub(crate) heeds: u8,
    signal: &'a Signal,
    cancelled: &'a AtomicBool,
}

impl Allowance<'_> {
    #[inline(always)]
    pub(super) fn is_interrupted(&self) -> bool {
        self.signal.has(self.heeds) || self.cancelled.load(Relaxed)
    }
}

/// A [`Budget`] in force.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    /// The search's node count when the limits were set.
    nodes_before: u64,
    pub(crate) signal: Arc<Signal>,
    #[cfg(feature = "std")]
    timer: Option<Timer>,
}

impl Meter {
    /// Reading the clock at this many nodes costs less than starting a thread.
    #[cfg(feature = "std")]
    const NODES_BEFORE_TIMER: u64 = 512;

    pub(super) fn new(limits: Limits, nodes_before: u64) -> Self {
        Self {
            budget: Budget::new(limits),
            nodes_before,
            ..Self::default()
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
        if spent == Self::NODES_BEFORE_TIMER {
            self.start_timer();
        }
        self.allow(self.budget.max_nodes().saturating_sub(spent), depth)
    }

    /// Lets a walker enter up to `nodes`, the first at `depth`, unless a limit forbids it.
    #[inline]
    pub(crate) fn allow(&self, nodes: u64, depth: usize) -> Result<Allowance<'_>, Stopped> {
        let cancelled = self.budget.cancel_flag();
        let reads_clock = self.reads_clock();
        if reads_clock || cancelled.load(Relaxed) {
            self.budget.check(0)?;
        }
        if self.signal.has(Signal::DEADLINE) {
            Err(Stopped::TimeLimit)
        } else if nodes == 0 {
            Err(Stopped::NodeLimit)
        } else if depth > self.budget.max_depth() {
            Err(Stopped::DepthLimit)
        } else {
            let nodes = if reads_clock { 1 } else { nodes };
            let depth = self.budget.max_depth();
            Ok(Allowance {
                nodes,
                depth,
                heeds: u8::MAX,
                signal: &self.signal,
                cancelled,
            })
        }
    }

    /// A deadline that no timer watches must be checked at every node, as any may be slow.
    #[inline]
    fn reads_clock(&self) -> bool {
        #[cfg(feature = "std")]
        return self.budget.deadline().is_some() && self.timer.is_none();
        #[cfg(not(feature = "std"))]
        false
    }

    #[cfg(feature = "std")]
    pub(crate) fn start_timer(&mut self) {
        if let (Some(deadline), None, Ok(())) =
            (self.budget.deadline(), &self.timer, self.budget.check(0))
        {
            let signal = Arc::clone(&self.signal);
            self.timer = Timer::start(deadline, move || signal.set(Signal::DEADLINE, true));
        }
    }
}
