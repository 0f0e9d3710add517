//! Turning a walker's place into a [`Task`], and back.

use super::stack::{Partial, Siblings, skip_to};
use super::task::{Level, Task};
use super::walker::Walker;
use crate::Search;

impl<S: Search> Walker<S> {
    /// The work that remains.
    pub(crate) fn task(&self) -> Task {
        self.assert_sound();
        let stack = &self.stack;
        let mut partials = stack.partials.iter().peekable();
        let mut start = 0;
        let all_siblings = stack
            .frames
            .iter()
            .map(|frame| frame.siblings)
            .chain([stack.siblings]);
        let levels = all_siblings.enumerate().map(|(depth, siblings)| {
            let held = depth == stack.depth() && stack.held.is_some();
            let untried = siblings.len() + u64::from(held);
            // The first choice is never put among the waiting ones.
            let read = 1 + (siblings.end - start) as u64;
            start = siblings.end;
            match partials.next_if(|partial| partial.depth == depth) {
                Some(Partial { unread, .. }) => Level {
                    next: unread.next - untried,
                    ..*unread
                },
                // A finished node need not have had any choice, so its width is not known.
                None if depth == stack.depth() && untried == 0 => Level::NONE,
                None => Level {
                    next: read - untried,
                    end: read,
                    width: read,
                },
            }
        });
        Task {
            levels: levels.collect(),
            unvisited: self.unvisited,
        }
    }

    /// Makes `task`, which came from this problem, the work that remains.
    pub(crate) fn load(&mut self, task: &Task) {
        assert!(
            self.try_load(task, |_, _| true),
            "a state's choices changed, against the rules of `Search`"
        );
    }

    /// Goes to the start of `task`, keeping as much of the present path as leads there. False if
    /// a choice on the way is missing, or a state on the way is not one that its level `fits`.
    pub(super) fn try_load(&mut self, task: &Task, fits: impl Fn(&S, &Level) -> bool) -> bool {
        let (above, _) = task.parts();
        let here = self.task();
        let shared = here
            .parts()
            .0
            .iter()
            .zip(above)
            .take_while(|(a, b)| a.next == b.next)
            .count();
        self.guarded(|walker| {
            while walker.stack.depth() > shared {
                walker.back_up();
            }
            // Every level is read afresh when the walk gets back to it.
            let stack = &mut walker.stack;
            stack.held = None;
            stack.siblings = Siblings::default();
            stack
                .frames
                .iter_mut()
                .for_each(|frame| frame.siblings = Siblings::default());
            stack.partials.clear();
            for level in &above[shared..] {
                let problem = walker.problem_mut();
                let choice = fits(problem, level)
                    .then(|| skip_to(problem.choices().into_iter(), level.next - 1));
                let Some(choice) = choice.flatten().map(|(choice, _)| choice) else {
                    return false;
                };
                let undo = problem.apply(&choice);
                walker.stack.push(choice, undo);
            }
            let levels = task.levels.iter().enumerate();
            walker
                .stack
                .partials
                .extend(levels.map(|(depth, &unread)| Partial { depth, unread }));
            walker.unvisited = task.unvisited;
            true
        })
    }

    /// Takes back the visit to the goal just paused at, so that its task will find it again.
    #[cfg(feature = "parallel")]
    pub(crate) fn unvisit(&mut self) {
        if self
            .stack
            .partials
            .last()
            .is_none_or(|partial| partial.depth < self.stack.depth())
        {
            self.stack.leave_unread(0, 0);
        }
        self.unvisited = true;
        self.stats.nodes -= 1;
        self.stats.solutions -= 1;
    }
}
