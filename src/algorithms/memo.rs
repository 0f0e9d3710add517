//! Counting each subtree once.

use core::cell::Cell;

use super::table::Table;
use crate::engine::Visitor;
use crate::wrap::{driver_methods, forward};
use crate::{Keyed, Search, Solver, Stopped};

/// Counts solutions, remembering the count below each state so that it is searched only once.
///
/// The table keeps within [`Limits::memory`](crate::Limits::memory) by forgetting the states that were quickest to count.
/// That costs time but never changes the result. A problem with cycles has no count: set a limit.
///
/// ```
/// use backtrack::MemoCounter;
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 100), |&n| n == 100);
/// assert_eq!(MemoCounter::new(stairs).try_count()?, 573_147_844_013_817_084_101);
/// # Ok::<(), backtrack::MemoError>(())
/// ```
#[must_use = "a counter does nothing until it is asked for the count"]
pub struct MemoCounter<S: Keyed> {
    solver: Solver<Memo<S>>,
}

/// Why a [`MemoCounter`] has no count to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MemoError {
    /// A limit was reached. The count can go on.
    #[error("the count was {0}")]
    Stopped(#[from] Stopped),
    /// There are more than `u128::MAX` solutions.
    #[error("the count does not fit in 128 bits")]
    Overflow,
}

driver_methods!(MemoCounter: Keyed);

impl<S: Keyed> MemoCounter<S> {
    /// A count from the problem's present state, with no limit but the default for memory.
    pub fn new(problem: S) -> Self {
        let skip = problem.is_dead_end();
        let memo = Memo {
            problem,
            table: Table::new(),
            total: Cell::new(Some(0)),
            nodes: 0,
            skip,
        };
        Self {
            solver: Solver::new(memo),
        }
    }

    /// The number of paths to goals: the same as a plain count would give.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the count overflows.
    pub fn try_count(&mut self) -> Result<u128, MemoError> {
        let max_bytes = self.solver.meter.budget.table_bytes();
        self.solver
            .walker
            .problem_mut()
            .table
            .set_max_bytes(max_bytes);
        self.solver.drive(&mut Tally)?;
        self.solver
            .walker
            .problem()
            .total
            .get()
            .ok_or(MemoError::Overflow)
    }
}

/// A problem in which states that have been counted are dead ends.
struct Memo<S: Keyed> {
    problem: S,
    table: Table<S::Key, u128>,
    /// `None` once it has overflowed.
    total: Cell<Option<u128>>,
    nodes: u64,
    /// The present state needs no search.
    skip: bool,
}

/// A state that is being counted, and the totals on entering it.
struct Entered<K> {
    key: K,
    total: u128,
    nodes: u64,
}

impl<S: Keyed> Memo<S> {
    fn add(&self, solutions: u128) {
        self.total.set(
            self.total
                .get()
                .and_then(|total| total.checked_add(solutions)),
        );
    }
}

impl<S: Keyed> Search for Memo<S> {
    type Choice = S::Choice;
    type Undo = (S::Undo, Option<Entered<S::Key>>);

    fn apply(&mut self, choice: &S::Choice) -> Self::Undo {
        let undo = self.problem.apply(choice);
        self.nodes += 1;
        let mut entered = None;
        if !self.problem.is_dead_end() {
            let key = self.problem.key();
            match self.table.get(&key) {
                Some(&solutions) => self.add(solutions),
                None => {
                    entered = self.total.get().map(|total| Entered {
                        key,
                        total,
                        nodes: self.nodes,
                    })
                }
            }
        }
        self.skip = entered.is_none();
        (undo, entered)
    }

    fn undo(&mut self, choice: &S::Choice, (undo, entered): Self::Undo) {
        self.problem.undo(choice, undo);
        // A leaf is as quick to test again as to look up.
        if let (Some(entered), Some(total)) = (entered, self.total.get())
            && self.nodes > entered.nodes
        {
            self.table.insert(
                entered.key,
                total - entered.total,
                self.nodes - entered.nodes,
            );
        }
    }

    fn is_dead_end(&self) -> bool {
        self.skip
    }

    forward!(choices, is_goal, continues_past_goal);
}

struct Tally;

impl<S: Keyed> Visitor<Memo<S>> for Tally {
    fn pauses_at(&mut self, memo: &Memo<S>) -> bool {
        memo.add(1);
        false
    }

    fn is_settled(&self, memo: &Memo<S>) -> bool {
        memo.total.get().is_none()
    }
}
