//! A problem and its stack: all that is too rare to belong in the depth-first loop.

use super::position::Position;
use super::stack::{Siblings, Stack};
use super::task::skip_to;
use super::{AfterPause, ChoiceRange, Stats, Strategy, Task, binary, depth_first};
use crate::limits::interrupt::Countdown;
use crate::{Budget, Found, Search, Stopped};

const AFTER_PANIC: &str = "this search cannot be used after a panic inside it";
const TAKEN: &str = "a walker holds its problem until it is consumed";

/// A problem, and where in its tree the search stands. Dropping it restores the problem.
pub(crate) struct Walker<S: Search> {
    /// `None` only inside `into_problem`, as a type with `Drop` cannot be taken apart.
    problem: Option<S>,
    stack: Stack<S::Choice, S::Undo>,
    /// The present node itself has yet to be entered.
    pub(super) unvisited: bool,
    /// Set while the user's code runs, so it stays set if that panics.
    pub(crate) poisoned: bool,
    pub(crate) stats: Stats,
}

impl<S: Search> Walker<S> {
    /// A walker with the whole tree before it.
    #[inline]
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

    /// Enters as many as it can of the next `nodes`, up to a pause or the end of `epoch`. `None` when the
    /// task is finished. Every search, on any thread, is made of these steps.
    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        strategy: &mut impl Strategy<S>,
        budget: &mut Budget,
        epoch: usize,
        nodes: u64,
    ) -> Result<Option<AfterPause>, Stopped> {
        let Some(depth) = self.find_next(strategy) else {
            return Ok(None);
        };
        if let Some(stopped) = strategy.stop_reason() {
            return Err(stopped);
        }
        let countdown = budget.allow((epoch, self.stats.nodes), nodes, depth)?;
        Ok(Some(self.run(strategy, (countdown, budget.max_depth()))))
    }

    /// Ends a round. True if the strategy wants another.
    #[inline]
    pub(crate) fn end_round(&mut self, strategy: &mut impl Strategy<S>) -> bool {
        self.guarded(|walker| {
            strategy.leave_root(walker.problem_mut());
            strategy.next_round(walker.stats.nodes)
        })
    }

    /// Finds the next node and gives its depth, or `None` when the task is finished.
    #[inline]
    pub(crate) fn find_next(&mut self, strategy: &mut impl Strategy<S>) -> Option<usize> {
        self.guarded(|walker| {
            if walker.unvisited {
                return Some(walker.stack.depth());
            }
            while walker.stack.held.is_none() {
                if !strategy.skips_siblings(walker.problem(), walker.stack.depth()) {
                    walker.hold_next_choice(strategy);
                }
                if walker.stack.held.is_none()
                    && !walker.back_up(|state, choice, depth| strategy.leave(state, choice, depth))
                {
                    return None;
                }
            }
            Some(walker.stack.depth() + 1)
        })
    }

    /// Enters the node that was found, and more within a countdown and a depth, up to a pause.
    #[inline]
    fn run(&mut self, strategy: &mut impl Strategy<S>, allowed: (Countdown, usize)) -> AfterPause {
        self.guarded(|walker| {
            let problem = walker.problem.as_mut().expect(TAKEN);
            let (stack, stats) = (&mut walker.stack, &mut walker.stats);
            let paused = match stack.held.take() {
                Some(choice) if binary::fits::<S>() && stack.is_binary => {
                    binary::walk(problem, strategy, stack, stats, choice, allowed)
                }
                Some(choice) => depth_first::walk(problem, strategy, stack, stats, choice, allowed),
                None => walker.enter_start(strategy),
            };
            if !paused {
                return AfterPause::GoOn;
            }
            let (state, stack) = (walker.problem.as_ref().expect(TAKEN), &mut walker.stack);
            strategy.paused(Position { state, stack })
        })
    }

    /// Enters the node that a task starts at, whose choice was applied in getting there.
    #[inline]
    fn enter_start(&mut self, strategy: &mut impl Strategy<S>) -> bool {
        self.unvisited = false;
        let step = strategy.enter(self.problem(), self.stack.depth());
        self.stats.nodes += 1;
        self.stats.solutions += u64::from(step.is_goal);
        self.stats.max_depth = self.stats.max_depth.max(self.stack.depth());
        if !step.descends {
            self.stack.partials.pop();
        } else if (self.stack.unread_here()).is_some_and(|own| own.end < u64::MAX) {
            // A shard may have a node without its children.
            strategy.lose_path(self.stack.depth() + 1);
        }
        self.stack.paused_at_goal = step.is_goal;
        step.pauses
    }

    /// Picks the present node's next choice, asking for more if need be.
    #[inline]
    fn hold_next_choice(&mut self, strategy: &mut impl Strategy<S>) {
        let stack = &mut self.stack;
        if stack.siblings.next < stack.siblings.end {
            stack.held = Some(stack.waiting[stack.siblings.next].clone());
            stack.siblings.next += 1;
        } else if let Some(&mut unread) = stack.unread_here()
            && unread.next < unread.end
        {
            self.read_next_window(strategy, unread);
        }
    }

    #[inline(never)]
    fn read_next_window(&mut self, strategy: &mut impl Strategy<S>, mut unread: ChoiceRange) {
        let (problem, stack) = (self.problem.as_ref().expect(TAKEN), &mut self.stack);
        let choices = strategy.choices(problem, stack.depth());
        let Some((first, rest)) = skip_to(choices, unread.next) else {
            return;
        };
        let start = stack.frames.last().map_or(0, |parent| parent.siblings.end);
        (stack.siblings.next, stack.siblings.end) = (start, start);
        let wanted = usize::try_from(unread.end - unread.next - 1).unwrap_or(usize::MAX);
        let guess = stack.read(rest.take(wanted), unread.next + 1);
        unread.advance(1 + stack.siblings.len(), guess);
        stack.is_binary &= unread.next <= 2;
        stack.held = Some(first);
        if let Some(slot) = stack.unread_here() {
            *slot = unread;
        }
    }

    /// Leaves the present node, after telling `leaving`. False at the root.
    #[inline]
    fn back_up(&mut self, leaving: impl FnOnce(&mut S, &S::Choice, usize)) -> bool {
        let (problem, stack) = (self.problem.as_mut().expect(TAKEN), &mut self.stack);
        let Some(undo) = stack.pop() else {
            return false;
        };
        let choice = &stack.path[stack.depth()];
        leaving(problem, choice, stack.depth() + 1);
        problem.undo(choice, undo);
        true
    }

    /// Abandons the task and restores the problem.
    #[inline]
    pub(crate) fn unwind(&mut self) {
        self.guarded(|walker| {
            (walker.stack.held, walker.unvisited) = (None, false);
            while walker.back_up(|_, _, _| {}) {}
        });
    }

    /// Goes back to the root, with the whole tree before it.
    #[inline]
    pub(crate) fn restart(&mut self) {
        self.unwind();
        self.stack.siblings = Siblings::default();
        self.stack.leave_unread(0, 0);
        self.unvisited = true;
    }

    /// The work that remains.
    pub(crate) fn task(&self) -> Task {
        self.assert_sound();
        Task {
            levels: self.stack.levels_from(0).collect(),
            unvisited: self.unvisited,
        }
    }

    /// Makes `task`, which came from this problem, the work that remains. It is new to the strategy.
    pub(crate) fn begin(&mut self, task: &Task, strategy: &mut impl Strategy<S>) {
        let is_loaded = self.try_begin(task, strategy, |_, _, _, _| true);
        self.expect_loaded(is_loaded);
    }

    /// False if the problem lacks the task's path, or if a level whose choices are needed never `fits`.
    pub(crate) fn try_begin<T: Strategy<S>>(
        &mut self,
        task: &Task,
        strategy: &mut T,
        fits: impl Fn(&S, &mut T, &ChoiceRange, usize) -> bool,
    ) -> bool {
        self.guarded(|_| strategy.lose_path(usize::MAX));
        self.unwind();
        let mut is_withheld = false;
        let is_loaded = self.try_load(task, |state, level, depth| {
            strategy.retrace(state, depth, level.next - 1);
            fits(state, strategy, level, depth).then_some(())?;
            let choice = level.choice_taken(strategy.choices(state, depth));
            is_withheld = choice.is_none() && level.choice_taken(state.choices()).is_some();
            choice
        });
        if !is_loaded {
            // Shards are cut from the problem's tree, of which a strategy may walk only a part.
            self.unwind();
            return is_withheld;
        }
        let (above, last) = task.parts();
        task.unvisited
            || self.guarded(|walker| {
                strategy.retrace(walker.problem(), above.len(), last.next);
                last.next >= last.end || fits(walker.problem(), strategy, last, above.len())
            })
    }

    /// Goes on with a task that the strategy has been working on, perhaps with another walker.
    #[cfg(feature = "parallel")]
    pub(crate) fn load(&mut self, task: &Task, strategy: &mut impl Strategy<S>) {
        let is_loaded = self.try_load(task, |state, level, depth| {
            level.choice_taken(strategy.choices(state, depth))
        });
        self.expect_loaded(is_loaded);
    }

    /// Otherwise the task is lost.
    pub(crate) fn expect_loaded(&mut self, is_loaded: bool) {
        self.guarded(|_| assert!(is_loaded, "choices changed, against the rules of `Search`"));
    }

    /// Goes to the start of `task`, keeping as much of the present path as leads there. False if
    /// `choice_at` does not give the choice that some level goes through.
    pub(crate) fn try_load(
        &mut self,
        task: &Task,
        mut choice_at: impl FnMut(&S, &ChoiceRange, usize) -> Option<S::Choice>,
    ) -> bool {
        self.guarded(|walker| {
            let (above, _) = task.parts();
            let here = walker.stack.levels_from(0).take(walker.stack.depth());
            let is_same = |(here, there): &(ChoiceRange, &ChoiceRange)| here.next == there.next;
            let shared = here.zip(above).take_while(is_same).count();
            while walker.stack.depth() > shared {
                walker.back_up(|_, _, _| {});
            }
            walker.stack.forget_siblings();
            for (depth, level) in above.iter().enumerate().skip(shared) {
                let problem = walker.problem_mut();
                let Some(choice) = choice_at(problem, level, depth) else {
                    return false;
                };
                let undo = problem.apply(&choice);
                walker.stack.push(choice, undo);
            }
            walker.stack.leave_all_unread(&task.levels);
            walker.unvisited = task.unvisited;
            true
        })
    }

    /// Takes back the visit to the node just paused at, so that its task will find it again.
    #[cfg(feature = "parallel")]
    pub(crate) fn unvisit(&mut self) {
        if self.stack.unread_here().is_none() {
            self.stack.leave_unread(0, 0);
        }
        self.unvisited = true;
        self.stats.nodes -= 1;
        self.stats.solutions -= u64::from(self.stack.paused_at_goal);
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
    fn assert_sound(&self) {
        assert!(!self.poisoned, "{AFTER_PANIC}");
    }

    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.stack.depth()
    }

    #[inline]
    pub(crate) fn found(&self) -> Found<'_, S> {
        Found::new(self.problem(), self.stack.applied())
    }

    #[inline]
    pub(crate) fn problem(&self) -> &S {
        self.problem.as_ref().expect(TAKEN)
    }

    #[inline]
    pub(crate) fn problem_mut(&mut self) -> &mut S {
        self.problem.as_mut().expect(TAKEN)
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
    #[inline]
    fn drop(&mut self) {
        // `undo` on a state that a panic left half changed may panic too, which would abort.
        if !self.poisoned && self.stack.depth() > 0 {
            self.unwind();
        }
    }
}
