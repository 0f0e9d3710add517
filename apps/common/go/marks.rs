//! What a problem's first node says: which stones it is about, and who moves.

use std::cmp::Reverse;
use std::iter;

use backtrack::GoBoard;
use backtrack::go::sgf::{Game, NodeId};
use backtrack::go::{Color, Point};

use super::answers::has_move;
use crate::common::Outcome;

/// The properties that mark a problem's stones, in order of preference.
const MARKS: [&str; 2] = ["MA", "TR"];

/// A marked stone of the largest chain that has any.
pub struct Marked {
    pub stone: Point,
    pub mark: &'static str,
    /// Other chains have that mark too.
    pub has_others: bool,
}

/// A mark on the node's own move only shows that move.
pub fn is_marked(game: &Game, node: NodeId) -> bool {
    let played = game.property(node, "B").or(game.property(node, "W"));
    (game.properties(node)).any(|(name, value)| MARKS.contains(&name) && Some(value) != played)
}

/// By the marks of a node, or of those since the last move. There is none if both colours have the
/// mark, as in a race.
pub fn marked_stone(game: &Game, node: NodeId, board: &GoBoard) -> Outcome<Option<Marked>> {
    let above = iter::successors(Some(node), |&node| game.parent(node));
    let mut posing = above.take_while(|&node| !has_move(game, node));
    let node = posing.find(|&node| is_marked(game, node)).unwrap_or(node);
    for mark in MARKS {
        let points = points(game, node, mark).map_err(|error| format!("{mark}: {error}"))?;
        let mut stones: Vec<_> = (points.into_iter())
            .filter_map(|point| Some((point, board.chain(point)?)))
            .collect();
        stones.sort_by_key(|(_, chain)| Reverse(chain.stone_count()));
        let Some(&(stone, largest)) = stones.first() else {
            continue;
        };
        if (stones.iter()).any(|(_, chain)| chain.color() != largest.color()) {
            return Ok(None);
        }
        let has_others =
            (stones.iter()).any(|&(other, _)| !largest.stones().any(|own| own == other));
        return Ok(Some(Marked {
            stone,
            mark,
            has_others,
        }));
    }
    Ok(None)
}

/// The points that a property lists. They are written as set-up is, so a record reads them as that.
fn points(game: &Game, node: NodeId, mark: &str) -> Outcome<Vec<Point>> {
    let values = game.properties(node).filter(|&(name, _)| name == mark);
    let mut marks = Game::from_board(&GoBoard::new(game.rows(), game.cols())?)?;
    marks.set_property(marks.root(), "AB", values.map(|(_, value)| value))?;
    Ok(marks.board()?.stones().map(|(point, _)| point).collect())
}

/// The side that a comment or a title has to move, if the line through a node has no move and no `PL`.
pub fn side_in_words(game: &Game, node: NodeId) -> Option<Color> {
    let mut above: Vec<_> = iter::successors(game.parent(node), |&it| game.parent(it)).collect();
    above.reverse();
    let nodes = || above.iter().copied().chain(game.line_from(node));
    let says_itself = |node| has_move(game, node) || game.property(node, "PL").is_some();
    if nodes().any(says_itself) {
        return None;
    }
    let texts =
        nodes().flat_map(|node| ["C", "N", "GN", "GC"].map(|name| game.property(node, name)));
    texts.flatten().find_map(|text| side_to_move(&text))
}

/// The side that is named as in "White to play", or else as in "black's turn" or 黑先.
pub fn side_to_move(text: &str) -> Option<Color> {
    const SIDES: [(Color, &[&str]); 2] = [
        (Color::Black, &["black", "b", "黑", "黒", "흑"]),
        (Color::White, &["white", "w", "白", "백"]),
    ];
    // In order of preference, with `_` for the side.
    const PHRASES: [&str; 2] = [
        " _ to play | _ to move | to play _ | to move _ ",
        " _ to live | _ to kill | _ to capture | _ to connect | _ to save | _ to win | _ first \
         | _ plays | _ moves | _ s turn | _ s move |_先|_番|_棋先|_方先|_の番|_선|_ 선",
    ];
    let lower = text.to_lowercase();
    let words: Vec<_> = lower
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let text = format!(" {} ", words.join(" "));
    PHRASES.iter().find_map(|phrases| {
        let place = |name: &&str| {
            phrases
                .split('|')
                .filter_map(|it| text.find(&it.replace('_', name)))
                .min()
        };
        let places = (SIDES.iter())
            .filter_map(|(color, names)| Some((names.iter().filter_map(place).min()?, *color)));
        places
            .min_by_key(|&(place, _)| place)
            .map(|(_, color)| color)
    })
}
