//! The method of planes, for small models whose items are each used once.
//!
//! Each item has a bit for each of its options: eight in a byte of the first *plane*, eight in the next, and so
//! on. Choosing an option is one `and` of all the planes, and counting is one population count, so neither has
//! a branch to mispredict.
//!
//! A chosen option keeps its bits, and a lane without an item has one. So a lane without any is a dead end,
//! whether its item cannot be used or two chosen options clash.

mod kernel;
mod recall;
mod shape;

use std::num::NonZeroU32;
use std::sync::Arc;

use super::digest::Digest;
use super::matrix::Matrix;
use super::node::{Clues, Move, Node};
use crate::util::simd::{Block, Cpu};
use kernel::Advance;
use recall::Recall;
use shape::{SHAPES, Shape, WORD};

/// The tables take a step for each item of each option's conflicts. Only many secondary items can make this many.
const MAX_SETUP_STEPS: usize = 1 << 26;

/// The vectors may be longer than the levels that are in use.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    tables: Arc<Tables>,
    pub(super) cpu: Cpu,
    /// Its place in [`SHAPES`].
    shape: usize,
    depth: usize,
    /// Each level's planes, its open items, and the bits of its node's column.
    live: Vec<Block>,
    open: Vec<u64>,
    offered: Vec<u32>,
    recall: Recall,
}

#[derive(Debug)]
struct Tables {
    items: u32,
    shape: Shape,
    bit_count: usize,
    /// For each option, the planes of the options that fit with it, and the items that it leaves open. After
    /// those come the same for a *pass*, which changes nothing, and so just finds the node.
    fitting: Vec<Block>,
    unmet: Vec<u64>,
    /// The option of each bit of each item.
    options: Vec<u16>,
}

impl Tables {
    /// Where `option` is in a level: for each of its items a block, a lane and a bit.
    fn places(&self, matrix: &Matrix, option: u32) -> impl Iterator<Item = (usize, usize, u8)> {
        matrix.items[option].iter().map(move |&item| {
            let bit = matrix.columns[item].partition_point(|&other| other < option);
            self.shape.place(item as usize, bit)
        })
    }
}

impl Planes {
    /// `None` if the model does not fit.
    pub(super) fn new(matrix: &Matrix, cpu: Cpu) -> Option<Self> {
        let (items, longest) = (matrix.bounds.len(), matrix.longest_column());
        let fits = |shape: &Shape| shape.fits(items, longest);
        let shape = SHAPES.iter().position(fits).filter(|_| matrix.is_plain())?;
        let steps = (matrix.mean_conflicts()).saturating_mul(matrix.items.values.len());
        (steps <= MAX_SETUP_STEPS).then_some(())?;
        let words = SHAPES[shape].words;
        let bit_count = SHAPES[shape].bit_count();
        // The spare column, which is empty, may come after the last lane.
        let mut by_bit = vec![0; (WORD * words + 1) * bit_count];
        for (bits, column) in by_bit.chunks_mut(bit_count).zip(matrix.columns.iter()) {
            (bits.iter_mut().zip(column)).for_each(|(bit, &option)| *bit = option as u16);
        }
        let mut tables = Tables {
            items: matrix.spare(),
            shape: SHAPES[shape],
            bit_count,
            fitting: Vec::new(),
            unmet: vec![u64::MAX; words * (matrix.option_count() + 1)],
            options: by_bit,
        };
        let options = 0..matrix.option_count() as u32;
        let places = Vec::from_iter(
            options
                .clone()
                .map(|option| Vec::from_iter(tables.places(matrix, option))),
        );
        let mut live = vec![Block([0; Block::LANES]); tables.shape.size];
        (places.iter().flatten()).for_each(|&(block, lane, bit)| live[block].0[lane] |= bit);
        for lane in items..WORD * words {
            live[lane / Block::LANES].0[lane % Block::LANES] = 1;
        }
        for option in options {
            let start = tables.fitting.len();
            tables.fitting.extend_from_slice(&live);
            for &other in matrix.conflicts(option).filter(|&&other| other != option) {
                for &(block, lane, bit) in &places[other as usize] {
                    tables.fitting[start + block].0[lane] &= !bit;
                }
            }
            for &item in &matrix.items[option] {
                tables.unmet[option as usize * words + item as usize / WORD] &=
                    !(1 << (item as usize % WORD));
            }
        }
        tables.fitting.extend_from_slice(&live);
        let open = |word: usize| !u64::MAX.unbounded_shl(items.saturating_sub(WORD * word) as u32);
        Some(Self {
            tables: Arc::new(tables),
            cpu,
            shape,
            depth: 0,
            live,
            offered: vec![0],
            recall: Recall::new(matrix.claims.values.is_empty()),
            open: (0..words).map(open).collect(),
        })
    }

    /// Makes room for some more levels.
    #[cold]
    fn grow(&mut self) {
        let levels = 2 * self.depth + 12;
        (self.live).resize(levels * self.tables.shape.size, Block([0; Block::LANES]));
        self.offered.resize(levels, 0);
        self.open.resize(levels * self.tables.shape.words, 0);
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, change: Move, chosen: &mut Vec<u32>) -> Node {
        let cpu = self.cpu;
        macro_rules! run {
            ($shape:literal) => {
                cpu.run(Advance::<
                    { SHAPES[$shape].planes },
                    { SHAPES[$shape].words },
                    { SHAPES[$shape].size },
                >(self, change, chosen))
            };
        }
        match self.shape {
            0 => run!(0),
            1 => run!(1),
            2 => run!(2),
            3 => run!(3),
            4 => run!(4),
            _ => run!(5),
        }
    }

    #[inline]
    pub(super) fn retreat(&mut self) {
        self.depth -= 1;
    }

    pub(super) fn add_clues(
        &mut self,
        matrix: &Matrix,
        clues: Clues<'_>,
        chosen: &mut Vec<u32>,
    ) -> Node {
        let (tables, depth) = (&*self.tables, std::mem::take(&mut self.depth));
        let (size, words) = (tables.shape.size, tables.shape.words);
        self.recall.forget();
        self.open.drain(..depth * words);
        self.offered.drain(..depth);
        let (live, open) = (&mut self.live[..size], &mut self.open[..words]);
        let choose = |live: &mut [Block], option: u32| {
            let fitting = &tables.fitting[option as usize * size..][..size];
            for block in 0..size {
                for lane in 0..Block::LANES {
                    live[block].0[lane] &= fitting[block].0[lane];
                }
            }
        };
        // A level that was recalled has the bits of another path's options, so it is made again.
        if depth > 0 {
            chosen.iter().for_each(|&option| choose(live, option));
        }
        for &option in clues.forbidden {
            (tables.places(matrix, option))
                .for_each(|(block, lane, bit)| live[block].0[lane] &= !bit);
        }
        for &option in clues.forced {
            let is_set = |(block, lane, bit): (usize, usize, u8)| live[block].0[lane] & bit != 0;
            if !tables.places(matrix, option).any(is_set) {
                return Node::DEAD_END;
            }
            chosen.push(option);
            choose(live, option);
            let unmet = &tables.unmet[option as usize * words..];
            (open.iter_mut().zip(unmet)).for_each(|(open, unmet)| *open &= unmet);
        }
        let pass = Move::new(0, matrix.option_count() as u32, false);
        let node = self.advance(pass, chosen);
        chosen.pop();
        self.retreat();
        self.offered[0] = self.offered[1];
        node
    }

    /// Only at a node that is no dead end.
    pub(super) fn is_live(&self, matrix: &Matrix, option: u32) -> bool {
        let (Shape { words, size, .. }, item) =
            (self.tables.shape, matrix.items[option][0] as usize);
        let is_set = |(block, lane, bit): (usize, usize, u8)| {
            self.live[self.depth * size + block].0[lane] & bit != 0
        };
        self.open[self.depth * words + item / WORD] >> (item % WORD) & 1 == 1
            && self.tables.places(matrix, option).all(is_set)
    }

    /// The live options of the present node's `column`.
    #[inline(always)]
    pub(super) fn choices(&self, column: u32) -> BitOptions<'_> {
        let first = column as usize * self.tables.bit_count;
        BitOptions::new(self.offered[self.depth], &self.tables.options[first..])
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let shape @ Shape {
            planes,
            words,
            size,
        } = self.tables.shape;
        let open = &self.open[self.depth * words..][..words];
        let live = &self.live[self.depth * size..];
        for (word, &open) in open.iter().enumerate() {
            digest.add(open);
            digest.add(open & shape.extra(live, word));
        }
        for plane in live.chunks(2 * words).take(planes) {
            let eights = plane.iter().flat_map(|block| block.0.as_chunks().0);
            for (&bytes, open) in eights.zip(open.iter().flat_map(|open| open.to_le_bytes())) {
                // Which options were chosen does not matter.
                digest.add(u64::from_le_bytes(bytes) & bits_as_bytes(open));
            }
        }
    }
}

/// A byte of ones for each bit that is set.
fn bits_as_bytes(bits: u8) -> u64 {
    const LOW: u64 = 0x0101_0101_0101_0101;
    let apart = (u64::from(bits) * LOW) & 0x8040_2010_0804_0201;
    ((apart + 0x7f * LOW) >> 7 & LOW) * 0xff
}

/// The options of an item whose bits are set.
pub(super) struct BitOptions<'a> {
    bits: u32,
    options: &'a [u16],
}

impl<'a> BitOptions<'a> {
    #[inline(always)]
    pub(super) fn new(bits: u32, options: &'a [u16]) -> Self {
        Self { bits, options }
    }
}

impl Iterator for BitOptions<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let option = self.options[NonZeroU32::new(self.bits)?.trailing_zeros() as usize];
        self.bits &= self.bits - 1;
        Some(option.into())
    }
}
