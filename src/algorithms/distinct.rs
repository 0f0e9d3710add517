//! Skipping states that were seen before.

use std::collections::HashSet;

use super::table::measure;
use crate::engine::Visitor;
use crate::wrap::{driver_methods, forward};
use crate::{Found, Keyed, Search, Solver, Stopped};

/// A search that goes below each state only the first time that it gets there, so it ends on any
/// finite graph, cycles or not. Each goal state is found once, by a path that need not be shortest.
///
/// It must remember every state, so it stops at [`Limits::memory`](crate::Limits::memory) rather than forget one.
///
/// ```
/// use backtrack::Distinct;
///
/// // Steps of 4 or 6 round a clock never reach an odd hour.
/// let clock = backtrack::from_fn(0, |&hour| [(hour + 4) % 12, (hour + 6) % 12], |&hour| hour == 7);
/// assert!(Distinct::new(clock).try_next()?.is_none());
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Distinct<S: Keyed> {
    solver: Solver<Seen<S>>,
}

driver_methods!(Distinct: Keyed);

impl<S: Keyed> Distinct<S> {
    /// A search from the problem's present state, with no limit but the default for memory.
    pub fn new(problem: S) -> Self {
        let mut seen = Seen {
            problem,
            keys: HashSet::new(),
            key_heap_bytes: 0,
            skip: false,
        };
        seen.arrive();
        Self {
            solver: Solver::new(seen),
        }
    }

    /// The next goal state not found before, or `None` when there are no more.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        let max_bytes = self.solver.meter.budget.table_bytes();
        let found = self.solver.drive(&mut Within { max_bytes })?;
        Ok(found.then(|| self.solver.walker.found().inner(|seen| &seen.problem)))
    }
}

/// A problem in which states that were seen before are dead ends.
struct Seen<S: Keyed> {
    problem: S,
    keys: HashSet<S::Key>,
    key_heap_bytes: usize,
    skip: bool,
}

impl<S: Keyed> Seen<S> {
    fn arrive(&mut self) {
        self.skip = self.problem.is_dead_end() || {
            let key = self.problem.key();
            let (_, heap_bytes) = measure(&key);
            let is_new = self.keys.insert(key);
            self.key_heap_bytes += usize::from(is_new) * heap_bytes;
            !is_new
        };
    }

    /// The most that the set may take while one more key is added.
    fn peak_bytes(&self) -> usize {
        // The set keeps an eighth of its slots free, and a byte beside each.
        let table = (self.keys.capacity() + 1) * 8 / 7 * (size_of::<S::Key>() + 1);
        let must_double = self.keys.len() == self.keys.capacity();
        table
            .saturating_mul(if must_double { 3 } else { 1 })
            .saturating_add(self.key_heap_bytes)
    }
}

impl<S: Keyed> Search for Seen<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    fn apply(&mut self, choice: &S::Choice) -> S::Undo {
        let undo = self.problem.apply(choice);
        self.arrive();
        undo
    }

    fn is_dead_end(&self) -> bool {
        self.skip
    }

    forward!(choices, undo, is_goal, continues_past_goal);
}

struct Within {
    max_bytes: usize,
}

impl<S: Keyed> Visitor<Seen<S>> for Within {
    fn objection(&self, seen: &Seen<S>) -> Option<Stopped> {
        (seen.peak_bytes() > self.max_bytes).then_some(Stopped::MemoryLimit)
    }
}
