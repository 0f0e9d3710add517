//! Queens that do not attack each other: on an empty board, or among blocked squares.
//!
//! ```
//! use backtrack::queens::BlockedBoard;
//! use backtrack::{NQueens, Search};
//!
//! // A solution is each row's column. They are found as you ask for them.
//! let mut solutions = NQueens::new(8)?.solutions();
//! assert_eq!(solutions.next(), Some(vec![0, 4, 7, 5, 2, 6, 1, 3]));
//! assert_eq!(solutions.count(), 91);
//!
//! // One answer needs no search, however large the board.
//! let huge = NQueens::new(100_000)?;
//! huge.check(&huge.find_one().expect("only sizes 2 and 3 have none"))?;
//!
//! // `#` is blocked, and `Q` is a queen that must stay.
//! let puzzle: BlockedBoard = "
//!     . . . . .
//!     . . Q . .
//!     . . . . .
//!     . # . . .
//!     . . . . .".parse()?;
//! assert_eq!(puzzle.find_one(), Some(vec![4, 2, 0, 3, 1]));
//! assert_eq!(puzzle.count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocked;
mod check;
pub mod count;
mod error;
mod lines;
mod n_queens;
mod one;
mod picture;
mod run;
mod symmetry;

pub use blocked::{BlockedBoard, ParseError};
pub use error::Error;
pub use n_queens::NQueens;
pub use symmetry::FundamentalSolutions;

/// A row and a column, from 0, with row 0 on top.
pub type Square = (usize, usize);
