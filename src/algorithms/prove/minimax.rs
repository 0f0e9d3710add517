//! The strategy that passes wins and losses up the tree.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::state_table::StateTable;
use crate::TwoPlayer;
use crate::plumbing::{Context, Step, Strategy};

/// What is known of a state that has been proved.
#[derive(Clone)]
pub(super) struct Known<C> {
    won: bool,
    /// The length of its main line, which starts with `choice`.
    length: usize,
    choice: C,
}

/// Leaves a node once the side to move has a winning choice.
pub(super) struct Minimax<S: TwoPlayer> {
    pub(super) memory: Option<Box<dyn StateTable<S, Known<S::Choice>>>>,
    node: Node,
    above: Vec<Node>,
    /// The main lines of the nodes on the path, each last move first, and each after its parent's.
    lines: Vec<S::Choice>,
    nodes: u64,
}

/// What is known so far of a node on the path.
#[derive(Default)]
struct Node {
    kind: Kind,
    /// The result of the best child so far.
    won: bool,
    /// The whole length of the main line, of which a table may hold the end.
    length: usize,
    /// Where its part of `lines` starts.
    line_start: usize,
    /// What lies from here to `line_start` is lines that have been beaten.
    start: usize,
    nodes_before: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    Goal,
    /// A dead end, or a state that the table knows.
    #[default]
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
            start: line_start,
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

impl<S: TwoPlayer> Minimax<S> {
    pub(super) fn new() -> Self {
        Self {
            memory: None,
            node: Node::default(),
            above: Vec::new(),
            lines: Vec::new(),
            nodes: 0,
        }
    }

    /// Ends a finished search: who won, the start of the main line, and its whole length.
    pub(super) fn conclude(&mut self) -> (bool, Vec<S::Choice>, usize) {
        let mut line = mem::take(&mut self.lines);
        line.drain(..self.node.line_start);
        line.reverse();
        (self.node.won, line, self.node.length)
    }

    /// The first choice of a state's main line and that line's length, if the table has them.
    pub(super) fn recall_line(&self, state: &S) -> Option<(S::Choice, usize)> {
        let memory = self.memory.as_ref()?;
        let known = (Node::new(state, 0, 0).is_open()).then(|| memory.recall(state))??;
        Some((known.choice, known.length))
    }

    /// Tells the game and the table the result of the present node.
    #[inline]
    fn record(&mut self, state: &mut S) {
        let node = &self.node;
        if let Some(memory) = &mut self.memory
            && let Some(choice) = self.lines[node.line_start..].last()
        {
            let known = Known {
                won: node.won,
                length: node.length,
                choice: choice.clone(),
            };
            memory.remember(state, known, self.nodes - node.nodes_before);
        }
        state.learn(node.won);
    }
}

impl<S: TwoPlayer> Strategy<S> for Minimax<S> {
    fn prepare(&mut self, context: Context) {
        self.memory
            .iter_mut()
            .for_each(|memory| memory.prepare(context));
    }

    fn leave_root(&mut self, root: &mut S) {
        root.learn(self.node.won);
    }

    #[inline]
    fn enter(&mut self, state: &S, depth: usize) -> Step {
        self.nodes += 1;
        let mut node = Node::new(state, self.lines.len(), self.nodes);
        // The root is searched even if it is known, as its line is wanted.
        if let Some(memory) = &self.memory
            && depth > 0
            && node.is_open()
            && let Some(known) = memory.recall(state)
        {
            (node.kind, node.won, node.length) = (Kind::Closed, known.won, known.length);
        }
        let mut step = Step::PRUNE;
        (step.is_goal, step.descends) = (node.kind == Kind::Goal, node.is_open());
        self.above.push(mem::replace(&mut self.node, node));
        step
    }

    #[inline]
    fn leave(&mut self, state: &mut S, choice: &S::Choice, _: usize) {
        self.record(state);
        let child = mem::replace(&mut self.node, self.above.pop().unwrap_or_default());
        let node = &mut self.node;
        if node.favors_mover(child.won) || child.length >= node.length {
            // Moving a long line at every node above it would take quadratic time.
            let beaten = node.start..child.line_start;
            node.line_start = beaten.end;
            if beaten.len() > self.lines.len() - beaten.end {
                node.line_start = beaten.start;
                self.lines.drain(beaten);
            }
            self.lines.push(choice.clone());
            (node.won, node.length) = (child.won, child.length + 1);
        } else {
            self.lines.truncate(child.start);
        }
    }

    #[inline]
    fn skips_siblings(&self, _: &S, _: usize) -> bool {
        self.node.length > 0 && self.node.favors_mover(self.node.won)
    }
}
