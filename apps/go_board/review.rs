//! A place in a game record, and the moves that the user adds to it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::iter;

use apps::common::Outcome;
use apps::common::go::answers::{TRIED, branches, has_move, is_tried, sets_stones};
use apps::common::go::count::Overrides;
use apps::common::go::file::{Contents, letters};
use apps::common::go::marks::side_in_words;
use apps::common::go::question::Posed;
use backtrack::GoBoard;
use backtrack::go::sgf::{Error, Game, NodeId};
use backtrack::go::{Color, Markup, Move, Point, Rules};

pub(crate) struct Review {
    /// Every game of the file, so that saving loses none.
    file: Contents,
    index: usize,
    node: NodeId,
    board: GoBoard,
    /// Overrides the record's.
    rules: Option<Rules>,
    /// The child by which each node was last left.
    taken: HashMap<NodeId, NodeId>,
    /// The user's moves, by game and node: now, and when last saved. Only these are ever removed.
    added: Vec<(usize, NodeId)>,
    saved: Vec<(usize, NodeId)>,
    /// Those of them that only tried a problem, and are no loss.
    tried: HashSet<(usize, NodeId)>,
    /// Whether each problem came with answers, which no move of the user's may pass for.
    came_with_answers: HashMap<(usize, NodeId), bool>,
    /// By game, the node at which a count was saved, and its result. That holds while the game ends there.
    results: HashMap<usize, (NodeId, String)>,
    /// The user's moves that were taken back, last first, and the node that they follow.
    undone: Vec<Move>,
    undone_at: NodeId,
}

impl Review {
    /// Begins just before a game's first move.
    pub(crate) fn new(file: Contents, index: usize, rules: Option<Rules>) -> Result<Self, Error> {
        let (node, board) = start(&file.games[index], rules)?;
        Ok(Self {
            file,
            index,
            node,
            board,
            rules,
            taken: HashMap::new(),
            added: Vec::new(),
            saved: Vec::new(),
            tried: HashSet::new(),
            came_with_answers: HashMap::new(),
            results: HashMap::new(),
            undone: Vec::new(),
            undone_at: node,
        })
    }

    pub(crate) fn board(&self) -> &GoBoard {
        &self.board
    }

    pub(crate) fn node(&self) -> NodeId {
        self.node
    }

    pub(crate) fn is_diagram(&self) -> bool {
        self.file.is_diagram
    }

    /// Did the user add this node, now or before the file was saved?
    pub(crate) fn is_own(&self, node: NodeId) -> bool {
        is_tried(self.game(), node) || self.added.contains(&(self.index, node))
    }

    pub(crate) fn comment(&self) -> String {
        self.game()
            .property(self.node, "C")
            .unwrap_or_default()
            .into_owned()
    }

    /// What was repaired to read this game.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.file.warnings(Some(self.index))
    }

    pub(crate) fn markup(&self) -> Vec<(Point, Markup)> {
        self.game().markup(self.node)
    }

    /// Differs whenever the game or the node does.
    pub(crate) fn place(&self) -> (usize, NodeId) {
        (self.index, self.node)
    }

    /// The moves of this line that are still to come.
    pub(crate) fn moves_ahead(&self) -> usize {
        self.ahead()
            .filter(|&node| has_move(self.game(), node))
            .count()
    }

    /// Which of how many variations begins here, from 1, if there are several.
    pub(crate) fn variation(&self) -> Option<(usize, usize)> {
        let mut siblings = self.game().children(self.game().parent(self.node)?);
        let count = siblings.clone().count();
        Some((siblings.position(|node| node == self.node)? + 1, count)).filter(|_| count > 1)
    }

    /// Which of how many games this is, from 1, if there are several.
    pub(crate) fn game_number(&self) -> Option<(usize, usize)> {
        (self.file.games.len() > 1).then_some((self.index + 1, self.file.games.len()))
    }

    pub(crate) fn is_saved(&self) -> bool {
        let matters = |added: &&(usize, NodeId)| !self.tried.contains(added);
        (self.added.iter().filter(matters)).eq(self.saved.iter().filter(matters))
    }

    /// A game with a result of ours also gets the `overrides` that it was counted by.
    pub(crate) fn to_sgf(&self, overrides: &Overrides) -> Outcome<String> {
        let mut text = String::new();
        for (index, game) in self.file.games.iter().enumerate() {
            let mut game = Cow::Borrowed(game);
            let result = self.results.get(&index);
            if let Some((_, result)) = result.filter(|(node, _)| ends_at(&game, *node)) {
                let has_result = |&node: &NodeId| game.property(node, "RE").is_some();
                let node = game.main_line().find(has_result).unwrap_or(game.root());
                game.to_mut().set_property(node, "RE", [result])?;
                overrides.write(game.to_mut())?;
            }
            text += &game.to_string();
        }
        Ok(text)
    }

    /// Does the main line end with the present position? A try at a problem is no part of it.
    pub(crate) fn is_at_end(&self) -> bool {
        ends_at(self.game(), self.node) && !is_tried(self.game(), self.node)
    }

    pub(crate) fn set_result(&mut self, result: String) {
        self.results.insert(self.index, (self.node, result));
    }

    /// Replaces the territory marks of the present position.
    pub(crate) fn set_territory(&mut self, marks: &[(Point, Markup)]) -> Result<(), Error> {
        let game = &mut self.file.games[self.index];
        // Of the nodes that have these stones, the last one's marks count.
        let same = (game.line_from(self.node).skip(1)).take_while(|&it| keeps_stones(game, it));
        let node = same.last().unwrap_or(self.node);
        for (name, owner) in [("TB", Color::Black), ("TW", Color::White)] {
            let owned = marks.iter().filter(|it| it.1 == Markup::Territory(owner));
            game.set_property(node, name, owned.map(|&(point, _)| letters(point)))?;
        }
        Ok(())
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved.clone_from(&self.added);
    }

    /// Follows the record if it has this move next, and otherwise adds the move to it.
    pub(crate) fn play(&mut self, play: Move) -> Outcome {
        self.make(play, false)
    }

    /// The same for a try at a problem, which need not be saved.
    pub(crate) fn try_move(&mut self, play: Move) -> Outcome {
        self.make(play, true)
    }

    fn make(&mut self, play: Move, is_try: bool) -> Outcome {
        self.board.check(play)?;
        let (color, from) = (self.board.turn(), self.node);
        let is_same = |&child: &NodeId| self.game().move_at(child) == Ok(Some((color, play)));
        let recorded = self.game().children(from).find(is_same);
        let node = recorded.map_or_else(|| self.add(play, is_try), Ok)?;
        self.go_to(node)?;
        if self.undone_at != from || self.undone.pop() != Some(play) {
            self.undone.clear();
        }
        self.undone_at = node;
        Ok(())
    }

    fn add(&mut self, play: Move, is_try: bool) -> Result<NodeId, Error> {
        let game = &mut self.file.games[self.index];
        let posed = Posed::through(game, self.node);
        let has_answers = posed
            .and_then(|it| Some((it.start?, it.is_plain)))
            .is_some_and(|(start, is_plain)| {
                let has_them = is_plain && branches(game, start).next().is_some();
                *self
                    .came_with_answers
                    .entry((self.index, start))
                    .or_insert(has_them)
            });
        let node = game.add_move(self.node, self.board.turn(), play)?;
        if (is_try || has_answers)
            && let Err(error) = game.set_property(node, "N", [TRIED])
        {
            game.remove(node);
            return Err(error);
        }
        self.added.push((self.index, node));
        self.tried.extend(is_try.then_some((self.index, node)));
        Ok(node)
    }

    /// Makes a line the one that stepping forward follows.
    pub(crate) fn choose(&mut self, line: &[NodeId]) {
        let game = &self.file.games[self.index];
        let way = iter::successors(line.last().copied(), |&node| game.parent(node));
        (self.taken).extend(way.filter_map(|node| Some((game.parent(node)?, node))));
    }

    /// Goes to before the latest move. If that ends a line of the user's, it leaves the record.
    pub(crate) fn take_back(&mut self) -> Outcome {
        let game = self.game();
        let moved = self.behind().find(|&node| has_move(game, node));
        let (moved, parent) = moved
            .and_then(|node| Some((node, game.parent(node)?)))
            .ok_or("there is no move to take back")?;
        let (last, is_end) = (
            self.board.last_move(),
            game.children(moved).next().is_none(),
        );
        self.go_to(parent)?;

        let own = self
            .added
            .iter()
            .rposition(|&added| added == (self.index, moved));
        if let (Some(own), Some((_, play)), true) = (own, last, is_end) {
            self.added.remove(own);
            self.file.games[self.index].remove(moved);
            self.taken.remove(&parent);
            if self.undone_at != moved {
                self.undone.clear();
            }
            self.undone.push(play);
            self.undone_at = parent;
        }
        Ok(())
    }

    /// Makes the move that was taken back, or else the record's next.
    pub(crate) fn redo(&mut self) -> Outcome {
        if let Some(&play) = self.undone.last().filter(|_| self.undone_at == self.node) {
            return self.play(play);
        }
        let next = self.ahead().find(|&node| has_move(self.game(), node));
        Ok(self.go_to(next.ok_or("there is no move to redo")?)?)
    }

    /// The move that [`redo`](Self::redo) would make.
    pub(crate) fn move_to_redo(&self) -> Outcome<Move> {
        let undone = self.undone.last().filter(|_| self.undone_at == self.node);
        let recorded = || {
            self.ahead()
                .find_map(|node| self.game().move_at(node).ok()?)
        };
        let next = undone.copied().or_else(|| Some(recorded()?.1));
        Ok(next.ok_or("there is no move to redo")?)
    }

    /// Goes on by up to so many nodes, stopping before one that cannot be played.
    pub(crate) fn forward(&mut self, nodes: usize) -> Outcome {
        let way: Vec<_> = self.ahead().take(nodes).collect();
        let &last = way.last().ok_or("this is the end of the line")?;
        let arrived = self.go_to(last);
        if arrived.is_err() {
            let sound = way.partition_point(|&node| self.game().board_at(node).is_ok());
            way[..sound]
                .last()
                .map_or(Ok(()), |&node| self.go_to(node))?;
        }
        Ok(arrived?)
    }

    /// Goes back by up to so many nodes, and removes none.
    pub(crate) fn back(&mut self, nodes: usize) -> Outcome {
        let node = self.behind().skip(1).take(nodes).last();
        Ok(self.go_to(node.ok_or("this is the start")?)?)
    }

    /// Goes to the next branch of the latest fork, and from the last to the first.
    pub(crate) fn next_variation(&mut self) -> Outcome {
        let game = self.game();
        let others = |node| {
            let siblings = game.children(game.parent(node)?);
            let later = siblings
                .clone()
                .skip_while(move |&other| other != node)
                .skip(1);
            let others: Vec<_> = later
                .chain(siblings.take_while(|&other| other != node))
                .collect();
            Some(others).filter(|others| !others.is_empty())
        };
        let others = self.behind().find_map(others);
        let others = others.ok_or("no variation branches off before here")?;
        // A broken branch is reported, but does not hide those after it.
        let first = self.go_to(others[0]);
        if first.is_err() {
            others[1..].iter().find(|&&node| self.go_to(node).is_ok());
        }
        Ok(first?)
    }

    pub(crate) fn next_game(&mut self) -> Outcome {
        self.game_number().ok_or("there is no other game")?;
        // As with variations, a broken game is reported and passed over.
        let mut fault = None;
        for index in (self.index + 1..self.file.games.len()).chain(0..=self.index) {
            match start(&self.file.games[index], self.rules) {
                Ok(begun) => {
                    (self.index, (self.node, self.board)) = (index, begun);
                    break;
                }
                Err(error) => fault = fault.or(Some(format!("game {}: {error}", index + 1))),
            }
        }
        self.taken.clear();
        self.undone.clear();
        fault.map_or(Ok(()), |fault| Err(fault.into()))
    }

    pub(crate) fn game(&self) -> &Game {
        &self.file.games[self.index]
    }

    /// This node and those before it.
    pub(crate) fn behind(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(self.node), |&node| self.game().parent(node))
    }

    /// The nodes after this one, along the branches last taken.
    fn ahead(&self) -> impl Iterator<Item = NodeId> {
        let next = |node: &NodeId| {
            let taken = self.taken.get(node).copied();
            taken.or_else(|| self.game().children(*node).next())
        };
        iter::successors(next(&self.node), next)
    }

    pub(crate) fn go_to(&mut self, node: NodeId) -> Result<(), Error> {
        self.board = board_at(self.game(), node, self.rules)?;
        self.node = node;
        if let Some(parent) = self.game().parent(node) {
            self.taken.insert(parent, node);
        }
        Ok(())
    }
}

fn keeps_stones(game: &Game, node: NodeId) -> bool {
    !sets_stones(game, node) && matches!(game.move_at(node), Ok(None | Some((_, Move::Pass))))
}

fn ends_at(game: &Game, node: NodeId) -> bool {
    let mut rest = game.main_line().skip_while(|&other| other != node);
    rest.next().is_some() && rest.all(|later| keeps_stones(game, later))
}

fn start(game: &Game, rules: Option<Rules>) -> Result<(NodeId, GoBoard), Error> {
    let opening = game.main_line().take_while(|&node| !has_move(game, node));
    let node = opening.last().unwrap_or(game.root());
    Ok((node, board_at(game, node, rules)?))
}

fn board_at(game: &Game, node: NodeId, rules: Option<Rules>) -> Result<GoBoard, Error> {
    let mut board = game.board_at(node)?;
    board.set_turn(side_in_words(game, node).unwrap_or(board.turn()));
    Ok(match rules {
        Some(rules) => board.with_rules(rules),
        None => board,
    })
}
