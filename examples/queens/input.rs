//! Boards, squares and solutions, from the command line and from files.

use std::path::Path;

use backtrack::NQueens;
use backtrack::queens::BlockedBoard;

use crate::common::{self, Outcome};
use crate::{Arguments, Board};

/// Room for the largest diagram, with spaces, in UTF-16.
const MAX_DIAGRAM_BYTES: usize = 8 * BlockedBoard::MAX_SIZE.pow(2);
/// Room for the longest line that `--one` prints.
const MAX_SOLUTION_BYTES: usize = 9 * NQueens::MAX_SIZE;

pub(crate) fn board(arguments: &Arguments) -> Outcome<Board> {
    let Arguments { place, block, .. } = arguments;
    let size = arguments.size.unwrap_or_default();
    let mut board = match &arguments.board {
        Some(file) => {
            let diagram = common::read_text(file, MAX_DIAGRAM_BYTES)?;
            diagram
                .parse()
                .map_err(|error| format!("{}: {error}", file.display()))?
        }
        None if place.is_empty() && block.is_empty() => {
            return Ok(Board::Empty(NQueens::new(size)?));
        }
        None => BlockedBoard::new(size)?,
    };
    if !place.is_empty() || !block.is_empty() {
        board = board
            .with_blocked(block.iter().copied())?
            .with_queens(place.iter().copied())?;
    }
    Ok(Board::Blocked(board))
}

/// Reads numbers between spaces or commas, so a list in square brackets will do too.
pub(crate) fn columns(file: &Path) -> Outcome<Vec<usize>> {
    let text = common::read_text(file, MAX_SOLUTION_BYTES)?;
    let words = text.split(|mark: char| mark.is_whitespace() || ",[]\u{feff}".contains(mark));
    let mut columns = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        if columns.len() == NQueens::MAX_SIZE {
            return Err(
                format!("{} has more than {} columns", file.display(), columns.len()).into(),
            );
        }
        columns.push(word.parse().map_err(|_| {
            let start: String = word.chars().take(20).collect();
            format!("{}: {start:?} is not a column number", file.display())
        })?);
    }
    Ok(columns)
}
