//! The queens problems, through the public API and the examples.

#![cfg(feature = "queens")]

mod blocked;
mod command_line;
#[path = "../common/mod.rs"]
mod common;
mod diagram;
mod empty;
mod long_count;
mod picture;
mod plain;
mod show;
