//! The N-queens problem.

pub mod count;
mod error;
mod lines;
mod n_queens;

pub use error::Error;
pub use n_queens::NQueens;
