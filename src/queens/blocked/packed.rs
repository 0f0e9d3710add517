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
        let mut state = self.states.as_chunks::<W>().0[depth.saturating_sub(1)];
        if let Some(guess) = guess {
            fields.place(&mut state, guess);
            self.decided.push(guess);
        }
        if !fields.place_forced(&mut state, &mut self.decided) {
            self.decided.truncate(decided_before);
            self.dead_end = true;
            return;
        }
        let (word, free) = fields.shortest_line(&state);
        self.levels.push(Level {
            placed: self.placed,
            word,
            free,
        });
        self.states.truncate(depth * W);
        self.states.extend_from_slice(&state);
    }
}

/// Arithmetic on all the fields of a state of `W` words.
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
        let spared = &self.layout.spared.as_chunks::<W>().0[usize::from(queen)];
        for (word, spared) in state.iter_mut().zip(spared) {
            *word &= spared;
        }
    }

    /// Takes the lowest square from each field. An empty field loses its guard instead.
    #[inline(always)]
    fn without_lowest(&self, state: &[u64; W]) -> [u64; W] {
        array::from_fn(|at| state[at] & (state[at] | self.guards[at]).wrapping_sub(self.lows[at]))
    }

    /// The guards that are in `before` but not in `after`.
    #[inline(always)]
    fn lost_guards(&self, before: &[u64; W], after: &[u64; W]) -> [u64; W] {
        array::from_fn(|at| before[at] & !after[at] & self.guards[at])
    }

    /// Fills lines that have one square left, until there are none. False if a line has no square.
    #[inline(always)]
    fn place_forced(&self, state: &mut [u64; W], decided: &mut Vec<SquareId>) -> bool {
        loop {
            let less_one = self.without_lowest(state);
            if any(&self.lost_guards(state, &less_one)) {
                return false;
            }
            let forced = self.lost_guards(state, &self.without_lowest(&less_one));
            if !any(&forced) {
                return true;
            }
            // One line from each word. Any others are found in the next round.
            for word in ones(nonzero_words(&forced)) {
                let guard = forced[word].trailing_zeros() as usize;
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
    #[inline(always)]
    fn shortest_line(&self, state: &[u64; W]) -> (usize, u64) {
        if !any(state) {
            return (0, 0);
        }
        // Every open line has two squares or more.
        let mut rest = self.without_lowest(&self.without_lowest(state));
        loop {
            rest = self.without_lowest(&rest);
            let emptied = self.lost_guards(state, &rest);
            if let Some(word) = ones(nonzero_words(&emptied)).next() {
                let guard = word * BITS + emptied[word].trailing_zeros() as usize;
                return (word, state[word] & self.layout.fields[guard]);
            }
        }
    }
}

#[inline(always)]
fn any<const W: usize>(words: &[u64; W]) -> bool {
    words.iter().fold(0, |all, word| all | word) != 0
}

/// A bit for each word that is not zero, found without a branch.
#[inline(always)]
fn nonzero_words<const W: usize>(words: &[u64; W]) -> u64 {
    words
        .iter()
        .rev()
        .fold(0, |found, &word| 2 * found + u64::from(word != 0))
}
