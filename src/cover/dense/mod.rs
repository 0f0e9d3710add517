//! The dense method: the live options are a bitset. Each move works on a copy of it and of the counts,
//! so there is next to nothing to undo.

mod counts;
mod kernel;
mod live;
mod scalar_counts;
mod sets;
mod vector_counts;

use std::slice;
use std::sync::Arc;

use super::digest::Digest;
use super::matrix::Matrix;
use super::node::{Clues, Move, Node};
use super::slack::Forced;
use crate::util::simd::{Cpu, run_portably};
use kernel::Advance;
use scalar_counts::ScalarCounts;
use sets::Sets;
use vector_counts::{Lanes, MAX_BLOCKS, Rows};

/// The most memory for the sets, and for one search's levels.
const MAX_BYTES: u64 = 64 << 20;
/// Of a [`Word`] on a 64-bit machine. Every machine must pick the same method.
const WORD_BYTES: u64 = 16;
/// Up to here, a set of conflicts for each option takes at most 8 MiB.
const MAX_MERGED_OPTIONS: usize = 1 << 13;
const SUSPECTS: usize = 16;

/// The vectors may be longer than the levels that are in use.
#[derive(Clone, Debug)]
pub(super) struct Dense {
    tables: Arc<Tables>,
    pub(super) cpu: Cpu,
    /// The width of the vector counts, or 0 if the counts are scalar.
    blocks: usize,
    depth: usize,
    levels: Vec<Level>,
    /// Each level's words, of which only those with a live option are kept.
    words: Vec<Word>,
    /// Each level's counts, in one of these two.
    lanes: Vec<Lanes>,
    slack: Vec<i32>,
    forced: Forced,
    /// For each depth, in a cycle, the item to look at first for a dead end.
    suspects: [u32; SUSPECTS],
    /// How often each rationed item has been used.
    uses: Vec<u32>,
    /// A running mean of the work that recounting would spare a move, against subtracting.
    recounting_gain: isize,
}

#[derive(Debug)]
struct Tables {
    sets: Sets,
    rows: Option<Rows>,
    items: usize,
}

/// The 64 options from `64 * index` on.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    index: usize,
    live: u64,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    /// Its place in `words`.
    start: usize,
    end: usize,
    /// How many are live.
    options: usize,
}

/// The shortcuts that a model is small enough for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) merges_conflicts: bool,
    pub(super) counts_in_vectors: bool,
}

impl Layout {
    /// `None` if the model is too large for this method.
    pub(super) fn of(matrix: &Matrix) -> Option<Self> {
        let (options, items) = (matrix.option_count() as u64, matrix.bounds.len() as u64);
        let shortest = matrix.items.iter().map(<[u32]>::len).min().unwrap_or(1);
        let uses: u64 = (matrix.bounds.iter())
            .map(|bounds| u64::from(bounds.upper))
            .sum();
        let depth = (uses / shortest as u64).min(options);
        let level_bytes = options.div_ceil(64) * WORD_BYTES + 8 * items;
        let set_bytes = (items + matrix.claim_count() as u64) * options.div_ceil(8);
        (set_bytes.max(depth * level_bytes) <= MAX_BYTES).then(|| Self {
            merges_conflicts: matrix.option_count() <= MAX_MERGED_OPTIONS,
            counts_in_vectors: Rows::fit(matrix),
        })
    }

    /// Roughly the instructions that choosing an option takes, apart from updating counts.
    pub(super) fn cost_of_a_move(self, matrix: &Matrix) -> usize {
        let options = matrix.option_count().max(1);
        let entries = matrix.items.values.len() + matrix.claims.values.len();
        let sets = if self.merges_conflicts {
            1
        } else {
            entries / options
        };
        options / 64 * (sets + 3) + matrix.bounds.len() / 4
    }
}

impl Dense {
    pub(super) fn new(matrix: &Matrix, layout: Layout, cpu: Cpu) -> Self {
        let (sets, options) = (
            Sets::new(matrix, layout.merges_conflicts),
            matrix.option_count(),
        );
        let (rows, lanes) = layout.counts_in_vectors.then(|| Rows::new(matrix)).unzip();
        let word = |index: usize| Word {
            index,
            live: u64::MAX >> (64 * index + 64).saturating_sub(options),
        };
        let items = matrix.bounds.len();
        Self {
            cpu,
            blocks: rows.as_ref().map_or(0, |rows| rows.width),
            depth: 0,
            levels: vec![Level {
                start: 0,
                end: sets.words,
                options,
            }],
            words: (0..sets.words).map(word).collect(),
            slack: if rows.is_some() {
                Vec::new()
            } else {
                ScalarCounts::first_level(matrix)
            },
            lanes: lanes.into_iter().collect(),
            forced: Forced::default(),
            suspects: [0; SUSPECTS],
            uses: vec![0; sets.rationed.as_ref().map_or(0, |_| items)],
            recounting_gain: 0,
            tables: Arc::new(Tables { sets, rows, items }),
        }
    }

    /// The length of one level in `slack`.
    fn slack_size(&self) -> usize {
        if self.lanes.is_empty() {
            2 * self.tables.items
        } else {
            0
        }
    }

    /// Makes room for one more level.
    #[cold]
    fn grow(&mut self) {
        let (level, levels) = (
            self.levels[self.depth],
            self.levels.len().max(self.depth + 2),
        );
        self.levels.resize(levels, level);
        self.words.resize(
            self.words.len().max(2 * level.end - level.start),
            Word::default(),
        );
        self.slack.resize(levels * self.slack_size(), 0);
        if let Some(&lanes) = self.lanes.first() {
            self.lanes.resize(levels, lanes);
        }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, matrix: &Matrix, change: Move, chosen: &mut Vec<u32>) -> Node {
        let (cpu, dense) = (self.cpu, self);
        match dense.blocks {
            0 => run_portably(Advance::<_, 0>(dense, matrix, change, chosen)),
            2 => cpu.run(Advance::<_, 2>(dense, matrix, change, chosen)),
            3 => cpu.run(Advance::<_, 3>(dense, matrix, change, chosen)),
            4 => cpu.run(Advance::<_, 4>(dense, matrix, change, chosen)),
            _ => cpu.run(Advance::<_, MAX_BLOCKS>(dense, matrix, change, chosen)),
        }
    }

    /// Clues are rare, so they are not compiled for each back end.
    pub(super) fn add_clues(
        &mut self,
        matrix: &Matrix,
        clues: Clues<'_>,
        chosen: &mut Vec<u32>,
    ) -> Node {
        let node = match self.blocks {
            0 => run_portably(Advance::<_, 0>(self, matrix, clues, chosen)),
            2 => run_portably(Advance::<_, 2>(self, matrix, clues, chosen)),
            3 => run_portably(Advance::<_, 3>(self, matrix, clues, chosen)),
            4 => run_portably(Advance::<_, 4>(self, matrix, clues, chosen)),
            _ => run_portably(Advance::<_, MAX_BLOCKS>(self, matrix, clues, chosen)),
        };
        self.drop_earlier_levels();
        node
    }

    #[inline]
    pub(super) fn retreat(&mut self, undone: &[u32]) {
        self.depth -= 1;
        if !self.uses.is_empty() {
            self.give_back_rations(undone);
        }
    }

    fn give_back_rations(&mut self, undone: &[u32]) {
        for rationed in self.tables.sets.rationed.iter() {
            for &option in undone {
                rationed[option]
                    .iter()
                    .for_each(|&item| self.uses[item as usize] -= 1);
            }
        }
    }

    fn drop_earlier_levels(&mut self) {
        let (depth, size) = (std::mem::take(&mut self.depth), self.slack_size());
        let Level {
            start,
            end,
            options,
        } = self.levels[depth];
        self.words.copy_within(start..end, 0);
        self.levels[0] = Level {
            start: 0,
            end: end - start,
            options,
        };
        self.slack.copy_within(depth * size..(depth + 1) * size, 0);
        if !self.lanes.is_empty() {
            self.lanes.swap(0, depth);
        }
    }

    #[inline(always)]
    fn live_words(&self) -> &[Word] {
        let level = &self.levels[self.depth];
        &self.words[level.start..level.end]
    }

    #[inline]
    pub(super) fn live_options(&self, column: u32) -> LiveOptions<'_> {
        LiveOptions {
            words: self.live_words().iter(),
            column: self.tables.sets.get(column),
            bits: 0,
            first: 0,
        }
    }

    #[inline]
    pub(super) fn list_live(&self, options: &mut Vec<u32>) {
        for &Word { index, mut live } in self.live_words() {
            options.extend((0..live.count_ones()).map(|_| {
                let option = 64 * index as u32 + live.trailing_zeros();
                live &= live - 1;
                option
            }));
        }
    }

    /// Not at a dead end.
    pub(super) fn live_count(&self) -> usize {
        self.levels[self.depth].options
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        if let Some(rows) = &self.tables.rows {
            self.lanes[self.depth]
                .needs(rows)
                .for_each(|needs| digest.add(needs));
        }
        let size = self.slack_size();
        for &uses in &self.slack[self.depth * size..][size / 2..size] {
            digest.add(uses as u64);
        }
        digest.add_list(&self.uses);
        for word in self.live_words() {
            digest.add(word.index as u64);
            digest.add(word.live);
        }
    }
}

/// The live options of a column, in order.
pub(super) struct LiveOptions<'a> {
    words: slice::Iter<'a, Word>,
    column: &'a [u64],
    /// What is left of the word that starts at option `first`.
    bits: u64,
    first: u32,
}

impl Iterator for LiveOptions<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        while self.bits == 0 {
            let word = self.words.next()?;
            (self.bits, self.first) = (word.live & self.column[word.index], 64 * word.index as u32);
        }
        let option = self.first + self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(option)
    }
}
