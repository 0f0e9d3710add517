//! The one depth-first loop, and the two ways to drive it.

mod found;
mod solutions;
mod solver;
mod stats;
mod walker;

pub use found::Found;
pub use solutions::{MapRef, Solutions};
pub use solver::Solver;
pub use stats::Stats;
