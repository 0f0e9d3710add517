//! The blocked squares, and the free ones that a search starts from.

use bitvec::prelude::*;

use crate::queens::lines::{Lines, WINDOW, ones};
use crate::queens::{Error, Square};

/// The part of a board that a search never changes.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) size: usize,
    /// Row by row.
    pub(super) blocked: BitVec,
}

/// A row without a queen.
pub(super) struct OpenRow {
    row: usize,
    /// A bit for each column: neither blocked nor attacked.
    free: Vec<usize>,
}

impl OpenRow {
    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        let words = self.free.iter().enumerate();
        words
            .flat_map(|(at, &word)| ones(word as u64).map(move |bit| at * WINDOW + bit))
            .map(|col| (self.row, col))
    }
}

impl Grid {
    #[inline]
    pub(super) fn is_blocked(&self, (row, col): Square) -> bool {
        self.blocked[row * self.size + col]
    }

    pub(super) fn check_unblocked(
        &self,
        mut queens: impl Iterator<Item = Square>,
    ) -> Result<(), Error> {
        let blocked = queens.find(|&queen| self.is_blocked(queen));
        blocked.map_or(Ok(()), |square| Err(Error::Blocked { square }))
    }

    pub(super) fn open_rows(&self, queens: &[Square]) -> Vec<OpenRow> {
        let (mut taken_rows, mut lines) = (bitvec![0; self.size], Lines::new(self.size));
        for &queen in queens {
            taken_rows.set(queen.0, true);
            lines.set(queen, true);
        }
        let open_row = |row| {
            let blocked = self.blocked[row * self.size..][..self.size]
                .chunks(WINDOW)
                .enumerate();
            let free = blocked.map(|(at, blocked)| {
                lines.free_from(row, at * WINDOW) & !blocked.load_le::<usize>()
            });
            OpenRow {
                row,
                free: free.collect(),
            }
        };
        taken_rows.iter_zeros().map(open_row).collect()
    }
}
