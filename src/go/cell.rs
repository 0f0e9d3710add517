//! One cell of the grid, and sets of its sides.

use super::{Color, Point};

/// A cell's place in the array.
pub(super) type Index = u16;

/// No cell of the board: the head of all that is not a stone.
pub(super) const NONE: Index = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Black,
    White,
    Empty,
    Edge,
}

impl From<Color> for Content {
    #[inline]
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

/// Sixteen bytes, so that the journal saves one with a single copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) content: Content,
    pub(super) row: u8,
    pub(super) col: u8,
    pub(super) head: Index,
    /// The next stone of the chain's ring.
    pub(super) next: Index,
    /// The chain's liberties; only a head's is up to date.
    pub(super) liberties: u16,
    /// The chain's stones; only a head's is up to date.
    pub(super) size: u16,
    /// The move that placed the stone, or 0 for set-up.
    pub(super) number: u32,
}

impl Cell {
    #[inline]
    pub(super) const fn vacant(content: Content, row: u8, col: u8) -> Self {
        Self {
            content,
            row,
            col,
            head: NONE,
            next: NONE,
            liberties: 0,
            size: 0,
            number: 0,
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.content == Content::Empty
    }

    #[inline]
    pub(super) fn point(&self) -> Point {
        Point::new(self.row.into(), self.col.into())
    }

    #[inline]
    pub(super) fn color(&self) -> Option<Color> {
        match self.content {
            Content::Black => Some(Color::Black),
            Content::White => Some(Color::White),
            Content::Empty | Content::Edge => None,
        }
    }
}

/// Some of a cell's four sides, numbered in reading order.
///
/// What lies beside a point cannot be predicted. Finding the sides without a branch and then
/// looping over them costs one wrong guess, where a test on each side costs up to four.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sides(u8);

impl Sides {
    #[inline(always)]
    pub(super) fn of([a, b, c, d]: [Index; 4], test: impl Fn(Index) -> bool) -> Self {
        let bit = |at| u8::from(test(at));
        Self(bit(a) | bit(b) << 1 | bit(c) << 2 | bit(d) << 3)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn len(self) -> u16 {
        self.0.count_ones() as u16
    }

    #[inline]
    pub(super) fn contains(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }

    #[inline]
    pub(super) fn without(self, side: usize) -> Self {
        Self(self.0 & !(1 << side))
    }
}

impl Iterator for Sides {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let side = self.0.trailing_zeros() as usize % 4;
        self.0 &= self.0 - 1;
        Some(side)
    }
}
