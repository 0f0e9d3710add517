//! What threads do with the goals that they reach.

use crate::Search;
use crate::engine::{Task, Walker};

/// What happens after a pause at a goal.
pub(super) enum Verdict {
    GoOn,
    /// Go on, and tell whoever is waiting.
    Announce,
    /// Halt every thread.
    Halt,
    /// Halt every thread, and leave this goal to be found again by the caller.
    HandOver,
}

/// One kind of parallel search.
pub(super) trait Mission<S: Search>: Sync {
    /// What a thread gathers during one task, without sharing.
    type Notes: Default;

    /// Its caller takes up tasks that are handed over.
    const SEEKS_ONE: bool = false;

    /// Asked inside the loop. Missions that need no path do their work here, and say no.
    fn pauses_at(&self, _notes: &mut Self::Notes, _goal: &S) -> bool {
        true
    }

    /// Deals with the goal that `walker` has paused at.
    fn paused(&self, _notes: &mut Self::Notes, _walker: &mut Walker<S>) -> Verdict {
        Verdict::GoOn
    }

    /// Takes the notes from a task, whether or not it was finished.
    fn file(&self, _task: Task, _notes: Self::Notes) {}

    /// Called now and then, to tell a thread's problem what the others have learnt.
    fn refresh(&self, _problem: &mut S) {}
}
