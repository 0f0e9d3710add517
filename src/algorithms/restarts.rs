//! Random order with restarts.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::{iter, mem};

use crate::engine::Visitor;
use crate::random::Random;
use crate::wrap::{driver_methods, forward};
use crate::{Found, Search, Solver, Stopped};

/// Choices are shuffled this many at a time, so that endless ones can be.
const BLOCK: usize = 1 << 16;
const DEFAULT_RUN_LENGTH: u64 = 512;

/// Finds some solution by trying choices in random order, and starting again whenever a run has
/// gone on too long. That escapes the one bad subtree in which a fixed order can stay for ever.
///
/// Runs get longer by Luby's sequence (1, 1, 2, 1, 1, 2, 4, ...), so in the end one covers the whole
/// tree. The same seed gives the same result on every machine.
///
/// ```
/// use backtrack::Restarts;
///
/// // Every goal is right of the root, behind a subtree of 2^59 nodes.
/// let below = |&n: &u64| (2 * n..2 * n + 2).filter(|&n| n < 1 << 60);
/// let lopsided = backtrack::from_fn(1, below, |&n| n >> 58 == 3);
/// let mut restarts = Restarts::new(lopsided, 7);
/// assert_eq!(restarts.try_find()?.map(|found| found.path()[0]), Some(3));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[must_use = "a search does nothing until it is asked for a solution"]
pub struct Restarts<S: Search> {
    solver: Solver<Shuffled<S>>,
    run_length: u64,
    /// The number of the run under way, from 1; 0 if there is none.
    runs: u64,
}

driver_methods!(Restarts: Search);

impl<S: Search> Restarts<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S, seed: u64) -> Self {
        let shuffled = Shuffled {
            problem,
            random: Random::new(seed),
            seed: 0,
            block: RefCell::default(),
            nodes_left: None,
        };
        Self {
            solver: Solver::new(shuffled),
            run_length: DEFAULT_RUN_LENGTH,
            runs: 0,
        }
    }

    /// The same search, with the shortest runs trying this many choices: 512 by default, and at
    /// least 1. A few times the depth of a solution serves well.
    pub fn run_length(mut self, nodes: u64) -> Self {
        self.run_length = nodes.max(1);
        self
    }

    /// Some solution, or `None` once a run has covered the whole tree without finding one. After a
    /// solution the next call starts afresh, and may find the same one.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_find(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        if self.runs == 0 {
            self.start_run(1);
        }
        loop {
            if self.solver.drive(&mut Run)? {
                self.runs = 0;
                return Ok(Some(
                    self.solver
                        .walker
                        .found()
                        .inner(|shuffled| &shuffled.problem),
                ));
            }
            if self.solver.walker.problem().nodes_left.is_some() {
                return Ok(None);
            }
            self.start_run(self.runs + 1);
        }
    }

    fn start_run(&mut self, number: u64) {
        self.runs = number;
        self.solver.restart();
        let shuffled = self.solver.walker.problem_mut();
        shuffled.seed = shuffled.random.next_u64();
        shuffled.nodes_left = Some(luby(number).saturating_mul(self.run_length));
    }
}

/// Term `index` of Luby's sequence, from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

/// A problem with each node's choices in a random order.
struct Shuffled<S: Search> {
    problem: S,
    random: Random,
    /// Fixes the order at the present node, as its choices may be asked for again.
    seed: u64,
    block: RefCell<Vec<S::Choice>>,
    /// `None` once the run has gone on too long.
    nodes_left: Option<u64>,
}

impl<S: Search> Search for Shuffled<S> {
    type Choice = S::Choice;
    type Undo = (S::Undo, u64);

    fn choices(&self) -> impl IntoIterator<Item = S::Choice> {
        let mut choices = self.problem.choices().into_iter().fuse();
        let (mut random, mut block) = (Random::new(self.seed), self.block.borrow_mut());
        block.clear();
        iter::from_fn(move || {
            if block.is_empty() {
                block.extend(choices.by_ref().take(BLOCK));
                random.shuffle(&mut block);
            }
            block.pop()
        })
    }

    fn apply(&mut self, choice: &S::Choice) -> Self::Undo {
        self.nodes_left = self.nodes_left.and_then(|left| left.checked_sub(1));
        (
            self.problem.apply(choice),
            mem::replace(&mut self.seed, self.random.next_u64()),
        )
    }

    fn undo(&mut self, choice: &S::Choice, (undo, seed): Self::Undo) {
        self.problem.undo(choice, undo);
        self.seed = seed;
    }

    fn is_dead_end(&self) -> bool {
        self.nodes_left.is_none() || self.problem.is_dead_end()
    }

    forward!(is_goal, continues_past_goal);
}

/// Gives up on every node once the run has gone on too long.
struct Run;

impl<S: Search> Visitor<Shuffled<S>> for Run {
    fn is_settled(&self, shuffled: &Shuffled<S>) -> bool {
        shuffled.nodes_left.is_none()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn luby_sequence() {
        let terms: alloc::vec::Vec<_> = (1..=16).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1]);
    }
}
