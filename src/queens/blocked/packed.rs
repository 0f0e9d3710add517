//! Free squares as a few words, in the form that [`layout`](super::layout) describes.
//!
//! A guess at once works out all the queens that it forces, so most dead ends are seen without
//! entering them. If it survives, the forced queens are offered one by one, each as the only choice.

use std::array;
use std::sync::Arc;

use super::grid::OpenRow;
use super::layout::{BITS, Layout, SquareId};
use crate::queens::Square;
use crate::queens::lines::ones;

#[derive(Clone)]
pub(super) struct Packed {
    layout: Arc<Layout>,
    /// A state for each level, and spare ones.
    states: Vec<u64>,
    /// The start, and each guess that stands.
    levels: Vec<Level>,
    /// The guesses, each followed by the queens that it forces.
    decided: Vec<SquareId>,
    /// How many of `decided` the search has placed.
    placed: usize,
    /// Did the last guess leave a line without a square? It then has no level.
    dead_end: bool,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The value of `placed` just after the guess.
    placed: usize,
    /// The line to guess on next: its word, and its free squares there.
    word: usize,
    free: u64,
}

impl Packed {
    /// `None` if there are too many free squares. Every open row and column must have one.
    pub(super) fn new(size: usize, rows: &[OpenRow]) -> Option<Self> {
        let (layout, states) = Layout::new(size, rows)?;
        let mut packed = Self {
            layout: Arc::new(layout),
            states,
            levels: Vec::new(),
            decided: Vec::new(),
            placed: 0,
            dead_end: false,
        };
        packed.push_level(None);
        Some(packed)
    }

    #[inline]
    pub(super) fn is_dead_end(&self) -> bool {
        self.dead_end
    }

    #[inline]
    pub(super) fn choices(&self) -> impl Iterator<Item = Square> {
        let (ids, free) = match self.levels.last() {
            Some(_) if self.placed < self.decided.len() => (&self.decided[self.placed..], 1),
            Some(level) if !self.dead_end => {
                (&self.layout.square_at[level.word * BITS..], level.free)
            }
            _ => (&[][..], 0),
        };
        ones(free).map(|at| self.layout.squares[usize::from(ids[at])])
    }

    /// A measure of how many free squares a queen here would take.
    pub(super) fn reach(&self, square: Square) -> usize {
        let words = self.layout.words;
        let state = &self.states[self.levels.len().saturating_sub(1) * words..][..words];
        let spared = &self.layout.spared[usize::from(self.layout.id(square)) * words..];
        let taken = state
            .iter()
            .zip(spared)
            .map(|(word, spared)| word & !spared);
        taken.map(|word| word.count_ones() as usize).sum::<usize>() / 2
    }

    #[inline]
    pub(super) fn place(&mut self, square: Square) {
        self.placed += 1;
        if self.placed > self.decided.len() {
            self.push_level(Some(self.layout.id(square)));
        }
    }

    #[inline]
    pub(super) fn lift(&mut self) {
        if self.dead_end {
            self.dead_end = false;
        } else if self
            .levels
            .last()
            .is_some_and(|level| level.placed == self.placed)
        {
            self.levels.pop();
            self.decided.truncate(self.placed - 1);
        }
        self.placed -= 1;
    }

    /// With the length of a state a constant, its loops are unrolled and vectorised.
    fn push_level(&mut self, guess: Option<SquareId>) {
        match self.layout.words {
            4 => self.push_level_of::<4>(guess),
            8 => self.push_level_of::<8>(guess),
            12 => self.push_level_of::<12>(guess),
            16 => self.push_level_of::<16>(guess),
            20 => self.push_level_of::<20>(guess),
            24 => self.push_level_of::<24>(guess),
            32 => self.push_level_of::<32>(guess),
            64 => self.push_level_of::<64>(guess),
            words => unreachable!("no layout has {words} words"),
        }
    }

    #[inline(never)]
    fn push_level_of<const W: usize>(&mut self, guess: Option<SquareId>) {
        let fields = Fields::<W>::new(&self.layout);
        let (depth, decided_before) = (self.levels.len(), self.decided.len());
        if self.states.len() < (depth + 1) * W {
            self.states.resize((depth + 1) * W, 0);
        }
        let states = self.states.as_chunks_mut::<W>().0;
        states[depth] = states[depth.saturating_sub(1)];
        let state = &mut states[depth];
        if let Some(guess) = guess {
            fields.place(state, guess);
            self.decided.push(guess);
        }
        if !fields.place_forced(state, &mut self.decided) {
            self.decided.truncate(decided_before);
            self.dead_end = true;
            return;
        }
        let (word, free) = fields.shortest_line(state);
        self.levels.push(Level {
            placed: self.placed,
            word,
            free,
        });
    }
}

/// Arithmetic on all the fields of a state of `W` words. The compiler vectorises the loops over
/// words only where they are not inlined.
struct Fields<'a, const W: usize> {
    layout: &'a Layout,
    lows: &'a [u64; W],
    guards: &'a [u64; W],
}

impl<'a, const W: usize> Fields<'a, W> {
    #[inline(always)]
    fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            lows: &layout.lows.as_chunks().0[0],
            guards: &layout.guards.as_chunks().0[0],
        }
    }

    #[inline(always)]
    fn place(&self, state: &mut [u64; W], queen: SquareId) {
        keep(state, &self.layout.spared.as_chunks().0[usize::from(queen)]);
    }

    /// Takes the lowest square from each field of a word. An empty field loses its guard instead.
    #[inline(always)]
    fn without_lowest(&self, at: usize, word: u64) -> u64 {
        word & (word | self.guards[at]).wrapping_sub(self.lows[at])
    }

    /// Puts in `short` the guards of the open lines with at most one square. Says whether any of
    /// them has none, and gives a bit for each word of `short` that is not zero.
    #[inline(never)]
    fn find_short(&self, state: &[u64; W], short: &mut [u64; W]) -> (bool, u64) {
        let (mut empty, mut words) = (0, 0);
        for at in 0..W {
            let open = state[at] & self.guards[at];
            let less_one = self.without_lowest(at, state[at]);
            empty |= open & !less_one;
            short[at] = open & !self.without_lowest(at, less_one);
            words |= u64::from(short[at] != 0) << at;
        }
        (empty != 0, words)
    }

    /// Fills lines that have one square left, until there are none. False if a line has no square.
    #[inline(always)]
    fn place_forced(&self, state: &mut [u64; W], decided: &mut Vec<SquareId>) -> bool {
        let mut short = [0; W];
        loop {
            let (any_empty, words) = self.find_short(state, &mut short);
            if any_empty || words == 0 {
                return !any_empty;
            }
            // One line from each word. Any others are found in the next round.
            for word in ones(words) {
                let guard = short[word].trailing_zeros() as usize;
                // The queen just placed for a row may have been this column's too.
                if state[word] >> guard & 1 == 0 {
                    continue;
                }
                let free = state[word] & self.layout.fields[word * BITS + guard];
                if free == 0 {
                    return false;
                }
                let queen = self.layout.square_at[word * BITS + free.trailing_zeros() as usize];
                self.place(state, queen);
                decided.push(queen);
            }
        }
    }

    /// The word and the free squares of the first open line with the fewest, if any is open.
    /// Every open line must have two squares or more.
    #[inline(never)]
    fn shortest_line(&self, state: &[u64; W]) -> (usize, u64) {
        let (mut rest, mut short) = (*state, [0; W]);
        while rest.iter().any(|&word| word != 0) {
            rest = array::from_fn(|at| self.without_lowest(at, rest[at]));
            if let Some(word) = ones(self.find_short(&rest, &mut short).1).next() {
                let guard = word * BITS + short[word].trailing_zeros() as usize;
                return (word, state[word] & self.layout.fields[guard]);
            }
        }
        (0, 0)
    }
}

#[inline(never)]
fn keep<const W: usize>(state: &mut [u64; W], mask: &[u64; W]) {
    for (word, mask) in state.iter_mut().zip(mask) {
        *word &= mask;
    }
}
