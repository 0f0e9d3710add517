//! The one depth-first loop, and the ways to drive it.
//!
//! Read `depth_first.rs` first. With it a [`Walker`] walks one [`Task`], a stretch of the tree named by the positions of
//! choices. A [`Solver`] feeds it tasks from an [`Agenda`], as far as a [`Meter`] allows. Threads,
//! shards and checkpoints only ever split, deal out and store tasks.

mod agenda;
mod bookmark;
#[cfg(feature = "checkpoint")]
mod checkpoint;
mod depth_first;
mod divide;
mod found;
mod gauge;
mod meter;
mod shard;
mod solutions;
mod solver;
mod stack;
mod stats;
mod task;
#[cfg(feature = "std")]
mod timer;
mod visitor;
mod walker;

#[cfg(feature = "checkpoint")]
pub use checkpoint::{Checkpoint, CheckpointError};
pub use found::Found;
pub use shard::{Shard, ShardError};
pub use solutions::{MapRef, Solutions};
pub use solver::Solver;
pub use stats::Stats;

#[cfg(feature = "checkpoint")]
pub(crate) use checkpoint::Question;
#[cfg(any(feature = "parallel", feature = "checkpoint"))]
pub(crate) use task::Task;
pub(crate) use visitor::{AtGoal, Visitor};
pub(crate) use walker::Walker;
#[cfg(feature = "parallel")]
pub(crate) use {agenda::Agenda, gauge::Gauge, meter::Meter};
