//! One thread's work on one task.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::crew::Crew;
use super::lock;
use super::mission::{Mission, Verdict};
use crate::engine::{AtGoal, Task, Walker};
use crate::signal::Signal;
use crate::{Search, Stats, Stopped};

/// About how long the loop runs between chores.
const SLICE: Duration = Duration::from_micros(100);
const MAX_SLICE_NODES: u64 = 1 << 15;
const REPORT_EVERY: Duration = Duration::from_millis(20);
/// A task shorter than this was hardly worth waking a thread for.
const SMALL_TASK: Duration = Duration::from_millis(2);
const SLOW_LOADING: Duration = Duration::from_millis(1);
/// Nodes between looks at the clock while a split is put off. They are few, as they may be slow.
const RATIONED_NODES: u64 = 4;
/// Down to this depth, splitting costs too little to ration.
const SHALLOW: usize = 32;

pub(super) enum End {
    Finished {
        small: bool,
    },
    /// With the work that remains, and the limit that was reached, if any.
    Left(Task, Option<Stopped>),
    /// With the work that remains, which starts at a goal or at the depth limit.
    HandedOver(Task),
}

pub(super) struct Report<S> {
    /// Back at the root.
    pub(super) problem: S,
    pub(super) stats: Stats,
    /// What this task still counts for in the crew's `share_held`.
    pub(super) share: f64,
    pub(super) end: End,
}

pub(super) struct Shift<'a, S: Search, M: Mission<S>> {
    crew: &'a Crew<S, M>,
    call: &'a dyn Fn(),
    walker: Walker<S>,
    notes: M::Notes,
    /// Nodes drawn from the crew's budget and not yet spent.
    nodes_drawn: u64,
    share: f64,
    began: Instant,
    has_split: bool,
    /// Splitting takes time in proportion to depth, so it must be earned by working until then.
    no_split_before: Option<Instant>,
    /// Reaching a task's start can be slow. A shift then works at least as long again before it
    /// heeds a deadline or a halt, or a search that is often stopped might never advance.
    overtime_until: Option<Instant>,
    slice_nodes: u64,
    slice_began: Instant,
    reported: Instant,
}

impl<'a, S: Search, M: Mission<S>> Shift<'a, S, M> {
    pub(super) fn work(
        crew: &'a Crew<S, M>,
        problem: S,
        task: Task,
        call: &'a dyn Fn(),
        must_leave: &dyn Fn() -> bool,
    ) -> Report<S> {
        let began = Instant::now();
        let mut shift = Self {
            crew,
            call,
            walker: Walker::new(problem),
            notes: M::Notes::default(),
            nodes_drawn: 0,
            share: task.share(),
            began,
            has_split: false,
            no_split_before: None,
            overtime_until: None,
            slice_nodes: 1,
            slice_began: began,
            reported: began,
        };
        let in_time = crew.meter.budget.check(0).is_ok();
        shift.walker.load(&task);
        shift.walker.prepare(&AtGoal(|_: &S| true));
        let loading = began.elapsed();
        shift.overtime_until = (in_time && loading > SLOW_LOADING).then(|| began + 2 * loading);
        crew.mission.refresh(shift.walker.problem_mut());
        shift.ration_splits(began, task.levels.len(), 0);
        let end = shift.walk(must_leave);

        crew.nodes_left.fetch_add(shift.nodes_drawn, Relaxed);
        crew.mission.file(task, shift.notes);
        Report {
            stats: shift.walker.stats,
            problem: shift.walker.into_problem(),
            share: shift.share,
            end,
        }
    }

    fn walk(&mut self, must_leave: &dyn Fn() -> bool) -> End {
        let crew = self.crew;
        let mut slice_end = 1;
        // A task that could not be split is not tried again until it has moved on.
        let mut unsplittable_at = None;
        while let Some(depth) = self.walker.prepare(&AtGoal(|_: &S| true)) {
            let nodes = self.walker.stats.nodes;
            let slice_over = nodes >= slice_end;
            if slice_over {
                self.do_chores();
                slice_end = nodes + self.slice_nodes;
            }
            let overtime = self.overtime_until.is_some();
            if !overtime && (crew.is_halted() || (slice_over && must_leave())) {
                return End::Left(self.walker.task(), None);
            }
            let hungry = crew.meter.signal.has(Signal::HUNGRY);
            let rationed = hungry
                && self
                    .no_split_before
                    .is_some_and(|time| Instant::now() < time);
            if hungry && !rationed && unsplittable_at != Some(nodes) {
                unsplittable_at = (!self.split(depth)).then_some(nodes);
                continue;
            }

            if self.nodes_drawn == 0 {
                self.nodes_drawn = crew.draw_nodes();
            }
            let wanted = self.nodes_drawn.min(slice_end - nodes);
            let allowance = if overtime {
                crew.meter.allow_overtime(wanted, depth)
            } else if rationed {
                crew.meter.allow(wanted.min(RATIONED_NODES), depth, false)
            } else {
                crew.meter.allow(wanted, depth, true)
            };
            let allowance = match allowance {
                Ok(allowance) => allowance,
                Err(stopped) => return self.stop(stopped),
            };
            let notes = &mut self.notes;
            let paused = self.walker.run(
                allowance,
                &mut AtGoal(|goal: &S| crew.mission.pauses_at(notes, goal)),
            );
            self.nodes_drawn -= self.walker.stats.nodes - nodes;
            if paused && let Some(end) = self.deal_with_goal() {
                return end;
            }
        }
        End::Finished {
            small: !self.has_split && self.began.elapsed() < SMALL_TASK,
        }
    }

    fn stop(&self, stopped: Stopped) -> End {
        if stopped != Stopped::NodeLimit {
            self.crew.halt();
        }
        if stopped == Stopped::DepthLimit && M::SEEKS_ONE {
            // A goal may yet be found before this place.
            return End::HandedOver(self.walker.task());
        }
        End::Left(self.walker.task(), Some(stopped))
    }

    fn deal_with_goal(&mut self) -> Option<End> {
        match self.crew.mission.paused(&mut self.notes, &mut self.walker) {
            Verdict::GoOn => {}
            Verdict::Announce => self.announce(),
            Verdict::Halt => {
                self.crew.halt();
                self.announce();
            }
            Verdict::HandOver => {
                self.crew.halt();
                self.walker.unvisit();
                return Some(End::HandedOver(self.walker.task()));
            }
        }
        None
    }

    fn announce(&self) {
        // With the lock held, the bell cannot fall between a waiter's look and its wait.
        let _board = lock(&self.crew.board);
        self.crew.bell.notify_all();
    }

    fn do_chores(&mut self) {
        let now = Instant::now();
        self.slice_nodes = match now - self.slice_began {
            took if took < SLICE => (self.slice_nodes * 2).min(MAX_SLICE_NODES),
            _ => self.slice_nodes.div_ceil(2),
        };
        self.overtime_until = self.overtime_until.filter(|&time| now < time);
        self.crew.mission.refresh(self.walker.problem_mut());
        self.slice_began = now;
        if self.crew.gauge.progress.is_some() && now - self.reported > REPORT_EVERY {
            let share = self.walker.task().share();
            let mut board = lock(&self.crew.board);
            board.share_held += share - self.share;
            self.crew.report_progress(&board);
            (self.share, self.reported) = (share, Instant::now());
        }
    }

    /// Gives the end of this task to an idle thread, if it has an end to give.
    fn split(&mut self, depth: usize) -> bool {
        let began = Instant::now();
        let mut kept = self.walker.task();
        let small_tasks = lock(&self.crew.board).small_tasks;
        // On a comb, one level's choices are one small tooth; so take more levels each time.
        let given = kept.split_off((1 << small_tasks) / 4);
        let split = given.is_some();
        if let Some(given) = given {
            self.walker.load(&kept);
            let share = kept.share();
            let mut board = lock(&self.crew.board);
            board.share_held += share - self.share;
            board.agenda.insert(given);
            self.crew.call_threads(&mut board, self.call);
            self.crew.bell.notify_all();
            (self.share, self.has_split) = (share, true);
        }
        self.ration_splits(began, depth, if split { small_tasks } else { 8 });
        split
    }

    /// Puts off the next split by a multiple of the time since `began`, the more so the more
    /// splits have been `futile`.
    fn ration_splits(&mut self, began: Instant, depth: usize, futile: u32) {
        if depth > SHALLOW || futile > 12 {
            let now = Instant::now();
            self.no_split_before = Some(now + (now - began) * (1 + futile));
        }
    }
}
