//! Lists, counts, finds and checks placements of queens, on an empty board or your own.

#[path = "../common/mod.rs"]
mod common;
mod count;
mod input;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use backtrack::queens::BlockedBoard;
use backtrack::{Limits, NQueens, Search};
use common::Outcome;

/// Past this size, even the first board in row-by-row order can take minutes.
const MAX_QUICK_LISTING: usize = 33;

enum Board {
    Empty(NQueens),
    Blocked(BlockedBoard),
}

fn main() -> ExitCode {
    common::run(|arguments: Arguments| {
        let board = input::board(&arguments)?;
        if arguments.count {
            count::print(board, &arguments)
        } else if let Some(file) = &arguments.check {
            check(&board, file)
        } else if arguments.one || arguments.seed.is_some() || arguments.svg.is_some() {
            one(&board, &arguments)
        } else {
            list(board, &arguments)
        }
    })
}

fn list(board: Board, arguments: &Arguments) -> Outcome {
    match board {
        Board::Empty(board) => {
            warn_if_slow(board.size())?;
            if arguments.fundamental {
                let boards = board
                    .fundamental_solutions()
                    .map(|columns| NQueens::from_columns(&columns));
                print_boards(
                    boards.map(|board| board.expect("it is a solution")),
                    arguments.limit,
                )
            } else {
                print_boards(
                    board.solutions().map_ref(|found| found.state().to_string()),
                    arguments.limit,
                )
            }
        }
        Board::Blocked(board) => print_boards(
            board.solutions().map_ref(|found| found.state().to_string()),
            arguments.limit,
        ),
    }
}

fn warn_if_slow(size: usize) -> Outcome {
    let (max, advice) = (NQueens::MAX_DRAWN_SIZE, "--one gives a solution at once");
    if size > max {
        return Err(
            format!("cannot list boards of size {size}: the limit is {max}; {advice}").into(),
        );
    }
    if size > MAX_QUICK_LISTING {
        writeln!(
            io::stderr(),
            "note: listing goes row by row, and may take ages to reach the first board of size {size}; {advice}"
        )?;
    }
    Ok(())
}

fn print_boards(boards: impl Iterator<Item: Display>, limit: Option<u64>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut count = 0;
    for (number, board) in (1..=limit.unwrap_or(u64::MAX)).zip(boards) {
        writeln!(out, "{board}\n")?;
        out.flush()?;
        count = number;
    }
    writeln!(out, "{count} solution{}", if count == 1 { "" } else { "s" })?;
    out.flush()?;
    if limit == Some(count) {
        writeln!(
            io::stderr(),
            "note: --limit was reached, so there may be more"
        )?;
    }
    Ok(())
}

fn one(board: &Board, arguments: &Arguments) -> Outcome {
    let limits = arguments.seconds.map_or_else(Limits::default, |seconds| {
        Limits::default().time(Duration::from_secs(seconds.get()))
    });
    let found = match (board, arguments.seed) {
        (Board::Empty(board), None) => board.find_one(),
        (Board::Empty(board), Some(seed)) => board.find_random(seed),
        (Board::Blocked(board), _) => board.find_one_within(limits)?,
    };
    if let Some(file) = &arguments.svg {
        common::write_file(file, picture(board, found.as_deref())?)?;
    }

    let mut out = BufWriter::new(io::stdout().lock());
    match found {
        None => writeln!(
            out,
            "none: no placement on this board keeps all the queens apart"
        )?,
        Some(columns) => {
            for (row, col) in columns.iter().enumerate() {
                write!(out, "{}{col}", if row == 0 { "" } else { " " })?;
            }
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}

/// The solution, or the board as it was given if there is none.
fn picture(board: &Board, solution: Option<&[usize]>) -> Outcome<String> {
    Ok(match (board, solution) {
        (Board::Empty(_), Some(columns)) => NQueens::from_columns(columns)?.to_svg()?,
        (Board::Empty(board), None) => board.to_svg()?,
        (Board::Blocked(board), _) => board
            .with_queens(solution.unwrap_or_default().iter().copied().enumerate())?
            .to_svg(),
    })
}

fn check(board: &Board, file: &Path) -> Outcome {
    let columns = input::columns(file)?;
    let verdict = match board {
        Board::Empty(board) => board.check(&columns),
        Board::Blocked(board) => board.check(&columns),
    };
    match verdict {
        Ok(()) => writeln!(io::stdout(), "valid")?,
        Err(fault) => writeln!(io::stdout(), "invalid: {fault}")?,
    }
    Ok(())
}

/// Places N queens on an N x N board so that none attacks another.
///
/// By default it prints every solution as it is found. Rows and columns count from 0.
#[derive(clap::Parser)]
#[command(name = "queens")]
#[command(group = clap::ArgGroup::new("own_board").multiple(true))]
#[command(group = clap::ArgGroup::new("single").multiple(true).conflicts_with_all(["limit", "count", "check", "fundamental", "threads"]))]
struct Arguments {
    /// The size of the board
    #[arg(
        value_name = "N",
        required_unless_present = "board",
        conflicts_with = "board",
        allow_negative_numbers = true
    )]
    size: Option<usize>,

    /// Read the board from a diagram: . or * free, # blocked, Q placed
    #[arg(long, value_name = "FILE", group = "own_board")]
    board: Option<PathBuf>,
    /// Start with a queen here; may be repeated
    #[arg(long, value_name = "R,C", value_parser = input::square, group = "own_board")]
    place: Vec<(usize, usize)>,
    /// Allow no queen here; may be repeated
    #[arg(long, value_name = "R,C", value_parser = input::square, group = "own_board")]
    block: Vec<(usize, usize)>,

    /// List at most K solutions
    #[arg(long, value_name = "K", conflicts_with_all = ["count", "check"])]
    limit: Option<u64>,
    /// List or count only solutions that differ by more than a rotation or reflection
    #[arg(long, conflicts_with_all = ["own_board", "check", "threads"])]
    fundamental: bool,

    /// Print only the number of solutions
    #[arg(long, conflicts_with = "check")]
    count: bool,
    /// Count on T threads [default: one for each core]
    #[arg(long, value_name = "T", requires = "count", conflicts_with_all = ["limit", "check"], value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print one solution, as each row's column; on an empty board it comes at once
    #[arg(long, group = "single")]
    one: bool,
    /// Like --one, but a random solution of the empty board
    #[arg(long, value_name = "S", group = "single", conflicts_with = "own_board")]
    seed: Option<u64>,
    /// Like --one, and also draw it
    #[arg(long, value_name = "FILE", group = "single")]
    svg: Option<PathBuf>,
    /// With --one, give up on a hard board after this long
    #[arg(long, value_name = "S", requires = "single", conflicts_with_all = ["limit", "count", "check", "fundamental"])]
    seconds: Option<NonZeroU64>,

    /// Check a solution in the form that --one prints
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
}
