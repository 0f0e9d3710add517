//! The N-queens problem.

pub mod count;

/// The problem.
#[derive(Debug)]
pub struct NQueens;
