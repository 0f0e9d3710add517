//! Reads a problem's conditions back through its public methods.

use std::fmt::{self, Write};

use super::meter::Meter;
use crate::Stopped;
use crate::knight::puzzle::Puzzle;
use crate::knight::{KnightTour, Order, Square};

/// The problem as it was stated, without any moves that have been applied.
pub(super) fn puzzle(problem: &KnightTour, meter: &Meter) -> Result<Puzzle, Stopped> {
    let mut puzzle = Puzzle::new(problem.rows(), problem.cols());
    let _diagram = meter.charge::<[u8; 5]>(puzzle.area())?;
    // Setting an option takes back the applied moves.
    let problem = problem.clone().order(Order::Fixed);
    puzzle.begun = problem.path();
    let blank = problem.begun(None::<Square>);
    let blank = blank.expect("an empty path is legal");

    let mut reader = Reader {
        puzzle,
        cell: 0,
        meter,
    };
    if write!(reader, "{blank}").is_err() {
        meter.spend(0)?;
    }
    let mut puzzle = reader.puzzle;

    // A board of one square has a tour, unless it must be closed.
    let kept = puzzle.end.or(puzzle.squares().next());
    let single = blank.without(puzzle.squares().filter(|&square| Some(square) != kept));
    puzzle.closed = single.expect("a square is left").check(kept).is_err();
    Ok(puzzle)
}

/// Takes the removed squares and the end from a diagram with no steps, as it is printed.
struct Reader<'m> {
    puzzle: Puzzle,
    cell: u32,
    meter: &'m Meter,
}

impl Write for Reader<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for mark in text.bytes().filter(|mark| !mark.is_ascii_whitespace()) {
            match mark {
                b'#' => self.puzzle.remove(self.puzzle.square(self.cell)),
                b'E' => self.puzzle.end = Some(self.puzzle.square(self.cell)),
                _ => {}
            }
            self.cell += 1;
            if self.cell.is_multiple_of(1 << 12) {
                self.meter.spend(0).map_err(|_| fmt::Error)?;
            }
        }
        Ok(())
    }
}
