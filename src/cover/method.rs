//! The choice between the methods, which give the same tree.
//!
//! The method is the first of these that fits, unless a later one promises less work for a move.
//!
//! | Method | For | The live options are | A move |
//! |---|---|---|---|
//! | Planes | Items that are each used once: up to 64 with 32 options each, 128 with 16, or 384 with 9, as in a sudoku | A bit in each of their items, in vectors | Is one `and` with a vector that is stored for the option |
//! | Masks | Up to 4,095 such items with 30 options each, if an option has at most four, none secondary | A bit in a word for each of their items | Clears bits in a copy of the words |
//! | Dense, in vectors | Up to 384 primary items | The nonzero words of a bitset, copied at each node | Subtracts a vector of byte counts for each option that goes; if most go, it sums the rest instead |
//! | Dense | More items, each with many options | The same | Changes the counts one at a time |
//! | Sparse | Up to 16,384 items with 1,024 options each | Flags, with a trail to undo them | The same |
//! | Families | Longer columns, of a few kinds of option | A list for each kind | Empties or swaps whole lists |
//! | Indexed | The rest | A tree of bits for the columns, with a trail | Touches only what differs from its sibling's move |
//!
//! One case is quadratic: very many branches, each of which rules out very many options that its neighbours do
//! not. Families avoid it where the options are of a few kinds, which differ within a kind only in rare colours,
//! or in optional items with under 64 options.

use super::Backend;
use super::dense::{self, Dense, Layout};
use super::digest::Digest;
use super::families::{self, Families};
use super::indexed::{self, Indexed};
use super::masks::Masks;
use super::matrix::Matrix;
use super::node::{Clues, Move, Node};
use super::planes::{BitOptions, Planes};
use super::sparse::{self, Sparse};
use crate::util::simd::Cpu;

/// The live options and open items of a search.
#[derive(Clone, Debug)]
#[repr(u8)] // A tag of its own is the quickest to read.
pub(super) enum Method {
    Planes(Planes),
    Masks(Masks),
    Dense(Dense),
    Sparse(Sparse),
    Families(Box<Families>),
    Indexed(Box<Indexed>),
}

impl Method {
    /// The one that should be faster on this model.
    pub(super) fn best(matrix: &Matrix) -> Self {
        let cpu = Cpu::detect(Backend::default()).unwrap_or_default();
        (Planes::new(matrix, cpu).map(Self::Planes))
            .or_else(|| Masks::new(matrix).map(Self::Masks))
            .unwrap_or_else(|| Self::general(matrix))
    }

    /// The best of those that take any model, and know how many options are live.
    ///
    /// With costs and over 16,384 options, the tree depends on whether this is the dense method. So for such
    /// models that must never change.
    pub(super) fn general(matrix: &Matrix) -> Self {
        let cpu = Cpu::detect(Backend::default()).unwrap_or_default();
        let (sparse, indexed) = (
            Sparse::cost_of_a_move(matrix),
            indexed::cost_of_a_move(matrix),
        );
        match Layout::of(matrix) {
            Some(layout)
                if layout.cost_of_a_move(matrix) <= indexed
                    && (layout.counts_in_vectors || layout.cost_of_a_move(matrix) <= sparse) =>
            {
                Self::Dense(Dense::new(matrix, layout, cpu))
            }
            _ if Sparse::suits(matrix) => Self::Sparse(Sparse::new(matrix)),
            _ => Self::for_large(matrix),
        }
    }

    fn for_large(matrix: &Matrix) -> Self {
        let has_long_lists = matrix.longest_list() > sparse::MAX_COLUMN;
        match has_long_lists.then(|| Families::new(matrix, families::LONG)) {
            Some(Some(families)) => Self::Families(Box::new(families)),
            _ => Self::Indexed(Box::new(Indexed::new(matrix, indexed::LONG))),
        }
    }

    /// `None` if the method uses no vectors.
    pub(super) fn cpu_mut(&mut self) -> Option<&mut Cpu> {
        match self {
            Self::Planes(planes) => Some(&mut planes.cpu),
            Self::Dense(dense) => Some(&mut dense.cpu),
            _ => None,
        }
    }

    /// Makes a move, and adds the options that it chooses to `chosen`.
    #[inline(always)]
    pub(super) fn advance(&mut self, matrix: &Matrix, change: Move, chosen: &mut Vec<u32>) -> Node {
        match self {
            Self::Planes(planes) => planes.advance(change, chosen),
            Self::Masks(masks) => masks.advance(matrix, change, chosen),
            Self::Dense(dense) => dense.advance(matrix, change, chosen),
            Self::Sparse(sparse) => sparse.advance(matrix, change, chosen),
            Self::Families(families) => families.advance(matrix, change, chosen),
            Self::Indexed(indexed) => indexed.advance(matrix, change, chosen),
        }
    }

    /// Takes back the latest move, which chose `undone`.
    #[inline(always)]
    pub(super) fn retreat(&mut self, matrix: &Matrix, undone: &[u32]) {
        match self {
            Self::Planes(planes) => planes.retreat(),
            Self::Masks(masks) => masks.retreat(),
            Self::Dense(dense) => dense.retreat(undone),
            Self::Sparse(sparse) => sparse.retreat(matrix, undone),
            Self::Families(families) => families.retreat(matrix, undone),
            Self::Indexed(indexed) => indexed.retreat(matrix, undone),
        }
    }

    /// Adds clues, as `advance` does a move. Neither they nor earlier moves can then be taken back.
    pub(super) fn add_clues(
        &mut self,
        matrix: &Matrix,
        clues: Clues<'_>,
        chosen: &mut Vec<u32>,
    ) -> Node {
        match self {
            Self::Planes(planes) => planes.add_clues(matrix, clues, chosen),
            Self::Masks(masks) => masks.add_clues(matrix, clues, chosen),
            Self::Dense(dense) => dense.add_clues(matrix, clues, chosen),
            Self::Sparse(sparse) => sparse.add_clues(matrix, clues, chosen),
            Self::Families(families) => families.add_clues(matrix, clues, chosen),
            Self::Indexed(indexed) => indexed.add_clues(matrix, clues, chosen),
        }
    }

    /// The live options of the present node's `column`.
    #[inline(always)]
    pub(super) fn choices<'a>(
        &'a self,
        matrix: &'a Matrix,
        column: u32,
    ) -> impl Iterator<Item = u32> {
        match self {
            Self::Planes(planes) => LiveOptions::Bits(planes.choices(column)),
            Self::Masks(masks) => LiveOptions::Bits(masks.live_options(column)),
            Self::Dense(dense) => LiveOptions::Dense(dense.live_options(column)),
            Self::Sparse(sparse) => {
                LiveOptions::Sparse(sparse.live_options(&matrix.columns[column]))
            }
            Self::Families(families) => LiveOptions::Families(families.live_options(column)),
            Self::Indexed(indexed) => LiveOptions::Indexed(indexed.live_options(matrix, column)),
        }
    }

    /// Does [`list_live`](Self::list_live) look at no more than `most` options, where no more are live?
    pub(super) fn lists_quickly(&self, matrix: &Matrix, most: usize) -> bool {
        matches!(self, Self::Dense(_)) || matrix.option_count() <= most
    }

    /// How many options are live, if [`list_live`](Self::list_live) looks at no more than `most`. Only straight
    /// after a move or clues that did not reach a dead end.
    pub(super) fn live_count(&self, matrix: &Matrix, most: usize) -> Option<usize> {
        match self {
            _ if !self.lists_quickly(matrix, most) => None,
            Self::Dense(dense) => Some(dense.live_count()).filter(|&live| live <= most),
            Self::Sparse(sparse) => Some(sparse.live_count()),
            Self::Families(families) => Some(families.live_count()),
            Self::Indexed(indexed) => Some(indexed.live_count()),
            Self::Planes(_) | Self::Masks(_) => None,
        }
    }

    /// Makes `live` all the live options, in order. Only straight after a move or clues.
    pub(super) fn list_live(&self, matrix: &Matrix, live: &mut Vec<u32>) {
        let all = 0..matrix.option_count() as u32;
        live.clear();
        match self {
            Self::Dense(dense) => dense.list_live(live),
            Self::Sparse(sparse) => live.extend(all.filter(|&option| sparse.is_live(option))),
            Self::Families(families) => live.extend(all.filter(|&option| families.is_live(option))),
            Self::Indexed(indexed) => live.extend(all.filter(|&option| indexed.is_live(option))),
            Self::Planes(planes) => {
                live.extend(all.filter(|&option| planes.is_live(matrix, option)))
            }
            Self::Masks(masks) => live.extend(all.filter(|&option| masks.is_live(matrix, option))),
        }
    }

    /// A hash of all that the tree below depends on.
    pub(super) fn key(&self, matrix: &Matrix) -> u128 {
        let mut digest = Digest::default();
        match self {
            Self::Planes(planes) => planes.digest(&mut digest),
            Self::Masks(masks) => masks.digest(&mut digest),
            Self::Dense(dense) => dense.digest(&mut digest),
            Self::Sparse(sparse) => sparse.digest(matrix, &mut digest),
            Self::Families(families) => families.digest(&mut digest),
            Self::Indexed(indexed) => indexed.digest(&mut digest),
        }
        digest.finish()
    }
}

enum LiveOptions<'a, S> {
    Bits(BitOptions<'a>),
    Dense(dense::LiveOptions<'a>),
    Sparse(S),
    Families(families::LiveOptions<'a>),
    Indexed(indexed::LiveOptions<'a>),
}

impl<S: Iterator<Item = u32>> Iterator for LiveOptions<'_, S> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        match self {
            Self::Bits(options) => options.next(),
            Self::Dense(options) => options.next(),
            Self::Sparse(options) => options.next(),
            Self::Families(options) => options.next(),
            Self::Indexed(options) => options.next(),
        }
    }
}
