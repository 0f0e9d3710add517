//! A picture of the search tree.

mod dot;
mod record;
mod svg;
mod text;

use crate::Stopped;

/// The top of a search tree, to print (`Display`) or draw ([`to_dot`](Self::to_dot),
/// [`to_svg`](Self::to_svg)).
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tree {
    /// In search order, so the root is first and parents come before their children.
    nodes: Vec<Node>,
    stopped: Option<Stopped>,
}

impl Tree {
    /// The nodes recorded when the limits give no number.
    pub const DEFAULT_NODES: u64 = 1000;
    /// The most nodes recorded, whatever the limits.
    pub const MAX_NODES: u64 = 100_000;

    /// The number of nodes recorded.
    #[must_use]
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The limit that cut the tree, or `None` if it is whole. Every form of it says so too.
    #[must_use]
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    fn notice(&self) -> Option<String> {
        self.stopped
            .map(|stopped| format!("incomplete: {stopped}, with {} nodes shown", self.nodes()))
    }
}

/// What a node of a [`Tree`] shows. Any string converts into one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Label {
    text: String,
    picture: Option<String>,
}

impl Label {
    /// Plain text, of one line or several. It is never read as markup.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            picture: None,
        }
    }

    /// Adds a whole SVG document, which [`Tree::to_svg`] shows as a small image above the text.
    pub fn picture(mut self, svg: impl Into<String>) -> Self {
        self.picture = Some(svg.into());
        self
    }

    /// The text's lines, without the characters that a terminal would obey or XML forbids.
    fn lines(&self) -> impl Iterator<Item = String> {
        let printable = |c: char| match c {
            '\t' => ' ',
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                char::REPLACEMENT_CHARACTER
            }
            _ => c,
        };
        self.text
            .lines()
            .map(move |line| line.chars().map(printable).collect())
    }
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    label: Label,
    parent: Option<usize>,
    depth: usize,
    children: usize,
    kind: Kind,
    /// It has choices that were not recorded.
    cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Branch,
    Goal,
    DeadEnd,
    Pruned,
}

impl Kind {
    fn name(self) -> Option<&'static str> {
        match self {
            Self::Branch => None,
            Self::Goal => Some("goal"),
            Self::DeadEnd => Some("dead end"),
            Self::Pruned => Some("pruned dead end"),
        }
    }

    /// Fill, outline, and the outline's width, which tells goals apart without colour.
    fn style(self) -> (&'static str, &'static str, u8) {
        match self {
            Self::Branch => ("#ffffff", "#555555", 1),
            Self::Goal => ("#c8efc8", "#1a7f37", 3),
            Self::DeadEnd => ("#fbd5d0", "#c4392b", 1),
            Self::Pruned => ("#dddddd", "#999999", 1),
        }
    }
}
