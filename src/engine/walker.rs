//! The depth-first loop.

use alloc::vec::Vec;

use super::{Found, Stats};
use crate::{Budget, Search, Stopped};

pub(super) struct Walker<S: Search> {
    problem: Option<S>,
    path: Vec<S::Choice>,
    frames: Vec<(S::Undo, usize)>,
    pending: Vec<S::Choice>,
    base: usize,
    expand: bool,
    pub(super) stats: Stats,
}

impl<S: Search> Walker<S> {
    pub(super) fn new(problem: S) -> Self {
        Self {
            problem: Some(problem),
            path: Vec::new(),
            frames: Vec::new(),
            pending: Vec::new(),
            base: 0,
            expand: false,
            stats: Stats::default(),
        }
    }

    pub(super) fn advance(&mut self, budget: &Budget, spent: u64) -> Result<bool, Stopped> {
        let problem = self
            .problem
            .as_mut()
            .expect("present until the walker is consumed");
        loop {
            if core::mem::take(&mut self.expand) {
                self.pending.extend(problem.choices());
                self.pending[self.base..].reverse();
            }
            while self.stats.nodes > 0 && self.pending.len() == self.base {
                let (Some(choice), Some((undo, base))) = (self.path.pop(), self.frames.pop())
                else {
                    return Ok(false);
                };
                problem.undo(&choice, undo);
                self.base = base;
            }
            budget.check(self.stats.nodes - spent + 1)?;
            if self.stats.nodes > 0 && self.path.len() >= budget.max_depth() {
                return Err(Stopped::DepthLimit);
            }
            if let Some(choice) = self.pending.pop() {
                self.frames.push((problem.apply(&choice), self.base));
                self.path.push(choice);
                self.base = self.pending.len();
            }
            self.stats.nodes += 1;
            self.stats.max_depth = self.stats.max_depth.max(self.path.len());
            if problem.is_dead_end() {
                continue;
            }
            if problem.is_goal() {
                self.stats.solutions += 1;
                self.expand = problem.continues_past_goal();
                return Ok(true);
            }
            self.expand = true;
        }
    }

    pub(super) fn found(&self) -> Found<'_, S> {
        Found {
            state: self
                .problem
                .as_ref()
                .expect("present until the walker is consumed"),
            path: &self.path,
        }
    }

    fn unwind(&mut self) {
        while let (Some(problem), Some(choice), Some((undo, _))) =
            (&mut self.problem, self.path.pop(), self.frames.pop())
        {
            problem.undo(&choice, undo);
        }
    }

    pub(super) fn into_problem(mut self) -> S {
        self.unwind();
        self.problem
            .take()
            .expect("present until the walker is consumed")
    }
}

impl<S: Search> Drop for Walker<S> {
    fn drop(&mut self) {
        self.unwind();
    }
}
