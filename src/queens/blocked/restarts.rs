//! One solution of a blocked board.
//!
//! On a roomy board one early mistake can hold a search for ever, while most other orders succeed
//! at once. On a tight one only a full search gives the answer. So the full search takes turns with
//! short ones in varied orders, which first try the squares that attack the fewest others.

use super::{BlockedBoard, FreeSquares};
use crate::queens::Square;
use crate::queens::run::unlimited;
use crate::util::random::Random;
use crate::{Budget, Limits, Search, Solver, Stopped};

/// The nodes that a short search may enter, for each row of the board.
const NODES_PER_ROW: u64 = 8;
/// A shorter turn would be mostly setting out.
const MIN_TURN: u64 = 128;

/// A choice's cost is raised by up to this many 64ths, at random.
const NOISE: usize = 16;

impl BlockedBoard {
    /// One solution, as each row's column, or `None` if there is none.
    ///
    /// It keeps the queens placed so far. The answer is the same every time, but may change between
    /// releases, and need not be the first of [`solutions`](Search::solutions).
    ///
    /// The problem is NP-complete: a large board with barely enough free squares can take very
    /// long, which [`find_one_within`](Self::find_one_within) guards against.
    ///
    /// ```
    /// let board = backtrack::queens::BlockedBoard::new(4)?.with_blocked([(0, 1)])?;
    /// assert_eq!(board.find_one(), Some(vec![2, 0, 3, 1]));
    /// # Ok::<(), backtrack::queens::Error>(())
    /// ```
    #[must_use]
    pub fn find_one(&self) -> Option<Vec<usize>> {
        unlimited(self.find_one_within(Limits::default()))
    }

    /// [`find_one`](Self::find_one) under `limits`. A depth limit plays no part.
    ///
    /// # Errors
    ///
    /// The limit that stopped the search before it had an answer.
    pub fn find_one_within(&self, limits: Limits) -> Result<Option<Vec<usize>>, Stopped> {
        let budget = Budget::new(limits.depth(usize::MAX));
        let mut spent = 0;
        let turn = (NODES_PER_ROW * (self.size() as u64 + 1)).next_multiple_of(MIN_TURN);
        let mut full = Solver::new(self.clone());
        let mut shuffled = Shuffled {
            board: self.clone(),
            seed: 0,
        };
        loop {
            shuffled.seed += 1;
            // The longer the short searches fail, the smaller their share of the time.
            let long_turn = turn * (1 + shuffled.seed / 16);
            full.set_limits(
                budget
                    .remaining(spent)
                    .nodes(budget.grant(spent, long_turn)?),
            );
            let before = full.stats().nodes;
            if let Ok(found) = full.try_next() {
                return Ok(found.and_then(|found| found.state().to_columns()));
            }
            spent += full.stats().nodes - before;

            let limits = budget.remaining(spent).nodes(budget.grant(spent, turn)?);
            let mut short = Solver::new(&mut shuffled).limits(limits);
            if let Ok(found) = short.try_next() {
                return Ok(found.and_then(|found| found.state().board.to_columns()));
            }
            spent += short.stats().nodes;
        }
    }
}

/// The same tree, trying first the squares that take the fewest others, as the seed blurs it.
struct Shuffled {
    board: BlockedBoard,
    seed: u64,
}

impl Search for Shuffled {
    type Choice = Square;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = Square> {
        let mut random = Random::new(self.seed << 16 | self.board.queens.len() as u64);
        let mut keyed: Vec<_> = self
            .board
            .choices()
            .into_iter()
            .map(|square| {
                let reach = match &self.board.free {
                    FreeSquares::Packed(free) => free.reach(square),
                    FreeSquares::Counted(free) => free.reach(square),
                    FreeSquares::TooFew => 0,
                };
                (reach * (64 + random.below(NOISE)), square)
            })
            .collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, square)| square)
    }

    fn apply(&mut self, square: &Square) {
        self.board.apply(square);
    }

    fn undo(&mut self, square: &Square, (): ()) {
        self.board.undo(square, ());
    }

    fn is_goal(&self) -> bool {
        self.board.is_goal()
    }

    fn is_dead_end(&self) -> bool {
        self.board.is_dead_end()
    }
}
