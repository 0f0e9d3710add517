//! One solution of the empty board, without a search.

use super::NQueens;
use super::lines::{Lines, in_line};
use crate::random::Random;

/// Unused columns drawn for a row before it is left for repair.
const DRAWS_PER_ROW: usize = 32;

/// Swaps tried for a row before starting afresh. About one in fifty works on a large board, so only
/// small boards, where none may work, ever start again.
const MAX_SWAPS_PER_ROW: usize = 100_000;

impl NQueens {
    /// One solution of the empty board, as each row's column, in linear time. Only sizes 2 and 3
    /// have none.
    ///
    /// **It ignores the queens placed so far.** Completing a placement takes a search, which
    /// [`BlockedBoard::find_one`](super::BlockedBoard::find_one) makes.
    ///
    /// It comes from a formula, so it need not be the first of
    /// [`solutions`](crate::Search::solutions), and may change between releases.
    #[must_use]
    pub fn find_one(&self) -> Option<Vec<usize>> {
        self.is_solvable().then(|| staircases(self.size()))
    }

    /// Like [`find_one`](Self::find_one), but a random solution, in about linear time.
    ///
    /// A seed gives the same solution on every processor, but that may change between releases. Any
    /// solution can come up, though not all equally often.
    #[must_use]
    pub fn find_random(&self, seed: u64) -> Option<Vec<usize>> {
        let mut random = Random::new(seed);
        let mut attempts = std::iter::repeat_with(|| scatter(self.size(), &mut random));
        self.is_solvable()
            .then(|| attempts.find_map(|found| found))?
    }

    fn is_solvable(&self) -> bool {
        !matches!(self.size(), 2 | 3)
    }
}

/// Two runs of knight's moves: down the odd columns, then down the even ones. They meet on a
/// diagonal when `size % 6` is 2 or 3, and moving a few queens mends that.
fn staircases(size: usize) -> Vec<usize> {
    let mut columns = Vec::with_capacity(size);
    columns.extend((1..size).step_by(2).chain((0..size).step_by(2)));
    let (odd, even) = columns.split_at_mut(size / 2);
    match size % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    columns
}

/// Gives each row a random unused column that is not attacked, then fits in the few rows left over.
fn scatter(size: usize, random: &mut Random) -> Option<Vec<usize>> {
    let mut columns: Vec<_> = (0..size).collect();
    let mut lines = Lines::new(size);
    let mut left_over = Vec::new();
    for row in 0..size {
        let mut draws = (0..DRAWS_PER_ROW).map(|_| row + random.below(size - row));
        if let Some(drawn) = draws.find(|&drawn| lines.is_free((row, columns[drawn]))) {
            columns.swap(row, drawn);
            lines.set((row, columns[row]), true);
        } else {
            left_over.push(row);
        }
    }
    while let Some(row) = left_over.pop() {
        (0..MAX_SWAPS_PER_ROW.min(4 * size))
            .map(|_| random.below(size))
            .filter(|other| *other != row && left_over.binary_search(other).is_err())
            .find(|&other| try_swap(&mut columns, &mut lines, row, other))?;
    }
    Some(columns)
}

/// Places `row`'s queen by trading columns with the placed queen of `other`, if both are then safe.
fn try_swap(columns: &mut [usize], lines: &mut Lines, row: usize, other: usize) -> bool {
    let lifted = (other, columns[other]);
    let (a, b) = ((row, columns[other]), (other, columns[row]));
    lines.set(lifted, false);
    let safe = lines.is_free(a) && lines.is_free(b) && !in_line(a, b);
    if safe {
        columns.swap(row, other);
        lines.set(a, true);
        lines.set(b, true);
    } else {
        lines.set(lifted, true);
    }
    safe
}
