//! How the free squares of a sparse board are packed into a few words.
//!
//! Each open row and column is a *field*: a bit for each of its free squares, and above them a
//! *guard* bit that is set while the line has no queen. So a square has two bits, one in its row
//! and one in its column. No field spans two words, so one subtraction works on all the fields of a
//! word at once, and the guards stop the borrows.

use std::cmp::Reverse;

use super::grid::OpenRow;
use crate::queens::Square;
use crate::queens::lines::{in_line, lines_through};

/// The lengths of state that there is code for.
const WIDTHS: [usize; 8] = [4, 8, 12, 16, 20, 24, 32, 64];
const MAX_WORDS: usize = WIDTHS[WIDTHS.len() - 1];
pub(super) const BITS: usize = u64::BITS as usize;

/// An index into [`Layout::squares`].
pub(super) type SquareId = u16;

pub(super) struct Layout {
    size: usize,
    /// The length of a state.
    pub(super) words: usize,
    /// The lowest bit of every field.
    pub(super) lows: Vec<u64>,
    pub(super) guards: Vec<u64>,
    /// By a guard's position in the state: the bits of its field, within its word.
    pub(super) fields: Vec<u64>,
    /// By a bit's position in the state: its square.
    pub(super) square_at: Vec<SquareId>,
    /// For each square, a state-long mask of what a queen there leaves.
    pub(super) spared: Vec<u64>,
    pub(super) squares: Vec<Square>,
    /// Row by row.
    ids: Vec<SquareId>,
}

impl Layout {
    /// The layout and its first state, if they fit.
    pub(super) fn new(size: usize, rows: &[OpenRow]) -> Option<(Self, Vec<u64>)> {
        let too_many = MAX_WORDS * BITS / 2;
        let squares: Vec<_> = rows
            .iter()
            .flat_map(OpenRow::squares)
            .take(too_many)
            .collect();
        if squares.len() == too_many {
            return None;
        }
        let lines = lines_by_reach(size, &squares);
        let starts = first_fit(&lines)?;
        let used = starts.iter().max().map_or(0, |last| last / BITS + 1);
        let words = WIDTHS.into_iter().find(|&words| words >= used)?;

        let mut layout = Self {
            size,
            words,
            lows: vec![0; words],
            guards: vec![0; words],
            fields: vec![0; words * BITS],
            square_at: vec![0; words * BITS],
            spared: vec![u64::MAX; squares.len() * words],
            squares,
            ids: vec![0; size * size],
        };
        let mut state = vec![0; words];
        for (line, &start) in lines.iter().zip(&starts) {
            state[start / BITS] |= layout.add_field(line, start);
        }
        Some((layout, state))
    }

    /// Lays out a line from position `start`, and returns all its bits.
    fn add_field(&mut self, line: &[usize], start: usize) -> u64 {
        let (word, low) = (start / BITS, 1 << (start % BITS));
        let guard = low << line.len();
        self.lows[word] |= low;
        self.guards[word] |= guard;
        self.fields[start + line.len()] = guard - low;
        for (offset, &id) in line.iter().enumerate() {
            let square = self.squares[id];
            self.ids[square.0 * self.size + square.1] = id as SquareId;
            self.square_at[start + offset] = id as SquareId;
            self.spared[id * self.words + word] &= !guard;
            for (&queen, spared) in self
                .squares
                .iter()
                .zip(self.spared.chunks_exact_mut(self.words))
            {
                spared[word] &= !(u64::from(in_line(queen, square)) * (low << offset));
            }
        }
        guard | (guard - low)
    }

    #[inline]
    pub(super) fn id(&self, (row, col): Square) -> SquareId {
        self.ids[row * self.size + col]
    }
}

/// The squares of each row and column that has any. Lines whose squares attack the most others
/// come first, and so win ties; that halves the search on hard boards.
fn lines_by_reach(size: usize, squares: &[Square]) -> Vec<Vec<usize>> {
    let mut lines = vec![Vec::new(); 6 * size];
    for (id, &square) in squares.iter().enumerate() {
        for line in lines_through(size, square) {
            lines[line].push(id);
        }
    }
    let reach = |square| {
        lines_through(size, square)
            .iter()
            .map(|&line| lines[line].len())
            .sum::<usize>()
    };
    let mut straight: Vec<_> = lines[..2 * size]
        .iter()
        .filter(|line| !line.is_empty())
        .cloned()
        .collect();
    straight.sort_by_cached_key(|line| {
        let beyond_line: usize = line.iter().map(|&id| reach(squares[id]) - line.len()).sum();
        Reverse(1000 * beyond_line / line.len())
    });
    straight
}

/// Where each line's field starts: in the first word that has room for it.
fn first_fit(lines: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut used = [0; MAX_WORDS];
    let start_of = |line: &Vec<usize>| {
        let word = used.iter().position(|used| used + line.len() < BITS)?;
        let start = word * BITS + used[word];
        used[word] += line.len() + 1;
        Some(start)
    };
    lines.iter().map(start_of).collect()
}
