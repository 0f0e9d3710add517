//! The `KnightTour` problem.

/// The problem.
#[derive(Debug)]
pub struct KnightTour;
