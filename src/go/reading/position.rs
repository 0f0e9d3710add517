//! What the reader asks of the board, by cell rather than by point.

use std::ops::Deref;

use crate::go::cell::{Cell, Content, Index, NONE};
use crate::go::grid::Grid;
use crate::go::{Color, GoBoard, Move};

/// A chain with this many liberties is saved.
pub(super) const SAFE: usize = 5;

/// A pass, where a move is a cell.
pub(super) const PASS: Index = NONE;

/// The first `N` distinct cells that were added.
#[derive(Clone, Copy)]
pub(super) struct Few<const N: usize> {
    cells: [Index; N],
    len: u8,
}

impl<const N: usize> Few<N> {
    pub(super) const EMPTY: Self = Self {
        cells: [NONE; N],
        len: 0,
    };

    #[inline]
    pub(super) fn add(&mut self, at: Index) {
        if !self.has(at) && usize::from(self.len) < N {
            self.cells[usize::from(self.len)] = at;
            self.len += 1;
        }
    }

    /// Unused slots hold `NONE`, so all can be compared without a branch.
    #[inline]
    pub(super) fn has(&self, at: Index) -> bool {
        (self.cells.iter()).fold(false, |found, &cell| found | (cell == at))
    }

    #[inline]
    pub(super) fn without(&self, at: Index) -> Self {
        let mut rest = *self;
        if let Some(slot) = self.iter().position(|&cell| cell == at) {
            rest.len -= 1;
            rest.cells[slot] = rest.cells[usize::from(rest.len)];
            rest.cells[usize::from(rest.len)] = NONE;
        }
        rest
    }
}

impl<const N: usize> Deref for Few<N> {
    type Target = [Index];

    #[inline]
    fn deref(&self) -> &[Index] {
        &self.cells[..self.len.into()]
    }
}

/// A chain's liberties, or the first eight.
pub(super) type Liberties = Few<8>;

pub(super) struct Position {
    pub(super) board: GoBoard,
}

impl Position {
    #[inline]
    pub(super) fn grid(&self) -> &Grid {
        &self.board.grid
    }

    #[inline]
    pub(super) fn ko(&self) -> Index {
        self.board.state.ko
    }

    #[inline]
    pub(super) fn as_move(&self, at: Index) -> Move {
        match at {
            PASS => Move::Pass,
            _ => Move::Play(self.grid().cell(at).point()),
        }
    }

    /// Plays on an empty cell, ko or not, or passes. True if that captured.
    #[inline]
    pub(super) fn play(&mut self, at: Index) -> bool {
        let (color, play) = (self.board.turn(), self.as_move(at));
        self.board.force(color, play).is_ok_and(|taken| taken > 0)
    }

    /// Is the cell empty, and no suicide for `color`?
    #[inline]
    pub(super) fn is_playable(&self, at: Index, color: Color) -> bool {
        self.grid().is_empty(at) && !self.grid().is_suicide(at, color)
    }

    /// The head of the chain on a cell.
    #[inline]
    pub(super) fn chain(&self, stone: Index) -> &Cell {
        self.grid().cell(self.grid().cell(stone).head)
    }

    #[inline]
    pub(super) fn liberty_count(&self, stone: Index) -> usize {
        self.chain(stone).liberties.into()
    }

    /// The cells beside `at` that hold `content`.
    #[inline]
    pub(super) fn beside(
        &self,
        at: Index,
        content: impl Into<Content>,
    ) -> impl Iterator<Item = Index> {
        let (around, content) = (self.grid().around(at), content.into());
        let sides = self.grid().sides(at, |cell| cell.content == content);
        sides.map(move |side| around[side])
    }

    #[inline]
    pub(super) fn empty_beside(&self, at: Index) -> impl Iterator<Item = Index> {
        self.beside(at, Content::Empty)
    }

    #[inline]
    pub(super) fn stones(&self, stone: Index) -> impl Iterator<Item = Index> {
        self.grid().stones(self.grid().cell(stone).head)
    }

    pub(super) fn liberties(&self, stone: Index) -> Liberties {
        let mut found = Liberties::EMPTY;
        let wanted = self.liberty_count(stone).min(8);
        for stone in self.stones(stone) {
            self.empty_beside(stone).for_each(|at| found.add(at));
            if found.len() == wanted {
                break;
            }
        }
        found
    }

    /// Calls `visit` with the head of each chain of `color` that touches the chain on `stone` and
    /// has at most `most` liberties, once for each contact.
    #[inline]
    pub(super) fn each_contact(
        &self,
        stone: Index,
        color: Color,
        most: usize,
        mut visit: impl FnMut(Index),
    ) {
        let grid = self.grid();
        let is_weak = |cell: &Cell| {
            (cell.content == color.into()) & (usize::from(grid.cell(cell.head).liberties) <= most)
        };
        for stone in self.stones(stone) {
            for side in grid.sides(stone, is_weak) {
                visit(grid.cell(grid.around(stone)[side]).head);
            }
        }
    }

    /// The first sixteen of those chains.
    pub(super) fn weak_neighbors(&self, stone: Index, color: Color, most: usize) -> Few<16> {
        let mut heads = Few::EMPTY;
        self.each_contact(stone, color, most, |head| heads.add(head));
        heads
    }

    /// Is this a single stone in atari, whose taker would be one too?
    pub(super) fn stands_in_ko(&self, stone: Index, taker: Color) -> bool {
        let [at] = *self.liberties(stone) else {
            return false;
        };
        let taking = self.preview(at, taker, (NONE, &Liberties::EMPTY));
        self.chain(stone).size == 1 && taking.liberties == 1 && !taking.joins
    }

    /// What a stone of `color` on the empty cell `at` would do. `known` is a chain's head and its
    /// liberties, which saves finding them again.
    pub(super) fn preview(&self, at: Index, color: Color, known: (Index, &Liberties)) -> Preview {
        let mut liberties = Liberties::EMPTY;
        let mut preview = Preview::default();
        let mut heads = Few::<4>::EMPTY;
        for next in self.grid().around(at) {
            let cell = self.grid().cell(next);
            if cell.is_empty() {
                liberties.add(next);
                continue;
            }
            let count = usize::from(self.grid().cell(cell.head).liberties);
            if cell.content == color.opponent().into() {
                preview.ataris |= count == 2;
                if count == 1 {
                    preview.captures = true;
                    liberties.add(next);
                }
            } else if cell.content == color.into() && !heads.has(cell.head) {
                heads.add(cell.head);
                preview.joins = true;
                if count > SAFE {
                    preview.liberties = preview.liberties.max(count - 1);
                } else if count > 1 {
                    let theirs = match known {
                        (head, theirs) if head == cell.head => *theirs,
                        _ => self.liberties(next),
                    };
                    let others = theirs.iter().filter(|&&liberty| liberty != at);
                    others.for_each(|&liberty| liberties.add(liberty));
                }
            }
        }
        preview.liberties = preview.liberties.max(liberties.len());
        preview
    }
}

/// The effect of a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Preview {
    /// Of the new chain: exact below [`SAFE`] if nothing is captured, and never too many.
    pub(super) liberties: usize,
    pub(super) joins: bool,
    pub(super) captures: bool,
    pub(super) ataris: bool,
}
