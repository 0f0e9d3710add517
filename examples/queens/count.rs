//! `--count`.

use std::io::{self, Write};

use backtrack::queens::count::Jobs;

use crate::common::Outcome;
use crate::{Arguments, Board};

pub(crate) fn print(board: Board, arguments: &Arguments) -> Outcome {
    // To rayon, no threads means one for each core.
    let threads = arguments.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let count = pool.install(|| count(board, arguments))?;
    Ok(writeln!(io::stdout(), "{count}")?)
}

fn count(board: Board, arguments: &Arguments) -> Outcome<u128> {
    Ok(match board {
        Board::Empty(board) if arguments.fundamental => {
            if board.size() > Jobs::MAX_SIZE {
                return Err(format!(
                    "cannot count {} queens: the most is {}",
                    board.size(),
                    Jobs::MAX_SIZE
                )
                .into());
            }
            board.fundamental_solutions().count() as u128
        }
        Board::Empty(board) => board.count()?,
        Board::Blocked(board) => board.count().into(),
    })
}
