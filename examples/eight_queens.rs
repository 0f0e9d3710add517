//! Prints the 92 ways to place eight queens so that none attacks another.

mod common;

use std::io::{self, Write};
use std::process::ExitCode;

use backtrack::{NQueens, Search};

fn main() -> ExitCode {
    common::run(|Arguments {}| {
        let mut out = io::stdout().lock();
        let mut solutions = NQueens::new(8)?.solutions();
        while let Some(found) = solutions.next_ref() {
            writeln!(out, "{}\n", found.state())?;
        }
        writeln!(out, "{} solutions", solutions.stats().solutions)?;
        Ok(())
    })
}

/// Prints the 92 ways to place eight queens so that none attacks another.
#[derive(clap::Parser)]
#[command(name = "eight_queens")]
struct Arguments {}
