//! From layer to layer, and from round to round.

use alloc::vec::Vec;
use core::mem;
use core::time::Duration;

use super::Beam;
use super::lane::{Lane, Round};
use super::layers::{Layers, interleave};
use super::pool::{Pool, first_out, keep_best};
use super::standing::{CYCLE_TRIALS, FIRST_REACH, UnderWay, round_after};
use super::team::{Alone, Team};
use crate::algorithms::merge::{Merge, dominates};
use crate::algorithms::overflow::Overflow;
use crate::plumbing::{Step, Table, Task, best_first, is_better, is_comparable};
use crate::{Best, Cost, Stopped};

/// Layers of more bytes than this are cleared out now and then, as using memory again is quicker than getting more.
const FIRST_TIDY: usize = 1 << 18;

impl<S: Cost, M: Merge<S>, const LEARNS: bool> Beam<S, M, LEARNS> {
    /// Searches to the end (false), or if it `returns_goals` to the next improvement.
    pub(super) fn search_alone(&mut self, returns_goals: bool) -> Result<bool, Stopped> {
        loop {
            if let Some(has_improved) = self.step(&Alone, returns_goals)? {
                return Ok(has_improved);
            }
        }
    }

    /// One layer of a search, which gives `None` until that would end.
    pub(super) fn step(
        &mut self,
        team: &dyn Team<S, M>,
        returns_goals: bool,
    ) -> Result<Option<bool>, Stopped> {
        if returns_goals
            && (self.standing.under_way.as_ref()).is_some_and(|round| round.goal.is_some())
        {
            self.standing.look_up(&self.round.layers);
        }
        if mem::take(&mut self.standing.is_news) && returns_goals {
            return Ok(Some(true));
        }
        if self.standing.is_finished {
            let best = self.standing.to_beat();
            return match &self.standing.overflow {
                Some(overflow) if overflow.may_beat::<S>(best) => Err(Stopped::Overflow),
                _ => Ok(Some(false)),
            };
        }
        if self.standing.under_way.is_none() {
            self.begin_round()?;
        } else if let Err(stopped) = self.expand_layer(team) {
            self.standing.look_up(&self.round.layers);
            // A caller who ends or saves at the stop would miss this solution. The next call meets the same limit.
            let has_improved = returns_goals && mem::take(&mut self.standing.is_news);
            return has_improved.then_some(Some(true)).ok_or(stopped);
        } else {
            self.pick_children(team);
            self.close_layer();
        }
        self.meter.report();
        Ok(None)
    }

    /// Enters the root.
    fn begin_round(&mut self) -> Result<(), Stopped> {
        self.meter.budget.admit(self.meter.spent(), 0)?;
        if LEARNS && (self.meter.stats.nodes > 0 || self.standing.best.is_some()) {
            self.lanes.truncate(1);
            (self.teach)(self.lanes[0].cursor.root(), self.standing.to_beat());
        }
        self.meter.stats.nodes += 1;
        let (root, standing) = (&*self.lanes[0].cursor.root(), &mut self.standing);
        let step = Step::at(root, || false);
        if step.is_goal && !Overflow::note(&mut standing.overflow, root, true, 0).0 {
            self.meter.stats.solutions += 1;
            let (cost, path, place) = (root.cost(), Vec::new(), Task::at([]));
            standing.is_news |=
                is_comparable(&cost) && standing.adopt(Best::new(cost, path, place));
        }
        if step.descends && standing.bound.is_none() {
            standing.bound = Some((root.bound(), Task::at([])));
        }
        standing.under_way = Some(UnderWay {
            goal: None,
            dropped: None,
            unsearched: None,
            was_too_narrow: false,
            was_too_short: false,
            tidy_at: 0,
        });
        self.round = Round {
            width: standing.width,
            reach: standing.reach,
            earlier: (M::IS_ON && (standing.trials_left > 0 || standing.reach > FIRST_REACH))
                .then(Table::new),
            ..Round::default()
        };
        if !step.descends {
            self.end_round();
        }
        Ok(())
    }

    /// Has the lanes expand the last layer, or what a stop has left of it.
    fn expand_layer(&mut self, team: &dyn Team<S, M>) -> Result<(), Stopped> {
        let to_beat = self.standing.to_beat().cloned();
        let (Some(under_way), lanes) = (&mut self.standing.under_way, &mut self.lanes) else {
            return Ok(());
        };
        if self.round.lanes == 0 {
            let count = team.make_lanes(lanes, self.pace, self.round.layers.width());
            self.round.deal(&mut lanes[..count]);
            self.pace.layer = Duration::ZERO;
        }
        let mut memory = self.meter.budget.table_bytes();
        if let Some(earlier) = &mut self.round.earlier {
            earlier.set_max_bytes(memory / 4);
            memory -= memory / 4;
        }
        let room = memory
            .checked_sub(self.round.layers.bytes())
            .ok_or(Stopped::MemoryLimit)?;
        while lanes.iter().any(|lane| !lane.parents.is_empty()) {
            let mut busy = lanes.iter().filter(|lane| !lane.parents.is_empty()).count() as u64;
            let mut nodes_left = self
                .meter
                .budget
                .nodes()
                .map_or(u64::MAX, |nodes| nodes - self.meter.spent());
            let has_nodes = nodes_left > 0;
            for lane in lanes.iter_mut().filter(|lane| !lane.parents.is_empty()) {
                (lane.max_nodes, lane.max_bytes) =
                    (nodes_left.div_ceil(busy), room / self.round.lanes);
                (nodes_left, busy) = (nodes_left - lane.max_nodes, busy - 1);
                lane.to_beat.clone_from(&to_beat);
                lane.overflow.clone_from(&self.standing.overflow);
            }
            let time = team.run(lanes, &mut self.round, Lane::expand);
            (self.pace.layer, self.pace.total) = (self.pace.layer + time, self.pace.total + time);
            let (mut stopped, depth) = (None, self.round.layers.depth() + 1);
            for lane in &mut lanes[..self.round.lanes] {
                self.meter.stats.absorb(mem::take(&mut lane.stats));
                keep_best::<S, _>(
                    &mut under_way.goal,
                    lane.goal.take().map(|(cost, node)| (cost, (depth, node))),
                );
                if let Some(found) = lane
                    .overflow
                    .take_if(|found| found.beats::<S>(self.standing.overflow.as_ref()))
                {
                    self.standing.overflow = Some(found);
                }
                // Another lane may have left some of its nodes.
                stopped = stopped.or(lane
                    .stopped
                    .take()
                    .filter(|&why| why != Stopped::NodeLimit || !has_nodes));
            }
            stopped.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Has each lane keep those of its children that are among the best of all.
    fn pick_children(&mut self, team: &dyn Team<S, M>) {
        let (lanes, round) = (&mut self.lanes, &mut self.round);
        let team = if round.lanes > 1 { team } else { &Alone };
        let pools = lanes[..round.lanes].iter_mut().map(|lane| &mut lane.pool);
        (round.pools).extend(pools.map(|pool| mem::replace(pool, Pool::new())));
        team.run(lanes, round, Lane::sift);
        let mut ranks = mem::take(&mut lanes[0].ranks);
        for (lane, pool) in lanes.iter_mut().zip(round.pools.drain(..)) {
            lane.pool = pool;
            ranks.append(&mut lane.ranks);
        }
        let is_last = round.layers.depth() + 1 >= round.reach;
        round.first_out = first_out::<S>(&mut ranks, if is_last { 0 } else { round.width });
        lanes[0].ranks = ranks;
        team.run(lanes, round, Lane::keep);
    }

    /// Makes the children that were kept the next layer.
    fn close_layer(&mut self) {
        let (Some(under_way), round) = (&mut self.standing.under_way, &mut self.round) else {
            return;
        };
        let depth = round.layers.depth() + 1;
        let lanes = &mut self.lanes[..mem::take(&mut round.lanes)];
        for lane in &mut *lanes {
            if let Some((bound, index)) = lane.too_wide.take() {
                under_way.was_too_short = true;
                let place = round.layers.place_of(index);
                keep_best::<S, _>(&mut under_way.unsearched, Some((bound, place)));
            }
            if let Some((bound, node)) = lane.pool.dropped.take() {
                under_way.was_too_short |= depth >= round.reach;
                under_way.was_too_narrow |= depth < round.reach;
                keep_best::<S, _>(&mut under_way.dropped, Some((bound, (depth, node))));
            }
            round.layers.key_bytes = round.layers.key_bytes.max(mem::take(&mut lane.key_bytes));
            if let Some(earlier) = &mut round.earlier {
                for (key, spent) in mem::take(&mut lane.labels) {
                    earlier.add(key, spent, 1, dominates::<S, _>);
                }
            }
        }
        round.layers.push(match lanes {
            [lane] => mem::take(&mut lane.kept),
            lanes => interleave(lanes.iter_mut().map(|lane| &mut lane.kept)),
        });

        let crowded = self.meter.budget.table_bytes() / 4;
        let is_crowded = round.layers.bytes() > under_way.tidy_at.max(crowded.min(FIRST_TIDY));
        let is_proved = (self.standing.bound.as_ref())
            .is_some_and(|(bound, _)| self.standing.is_settled_at(bound));
        if self.round.layers.width() == 0 || is_proved {
            self.end_round();
        } else if is_crowded {
            self.standing.look_up(&self.round.layers);
            self.lanes
                .iter_mut()
                .for_each(|lane| lane.cursor.back_to(0));
            self.round.layers.drop_dead_wood();
            let bytes = self.round.layers.bytes();
            if let Some(under_way) = &mut self.standing.under_way {
                under_way.tidy_at = (3 * bytes).min(crowded).max(bytes * 3 / 2);
            }
        }
    }

    fn end_round(&mut self) {
        self.lanes
            .iter_mut()
            .for_each(|lane| lane.cursor.back_to(0));
        let standing = &mut self.standing;
        standing.look_up(&self.round.layers);
        let Some(round) = standing.under_way.take() else {
            return;
        };
        let lacks = (round.was_too_narrow, round.was_too_short);
        // Each round's bound holds, so the tighter does.
        let bounds = standing.bound.take().zip(round.unsearched);
        let bound = bounds
            .map(|(old, new)| core::cmp::max_by(old, new, |a, b| best_first::<S>(&a.0, &b.0)));
        let is_beaten = |bound: &S::Value| {
            let overflow = standing.overflow.as_ref();
            standing.is_settled_at(bound)
                || overflow.is_some_and(|overflow| is_better::<S>(&overflow.value, bound))
        };
        standing.bound = bound.filter(|(bound, _)| !is_beaten(bound));
        standing.is_finished = standing.bound.is_none();
        standing.trials_left = standing.trials_left.saturating_sub(1);
        for lane in &mut self.lanes {
            if mem::take(&mut lane.met_earlier) {
                standing.trials_left = CYCLE_TRIALS;
            }
        }
        (standing.width, standing.reach) = round_after(standing.width, standing.reach, lacks);
        self.round.layers = Layers::new();
    }
}
