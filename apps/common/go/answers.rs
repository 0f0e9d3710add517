//! The lines that a problem's author gives, and which of them are marked as right or wrong.

use std::borrow::Cow;
use std::iter;

use backtrack::go::sgf::{Game, NodeId};
use backtrack::go::{Color, Move};

use super::words::{says_right, says_wrong, verdicts};

/// The name (`N`) that keeps a player's moves apart from the author's in a saved file.
pub const TRIED: &str = "Tried";

pub fn is_tried(game: &Game, node: NodeId) -> bool {
    game.property(node, "N").is_some_and(|name| name == TRIED)
}

pub fn has_move(game: &Game, node: NodeId) -> bool {
    game.move_at(node) != Ok(None)
}

pub fn sets_stones(game: &Game, node: NodeId) -> bool {
    ["AB", "AW", "AE"]
        .iter()
        .any(|name| game.property(node, name).is_some())
}

/// Does the node change the stones, or say who moves?
pub fn sets_up(game: &Game, node: NodeId) -> bool {
    sets_stones(game, node) || game.property(node, "PL").is_some()
}

/// The author's children of a node.
pub fn branches(game: &Game, node: NodeId) -> impl Iterator<Item = NodeId> {
    game.children(node).filter(|&child| !is_tried(game, child))
}

pub fn forks(game: &Game, node: NodeId) -> bool {
    branches(game, node).nth(1).is_some()
}

/// Do variations begin here, or does the node speak of a right answer?
pub fn is_answer(game: &Game, node: NodeId) -> bool {
    forks(game, node)
        || game.property(node, "TE").is_some()
        || texts(game, node).any(|text| verdicts(&text).next().is_some())
}

/// A problem's answers.
#[derive(Clone, Copy)]
pub struct Answers<'a> {
    pub game: &'a Game,
    pub solver: Color,
}

impl Answers<'_> {
    /// The moves after a node, also where nodes without a move come between.
    pub fn moves(self, from: NodeId) -> impl Iterator<Item = (NodeId, Color, Move)> {
        let game = self.game;
        let is_other_position = move |node| sets_stones(game, node) && self.begins_variation(node);
        let leads_on =
            move |node| node == from || !(has_move(game, node) || is_other_position(node));
        walk(game, from, leads_on).skip(1).filter_map(move |node| {
            let (color, play) = game.move_at(node).ok()??;
            Some((node, color, play))
        })
    }

    /// The first node that is marked as right, of this one and those below it.
    pub fn right_end(self, from: NodeId) -> Option<NodeId> {
        walk(self.game, from, |_| true).find(|&node| self.is_right(node))
    }

    pub fn leads_to_right(self, node: NodeId) -> bool {
        self.right_end(node).is_some()
    }

    /// The end of the first line from this node on which nothing is marked as wrong.
    pub fn open_end(self, from: NodeId) -> Option<NodeId> {
        let is_open = |node| !self.is_marked(node, "BM", says_wrong);
        (walk(self.game, from, is_open))
            .find(|&node| is_open(node) && branches(self.game, node).next().is_none())
    }

    pub fn is_right(self, node: NodeId) -> bool {
        self.is_marked(node, "TE", says_right)
    }

    fn is_marked(self, node: NodeId, property: &str, says: fn(&str) -> bool) -> bool {
        let game = self.game;
        // A tesuji of the other side's is a refutation, and its bad move no fault of the solver's.
        let is_solvers = matches!(game.move_at(node), Ok(Some((color, _))) if color == self.solver);
        let speakers = iter::once(node).filter(|&node| !self.is_heading(node));
        let heading = game.parent(node).filter(|&parent| self.is_heading(parent));
        (is_solvers && game.property(node, property).is_some())
            || (speakers.chain(heading).flat_map(|node| texts(game, node))).any(|text| says(&text))
    }

    /// Is this only the title of a variation? Then it speaks of the move that follows.
    fn is_heading(self, node: NodeId) -> bool {
        let game = self.game;
        !has_move(game, node)
            && !sets_up(game, node)
            && self.begins_variation(node)
            && branches(game, node).next().is_some()
    }

    fn begins_variation(self, node: NodeId) -> bool {
        (self.game.parent(node)).is_some_and(|parent| forks(self.game, parent))
    }
}

/// A node and the author's nodes below it, in the file's order, but none below one that does not `lead_on`.
pub fn walk(
    game: &Game,
    from: NodeId,
    lead_on: impl Fn(NodeId) -> bool,
) -> impl Iterator<Item = NodeId> {
    let mut pending = vec![from];
    iter::from_fn(move || {
        let (node, first) = (pending.pop()?, pending.len());
        if lead_on(node) {
            pending.extend(branches(game, node));
            pending[first..].reverse();
        }
        Some(node)
    })
}

fn texts(game: &Game, node: NodeId) -> impl Iterator<Item = Cow<'_, str>> {
    (["C", "N"].into_iter()).filter_map(move |name| game.property(node, name))
}
