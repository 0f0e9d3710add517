//! Which position of a record a reader is asked about.

use std::iter;

use backtrack::GoBoard;
use backtrack::go::sgf::{Game, NodeId};

use super::answers::{branches, forks, has_move, is_answer, is_tried, sets_up};
use super::file::Source;
use super::marks::{is_marked, side_in_words};
use crate::common::Outcome;

/// A record, and where it poses a problem.
pub struct Record {
    pub game: Game,
    /// The moves before the problem, if the record is one.
    pub problem: Option<usize>,
}

impl Record {
    pub fn load(source: &Source) -> Outcome<Self> {
        let (game, branch) = source.game_and_branch()?;
        // Choosing among the answers asks about the end of one; choosing among problems does not.
        let follows_an_answer = branch
            .is_some_and(|branch| numbered(&game).any(|(node, moves)| node == branch && moves > 0));
        let problem = Posed::through(&game, game.root())
            .filter(|posed| !follows_an_answer && (posed.is_plain || branch.is_some()))
            .map(|posed| posed.moves);
        Ok(Self { game, problem })
    }

    /// The position after `--move` moves, or else at the problem, or else after `otherwise` moves,
    /// or else at the end. With it comes a line that says which that is, if the record has several.
    pub fn position(
        &self,
        source: &Source,
        otherwise: Option<usize>,
    ) -> Outcome<(GoBoard, Option<String>)> {
        let moves = source.moves.or(self.problem).or(otherwise);
        let mut board = source.position(&self.game, moves)?;
        board.set_turn(side_in_words(&self.game, self.game.root()).unwrap_or(board.turn()));
        let all = numbered(&self.game).last().map_or(0, |(_, moves)| moves);
        let place = match moves.unwrap_or(all) {
            _ if all == 0 => return Ok((board, None)),
            0 if self.problem == Some(0) => "at the start of the problem".to_owned(),
            0 => "at the start of the record".to_owned(),
            moves if moves == all => format!("at the end of the record, after move {all}"),
            moves => format!("after move {moves} of {all}"),
        };
        Ok((board, Some(format!("read {place}"))))
    }
}

/// Where a line of a record poses a problem.
#[derive(Clone, Copy)]
pub struct Posed {
    /// The answers begin below this node. There is none if the root holds the first move.
    pub start: Option<NodeId>,
    /// None, unless moves only lead up to a node of marks, as in the files that `go_life` writes.
    pub moves: usize,
    /// It has answers, or no moves at all. One line without a verdict may as well be a game.
    pub is_plain: bool,
}

impl Posed {
    /// On the author's line through a node, if that starts from stones of both colours and has no result.
    pub fn through(game: &Game, node: NodeId) -> Option<Self> {
        let mut line: Vec<_> = iter::successors(Some(node), |&it| game.parent(it)).collect();
        line.reverse();
        line.truncate(
            line.iter()
                .position(|&it| is_tried(game, it))
                .unwrap_or(line.len()),
        );
        let next = |&node: &NodeId| branches(game, node).next();
        line.extend(iter::successors(next(line.last()?), next));

        let is_move = |&node: &NodeId| has_move(game, node);
        let opening = before_moves(game, &line);
        let has = |name| {
            (opening.iter()).any(|&it| game.property(it, name).is_some_and(|it| !it.is_empty()))
        };
        if !has("AB") || !has("AW") || has_result(game) {
            return None;
        }
        let first_word = line
            .iter()
            .position(|&it| is_marked(game, it) || is_answer(game, it));
        let marks = first_word.filter(|&at| is_marked(game, line[at]) && !is_move(&line[at]));
        let moves = line[..marks.unwrap_or(0)]
            .iter()
            .filter(|it| is_move(it))
            .count();
        let still = before_moves(game, &line[marks.filter(|_| moves > 0).unwrap_or(0)..]);
        // Once the position is set up, a fork is one of answers and not of problems.
        let ready = &still[still.iter().rposition(|&it| sets_up(game, it)).unwrap_or(0)..];
        let fork = ready.iter().find(|&&it| forks(game, it));
        Some(Self {
            start: fork.or(ready.last()).copied().filter(|it| !is_move(it)),
            moves,
            is_plain: !line.iter().any(is_move) || line.iter().any(|&it| is_answer(game, it)),
        })
    }
}

/// The nodes of a line up to its first move, and at least one.
fn before_moves<'a>(game: &Game, line: &'a [NodeId]) -> &'a [NodeId] {
    let count = line
        .iter()
        .take_while(|&&node| !has_move(game, node))
        .count();
    &line[..count.max(1)]
}

pub fn has_result(game: &Game) -> bool {
    game.info("RE")
        .is_some_and(|it| !["", "?", "Void"].contains(&it.trim()))
}

/// The nodes of the main line, each with the moves up to it.
pub fn numbered(game: &Game) -> impl Iterator<Item = (NodeId, usize)> {
    game.main_line().scan(0, |moves, node| {
        *moves += usize::from(has_move(game, node));
        Some((node, *moves))
    })
}
