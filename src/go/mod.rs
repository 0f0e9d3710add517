//! The `GoBoard` problem.

/// The problem.
#[derive(Debug)]
pub struct GoBoard;
