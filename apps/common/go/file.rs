//! Loads a file that is either SGF or a diagram.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use backtrack::GoBoard;
use backtrack::go::Point;
use backtrack::go::sgf::{Game, NodeId, ParseError, Warning};

use super::marks::side_to_move;
use crate::common::{self, Outcome};

/// The most warnings that are shown for one game.
const SHOWN_WARNINGS: usize = 20;
/// How Sensei's Library draws stones with a cross, and with a triangle.
const SENSEIS_MARKS: [(&str, [char; 2]); 2] = [("MA", ['Z', 'P']), ("TR", ['Y', 'Q'])];

// The flags that choose a position in a file.
#[derive(clap::Args)]
pub struct Source {
    /// An SGF file in any encoding, or a diagram of X, O and dots; - is standard input
    pub file: PathBuf,
    /// The game of a collection, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    /// The branch to take at each fork, from 1, as in 2,1,3; after those, the first
    #[arg(long, value_name = "BRANCHES", value_delimiter = ',')]
    variation: Vec<usize>,
    /// The position after this many moves, passes counted; 0 is the start [default: the end]
    #[arg(long = "move", value_name = "N")]
    pub moves: Option<usize>,
}

impl Source {
    /// The chosen game, with the chosen variation as its main line. Prints its warnings.
    pub fn game(&self) -> Outcome<Game> {
        Ok(self.game_and_branch()?.0)
    }

    /// The same, with the first node of the last branch that `--variation` chose.
    pub fn game_and_branch(&self) -> Outcome<(Game, Option<NodeId>)> {
        let mut contents = Contents::read(&self.file)?;
        let index = contents.index_of(self.game);
        contents.print_warnings(&self.file, index.as_ref().ok().copied())?;
        let mut game = contents
            .games
            .swap_remove(index.map_err(|error| self.in_file(error))?);
        let last = promote(&mut game, &self.variation).map_err(|error| self.in_file(error))?;
        Ok((game, (!self.variation.is_empty()).then_some(last)))
    }

    /// The position after so many moves of the main line, or at its end.
    pub fn position(&self, game: &Game, moves: Option<usize>) -> Outcome<GoBoard> {
        let board = moves.map_or_else(|| game.board(), |moves| game.board_after(moves));
        Ok(board.map_err(|error| self.in_file(error))?)
    }

    pub fn has_variation(&self) -> bool {
        !self.variation.is_empty()
    }

    pub fn in_file(&self, error: impl Display) -> String {
        in_file(&self.file, error)
    }
}

/// What a file holds.
pub struct Contents {
    /// One or more. A diagram is one game.
    pub games: Vec<Game>,
    pub is_diagram: bool,
    warnings: Vec<Warning>,
    /// What is to be said of the whole file.
    note: Option<String>,
}

impl Contents {
    pub fn read(path: &Path) -> Outcome<Self> {
        let bytes = common::read_file(path, Game::MAX_BYTES)?;
        let contents = match Game::all_from_bytes_lenient(&bytes) {
            Ok(read) => Ok(Self {
                games: read.games,
                is_diagram: false,
                warnings: read.warnings,
                note: (read.unlisted_warnings > 0)
                    .then(|| format!("{} more in the file", read.unlisted_warnings)),
            }),
            Err(ParseError::NoRecord) => Self::from_diagram(&encoding_rs::UTF_8.decode(&bytes).0),
            Err(error) => Err(error.into()),
        };
        contents.map_err(|error| in_file(path, error).into())
    }

    pub fn from_game(game: Game) -> Self {
        Self {
            games: vec![game],
            is_diagram: false,
            warnings: Vec::new(),
            note: None,
        }
    }

    fn from_diagram(text: &str) -> Outcome<Self> {
        let mut board: GoBoard = text.parse().map_err(|error| {
            format!("neither SGF, which begins with \"(;\", nor a diagram: {error}")
        })?;
        board.set_turn(side_to_move(text).unwrap_or(board.turn()));
        // Only a `$$` diagram may be partial. A whole one has a character for each point.
        let lines = text.lines().filter(|line| line.contains("$$"));
        let drawn: usize = lines.flat_map(str::split_whitespace).map(str::len).sum();
        let (rows, cols) = (board.rows(), board.cols());
        let mut game = Game::from_board(&board)?;
        // Beside numbered stones, marks explain the moves and pose no question.
        if board.last_move().is_none() {
            for (mark, symbols) in SENSEIS_MARKS {
                let stones = stones_drawn_as(text, &board, symbols);
                game.set_property(game.root(), mark, stones.into_iter().map(letters))?;
            }
        }
        Ok(Self {
            is_diagram: true,
            note: (1..rows * cols).contains(&drawn).then(|| {
                format!(
                    "the diagram lacks an edge, so it is read as a part of a {rows}x{cols} board"
                )
            }),
            ..Self::from_game(game)
        })
    }

    /// Where the game of that number, from 1, is.
    pub fn index_of(&self, number: usize) -> Result<usize, String> {
        let count = self.games.len();
        let index = number.checked_sub(1).filter(|&index| index < count);
        index.ok_or_else(|| format!("there is no game {number}: the file has {count}"))
    }

    /// Would the games, once written, lack or change something that the file has?
    pub fn is_repaired(&self) -> bool {
        !self.warnings.is_empty()
    }

    /// The warnings of one game, and those of games that were skipped.
    pub fn warnings(&self, index: Option<usize>) -> Vec<String> {
        let applies = |warning: &&Warning| warning.game.is_none() || warning.game == index;
        let mut all = self.warnings.iter().filter(applies);
        let shown = all.by_ref().take(SHOWN_WARNINGS);
        let mut lines: Vec<_> = shown.map(Warning::to_string).collect();
        let more = all.count();
        lines.extend((more > 0).then(|| format!("and {more} more")));
        lines.extend(self.note.clone());
        lines
    }

    pub fn print_warnings(&self, path: &Path, index: Option<usize>) -> io::Result<()> {
        (self.warnings(index).iter())
            .try_for_each(|line| writeln!(io::stderr(), "warning: {}", in_file(path, line)))
    }
}

/// A board keeps no marks, so these are the stones that it lacks once the symbols are erased.
fn stones_drawn_as(diagram: &str, board: &GoBoard, symbols: [char; 2]) -> Vec<Point> {
    // No row has an `A`, and every line of column labels does.
    let erased = (diagram.split_inclusive(['\n', '\r'])).map(|line| match line.contains('A') {
        true => line.to_owned(),
        false => line.replace(symbols, "_"),
    });
    let Ok(rest) = erased.collect::<String>().parse::<GoBoard>() else {
        return Vec::new();
    };
    let stones = board.stones().map(|(point, _)| point);
    stones
        .filter(|&point| rest.stone(point).is_none())
        .collect()
}

/// A point as SGF writes it.
pub fn letters(point: Point) -> String {
    let letter = |line| ('a'..='z').chain('A'..='Z').nth(line);
    [point.col(), point.row()]
        .into_iter()
        .filter_map(letter)
        .collect()
}

pub fn in_file(path: &Path, error: impl Display) -> String {
    format!("{}: {error}", path.display())
}

/// Makes a variation the main line, by removing the branches before it at each fork. Gives the
/// first node of the last branch.
fn promote(game: &mut Game, branches: &[usize]) -> Outcome<NodeId> {
    let mut node = game.root();
    for (number, &branch) in (1..).zip(branches) {
        let fork = game
            .line_from(node)
            .find(|&node| game.children(node).nth(1).is_some());
        let fork =
            fork.ok_or_else(|| format!("there is no fork {number}: the line has {}", number - 1))?;
        let children: Vec<_> = game.children(fork).collect();
        if !(1..=children.len()).contains(&branch) {
            let count = children.len();
            return Err(format!("there is no branch {branch}: fork {number} has {count}").into());
        }
        for &earlier in &children[..branch - 1] {
            game.remove(earlier);
        }
        node = children[branch - 1];
    }
    Ok(node)
}
