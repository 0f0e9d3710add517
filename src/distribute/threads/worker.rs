//! The work on one task.

use std::mem;

use super::board::{Board, Lease};
use super::{Division, Fork};
use crate::engine::{AfterPause, Task, Walker};
use crate::limits::interrupt;
use crate::{Budget, Search, Stopped};

/// The methods that take the board are quick. The others run the problem's code.
pub(super) struct Worker<S: Search, T> {
    lease: u64,
    walker: Walker<S>,
    strategy: T,
    budget: Budget,
    /// Nodes drawn from the board's budget and not yet spent.
    nodes_drawn: u64,
    /// The [`Fork::barren_depth`] that was acted on last. The path that it was on may be gone.
    barren_depth: Option<usize>,
    /// What remained when it was last asked to [`shed`](Self::shed), or began.
    earlier: Task,
    /// It checks in because its strategy asked to.
    pub(super) has_delivered: bool,
}

/// Why a worker is done with its task.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Finished,
    /// With the limit that was reached, if any.
    Left(Option<Stopped>),
    /// What remains starts at a node for the caller.
    Returned,
}

impl<S: Search, T: Fork<S>> Worker<S, T> {
    /// Leases the first task, if it is wanted, and draws one node for it.
    pub(super) fn take(board: &mut Board<S, T>) -> Option<Self> {
        let problem = board.has_task_to_start().then(|| board.problems.pop())??;
        let task = board.queue.pop_first()?;
        board.leases_given += 1;
        let lease = Lease {
            task: task.clone(),
            share: task.share(),
            barren: None,
        };
        board.leases.insert(board.leases_given, lease);
        Some(Self {
            lease: board.leases_given,
            walker: Walker::new(problem),
            strategy: board.rounds.pop().unwrap_or_else(|| board.strategy.fork()),
            budget: board.budget.clone(),
            nodes_drawn: board.draw_nodes(1),
            barren_depth: None,
            earlier: task,
            has_delivered: false,
        })
    }

    /// Goes to the start of the task.
    pub(super) fn set_out(&mut self) {
        match T::DIVISION {
            Division::Rounds => self.walker.load(&self.earlier, &mut self.strategy),
            _ => self.walker.begin(&self.earlier, &mut self.strategy),
        }
        self.walker.find_next(&mut self.strategy);
    }

    /// Walks until it must [check in](Self::check_in): when its nodes are spent, or `epoch` is over.
    pub(super) fn walk(&mut self, epoch: Option<usize>) -> Option<Outcome> {
        loop {
            let (now, before) = (interrupt::epoch(), self.walker.stats.nodes);
            let is_interrupted = epoch.is_some_and(|epoch| epoch != now);
            let nodes = if is_interrupted { 0 } else { self.nodes_drawn };
            let step = (self.walker).step(&mut self.strategy, &mut self.budget, now, nodes);
            if step == Ok(Some(AfterPause::Return)) {
                self.walker.unvisit();
            }
            self.nodes_drawn -= self.walker.stats.nodes - before;
            self.has_delivered = step == Ok(Some(AfterPause::SyncAndGoOn));
            match step {
                Ok(Some(AfterPause::GoOn)) => {}
                Ok(Some(AfterPause::SyncAndGoOn)) => return None,
                Ok(Some(AfterPause::Return)) => return Some(Outcome::Returned),
                Ok(None) if T::DIVISION != Division::Rounds => return Some(Outcome::Finished),
                Ok(None) if self.walker.end_round(&mut self.strategy) => self.walker.restart(),
                Ok(None) => return Some(Outcome::Finished),
                Err(Stopped::NodeLimit) if nodes == 0 => return None,
                Err(stopped) => return Some(Outcome::Left(Some(stopped))),
            }
        }
    }

    /// Trades news with the others, and draws up to `nodes` more. False if it should leave its task.
    pub(super) fn check_in(&mut self, board: &mut Board<S, T>, nodes: u64) -> bool {
        board.strategy.sync(&mut self.strategy);
        board.nodes_left += mem::take(&mut self.nodes_drawn);
        let lease = &board.leases[&self.lease];
        if board.wants(&lease.task) && lease.barren.is_none() {
            self.nodes_drawn = board.draw_nodes(nodes);
        }
        self.nodes_drawn > 0
    }

    pub(super) fn report_progress(&self, board: &mut Board<S, T>) {
        if board.reporter.progress.is_some() {
            let share = self.walker.task().share();
            (board.leases.entry(self.lease)).and_modify(|lease| lease.share = share);
            board.report_progress();
        }
    }

    /// Queues some of its work for another, if it has any to give; see [`Task::split_off`].
    ///
    /// Only after a node, or the choices after one that ends them all could be handed on for ever.
    pub(super) fn split(&mut self, board: &mut Board<S, T>, greed: usize) -> bool {
        if self.walker.stats.nodes == 0 {
            return false;
        }
        if T::DIVISION != Division::Rounds {
            return self.give(board, |task| task.split_off(greed));
        }
        let mut copy = self.strategy.fork();
        let has_spare = self.strategy.share_rounds(&mut copy);
        board.rounds.extend(has_spare.then_some(copy));
        board.queue.extend(has_spare.then(Task::default));
        has_spare
    }

    /// Queues the work that lies further off than it has come since the last call. Workers take the
    /// earliest task, so if all do this now and then, all work near the front.
    pub(super) fn shed(&mut self, board: &mut Board<S, T>) -> bool {
        let earlier = mem::replace(&mut self.earlier, self.walker.task());
        self.give(board, |task| task.split_off_far(&earlier))
    }

    fn give(&mut self, board: &mut Board<S, T>, cut: impl Fn(&mut Task) -> Option<Task>) -> bool {
        let mut kept = self.walker.task();
        let Some(given) = cut(&mut kept) else {
            return false;
        };
        self.report_barren(board);
        self.walker.load(&kept, &mut self.strategy);
        self.strategy.lose_path(given.levels.len());
        (board.leases.entry(self.lease))
            .and_modify(|lease| (lease.share, lease.task) = (kept.share(), kept));
        board.queue.extend([given]);
        true
    }

    /// Must be called while the lease still has the path that the strategy last retraced or lost.
    fn report_barren(&mut self, board: &mut Board<S, T>) {
        let depth = self.strategy.barren_depth();
        let (path, _) = board.leases[&self.lease].task.parts();
        if mem::replace(&mut self.barren_depth, depth) != depth
            && let Some(path) = depth.and_then(|depth| path.get(..depth)).map(<[_]>::to_vec)
        {
            board.drop_subtree(&path);
        }
    }

    /// Restores the problem, and gives the work that remains.
    pub(super) fn unwind(&mut self) -> Task {
        let rest = self.walker.task();
        self.walker.unwind();
        rest
    }

    /// Gives everything back, once it has [unwound](Self::unwind).
    pub(super) fn leave(mut self, board: &mut Board<S, T>, outcome: Outcome, rest: Task) {
        self.report_barren(board);
        let lease = board.leases.remove(&self.lease);
        board.nodes_left += self.nodes_drawn;
        board.stats.absorb(self.walker.stats);
        board.problems.push(self.walker.into_problem());
        board.strategy.sync(&mut self.strategy);
        let is_goal = match outcome {
            Outcome::Returned => true,
            // A goal may yet be found before this place. If not, the caller meets the limit itself.
            Outcome::Left(Some(Stopped::DepthLimit)) if T::DIVISION == Division::InOrder => true,
            Outcome::Left(stopped) => {
                board.stopped = board.stopped.or(stopped);
                false
            }
            Outcome::Finished => false,
        };
        // A driver can go on with only one round: the eldest, so that a search which often stops advances.
        let is_kept = is_goal || (self.lease == 1 && outcome != Outcome::Finished);
        if T::DIVISION == Division::Rounds && is_kept && board.goal.is_none() {
            if let Some((_, other)) = board.kept_round.replace((rest.clone(), self.strategy)) {
                board.strategy.merge(other);
            }
        } else {
            board.strategy.merge(self.strategy);
        }
        let later = match is_goal && board.may_beat_goal(&rest) {
            true => board.goal.replace(rest),
            false => Some(rest),
        };
        board
            .queue
            .extend(later.filter(|_| T::DIVISION != Division::Rounds));
        if let Some(path) = lease.and_then(|lease| lease.barren) {
            board.drop_subtree(&path);
        }
        board.report_progress();
    }
}
