//! Loads a file that is either SGF or a diagram. It needs `mod common` beside it.

// Each example uses only some of this.
#![allow(dead_code)]

use std::fmt::Display;
use std::path::Path;

use backtrack::GoBoard;
use backtrack::go::sgf::{Game, ParseError};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::common::{self, Outcome};

/// What a file holds.
pub(crate) enum Contents {
    /// One or more games.
    Sgf(Vec<Game>),
    Diagram(Box<GoBoard>),
}

/// The position after `moves` moves of the first game's main line, or at its end; or the diagram's.
pub(crate) fn position(path: &Path, moves: Option<usize>) -> Outcome<GoBoard> {
    let game = game(path, 1)?;
    let board = moves.map_or_else(|| game.board(), |moves| game.board_after(moves));
    board.map_err(|error| in_file(path, error).into())
}

/// A file's game of that number, from 1. A diagram is a game without moves.
pub(crate) fn game(path: &Path, number: usize) -> Outcome<Game> {
    // Damage further on in a collection need not spoil its first game.
    let contents = match number {
        1 => load(path, |bytes| Game::from_bytes(bytes).map(|game| vec![game]))?,
        _ => contents(path)?,
    };
    let mut games = contents.into_games()?;
    let index = index_of(number, &games).map_err(|error| in_file(path, error))?;
    Ok(games.swap_remove(index))
}

pub(crate) fn contents(path: &Path) -> Outcome<Contents> {
    load(path, Game::all_from_bytes)
}

/// Where the game of that number, from 1, is.
pub(crate) fn index_of(number: usize, games: &[Game]) -> Result<usize, String> {
    let index = number.checked_sub(1).filter(|&index| index < games.len());
    index.ok_or_else(|| format!("there is no game {number}: the file has {}", games.len()))
}

pub(crate) fn in_file(path: &Path, error: impl Display) -> String {
    format!("{}: {error}", path.display())
}

impl Contents {
    pub(crate) fn into_games(self) -> Outcome<Vec<Game>> {
        Ok(match self {
            Self::Sgf(games) => games,
            Self::Diagram(board) => vec![Game::from_board(&board)?],
        })
    }
}

fn load(path: &Path, read: fn(&[u8]) -> Result<Vec<Game>, ParseError>) -> Outcome<Contents> {
    let bytes = common::read_file(path, Game::MAX_BYTES)?;
    let contents = match read(&bytes) {
        Ok(games) => Ok(Contents::Sgf(games)),
        Err(ParseError::NoRecord) => match diagram_text(&bytes).parse() {
            Ok(board) => Ok(Contents::Diagram(Box::new(board))),
            Err(error) => Err(format!(
                "neither SGF, which begins with \"(;\", nor a diagram: {error}"
            )),
        },
        Err(error) => Err(error.to_string()),
    };
    contents.map_err(|error| in_file(path, error).into())
}

/// Beyond ASCII a diagram needs only `·` and borders, so there is little to guess.
fn diagram_text(bytes: &[u8]) -> String {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => WINDOWS_1252,
    };
    encoding.decode(bytes).0.into_owned()
}
