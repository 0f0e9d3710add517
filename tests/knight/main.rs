//! Knight's tours.

#![cfg(feature = "knight")]

#[path = "../common/mod.rs"]
mod common;

mod applied;
#[cfg(feature = "parallel")]
mod command_line;
mod input;
mod listing;
mod one_tour;
mod plain;
mod text;

use backtrack::KnightTour;

fn board(rows: usize, cols: usize) -> KnightTour {
    KnightTour::new(rows, cols).unwrap()
}

fn from(rows: usize, cols: usize, start: (usize, usize)) -> KnightTour {
    board(rows, cols).start(start).unwrap()
}
