//! A problem and its stack: all that is too rare to belong in the depth-first loop.

use super::depth_first::{examine, walk};
use super::meter::Allowance;
use super::stack::{Siblings, Stack, skip_to};
use super::{Found, Stats, Visitor};
use crate::Search;

const TAKEN: &str = "a walker holds its problem until it is consumed";

/// A problem, and where in its tree the search stands. Dropping it restores the problem.
pub(crate) struct Walker<S: Search> {
    /// `None` only inside `into_problem`, as a type with `Drop` cannot be taken apart.
    pub(super) problem: Option<S>,
    pub(super) stack: Stack<S::Choice, S::Undo>,
    /// The present node itself has yet to be counted and tested.
    pub(super) unvisited: bool,
    /// Set while the user's code runs, so it stays set if that panics.
    poisoned: bool,
    pub(crate) stats: Stats,
}

impl<S: Search> Walker<S> {
    /// A walker with the whole tree before it.
    pub(crate) fn new(problem: S) -> Self {
        let mut stack = Stack::new();
        stack.leave_unread(0, 0);
        Self {
            problem: Some(problem),
            stack,
            unvisited: true,
            poisoned: false,
            stats: Stats::default(),
        }
    }

    /// Finds the next node and gives its depth, or `None` when the task is finished.
    #[inline]
    pub(crate) fn prepare(&mut self, visitor: &impl Visitor<S>) -> Option<usize> {
        self.guarded(|walker| {
            if walker.unvisited {
                return Some(walker.stack.depth());
            }
            while walker.stack.held.is_none() {
                if !visitor.is_settled(walker.problem()) {
                    walker.hold_next_choice();
                }
                if walker.stack.held.is_none() && !walker.back_up() {
                    return None;
                }
            }
            Some(walker.stack.depth() + 1)
        })
    }

    /// Enters the prepared node, and as many more as it can of those allowed.
    /// True if it paused at a goal.
    #[inline]
    pub(crate) fn run(&mut self, allowance: Allowance<'_>, visitor: &mut impl Visitor<S>) -> bool {
        self.guarded(|walker| {
            let problem = walker.problem.as_mut().expect(TAKEN);
            match walker.stack.held.take() {
                Some(choice) => walk(
                    problem,
                    &mut walker.stack,
                    &mut walker.stats,
                    choice,
                    allowance,
                    visitor,
                ),
                None => walker.visit(visitor),
            }
        })
    }

    /// Tests the node that a task starts at, whose choice was applied in getting there.
    pub(super) fn visit(&mut self, visitor: &mut impl Visitor<S>) -> bool {
        let problem = self.problem.as_ref().expect(TAKEN);
        self.unvisited = false;
        self.stats.nodes += 1;
        self.stats.max_depth = self.stats.max_depth.max(self.stack.depth());
        let (pauses, expands) = examine(problem, &mut self.stats, visitor);
        if !expands {
            self.stack.partials.pop();
        }
        pauses
    }

    /// Picks the present node's next choice, asking the problem for more if need be.
    #[inline]
    fn hold_next_choice(&mut self) {
        let stack = &mut self.stack;
        if stack.siblings.next < stack.siblings.end {
            stack.held = Some(stack.waiting[stack.siblings.next].clone());
            stack.siblings.next += 1;
        } else if stack.floor() == stack.depth() {
            self.read_next_window();
        }
    }

    #[inline(never)]
    fn read_next_window(&mut self) {
        let (problem, stack) = (self.problem.as_ref().expect(TAKEN), &mut self.stack);
        let Some(mut partial) = stack.partials.pop() else {
            return;
        };
        let unread = &mut partial.unread;
        if unread.next < unread.end
            && let Some((first, rest)) = skip_to(problem.choices().into_iter(), unread.next)
        {
            let start = stack.frames.last().map_or(0, |parent| parent.siblings.end);
            stack.siblings = Siblings {
                next: start,
                end: start,
            };
            let wanted = usize::try_from(unread.end - unread.next - 1).unwrap_or(usize::MAX);
            let guess = stack.read(rest.take(wanted), unread.next + 1);
            unread.advance(1 + stack.siblings.len(), guess);
            stack.held = Some(first);
            stack.partials.push(partial);
        }
    }

    /// Leaves the present node. False at the root.
    #[inline]
    pub(super) fn back_up(&mut self) -> bool {
        let stack = &mut self.stack;
        if stack.floor() == stack.depth() {
            stack.partials.pop();
        }
        let Some(frame) = stack.frames.pop() else {
            stack.siblings.next = stack.siblings.end;
            return false;
        };
        stack.siblings = frame.siblings;
        self.problem
            .as_mut()
            .expect(TAKEN)
            .undo(&stack.path[stack.frames.len()], frame.undo);
        true
    }

    /// Runs code that calls the user's, remembering if that panics.
    #[inline]
    pub(crate) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.assert_sound();
        self.poisoned = true;
        let result = work(self);
        self.poisoned = false;
        result
    }

    /// Going on after a panic could only give a wrong answer.
    #[inline]
    pub(super) fn assert_sound(&self) {
        assert!(
            !self.poisoned,
            "this search cannot be used after a panic inside it"
        );
    }

    pub(crate) fn found(&self) -> Found<'_, S> {
        Found::new(self.problem(), &self.stack.path[..self.stack.depth()])
    }

    pub(crate) fn problem(&self) -> &S {
        self.problem.as_ref().expect(TAKEN)
    }

    pub(crate) fn problem_mut(&mut self) -> &mut S {
        self.problem.as_mut().expect(TAKEN)
    }

    /// Abandons the task and restores the problem.
    pub(crate) fn unwind(&mut self) {
        self.guarded(|walker| {
            (walker.stack.held, walker.unvisited) = (None, false);
            while walker.back_up() {}
        });
    }

    pub(crate) fn into_problem(mut self) -> S {
        self.unwind();
        self.problem.take().expect(TAKEN)
    }
}

impl<S: Search<Undo: Clone> + Clone> Clone for Walker<S> {
    fn clone(&self) -> Self {
        Self {
            problem: self.problem.clone(),
            stack: self.stack.clone(),
            ..*self
        }
    }
}

impl<S: Search> Drop for Walker<S> {
    fn drop(&mut self) {
        // `undo` on a state that a panic left half changed may panic too, which would abort.
        if !self.poisoned && self.problem.is_some() {
            self.unwind();
        }
    }
}
