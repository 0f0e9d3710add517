//! The columns and diagonals that hold a queen, in memory linear in the board's size.

use bitvec::prelude::*;

use super::Square;

/// How many columns [`Lines::free_from`] answers for at once.
pub(super) const WINDOW: usize = usize::BITS as usize;

/// Do two squares share a row, a column or a diagonal? A square shares them with itself.
pub(super) fn in_line(a: Square, b: Square) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

/// A square's row, column, rising and falling diagonal, as numbers below `6 * size`. The rows come
/// first, and then the columns.
#[inline]
pub(super) fn lines_through(size: usize, (row, col): Square) -> [usize; 4] {
    [row, size + col, 2 * size + row + col, 5 * size + col - row]
}

/// The positions of a word's ones, from the lowest.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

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
        // A spare word at the end lets every window read two words.
        let clear = |bits: usize| BitBox::from_boxed_slice(vec![0; bits / WINDOW + 2].into());
        Self {
            size,
            columns: clear(size),
            rising: clear(2 * size),
            falling: clear(2 * size),
        }
    }

    /// Marks or clears the lines through a square.
    pub(super) fn set(&mut self, (row, col): Square, taken: bool) {
        self.columns.set(col, taken);
        self.rising.set(row + col, taken);
        self.falling.set(self.size - row + col, taken);
    }

    /// Are the square's column and diagonals all clear?
    #[inline]
    pub(super) fn is_free(&self, (row, col): Square) -> bool {
        !(self.columns[col] | self.rising[row + col] | self.falling[self.size - row + col])
    }

    /// Bit `i` says that `(row, first + i)` is free. `first` must be on the board.
    pub(super) fn free_from(&self, row: usize, first: usize) -> usize {
        let taken = window(&self.columns, first)
            | window(&self.rising, row + first)
            | window(&self.falling, self.size - row + first);
        !taken & (usize::MAX >> WINDOW.saturating_sub(self.size - first))
    }
}

/// A word's worth of bits. This is several times faster than slicing and `load_le`.
fn window(bits: &BitBox, from: usize) -> usize {
    let (words, at, shift) = (bits.as_raw_slice(), from / WINDOW, from % WINDOW);
    words[at] >> shift | words[at + 1] << 1 << (WINDOW - 1 - shift)
}
