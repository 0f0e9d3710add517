//! A game as a search that passes wins and losses up the tree.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::TwoPlayer;
use super::memory::{Known, Memory};
use crate::Search;
use crate::engine::Visitor;
use crate::wrap::forward;

/// A game in which states whose winner is known have no children.
pub(super) struct Contest<S: TwoPlayer> {
    pub(super) problem: S,
    pub(super) memory: Option<Box<dyn Memory<S>>>,
    node: Node,
    /// The main lines of the nodes on the path, each last move first, and each after its parent's.
    lines: Vec<S::Choice>,
    nodes: u64,
    /// False between calls, when a node that is left is abandoned rather than proved.
    pub(super) running: bool,
}

/// What is known so far of a node on the path.
pub(super) struct Node {
    kind: Kind,
    /// The result of the best child so far.
    won: bool,
    /// The whole length of the main line, of which a table may hold the end.
    length: usize,
    /// Where its part of `lines` starts.
    line_start: usize,
    nodes_before: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Goal,
    /// A dead end, or a state that the table knows.
    Closed,
    Ours,
    Theirs,
}

impl Node {
    #[inline]
    fn new<S: TwoPlayer>(state: &S, line_start: usize, nodes_before: u64) -> Self {
        let kind = if state.is_dead_end() {
            Kind::Closed
        } else if state.is_goal() {
            Kind::Goal
        } else if state.is_our_turn() {
            Kind::Ours
        } else {
            Kind::Theirs
        };
        Self {
            kind,
            won: kind == Kind::Goal,
            length: 0,
            line_start,
            nodes_before,
        }
    }

    #[inline]
    fn is_open(&self) -> bool {
        matches!(self.kind, Kind::Ours | Kind::Theirs)
    }

    #[inline]
    fn favors_mover(&self, won: bool) -> bool {
        won == (self.kind == Kind::Ours)
    }
}

impl<S: TwoPlayer> Contest<S> {
    pub(super) fn new(problem: S) -> Self {
        Self {
            node: Node::new(&problem, 0, 0),
            problem,
            memory: None,
            lines: Vec::new(),
            nodes: 0,
            running: false,
        }
    }

    /// Ends a finished search: who won, the start of the main line, and its whole length.
    pub(super) fn conclude(&mut self) -> (bool, Vec<S::Choice>, usize) {
        self.problem.learn(self.node.won);
        let mut line = mem::take(&mut self.lines);
        line.reverse();
        (self.node.won, line, self.node.length)
    }

    /// Makes the game's present state the root of the next search.
    pub(super) fn start_here(&mut self) {
        self.node = Node::new(&self.problem, 0, self.nodes);
    }

    /// The first choice of the present state's main line, if the table has it.
    pub(super) fn recall_choice(&self) -> Option<S::Choice> {
        let memory = self.memory.as_ref()?;
        let known = Node::new(&self.problem, 0, 0)
            .is_open()
            .then(|| memory.recall(&self.problem))??;
        Some(known.choice.clone())
    }

    /// Tells the game and the table the result of the present node.
    #[inline]
    fn record(&mut self) {
        let node = &self.node;
        if let Some(memory) = &mut self.memory
            && let Some(choice) = self.lines[node.line_start..].last()
        {
            let known = Known {
                won: node.won,
                length: node.length,
                choice: choice.clone(),
            };
            memory.remember(&self.problem, known, self.nodes - node.nodes_before);
        }
        self.problem.learn(node.won);
    }
}

impl<S: TwoPlayer> Search for Contest<S> {
    type Choice = S::Choice;
    type Undo = (S::Undo, Node);

    #[inline]
    fn apply(&mut self, choice: &S::Choice) -> Self::Undo {
        let undo = self.problem.apply(choice);
        self.nodes += 1;
        let mut node = Node::new(&self.problem, self.lines.len(), self.nodes);
        if let Some(memory) = &self.memory
            && node.is_open()
            && let Some(known) = memory.recall(&self.problem)
        {
            (node.kind, node.won, node.length) = (Kind::Closed, known.won, known.length);
        }
        (undo, mem::replace(&mut self.node, node))
    }

    #[inline]
    fn undo(&mut self, choice: &S::Choice, (undo, parent): Self::Undo) {
        if self.running {
            self.record();
        }
        self.problem.undo(choice, undo);
        let child = mem::replace(&mut self.node, parent);
        let node = &mut self.node;
        if node.favors_mover(child.won) || child.length >= node.length {
            if node.line_start < child.line_start {
                self.lines.drain(node.line_start..child.line_start);
            }
            self.lines.push(choice.clone());
            (node.won, node.length) = (child.won, child.length + 1);
        } else {
            self.lines.truncate(child.line_start);
        }
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.node.kind == Kind::Goal
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.node.kind == Kind::Closed
    }

    forward!(choices);
}

/// Leaves a node once the side to move has a winning choice.
pub(super) struct Referee;

impl<S: TwoPlayer> Visitor<Contest<S>> for Referee {
    fn pauses_at(&mut self, _: &Contest<S>) -> bool {
        false
    }

    #[inline]
    fn is_settled(&self, contest: &Contest<S>) -> bool {
        let node = &contest.node;
        node.length > 0 && node.favors_mover(node.won)
    }
}
