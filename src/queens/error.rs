//! Why a board or a placement was refused.

use super::Square;

/// Why a board or a placement was refused. Squares are `(row, column)`, from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is past a stated limit.
    #[error("a board of size {size} is too large: the limit is {max}")]
    TooLarge {
        /// The size asked for.
        size: usize,
        /// The largest size allowed.
        max: usize,
    },
    /// The board is too large for a picture.
    #[error("a board of size {size} is too large to draw: the limit is {max}")]
    TooLargeToDraw {
        /// The board's size.
        size: usize,
        /// The largest size that is drawn.
        max: usize,
    },
    /// A square is not on the board.
    #[error("{square:?} is off the {size}x{size} board, whose rows and columns count from 0")]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's size.
        size: usize,
    },
    /// Two queens share a row, a column or a diagonal.
    #[error("the queens at {first:?} and {second:?} attack each other")]
    Attack {
        /// The queen that was given earlier.
        first: Square,
        /// The queen that was given later.
        second: Square,
    },
    /// A queen stands on a blocked square.
    #[error("the queen at {square:?} is on a blocked square")]
    Blocked {
        /// The square.
        square: Square,
    },
    /// A placement does not have one column for each row.
    #[error("a placement needs a column for each of the {size} rows, but has {found}")]
    WrongLength {
        /// How many columns the placement lists.
        found: usize,
        /// The board's size.
        size: usize,
    },
    /// A placement leaves out a queen that is already on the board.
    #[error("the queen at {square:?} is missing from the placement")]
    MissingQueen {
        /// Where that queen stands.
        square: Square,
    },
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
