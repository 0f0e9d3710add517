//! What a problem's own tree says of the moves that were tried.

use std::iter;

use apps::common::go::answers::Answers;
use backtrack::go::sgf::NodeId;
use backtrack::go::{Color, Move};

use crate::review::Review;

/// The file's word on a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Word {
    Right,
    /// The line has left the right ones at this node.
    Wrong(NodeId),
    /// The line goes on past the end of a right one.
    Beyond,
}

/// The answers, without the moves that the user has added.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    review: &'a Review,
    pub(crate) answers: Answers<'a>,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(review: &'a Review, solver: Color) -> Self {
        let game = review.game();
        Self {
            review,
            answers: Answers { game, solver },
        }
    }

    /// The word on the line from `start` to the present node, in a file that marks right answers.
    pub(crate) fn word(self, start: NodeId) -> Option<Word> {
        let line = self.way(start, self.review.node());
        let right = line.partition_point(|&(node, _)| self.answers.leads_to_right(node));
        let Some(&(astray, _)) = line.get(right) else {
            return Some(Word::Right);
        };
        if right > 0 && self.right_move(line[right - 1].0).is_none() {
            return Some(Word::Beyond);
        }
        // A file need not answer every defence that it mentions.
        self.is_solvers(astray).then_some(Word::Wrong(astray))
    }

    /// The same in a file that marks at most wrong ones.
    pub(crate) fn word_against(self, start: NodeId) -> Option<Word> {
        let mut line = self.way(start, self.review.node()).into_iter();
        let (astray, _) =
            line.find(|&(node, _)| self.is_solvers(node) && self.answers.open_end(node).is_none())?;
        Some(Word::Wrong(astray))
    }

    /// Is this a move that the file gives the solver?
    fn is_solvers(self, node: NodeId) -> bool {
        let made = self.review.game().move_at(node);
        !self.review.is_own(node)
            && matches!(made, Ok(Some((color, _))) if color == self.answers.solver)
    }

    pub(crate) fn moves(self, from: NodeId) -> impl Iterator<Item = (NodeId, Move)> {
        let moves = self.answers.moves(from).map(|(node, _, play)| (node, play));
        moves.filter(move |&(node, _)| !self.review.is_own(node))
    }

    /// The first of them on the way to a mark of right.
    pub(crate) fn right_move(self, from: NodeId) -> Option<(NodeId, Move)> {
        self.moves(from)
            .find(|&(node, _)| self.answers.leads_to_right(node))
    }

    /// The node of this move after another. Of two, that which is right.
    pub(crate) fn node_of(self, from: NodeId, play: Move) -> Option<NodeId> {
        let made = Ok(Some((self.review.board().turn(), play)));
        let nodes = self.moves(from).map(|(node, _)| node);
        (nodes.filter(|&node| self.review.game().move_at(node) == made))
            .min_by_key(|&node| !self.answers.leads_to_right(node))
    }

    /// The way to the first mark of right below a node, or if there is none, the main line below it.
    pub(crate) fn line(self, from: NodeId) -> Vec<(NodeId, Move)> {
        let next = |node| self.moves(node).next();
        match self
            .moves(from)
            .find_map(|(node, _)| self.answers.right_end(node))
        {
            Some(end) => self.way(from, end),
            None => iter::successors(next(from), |&(node, _)| next(node)).collect(),
        }
    }

    /// The first line below a node on which nothing is marked as wrong.
    pub(crate) fn open_line(self, from: NodeId) -> Vec<(NodeId, Move)> {
        let end = self
            .moves(from)
            .find_map(|(node, _)| self.answers.open_end(node));
        let mut line = self.way(from, end.unwrap_or(from));
        line.retain(|&(node, _)| !self.review.is_own(node));
        line
    }

    /// The moves after one node, down to another.
    fn way(self, from: NodeId, to: NodeId) -> Vec<(NodeId, Move)> {
        let game = self.review.game();
        let nodes = iter::successors(Some(to), |&node| game.parent(node));
        let mut way: Vec<_> = (nodes.take_while(|&node| node != from))
            .filter_map(|node| Some((node, game.move_at(node).ok()??.1)))
            .collect();
        way.reverse();
        way
    }
}
