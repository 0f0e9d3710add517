//! What recursion would keep on the call stack.

use alloc::vec::Vec;
use core::mem;

use super::task::Level;

/// Choices are read this many at a time at first, so that endless ones are never read whole.
const FIRST_WINDOW: usize = Level::MANY as usize;
/// Windows double, or asking a `filter` again for each would take quadratic time; but only to here.
const MAX_WINDOW_BYTES: usize = 32 << 20;
/// With this much waiting, first windows are short, so that a deep and wide tree stays small.
const CROWDED_BYTES: usize = 1 << 20;
const CROWDED_WINDOW: usize = 2;

/// The part of [`Stack::waiting`] that holds one node's untried choices.
#[derive(Clone, Copy, Default)]
pub(super) struct Siblings {
    pub(super) next: usize,
    pub(super) end: usize,
}

/// An applied choice's undo data, and the choices that come after it.
pub(super) struct Frame<U> {
    pub(super) undo: U,
    pub(super) siblings: Siblings,
}

/// A node on the path whose choices were not read from first to last in one go.
pub(super) struct Partial {
    pub(super) depth: usize,
    pub(super) unread: Level,
}

/// `path` and `waiting` never shrink: the loop keeps their live lengths in registers and overwrites
/// stale entries, which is much faster than `push` and `pop`.
pub(super) struct Stack<C, U> {
    /// One for each applied choice.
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

    /// Records an applied choice, and gives the empty siblings of the node it led to.
    #[inline(always)]
    pub(super) fn push(&mut self, choice: C, undo: U, siblings: Siblings) -> Siblings {
        let depth = self.depth();
        match self.path.get_mut(depth) {
            Some(stale) => *stale = choice,
            None => grow(&mut self.path, choice),
        }
        self.frames.push(Frame { undo, siblings });
        Siblings {
            next: siblings.end,
            end: siblings.end,
        }
    }

    /// Replaces `choice` with the next of `siblings`.
    #[inline(always)]
    pub(super) fn pick(&mut self, siblings: &mut Siblings, choice: &mut C) {
        let picked = &mut self.waiting[siblings.next];
        siblings.next += 1;
        if mem::needs_drop::<C>() {
            // A clone of such a choice would probably allocate.
            mem::swap(picked, choice);
        } else {
            *choice = picked.clone();
        }
    }

    /// Copies a window of the present node's `choices` into `siblings`, as they borrow the problem
    /// and so cannot be read once it changes. `read` came before them. If that leaves some unread,
    /// gives a guess at how many there are in all.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        mut choices: impl Iterator<Item = C>,
        siblings: &mut Siblings,
        read: u64,
    ) -> Option<u64> {
        while let Some(choice) = choices.next() {
            let slot = siblings.end;
            siblings.end += 1;
            if let Some(stale) = self.waiting.get_mut(slot) {
                *stale = choice;
                continue;
            }
            grow(&mut self.waiting, choice);
            let count = siblings.end - siblings.next;
            if count >= window::<C>(read, slot) {
                let read = read.saturating_add(count as u64);
                let rest = choices.size_hint().1.map_or(read, |most| most as u64);
                return Some(read.saturating_add(rest).max(Level::MANY));
            }
        }
        None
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

#[cold]
#[inline(never)]
fn grow<C>(choices: &mut Vec<C>, choice: C) {
    choices.push(choice);
}

/// How many choices to hold for a node that has had `read` already, with `waiting` held in all.
#[cold]
fn window<C>(read: u64, waiting: usize) -> usize {
    let size = size_of::<C>().max(1);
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
