//! Solves a sudoku: the model for a problem of your own.

mod common;

use std::io::{self, Write};
use std::process::ExitCode;

use backtrack::Search;

/// Every rule says "exactly one": a digit in this cell, or this digit in this row, column or box.
const RULES: usize = 4 * 81;

/// A digit, from 0 to 8, written in a cell.
#[derive(Clone, Copy)]
struct Entry {
    cell: usize,
    digit: usize,
}

impl Entry {
    /// The four rules that it meets.
    fn rules(self) -> [usize; 4] {
        let (row, col) = (self.cell / 9, self.cell % 9);
        let [row, col, block] =
            [row, col, row / 3 * 3 + col / 3].map(|group| group * 9 + self.digit);
        [self.cell, 81 + row, 2 * 81 + col, 3 * 81 + block]
    }
}

struct Sudoku {
    grid: [u8; 81],
    is_met: [bool; RULES],
    /// The entries that would meet each rule.
    candidates: Vec<Vec<Entry>>,
}

impl Search for Sudoku {
    type Choice = Entry;
    type Undo = ();

    /// The ways to meet the rule that has the fewest left. Taking it first keeps the tree narrow.
    fn choices(&self) -> impl IntoIterator<Item = Entry> {
        let ways = |rule: usize| {
            self.candidates[rule]
                .iter()
                .copied()
                .filter(|&entry| self.allows(entry))
        };
        let unmet = (0..RULES).filter(|&rule| !self.is_met[rule]);
        unmet
            .min_by_key(|&rule| ways(rule).count())
            .into_iter()
            .flat_map(ways)
    }

    fn apply(&mut self, entry: &Entry) {
        self.grid[entry.cell] = b'1' + entry.digit as u8;
        entry
            .rules()
            .into_iter()
            .for_each(|rule| self.is_met[rule] = true);
    }

    fn undo(&mut self, entry: &Entry, (): ()) {
        self.grid[entry.cell] = b'.';
        entry
            .rules()
            .into_iter()
            .for_each(|rule| self.is_met[rule] = false);
    }

    fn is_goal(&self) -> bool {
        !self.grid.contains(&b'.')
    }
}

impl Sudoku {
    fn empty() -> Self {
        let mut candidates = vec![Vec::new(); RULES];
        for entry in (0..81).flat_map(|cell| (0..9).map(move |digit| Entry { cell, digit })) {
            entry
                .rules()
                .into_iter()
                .for_each(|rule| candidates[rule].push(entry));
        }
        Self {
            grid: [b'.'; 81],
            is_met: [false; RULES],
            candidates,
        }
    }

    fn allows(&self, entry: Entry) -> bool {
        entry.rules().iter().all(|&rule| !self.is_met[rule])
    }
}

fn solve(Arguments { puzzle }: Arguments) -> common::Outcome {
    let mut sudoku = Sudoku::empty();
    for clue in clues(&puzzle.concat())? {
        if !sudoku.allows(clue) {
            let (digit, row, col) = (clue.digit + 1, clue.cell / 9 + 1, clue.cell % 9 + 1);
            let reason = format!("the {digit} in row {row}, column {col} repeats another clue");
            return Ok(writeln!(io::stdout(), "none: {reason}")?);
        }
        sudoku.apply(&clue);
    }
    match sudoku
        .solutions()
        .map_ref(|found| found.state().grid)
        .next()
    {
        Some(grid) => writeln!(io::stdout(), "{}", grid.escape_ascii())?,
        None => writeln!(io::stdout(), "none: no grid fits these clues")?,
    }
    Ok(())
}

fn clues(puzzle: &str) -> common::Outcome<Vec<Entry>> {
    let cells: Vec<char> = puzzle
        .chars()
        .filter(|&c| !c.is_whitespace() && c != '\u{feff}')
        .collect();
    if let Some(other) = cells.iter().find(|&&c| c != '.' && !c.is_ascii_digit()) {
        return Err(format!("{other:?} is neither a digit nor `.`").into());
    }
    if cells.len() != 81 {
        return Err(format!("a puzzle has 81 cells, not {}", cells.len()).into());
    }
    let clue = |(cell, c): (usize, char)| {
        Some(Entry {
            cell,
            digit: c.to_digit(10)?.checked_sub(1)? as usize,
        })
    };
    Ok(cells.into_iter().enumerate().filter_map(clue).collect())
}

/// Solves a sudoku, and prints its 81 digits or `none`.
#[derive(clap::Parser)]
#[command(name = "sudoku")]
struct Arguments {
    /// 81 cells, row by row, with `.` or `0` for an empty one; spaces are ignored
    #[arg(required = true)]
    puzzle: Vec<String>,
}

fn main() -> ExitCode {
    common::run(solve)
}
