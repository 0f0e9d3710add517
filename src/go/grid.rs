//! Stones and chains on a padded array, with a journal that undoes any change.
//!
//! The grid knows nothing of turns or rules. Each chain is a ring of stones, and one of them, its
//! head, holds its size and its exact number of liberties.

use std::iter;

use bitvec::BitArr;

use super::{Color, GoBoard, Point};
use crate::random::Random;

/// A cell's place in the array.
pub(super) type Index = u16;

/// No cell of the board: the head of all that is not a stone.
pub(super) const NONE: Index = 0;

const MAX_CELLS: usize = (GoBoard::MAX_SIDE + 2) * (GoBoard::MAX_SIDE + 1);

/// A set of cells that needs no allocation.
pub(super) type CellSet = BitArr!(for MAX_CELLS);

/// The Zobrist keys of a black and a white stone on each cell.
static KEYS: [[u64; 2]; MAX_CELLS] = {
    let mut random = Random::new(0);
    let mut keys = [[0; 2]; MAX_CELLS];
    let mut at = 0;
    while at < MAX_CELLS {
        keys[at] = [random.next_u64(), random.next_u64()];
        at += 1;
    }
    keys
};

#[inline]
pub(super) fn key(at: Index, color: Color) -> u64 {
    KEYS[usize::from(at)][color as usize]
}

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
    row: u8,
    col: u8,
    pub(super) head: Index,
    /// The next stone of the chain's ring.
    next: Index,
    /// The chain's liberties; only a head's is up to date.
    pub(super) liberties: u16,
    /// The chain's stones; only a head's is up to date.
    pub(super) size: u16,
    /// The move that placed the stone, or 0 for set-up.
    pub(super) number: u32,
}

impl Cell {
    const fn vacant(content: Content, row: u8, col: u8) -> Self {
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

/// A state to which the grid can be rolled back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    journal_len: usize,
    pub(super) hash: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    rows: u16,
    cols: u16,
    /// An edge row above and below, and one edge cell between each row and the next.
    cells: Box<[Cell]>,
    /// Each cell as it was before each change to it, oldest first.
    journal: Vec<Cell>,
    hash: u64,
}

impl Grid {
    /// An empty grid. Both sides are from 1 to [`GoBoard::MAX_SIDE`].
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        let stride = cols + 1;
        let mut cells = vec![Cell::vacant(Content::Edge, 0, 0); (rows + 2) * stride];
        for (row, line) in cells
            .chunks_exact_mut(stride)
            .skip(1)
            .take(rows)
            .enumerate()
        {
            for (col, cell) in line[1..].iter_mut().enumerate() {
                *cell = Cell::vacant(Content::Empty, row as u8, col as u8);
            }
        }
        Self {
            rows: rows as u16,
            cols: cols as u16,
            cells: cells.into(),
            // Room for an ordinary game.
            journal: Vec::with_capacity(4 * rows * cols),
            hash: Random::new((rows << 8 | cols) as u64).next_u64(),
        }
    }

    #[inline]
    pub(super) fn rows(&self) -> usize {
        self.rows.into()
    }

    #[inline]
    pub(super) fn cols(&self) -> usize {
        self.cols.into()
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    /// The cell of a point, if it is on the board.
    #[inline]
    pub(super) fn index(&self, point: Point) -> Option<Index> {
        (point.row() < self.rows() && point.col() < self.cols()).then(|| self.offset(point))
    }

    #[inline]
    fn offset(&self, point: Point) -> Index {
        ((point.row() + 1) * (self.cols() + 1) + point.col() + 1) as Index
    }

    #[inline]
    pub(super) fn cell(&self, at: Index) -> &Cell {
        &self.cells[usize::from(at)]
    }

    /// The board's cells, in reading order.
    #[inline]
    pub(super) fn cells(&self) -> impl Iterator<Item = (Index, &Cell)> + Clone {
        let stride = self.cols + 1;
        let board = &self.cells[usize::from(stride)..self.cells.len() - usize::from(stride)];
        (stride..)
            .zip(board)
            .filter(|(_, cell)| cell.content != Content::Edge)
    }

    /// The four cells round a cell of the board, edges included, in reading order.
    #[inline]
    pub(super) fn around(&self, at: Index) -> [Index; 4] {
        let stride = self.cols + 1;
        [at - stride, at - 1, at + 1, at + stride]
    }

    #[inline]
    pub(super) fn is_empty(&self, at: Index) -> bool {
        self.cell(at).content == Content::Empty
    }

    /// The head of each chain beside a cell, once; the other entries are [`NONE`].
    #[inline]
    fn heads_around(&self, at: Index) -> [Index; 4] {
        let [up, left, right, down] = self.around(at);
        let head = |at| self.cell(at).head;
        let (a, b, c, d) = (head(up), head(left), head(right), head(down));
        let unless = |repeated: bool, head| if repeated { NONE } else { head };
        [
            a,
            unless(b == a, b),
            unless((c == a) | (c == b), c),
            unless((d == a) | (d == b) | (d == c), d),
        ]
    }

    /// How many of the four cells round `at` pass `test`. No branch depends on the board.
    #[inline]
    fn count_around(&self, at: Index, test: impl Fn(&Cell) -> bool) -> u16 {
        let [up, left, right, down] = self.around(at);
        let one = |at| u16::from(test(self.cell(at)));
        one(up) + one(left) + one(right) + one(down)
    }

    /// A chain's stones. The newest comes first, as it is the likeliest to have liberties.
    #[inline]
    pub(super) fn stones(&self, head: Index) -> impl Iterator<Item = Index> + Clone {
        let mut stone = head;
        let advance = move || {
            stone = self.cell(stone).next;
            stone
        };
        iter::repeat_with(advance).take(self.cell(head).size.into())
    }

    /// Would a stone on the empty cell `at` be left without a liberty, and capture nothing?
    #[inline]
    pub(super) fn is_suicide(&self, at: Index, color: Color) -> bool {
        self.count_around(at, |cell| cell.content == Content::Empty) == 0
            && self.around(at).into_iter().all(|next| {
                let head = self.cell(self.cell(next).head);
                head.color()
                    .is_none_or(|other| (other == color) == (head.liberties == 1))
            })
    }

    #[inline]
    pub(super) fn has_neighbor(&self, at: Index, color: Color) -> bool {
        self.count_around(at, |cell| cell.content == color.into()) > 0
    }

    /// The hash after a move on the empty cell `at`, which is a suicide or is not.
    #[inline]
    pub(super) fn hash_after(&self, at: Index, color: Color, suicide: bool) -> u64 {
        let (loser, mut hash) = if suicide {
            (color, self.hash)
        } else {
            (color.opponent(), self.hash ^ key(at, color))
        };
        for head in self.heads_around(at) {
            let cell = self.cell(head);
            if (cell.content == loser.into()) & (cell.liberties == 1) {
                hash = self
                    .stones(head)
                    .fold(hash, |hash, stone| hash ^ key(stone, loser));
            }
        }
        hash
    }

    /// The one way to change a cell, so that the journal misses nothing.
    #[inline]
    fn edit(&mut self, at: Index) -> &mut Cell {
        let cell = &mut self.cells[usize::from(at)];
        self.journal.push(*cell);
        cell
    }

    /// Puts a stone on an empty cell and removes nothing. Tells whether that took the last liberty
    /// of an enemy chain.
    #[inline]
    pub(super) fn place(&mut self, at: Index, color: Color, number: u32) -> bool {
        let content = Content::from(color);
        let heads = self.heads_around(at);
        let (mut largest, mut largest_size, mut friends) = (NONE, 0, 0);
        let mut smothered = false;
        for head in heads {
            let cell = self.cell(head);
            if cell.content == content {
                friends += 1;
                if cell.size > largest_size {
                    (largest, largest_size) = (head, cell.size);
                }
            } else if head != NONE {
                smothered |= cell.liberties == 1;
                self.edit(head).liberties -= 1;
            }
        }

        let (head, next, liberties) = if largest == NONE {
            (
                at,
                at,
                self.count_around(at, |cell| cell.content == Content::Empty),
            )
        } else {
            let gained = self.liberties_new_to(largest, at);
            let chain = self.edit(largest);
            chain.liberties = chain.liberties + gained - 1;
            chain.size += 1;
            (largest, std::mem::replace(&mut chain.next, at), 0)
        };
        let cell = self.edit(at);
        *cell = Cell {
            content,
            head,
            next,
            liberties,
            size: 1,
            number,
            ..*cell
        };
        self.hash ^= key(at, color);

        if friends > 1 {
            for other in heads {
                if other != largest && self.cell(other).content == content {
                    self.merge(largest, other, at);
                }
            }
        }
        smothered
    }

    /// The empty cells beside `at` that do not touch the chain at `head`.
    #[inline]
    fn liberties_new_to(&self, head: Index, at: Index) -> u16 {
        let mut count = 0;
        for next in self.around(at) {
            if self.is_empty(next) {
                count += u16::from(self.count_around(next, |cell| cell.head == head) == 0);
            }
        }
        count
    }

    /// Moves the chain at `other` into the chain at `head`, whose newest stone is `link`.
    fn merge(&mut self, head: Index, other: Index, link: Index) {
        let Cell {
            size, next: first, ..
        } = *self.cell(other);
        let mut gained = 0;
        let mut stone = first;
        for _ in 0..size {
            gained += self.liberties_new_to(head, stone);
            let cell = self.edit(stone);
            cell.head = head;
            stone = cell.next;
        }
        self.edit(other).next = std::mem::replace(&mut self.edit(link).next, first);
        let chain = self.edit(head);
        chain.liberties += gained;
        chain.size += size;
    }

    /// Removes the enemy chains beside the stone on `at` that have no liberties. Gives the number
    /// of stones, and the cell of one of them.
    pub(super) fn capture_around(&mut self, at: Index, enemy: Color) -> (usize, Index) {
        let (mut stones, mut last) = (0, NONE);
        for head in self.heads_around(at) {
            let cell = self.cell(head);
            if cell.content == enemy.into() && cell.liberties == 0 {
                stones += self.remove(head, enemy);
                last = head;
            }
        }
        (stones, last)
    }

    /// Removes a chain, and gives its size.
    pub(super) fn remove(&mut self, head: Index, color: Color) -> usize {
        let size = self.cell(head).size;
        let mut stone = head;
        for _ in 0..size {
            for other in self.heads_around(stone) {
                if other != NONE && other != head {
                    self.edit(other).liberties += 1;
                }
            }
            self.hash ^= key(stone, color);
            let cell = self.edit(stone);
            stone = cell.next;
            *cell = Cell::vacant(Content::Empty, cell.row, cell.col);
        }
        size.into()
    }

    /// Takes on the position of another grid of the same size, as one more change to roll back.
    pub(super) fn assign(&mut self, other: &Self) {
        for (at, cell) in other.cells() {
            if self.cell(at) != cell {
                *self.edit(at) = *cell;
            }
        }
        self.hash = other.hash;
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            journal_len: self.journal.len(),
            hash: self.hash,
        }
    }

    #[inline]
    pub(super) fn roll_back(&mut self, mark: Mark) {
        for saved in self.journal[mark.journal_len..].iter().rev() {
            self.cells[usize::from(self.offset(saved.point()))] = *saved;
        }
        self.journal.truncate(mark.journal_len);
        self.hash = mark.hash;
    }

    /// Frees the journal of changes to which no mark leads back.
    pub(super) fn forget(&mut self) {
        self.journal.clear();
    }
}
