//! Backtracking search from four methods.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod algorithms;
mod engine;
mod limits;
mod progress;
mod random;
mod search;

#[cfg(feature = "go")]
pub mod go;
#[cfg(feature = "knight")]
pub mod knight;
#[cfg(feature = "queens")]
pub mod queens;

pub use algorithms::DepthBound;
pub use engine::{Found, MapRef, Solutions, Solver, Stats};
pub use limits::{Budget, Cancel, Limits, Stopped};
pub use progress::Progress;
pub use search::Search;

#[cfg(feature = "go")]
pub use go::GoBoard;
#[cfg(feature = "knight")]
pub use knight::KnightTour;
#[cfg(feature = "queens")]
pub use queens::NQueens;
