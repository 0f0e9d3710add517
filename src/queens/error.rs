//! Why a board, a placement or a count was refused.

use super::Square;
use super::count::Backend;
use crate::Stopped;

/// Why a board, a placement or a count was refused. Squares are `(row, column)`, from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is past a stated limit.
    #[error("a board of size {size} is too large: the limit is {max}")]
    #[non_exhaustive]
    TooLarge {
        /// The size asked for.
        size: usize,
        /// The largest size allowed.
        max: usize,
    },
    /// The board is too large for a picture.
    #[error("a board of size {size} is too large to draw: the limit is {max}")]
    #[non_exhaustive]
    TooLargeToDraw {
        /// The board's size.
        size: usize,
        /// The largest size that is drawn.
        max: usize,
    },
    /// Too many rows are without a queen for a count.
    #[error("cannot count {size} queens: the limit is {max}")]
    #[non_exhaustive]
    TooLargeToCount {
        /// The queens that are still to be placed.
        size: usize,
        /// The most that are counted.
        max: usize,
    },
    /// A square is not on the board.
    #[error("{square:?} is off the {size}x{size} board, whose rows and columns count from 0")]
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's size.
        size: usize,
    },
    /// Two queens share a row, a column or a diagonal.
    #[error("the queens at {first:?} and {second:?} attack each other")]
    #[non_exhaustive]
    Attack {
        /// The queen that was given earlier.
        first: Square,
        /// The queen that was given later.
        second: Square,
    },
    /// A queen stands on a blocked square.
    #[error("the queen at {square:?} is on a blocked square")]
    #[non_exhaustive]
    Blocked {
        /// The square.
        square: Square,
    },
    /// A placement does not have one column for each row.
    #[error("a placement needs a column for each of the {size} rows, but has {found}")]
    #[non_exhaustive]
    WrongLength {
        /// How many columns the placement lists.
        found: usize,
        /// The board's size.
        size: usize,
    },
    /// A placement leaves out a queen that is already on the board.
    #[error("the queen at {square:?} is missing from the placement")]
    #[non_exhaustive]
    MissingQueen {
        /// Where that queen stands.
        square: Square,
    },
    /// This release has no counting method of that name.
    #[error("unknown counting method {name:?}")]
    #[non_exhaustive]
    UnknownMethod {
        /// The name that was asked for.
        name: String,
    },
    /// This processor lacks the back end's instructions.
    #[error("this processor cannot run the {backend} back end")]
    #[non_exhaustive]
    Unavailable {
        /// The back end that was asked for.
        backend: Backend,
    },
    /// A limit stopped a count.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    pub(super) fn unless_within(size: usize, max: usize) -> Result<(), Self> {
        if size > max {
            Err(Self::TooLarge { size, max })
        } else {
            Ok(())
        }
    }

    pub(super) fn unless_on_board(square: Square, size: usize) -> Result<(), Self> {
        if square.0.max(square.1) >= size {
            Err(Self::OffBoard { square, size })
        } else {
            Ok(())
        }
    }
}
