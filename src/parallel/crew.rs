//! What the threads of one search share, and how they take turns at its tasks.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::{iter, mem};

use super::lock;
use super::mission::Mission;
use super::shift::{End, Shift};
use crate::engine::{Agenda, Gauge, Meter, Task};
use crate::signal::Signal;
use crate::{Search, Solver, Stats, Stopped};

pub(super) struct Crew<S, M> {
    pub(super) mission: M,
    pub(super) meter: Meter,
    pub(super) gauge: Gauge,
    threads: usize,
    /// Nodes of the budget that no thread has drawn.
    pub(super) nodes_left: AtomicU64,
    pub(super) board: Mutex<Board<S>>,
    /// Rung for the caller of a lazy search, when there may be something for it to do.
    pub(super) bell: Condvar,
}

pub(super) struct Board<S> {
    pub(super) agenda: Agenda,
    /// Clones at the root that no thread is using.
    pub(super) problems: Vec<S>,
    /// Threads that hold a task.
    pub(super) working: usize,
    /// Threads asked of the pool that have not come yet.
    called: usize,
    /// The share of the tree left in the tasks that threads hold.
    pub(super) share_held: f64,
    /// Rises as tasks prove too small to have been worth handing over, and falls as they don't.
    pub(super) small_tasks: u32,
    pub(super) stats: Stats,
    pub(super) stopped: Option<Stopped>,
    /// Tasks that were handed over.
    pub(super) goals: Agenda,
    pub(super) panic: Option<Box<dyn Any + Send>>,
}

impl<S: Search + Clone, M> Crew<S, M> {
    /// Takes over the solver's work. Its problem is left at the root.
    pub(super) fn new(solver: &mut Solver<S>, mission: M) -> Self {
        solver.agenda.insert(solver.walker.task());
        solver.walker.unwind();
        solver.meter.start_timer();
        let threads = rayon::current_num_threads();
        let stats = solver.stats();
        let problems = iter::repeat_with(|| solver.walker.problem().clone())
            .take(threads)
            .collect();
        let nodes_left = solver
            .meter
            .budget
            .max_nodes()
            .saturating_sub(solver.meter.spent(stats.nodes));
        Self {
            mission,
            meter: mem::take(&mut solver.meter),
            gauge: solver.gauge.clone(),
            threads,
            nodes_left: AtomicU64::new(nodes_left),
            board: Mutex::new(Board {
                agenda: mem::take(&mut solver.agenda),
                problems,
                working: 0,
                called: 0,
                share_held: 0.0,
                small_tasks: 0,
                stats,
                stopped: None,
                goals: Agenda::default(),
                panic: None,
            }),
            bell: Condvar::new(),
        }
    }
}

impl<S: Search, M: Mission<S>> Crew<S, M> {
    /// Calls a thread for each task that could be started. `call` must get a thread of the pool to
    /// run [`answer_call`](Self::answer_call).
    pub(super) fn call_threads(&self, board: &mut Board<S>, call: &dyn Fn()) {
        while board.called < board.agenda.len().min(board.problems.len()) {
            board.called += 1;
            call();
        }
        self.update_hunger(board);
    }

    /// Does tasks until there is none to do.
    pub(super) fn answer_call(&self, call: &dyn Fn()) {
        let mut board = lock(&self.board);
        board.called -= 1;
        let mut goes_on = true;
        while goes_on {
            (board, goes_on) = self.work(board, call, &|| false);
        }
    }

    /// Does one task, or as much as comes before `must_leave`. False if it could not work.
    pub(super) fn work<'a>(
        &'a self,
        mut board: MutexGuard<'a, Board<S>>,
        call: &dyn Fn(),
        must_leave: &dyn Fn() -> bool,
    ) -> (MutexGuard<'a, Board<S>>, bool) {
        let Some((problem, task)) = self.take_task(&mut board) else {
            return (board, false);
        };
        drop(board);
        let report = panic::catch_unwind(AssertUnwindSafe(|| {
            Shift::work(self, problem, task, call, must_leave)
        }));

        let mut board = lock(&self.board);
        board.working -= 1;
        let mut goes_on = true;
        match report {
            Ok(report) => {
                board.problems.push(report.problem);
                board.stats.absorb(report.stats);
                board.share_held -= report.share;
                match report.end {
                    End::Finished { small: true } => {
                        board.small_tasks = (board.small_tasks + 1).min(24)
                    }
                    End::Finished { small: false } => {
                        board.small_tasks = board.small_tasks.saturating_sub(1)
                    }
                    End::HandedOver(task) => board.goals.insert(task),
                    End::Left(task, stopped) => {
                        board.agenda.insert(task);
                        // Other threads may still hold nodes of the budget, and should spend them.
                        goes_on = stopped != Some(Stopped::NodeLimit);
                        board.stopped = board.stopped.or(stopped.filter(|_| goes_on));
                    }
                }
            }
            Err(panic) => {
                board.panic.get_or_insert(panic);
                self.halt();
            }
        }
        self.report_progress(&board);
        self.update_hunger(&board);
        self.bell.notify_all();
        (board, goes_on)
    }

    fn take_task(&self, board: &mut Board<S>) -> Option<(S, Task)> {
        if self.is_halted() || board.problems.is_empty() {
            return None;
        }
        let task = board.agenda.pop_first()?;
        board.working += 1;
        board.share_held += task.share();
        board.problems.pop().map(|problem| (problem, task))
    }

    pub(super) fn report_progress(&self, board: &Board<S>) {
        self.gauge
            .report(board.share_held + board.agenda.share() + board.goals.share());
    }

    fn update_hunger(&self, board: &Board<S>) {
        let hungry = board.working + board.agenda.len() < self.threads;
        self.meter.signal.set(Signal::HUNGRY, hungry);
    }

    /// Takes some of the node budget, leaving enough for the other threads; 0 if none is left.
    pub(super) fn draw_nodes(&self) -> u64 {
        let portion = |left: u64| left.div_ceil(self.threads as u64).min(1 << 20);
        let before = self
            .nodes_left
            .fetch_update(Relaxed, Relaxed, |left| Some(left - portion(left)));
        before.map_or(0, portion)
    }

    pub(super) fn halt(&self) {
        self.meter.signal.set(Signal::HALT, true);
    }

    pub(super) fn is_halted(&self) -> bool {
        self.meter.signal.has(Signal::HALT)
    }
}
