//! Prints a game record's position at any move, as text or SVG.
//!
//! ```sh
//! cargo run --example go_replay -- game.sgf --move 50 --svg move-50.svg --numbers
//! ```

mod common;
#[path = "common/go.rs"]
mod go_file;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use backtrack::GoBoard;
use backtrack::go::Color;
use backtrack::go::sgf::Game;
use clap::Parser;

use common::Outcome;

fn main() -> ExitCode {
    common::run(|arguments: Arguments| {
        let mut game = go_file::game(&arguments.file, arguments.game)?;
        let board = position(&mut game, &arguments)
            .map_err(|error| go_file::in_file(&arguments.file, error))?;

        let mut out = io::stdout().lock();
        let picture = board.picture().stone_size(arguments.stone_size);
        let picture = match arguments.numbers_after {
            Some(moves) => picture.move_numbers_after(moves),
            None => picture.move_numbers(arguments.numbers),
        };
        match &arguments.svg {
            Some(path) if path.as_os_str() == "-" => {
                return Ok(write!(out, "{}", picture.to_svg())?);
            }
            Some(path) => common::write_file(path, picture.to_svg())?,
            None => {}
        }
        if arguments.plain {
            writeln!(out, "{board}")?;
        } else {
            writeln!(out, "{board:#}\n\n{}", summary(&board))?;
        }
        Ok(())
    })
}

fn position(game: &mut Game, arguments: &Arguments) -> Outcome<GoBoard> {
    promote(game, &arguments.variation)?;
    Ok(match arguments.moves {
        Some(moves) => game.board_after(moves)?,
        None => game.board()?,
    })
}

/// Makes a variation the main line, by removing the branches before it at each fork.
fn promote(game: &mut Game, branches: &[usize]) -> Outcome {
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
    Ok(())
}

fn summary(board: &GoBoard) -> String {
    let last = match board.last_move() {
        Some((color, play)) => {
            format!("Move {}: {color} {}", board.moves().len(), board.name(play))
        }
        None => "Start".to_owned(),
    };
    let [black, white] = [Color::Black, Color::White].map(|color| board.prisoners(color));
    format!(
        "{last}. {} to play. Captured by Black: {black}, by White: {white}.",
        board.turn()
    )
}

/// Prints the position of an SGF game record at any move.
#[derive(Parser)]
struct Arguments {
    /// An SGF file in any encoding, or a diagram of X, O and dots
    file: PathBuf,
    /// Stop after this many moves, passes counted; 0 is the start [default: the end]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// The branch to take at each fork, from 1, as in 2,1,3; after those, the first
    #[arg(long, value_name = "BRANCHES", value_delimiter = ',')]
    variation: Vec<usize>,
    /// The game of a collection, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    /// Print the rows alone, in X, O and dots
    #[arg(long)]
    plain: bool,
    /// Draw the position in this file too; with -, on standard output instead of the text
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw move numbers on the stones
    #[arg(long, requires = "svg")]
    numbers: bool,
    /// Number only the moves after move N, from 1
    #[arg(long, value_name = "N", requires = "svg")]
    numbers_after: Option<usize>,
    /// The width of a drawn stone
    #[arg(long, value_name = "PIXELS", default_value_t = 38, requires = "svg",
          value_parser = clap::value_parser!(u32).range(1..=1000))]
    stone_size: u32,
}
