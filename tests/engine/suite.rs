//! The engine and the algorithms built on it, against plain recursion.

mod algorithms;
mod algorithms_on_threads;
mod checker;
mod checkpoints;
mod extremes;
mod limits;
mod memory;
mod panics;
mod pictures;
mod plumbing;
mod recordings;
mod sequential;
mod shards;
mod stored;
mod threads;
mod traits;
