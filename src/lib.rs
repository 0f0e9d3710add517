//! Backtracking search from four methods.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod algorithms;
mod cancel;
mod engine;
#[cfg(feature = "std")]
mod inspect;
mod limits;
#[cfg(feature = "parallel")]
mod parallel;
mod progress;
mod random;
mod search;
mod signal;
mod wrap;

#[cfg(feature = "go")]
pub mod go;
#[cfg(feature = "knight")]
pub mod knight;
#[cfg(feature = "queens")]
pub mod queens;

#[allow(unused_imports, unreachable_pub)]
pub use algorithms::prove::*;
pub use algorithms::{
    Best, Cost, Deepening, DepthBound, FromFn, Keyed, MemoCounter, MemoError, Optimizer,
    PathLength, Restarts, from_fn,
};
#[cfg(feature = "std")]
pub use algorithms::{Distinct, Estimate, EstimateError, Estimator, Guess};
pub use cancel::Cancel;
#[cfg(feature = "checkpoint")]
pub use engine::{Checkpoint, CheckpointError};
pub use engine::{Found, MapRef, Shard, ShardError, Solutions, Solver, Stats};
#[cfg(feature = "std")]
pub use inspect::{CheckError, Checker, Event, Fault, Label, Trace, Tree, nodes_per_depth};
pub use limits::{Budget, Limits, Stopped};
#[cfg(feature = "parallel")]
pub use parallel::ParSolutions;
pub use progress::Progress;
pub use search::Search;

#[cfg(feature = "go")]
pub use go::GoBoard;
#[cfg(feature = "knight")]
pub use knight::KnightTour;
#[cfg(feature = "queens")]
pub use queens::NQueens;
