//! How far past the least new bound a round should reach, so that rounds grow fast enough.
//!
//! Where nearly all bounds differ, the least that was shut out lets in only one more node. So a round
//! then also searches up to a bound picked from a sample of those shut out (as IDA*-CR does).

use alloc::vec::Vec;

use crate::Cost;
use crate::plumbing::{best_first, is_better, is_no_worse};

const MAX_SAMPLES: usize = 512;
/// Rounds should grow by a factor between these.
const GROWTH: (u64, u64) = (2, 6);
/// The least share of the bounds shut out that is worth letting in.
const MIN_SHARE: f64 = 1.0 / 64.0;
/// A round stops reaching once the nodes that this added are so many times the last round's, and a few more.
const MAX_OVERSHOOT: (u64, u64) = (16, 1024);

pub(super) struct Stride<S: Cost> {
    /// Of the bounds shut out, the share that the next round lets in. At 0 nothing else here is used.
    share: f64,
    pub(super) is_on: bool,
    /// This round searches bounds up to here, while it has `extra_nodes` left.
    reach: Option<S::Value>,
    extra_nodes: u64,
    /// Those spent that the original has not heard of.
    unreported: u64,
    /// Every `interval`th bound that was shut out.
    samples: Vec<S::Value>,
    interval: u64,
    since_sample: u64,
    /// The search's nodes before this round, and those of the last that did not overshoot.
    nodes_before: Option<u64>,
    last_round: u64,
}

impl<S: Cost> Default for Stride<S> {
    fn default() -> Self {
        Self {
            share: 0.0,
            is_on: false,
            reach: None,
            extra_nodes: 0,
            unreported: 0,
            samples: Vec::new(),
            interval: 1,
            since_sample: 0,
            nodes_before: None,
            last_round: 0,
        }
    }
}

impl<S: Cost> Stride<S> {
    /// Takes one of the extra nodes for a state with this bound, if the round reaches so far.
    pub(super) fn spend_on(&mut self, bound: &S::Value) -> bool {
        let reaches = self.extra_nodes > 0
            && (self.reach.as_ref()).is_some_and(|reach| is_no_worse::<S>(bound, reach));
        self.extra_nodes -= u64::from(reaches);
        self.unreported += u64::from(reaches);
        reaches
    }

    /// Told of each bound that is shut out.
    pub(super) fn sample(&mut self, bound: &S::Value) {
        self.since_sample += 1;
        if self.since_sample >= self.interval {
            self.since_sample = 0;
            self.samples.push(bound.clone());
            if self.samples.len() >= MAX_SAMPLES {
                self.thin();
            }
        }
    }

    /// There is no need to reach past a goal's cost.
    pub(super) fn shorten(&mut self, cost: &S::Value) {
        if let Some(reach) = self
            .reach
            .as_mut()
            .filter(|reach| is_better::<S>(cost, reach))
        {
            reach.clone_from(cost);
        }
    }

    /// Plans a round, after `nodes` in all. One that is sure to meet a goal need not reach.
    pub(super) fn start_round(&mut self, nodes: u64, threshold: &S::Value, has_goal: bool) {
        let (last, this) = (
            self.last_round,
            self.nodes_before
                .replace(nodes)
                .map_or(0, |before| nodes - before),
        );
        let reached = self.reach.take().is_some();
        if reached && self.extra_nodes == 0 {
            self.share /= 4.0;
        } else {
            self.last_round = this;
            if this < GROWTH.0.saturating_mul(last) {
                self.share = (2.0 * self.share).clamp(MIN_SHARE, 1.0);
            } else if !reached {
                self.share = 0.0;
            } else if this > GROWTH.1.saturating_mul(last) {
                self.share /= 2.0;
            }
        }
        self.is_on = self.share > 0.0;
        self.reach = self
            .pick()
            .filter(|reach| !has_goal && is_better::<S>(threshold, reach));
        self.extra_nodes = MAX_OVERSHOOT
            .0
            .saturating_mul(self.last_round)
            .saturating_add(MAX_OVERSHOOT.1);
        self.samples.clear();
        (self.interval, self.since_sample) = (1, 0);
    }

    fn pick(&mut self) -> Option<S::Value> {
        self.samples.sort_by(best_first::<S>);
        // Never the worst, which may be an "infinity" that would let in an endless tree.
        let worst = self.samples.last()?;
        let others = self
            .samples
            .partition_point(|sample| is_better::<S>(sample, worst));
        let rank = (self.share * others as f64) as usize;
        (self.is_on && others > 0).then(|| self.samples[rank.min(others - 1)].clone())
    }

    fn thin(&mut self) {
        let mut keeps = true;
        self.samples.retain(|_| {
            keeps = !keeps;
            keeps
        });
        self.interval *= 2;
    }
}

#[cfg(feature = "parallel")]
impl<S: Cost> Stride<S> {
    pub(super) fn fork(&self) -> Self {
        Self {
            is_on: self.is_on,
            reach: self.reach.clone(),
            extra_nodes: self.extra_nodes,
            interval: self.interval,
            ..Self::default()
        }
    }

    pub(super) fn sync(&mut self, copy: &mut Self) {
        self.extra_nodes = self
            .extra_nodes
            .saturating_sub(core::mem::take(&mut copy.unreported));
        copy.extra_nodes = self.extra_nodes;
        copy.reach.iter().for_each(|reach| self.shorten(reach));
        self.reach.iter().for_each(|reach| copy.shorten(reach));
    }

    pub(super) fn merge(&mut self, mut copy: Self) {
        self.sync(&mut copy);
        while copy.interval < self.interval {
            copy.thin();
        }
        while self.interval < copy.interval {
            self.thin();
        }
        self.samples.append(&mut copy.samples);
        if self.samples.len() >= MAX_SAMPLES {
            self.thin();
        }
    }
}
