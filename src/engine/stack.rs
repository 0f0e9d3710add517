//! What recursion would keep on the call stack.

use alloc::vec::Vec;
use core::{iter, mem};

use super::task::Level;

/// Choices are read this many at a time at first, so that endless ones are never read whole.
const FIRST_WINDOW: usize = Level::MANY as usize;
/// Windows double, or asking a `filter` again for each would take quadratic time; but only to here.
const MAX_WINDOW_BYTES: usize = 32 << 20;
/// With this much waiting, first windows are short, so that a deep and wide tree stays small.
const CROWDED_BYTES: usize = 1 << 20;
const CROWDED_WINDOW: usize = 2;
/// What a choice that owns memory is taken to weigh.
const ASSUMED_HEAP_BYTES: usize = 512;

/// The part of [`Stack::waiting`] that holds one node's untried choices.
#[derive(Clone, Copy, Default)]
pub(super) struct Siblings {
    pub(super) next: usize,
    pub(super) end: usize,
}

impl Siblings {
    pub(super) fn len(self) -> u64 {
        (self.end - self.next) as u64
    }
}

/// An applied choice's undo data, and the choices that come after it.
#[derive(Clone)]
pub(super) struct Frame<U> {
    pub(super) undo: U,
    pub(super) siblings: Siblings,
}

/// A node on the path whose choices were not read from first to last in one go.
#[derive(Clone)]
pub(super) struct Partial {
    pub(super) depth: usize,
    pub(super) unread: Level,
}

/// `path` and `waiting` hold stale entries past their live ones. The loop keeps the live lengths in
/// registers and overwrites those entries, which is much faster than `push` and `pop`.
pub(super) struct Stack<C, U> {
    /// One for each applied choice, with room for as many as `path` has entries.
    pub(super) frames: Vec<Frame<U>>,
    /// The applied choices.
    pub(super) path: Vec<C>,
    /// The untried choices of all nodes on the path, each node's after its parent's.
    pub(super) waiting: Vec<C>,
    /// Those of the present node.
    pub(super) siblings: Siblings,
    /// The choice to apply next, if it has been picked.
    pub(super) held: Option<C>,
    /// By rising depth. Most searches have only the root here.
    pub(super) partials: Vec<Partial>,
}

impl<C: Clone, U> Stack<C, U> {
    pub(super) fn new() -> Self {
        Self {
            frames: Vec::new(),
            path: Vec::new(),
            waiting: Vec::new(),
            siblings: Siblings::default(),
            held: None,
            partials: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The depth of the deepest partial node.
    #[inline(always)]
    pub(super) fn floor(&self) -> usize {
        self.partials.last().map_or(0, |partial| partial.depth)
    }

    /// Makes sure that one more choice can be recorded without allocating.
    #[inline]
    pub(super) fn make_room(&mut self, filler: &C) {
        if self.path.len() == self.depth() {
            self.path.push(filler.clone());
            self.frames.reserve(1);
        }
    }

    /// Records an applied choice, with nothing waiting beside it.
    pub(super) fn push(&mut self, choice: C, undo: U) {
        self.make_room(&choice);
        self.path[self.frames.len()] = choice;
        self.frames.push(Frame {
            undo,
            siblings: self.siblings,
        });
    }

    /// Adds a window of `choices` to the present node's siblings, after `read` that came before
    /// those. If that leaves some unread, gives a guess at how many there are in all.
    pub(super) fn read(&mut self, mut choices: impl Iterator<Item = C>, read: u64) -> Option<u64> {
        self.waiting.truncate(self.siblings.end);
        let full = self.siblings.next + window::<C>(read, self.siblings.end);
        self.waiting.extend(
            choices
                .by_ref()
                .take(full.saturating_sub(self.siblings.end).max(1)),
        );
        self.siblings.end = self.waiting.len();
        (self.siblings.end >= full).then(|| {
            let read = read.saturating_add(self.siblings.len());
            let rest = choices.size_hint().1.map_or(read, |most| most as u64);
            read.saturating_add(rest).max(Level::MANY)
        })
    }

    /// Finishes reading a node's first window, which the loop had no room for.
    #[cold]
    #[inline(never)]
    pub(super) fn read_overflow(&mut self, choice: C, rest: impl Iterator<Item = C>) {
        if let Some(width) = self.read(iter::once(choice).chain(rest), 1) {
            self.leave_unread(1 + self.siblings.len(), width);
        }
    }

    /// Notes that the present node has choices from position `next` on that are still unread.
    #[cold]
    pub(super) fn leave_unread(&mut self, next: u64, width: u64) {
        let unread = Level {
            next,
            end: u64::MAX,
            width,
        };
        self.partials.push(Partial {
            depth: self.depth(),
            unread,
        });
    }
}

impl<C: Clone, U: Clone> Clone for Stack<C, U> {
    fn clone(&self) -> Self {
        let mut frames = Vec::with_capacity(self.path.len());
        frames.extend_from_slice(&self.frames);
        Self {
            frames,
            path: self.path.clone(),
            waiting: self.waiting.clone(),
            siblings: self.siblings,
            held: self.held.clone(),
            partials: self.partials.clone(),
        }
    }
}

/// How many choices to hold for a node that has had `read` already, with `waiting` held in all.
fn window<C>(read: u64, waiting: usize) -> usize {
    let size = size_of::<C>().max(if mem::needs_drop::<C>() {
        ASSUMED_HEAP_BYTES
    } else {
        1
    });
    let first = if waiting < CROWDED_BYTES / size {
        FIRST_WINDOW
    } else {
        CROWDED_WINDOW
    };
    first.max(read.min((MAX_WINDOW_BYTES / size) as u64) as usize)
}

/// The choices from `position` on. Positions are 64-bit even where `usize` is not.
pub(super) fn skip_to<I: Iterator>(mut choices: I, mut position: u64) -> Option<(I::Item, I)> {
    while usize::try_from(position).is_err() {
        choices.nth(usize::MAX - 1)?;
        position -= usize::MAX as u64;
    }
    Some((choices.nth(position as usize)?, choices))
}
