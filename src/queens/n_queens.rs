//! The empty board, filled row by row.

use super::Error;
use super::lines::{Lines, WINDOW};
use crate::Search;

/// The widest board whose diagonals fit in [`Masks`].
const MAX_NARROW: usize = 32;

/// N queens on an N×N board, no two in the same row, column or diagonal.
///
/// As a [`Search`] it fills the rows from the top. A choice is the column of the next row's queen,
/// in ascending order, so a path lists each row's column and solutions come in lexicographic order.
/// Past about 32 queens even the first of them takes very long: use [`find_one`](Self::find_one).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NQueens {
    size: usize,
    columns: Vec<usize>,
    /// Offers no column on a wide board, so the usual case is settled before `wide` is looked at.
    narrow: Masks,
    wide: Option<Box<Lines>>,
}

impl NQueens {
    /// The largest board.
    pub const MAX_SIZE: usize = 100_000_000;

    /// An empty board of `size` rows and columns.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(size: usize) -> Result<Self, Error> {
        Error::unless_within(size, Self::MAX_SIZE)?;
        let is_wide = size > MAX_NARROW;
        Ok(Self {
            size,
            columns: Vec::with_capacity(size.min(MAX_NARROW)),
            narrow: Masks::new(if is_wide { 0 } else { size }),
            wide: is_wide.then(|| Box::new(Lines::new(size))),
        })
    }

    /// The board that shows a solution, given as each row's column.
    ///
    /// ```
    /// let board = backtrack::NQueens::from_columns(&[1, 3, 0, 2])?;
    /// assert_eq!(board.to_string(), "* Q * *\n* * * Q\nQ * * *\n* * Q *");
    /// # Ok::<(), backtrack::queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new) and [`check`](Self::check).
    pub fn from_columns(columns: &[usize]) -> Result<Self, Error> {
        let mut board = Self::new(columns.len())?;
        board.check(columns)?;
        columns.iter().for_each(|col| board.apply(col));
        Ok(board)
    }

    /// The number of rows, of columns, and of queens in a solution.
    #[must_use]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The column of each queen placed so far, from the top row down.
    #[must_use]
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }
}

impl Search for NQueens {
    type Choice = usize;
    type Undo = ();

    #[inline]
    fn choices(&self) -> impl IntoIterator<Item = usize> {
        FreeColumns {
            board: self,
            free: self.narrow.free(),
            first: 0,
            unread: 0,
        }
    }

    #[inline]
    fn apply(&mut self, &col: &usize) {
        match &mut self.wide {
            None => self.narrow.place(col),
            Some(lines) => lines.set((self.columns.len(), col), true),
        }
        self.columns.push(col);
    }

    #[inline]
    fn undo(&mut self, &col: &usize, (): ()) {
        self.columns.pop();
        match &mut self.wide {
            None => self.narrow.lift(col),
            Some(lines) => lines.set((self.columns.len(), col), false),
        }
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.columns.len() == self.size
    }
}

/// The next row as seen by the queens above it. The diagonals are rotated, not shifted, so those
/// that have left the board are still there when a queen is lifted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Masks {
    unused: u64,
    rising: u64,
    falling: u64,
}

impl Masks {
    fn new(size: usize) -> Self {
        Self {
            unused: (1 << size) - 1,
            rising: 0,
            falling: 0,
        }
    }

    #[inline]
    fn free(&self) -> usize {
        (self.unused & !(self.rising | self.falling)) as usize
    }

    #[inline]
    fn place(&mut self, col: usize) {
        let queen = 1 << col;
        self.unused ^= queen;
        self.rising = (self.rising ^ queen).rotate_right(1);
        self.falling = (self.falling ^ queen).rotate_left(1);
    }

    #[inline]
    fn lift(&mut self, col: usize) {
        let queen = 1 << col;
        self.unused ^= queen;
        self.rising = self.rising.rotate_left(1) ^ queen;
        self.falling = self.falling.rotate_right(1) ^ queen;
    }
}

/// The free columns of the next row, read a word at a time.
struct FreeColumns<'a> {
    board: &'a NQueens,
    /// Bit `i` stands for column `first + i`.
    free: usize,
    first: usize,
    unread: usize,
}

impl Iterator for FreeColumns<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.free == 0 {
            let lines = self.board.wide.as_ref()?;
            if self.unread >= self.board.size {
                return None;
            }
            self.first = self.unread;
            self.unread += WINDOW;
            self.free = lines.free_from(self.board.columns.len(), self.first);
        }
        let col = self.first + self.free.trailing_zeros() as usize;
        self.free &= self.free - 1;
        Some(col)
    }
}
