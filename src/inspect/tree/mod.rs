//! A picture of the search tree.

mod dot;
mod label;
mod ledger;
mod log;
mod patch;
mod record;
mod record_watched;
mod rivals;
mod schedule;
mod svg;
mod text;
mod watched;

pub use label::Label;

use std::iter;

use self::label::{LabelPatch, LabelPath};
use self::schedule::Schedule;
use crate::Stopped;

/// A node may have endless choices.
const MAX_COUNTED_CHOICES: usize = 1000;

/// The top of a search tree, to print (`Display`), draw ([`to_dot`](Self::to_dot),
/// [`to_svg`](Self::to_svg)) or watch step by step ([`to_html`](Self::to_html)).
///
/// ```
/// use backtrack::{Limits, Tree};
///
/// let problem = backtrack::from_fn(3, |&n| [n - 2, n - 3].into_iter().filter(|&n| n >= 0), |&n| n == 0);
/// let tree = Tree::record(problem, Limits::default(), |state, _choice| state.value().to_string());
/// assert_eq!(tree.to_string(), "3\n  1 [dead end]\n  0 [goal]\n");
/// ```
///
/// Each form tells apart goals, *dead ends* (no choices), *pruned dead ends*
/// ([`is_dead_end`](crate::Search::is_dead_end)) and *cut* ones, which have choices that are not shown.
/// Where only some of a node's choices are shown, the number of the rest stands beside them.
///
/// | Node | Drawn |
/// |---|---|
/// | A goal | Green, with a heavy outline |
/// | A dead end | Red |
/// | A pruned dead end | Grey |
/// | Its bound cannot beat the best so far | Violet |
/// | A goal that does not beat the best so far | White, with a green outline |
/// | Reached, but still waiting its turn | Blue |
/// | Another way to its state is as good | Teal |
/// | A beam had no room for it | Amber |
/// | Its cost overflows | White, with a red outline |
/// | Cut | Dashed |
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tree {
    /// In depth-first order, so the root is first and parents come before their children.
    pub(super) nodes: Vec<Node>,
    pub(super) question: Question,
    pub(super) stop: Option<Stop>,
    /// `None` if the search went depth first.
    pub(super) schedule: Option<Schedule>,
    pub(super) title: Option<String>,
    pub(super) sides: Option<[String; 2]>,
    pub(super) outcomes: Option<[String; 2]>,
    pub(super) conclusion: Option<[String; 2]>,
}

impl Tree {
    /// The nodes recorded when the limits give no number.
    pub const DEFAULT_NODES: u64 = 1000;
    /// The most nodes recorded, whatever the limits.
    pub const MAX_NODES: u64 = 100_000;

    fn new(
        nodes: Vec<Node>,
        question: Question,
        stop: Option<Stop>,
        schedule: Option<Schedule>,
    ) -> Self {
        Self {
            nodes,
            question,
            stop,
            schedule,
            title: None,
            sides: None,
            outcomes: None,
            conclusion: None,
        }
    }

    /// The number of nodes recorded.
    #[must_use]
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The limit that cut the tree, or `None` if it is whole. Every form of it says so too.
    #[must_use]
    pub fn stopped(&self) -> Option<Stopped> {
        let is_cut = || self.nodes.iter().any(Node::is_cut);
        (self.stop.map(|stop| stop.reason)).or_else(|| is_cut().then_some(Stopped::DepthLimit))
    }

    /// The nodes that the recording left unfinished, from the deepest up to the root.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = usize> {
        iter::successors(self.stop.and_then(|stop| stop.node), |&id| {
            self.nodes[id].parent
        })
    }

    /// Each node whose row of children is cut short, with words for the rest. The deepest is first.
    fn gaps(&self) -> impl Iterator<Item = (usize, String)> {
        self.unfinished().filter_map(|id| {
            let Node {
                children,
                unrecorded,
                ..
            } = self.nodes[id];
            let words = match unrecorded {
                MAX_COUNTED_CHOICES => format!("{unrecorded} or more not recorded"),
                _ => format!("{unrecorded} more not recorded"),
            };
            (children > 0 && unrecorded > 0).then_some((id, words))
        })
    }

    fn notice(&self) -> Option<String> {
        self.stopped()
            .map(|stopped| format!("incomplete: {stopped}, with {} nodes shown", self.nodes()))
    }

    /// A node's turn and values, in a search that does not go depth first.
    fn note(&self, id: usize) -> Option<String> {
        self.schedule.as_ref()?.note(id, &self.nodes[id])
    }

    /// The lines in a node's box.
    fn lines(&self, id: usize, label: &Label) -> impl Iterator<Item = String> {
        label.lines().chain(self.note(id))
    }

    /// Visits the nodes in order, each with its index and its whole label.
    fn for_each(&self, mut visit: impl FnMut(usize, &Node, &Label)) {
        let mut labels = LabelPath::default();
        for (id, node) in self.nodes.iter().enumerate() {
            visit(id, node, labels.read(node.depth, &node.label));
        }
    }
}

/// What the search was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    All,
    Best,
    Winner,
    /// The cheapest, best first.
    Path,
    /// The best, by a beam.
    Beam,
}

/// Why a recording ended before its search did, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    reason: Stopped,
    /// In a depth-first search, it and the nodes above it are unfinished.
    pub(super) node: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) label: LabelPatch,
    parent: Option<usize>,
    pub(super) depth: usize,
    children: usize,
    pub(super) kind: Kind,
    /// The search asked for its choices.
    expanded: bool,
    /// The choices that were not recorded, up to [`MAX_COUNTED_CHOICES`]; at a depth limit, up to one.
    pub(super) unrecorded: usize,
    /// In a search for the best: a goal's cost, or another node's bound. With a schedule, only a bound.
    pub(super) value: String,
    /// In a game.
    pub(super) is_our_turn: bool,
    /// In a game, once the node is finished.
    pub(super) is_won: bool,
}

impl Node {
    pub(super) fn is_cut(&self) -> bool {
        self.unrecorded > 0
    }
}

/// The player's script numbers these in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Branch,
    Goal,
    DeadEnd,
    Pruned,
    /// Its bound cannot beat the best so far.
    Bounded,
    /// A goal that does not beat the best so far.
    NoBetter,
    /// It was reached, and still waits its turn.
    Open,
    /// Another way to its state is as good.
    Dominated,
    /// A beam kept others instead.
    NoRoom,
    /// Its cost does not fit its type.
    Overflowed,
}

impl Kind {
    const ENDS: [Self; 9] = [
        Self::Goal,
        Self::DeadEnd,
        Self::Pruned,
        Self::Bounded,
        Self::NoBetter,
        Self::Open,
        Self::Dominated,
        Self::NoRoom,
        Self::Overflowed,
    ];

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Branch => None,
            Self::Goal => Some("goal"),
            Self::DeadEnd => Some("dead end"),
            Self::Pruned => Some("pruned dead end"),
            Self::Bounded => Some("pruned by bound"),
            Self::NoBetter => Some("no better"),
            Self::Open => Some("open"),
            Self::Dominated => Some("dominated"),
            Self::NoRoom => Some("no room"),
            Self::Overflowed => Some("overflow"),
        }
    }

    /// Fill, outline, and the outline's width, which tells goals apart without colour.
    fn style(self) -> (&'static str, &'static str, u8) {
        match self {
            Self::Branch => ("#ffffff", "#555555", 1),
            Self::Goal => ("#c8efc8", "#1a7f37", 3),
            Self::DeadEnd => ("#fbd5d0", "#c4392b", 1),
            Self::Pruned => ("#dddddd", "#999999", 1),
            Self::Bounded => ("#e4dcf7", "#7a5cc0", 1),
            Self::NoBetter => ("#ffffff", "#1a7f37", 2),
            Self::Open => ("#e1ebfd", "#1f5fd6", 1),
            Self::Dominated => ("#d5f0f0", "#17767a", 1),
            Self::NoRoom => ("#fff1d6", "#8a5300", 1),
            Self::Overflowed => ("#ffffff", "#c4392b", 2),
        }
    }
}
