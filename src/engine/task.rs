//! A stretch of the search, named by the positions of choices, so that it can go anywhere.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

/// The choices of one node that remain to be tried: those at positions `next..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChoiceRange {
    pub(crate) next: u64,
    /// `u64::MAX` for "to the last, wherever that is".
    pub(crate) end: u64,
    /// How many choices the node has: 0 if unknown, and only a guess from [`Self::MANY`] up.
    pub(crate) width: u64,
}

impl ChoiceRange {
    pub(crate) const MANY: u64 = 1024;
    pub(crate) const ALL: Self = Self {
        next: 0,
        end: u64::MAX,
        width: 0,
    };
    pub(crate) const NONE: Self = Self {
        end: 0,
        ..Self::ALL
    };

    /// A level that only leads to the choice at `position`.
    pub(crate) fn through(position: u64, width: u64) -> Self {
        let (next, end) = (position.saturating_add(1), position.saturating_add(1));
        Self { next, end, width }
    }

    /// The one among a node's `choices` that the path goes through.
    pub(crate) fn choice_taken<C>(&self, choices: impl IntoIterator<Item = C>) -> Option<C> {
        Some(skip_to(choices.into_iter(), self.next - 1)?.0)
    }

    /// Notes that `count` more choices were read. `guess` is the width, if they were not the last.
    #[inline]
    pub(super) fn advance(&mut self, count: u64, guess: Option<u64>) {
        self.next += count;
        match guess {
            Some(width) if self.end == u64::MAX => self.width = self.width.max(width),
            Some(_) => {}
            None => {
                if self.end == u64::MAX && self.width < Self::MANY {
                    self.width = self.next;
                }
                self.end = self.next;
            }
        }
    }
}

/// A run of nodes that are consecutive in search order, named by the positions of choices. The default
/// is the whole tree.
///
/// Threads split tasks, shards deal them out and checkpoints store them. The task of one node alone
/// is that node's *place*.
///
/// ```
/// use backtrack::plumbing::Task;
///
/// let (second, below_first) = (Task::at([1]), Task::at([0, 7]));
/// assert!(below_first.order(&second).is_lt());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// Never empty. The task starts at the node that is reached by taking, at every level but the last,
    /// the choice just before `next`. Then come the choices that remain at each, from the last up.
    pub(crate) levels: Vec<ChoiceRange>,
    /// The starting node itself is part of the task.
    pub(crate) unvisited: bool,
}

impl Default for Task {
    fn default() -> Self {
        let (levels, unvisited) = (vec![ChoiceRange::ALL], true);
        Self { levels, unvisited }
    }
}

impl Task {
    /// The place of the node that the choices at these positions lead to.
    pub fn at(positions: impl IntoIterator<Item = u64>) -> Self {
        let path = positions.into_iter().map(|at| ChoiceRange::through(at, 0));
        let (levels, unvisited) = (path.chain([ChoiceRange::NONE]).collect(), true);
        Self { levels, unvisited }
    }

    /// The task that starts where this does, and goes on to the end of the tree.
    #[must_use]
    pub fn onwards(mut self) -> Self {
        for level in &mut self.levels {
            level.end = ChoiceRange::ALL.end;
        }
        self.levels.shrink_to_fit();
        self
    }

    /// The bytes that it owns on the heap.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.levels[..])
    }

    /// The levels that lead to the starting node, and that node's own.
    pub(crate) fn parts(&self) -> (&[ChoiceRange], &ChoiceRange) {
        let (last, above) = self.levels.split_last().expect("a task has a level");
        (above, last)
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.unvisited && self.levels.iter().all(|level| level.next >= level.end)
    }

    /// The positions that lead to the task's first node.
    fn start(&self) -> impl Iterator<Item = u64> {
        let (above, last) = self.parts();
        let path = above.iter().map(|level| level.next - 1);
        path.chain((!self.unvisited).then_some(last.next))
    }

    /// Which of two tasks a sequential search would come to first.
    #[must_use]
    pub fn order(&self, other: &Self) -> Ordering {
        self.start().cmp(other.start())
    }

    /// The part of the whole tree in this task, if sibling subtrees were all the same size.
    pub(crate) fn share(&self) -> f64 {
        let (mut share, mut node) = (0.0, 1.0);
        for level in &self.levels {
            let width = level.width.max(1);
            let left = level.end.min(width).saturating_sub(level.next);
            share += node * (left as f64 / width as f64);
            node *= 1.0 / width as f64;
            if node < f64::EPSILON {
                break;
            }
        }
        share
    }
}

/// The choices from `position` on. Positions are 64-bit even where `usize` is not.
#[inline]
pub(super) fn skip_to<I: Iterator>(mut choices: I, mut position: u64) -> Option<(I::Item, I)> {
    while usize::try_from(position).is_err() {
        choices.nth(usize::MAX - 1)?;
        position -= usize::MAX as u64;
    }
    Some((choices.nth(position as usize)?, choices))
}
