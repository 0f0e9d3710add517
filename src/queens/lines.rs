//! The columns and diagonals that hold a queen, in memory linear in the board's size.

use bitvec::prelude::*;

/// How many columns [`Lines::free_from`] answers for at once.
pub(super) const WINDOW: usize = usize::BITS as usize;

/// One bit for each column and diagonal, laid out so that a row's squares are adjacent bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lines {
    size: usize,
    columns: BitBox,
    rising: BitBox,
    falling: BitBox,
}

impl Lines {
    pub(super) fn new(size: usize) -> Self {
        Self {
            size,
            columns: bitbox![0; size],
            rising: bitbox![0; 2 * size],
            falling: bitbox![0; 2 * size],
        }
    }

    /// Marks or clears the lines through a square.
    pub(super) fn set(&mut self, row: usize, col: usize, taken: bool) {
        self.columns.set(col, taken);
        self.rising.set(row + col, taken);
        self.falling.set(self.size - row + col, taken);
    }

    /// Bit `i` says that no queen attacks `(row, first + i)`. `first` must be on the board.
    pub(super) fn free_from(&self, row: usize, first: usize) -> usize {
        let width = WINDOW.min(self.size - first);
        let window = |bits: &BitBox, from: usize| bits[from..from + width].load_le::<usize>();
        let taken = window(&self.columns, first)
            | window(&self.rising, row + first)
            | window(&self.falling, self.size - row + first);
        !taken & (usize::MAX >> (WINDOW - width))
    }
}
