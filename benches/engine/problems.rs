//! Problems, each with the recursion that one would write by hand over the same state.

use std::iter;

use backtrack::Search;

pub(crate) trait ByHand: Search + Clone + Send {
    fn count_by_hand(&mut self) -> u64;

    #[inline(always)]
    fn count_below(&mut self, choice: Self::Choice) -> u64 {
        let undo = self.apply(&choice);
        let count = self.count_by_hand();
        self.undo(&choice, undo);
        count
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = u64> {
    iter::from_fn(move || {
        let bit = (set != 0).then(|| set & set.wrapping_neg())?;
        set ^= bit;
        Some(bit)
    })
}

/// `$choices` must not borrow the state, and `$allows` tests each just before it is tried.
macro_rules! by_hand {
    ($problem:ty, |$state:ident, $choice:ident| $choices:expr, $allows:expr) => {
        impl ByHand for $problem {
            fn count_by_hand(&mut self) -> u64 {
                if self.is_dead_end() {
                    return 0;
                }
                if self.is_goal() {
                    return 1;
                }
                let ($state, mut count) = (self, 0);
                for $choice in $choices {
                    if $allows {
                        count += $state.count_below($choice);
                    }
                }
                count
            }
        }
    };
}

/// Queens on three bit masks.
#[derive(Clone)]
pub(crate) struct MaskQueens {
    free: u64,
    diagonals: (u64, u64),
}

impl MaskQueens {
    pub(crate) fn new(size: u32) -> Self {
        Self {
            free: (1 << size) - 1,
            diagonals: (0, 0),
        }
    }

    fn safe(&self) -> u64 {
        self.free & !(self.diagonals.0 | self.diagonals.1)
    }
}

impl Search for MaskQueens {
    type Choice = u64;
    type Undo = (u64, u64);

    fn choices(&self) -> impl IntoIterator<Item = u64> {
        bits(self.safe())
    }

    fn apply(&mut self, bit: &u64) -> (u64, u64) {
        let before = self.diagonals;
        self.free ^= bit;
        self.diagonals = ((before.0 | bit) << 1, (before.1 | bit) >> 1);
        before
    }

    fn undo(&mut self, bit: &u64, before: (u64, u64)) {
        self.free ^= bit;
        self.diagonals = before;
    }

    fn is_goal(&self) -> bool {
        self.free == 0
    }
}

by_hand!(MaskQueens, |state, bit| bits(state.safe()), true);

/// Queens on arrays of flags, as in a textbook.
#[derive(Clone)]
pub(crate) struct FlagQueens {
    size: usize,
    row: usize,
    taken: [Vec<bool>; 3],
}

impl FlagQueens {
    pub(crate) fn new(size: usize) -> Self {
        Self {
            size,
            row: 0,
            taken: [1, 2, 2].map(|lines| vec![false; lines * size]),
        }
    }

    fn is_safe(&self, col: usize) -> bool {
        !self.taken[0][col]
            && !self.taken[1][self.row + col]
            && !self.taken[2][self.row + self.size - col]
    }

    fn mark(&mut self, col: usize, taken: bool) {
        self.taken[0][col] = taken;
        self.taken[1][self.row + col] = taken;
        self.taken[2][self.row + self.size - col] = taken;
    }
}

impl Search for FlagQueens {
    type Choice = usize;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = usize> {
        (0..self.size).filter(|&col| self.is_safe(col))
    }

    fn apply(&mut self, &col: &usize) {
        self.mark(col, true);
        self.row += 1;
    }

    fn undo(&mut self, &col: &usize, (): ()) {
        self.row -= 1;
        self.mark(col, false);
    }

    fn is_goal(&self) -> bool {
        self.row == self.size
    }
}

by_hand!(FlagQueens, |state, col| 0..state.size, state.is_safe(col));

/// Langford pairs, filling the first free slot. Reversals count.
#[derive(Clone)]
pub(crate) struct Langford {
    pairs: u32,
    filled: u64,
    used: u32,
}

impl Langford {
    pub(crate) fn new(pairs: u32) -> Self {
        Self {
            pairs,
            filled: !0 << (2 * pairs),
            used: 0,
        }
    }

    fn fits(&self, pair: u32) -> bool {
        self.used >> pair & 1 == 0
            && self.filled >> (self.filled.trailing_ones() + pair + 1) & 1 == 0
    }
}

impl Search for Langford {
    type Choice = u32;
    type Undo = u64;

    fn choices(&self) -> impl IntoIterator<Item = u32> {
        (1..self.pairs + 1).filter(|&pair| self.fits(pair))
    }

    fn apply(&mut self, pair: &u32) -> u64 {
        let before = self.filled;
        self.filled |= (1 | 2 << pair) << before.trailing_ones();
        self.used ^= 1 << pair;
        before
    }

    fn undo(&mut self, pair: &u32, before: u64) {
        self.filled = before;
        self.used ^= 1 << pair;
    }

    fn is_goal(&self) -> bool {
        self.filled == !0
    }
}

by_hand!(Langford, |state, pair| 1..state.pairs + 1, state.fits(pair));

/// Subsets of 1 to n with half the total: nodes of a few instructions, the engine's worst case.
#[derive(Clone)]
pub(crate) struct SubsetSum {
    terms: Vec<i64>,
    decided: usize,
    missing: i64,
}

impl SubsetSum {
    pub(crate) fn new(terms: i64) -> Self {
        Self {
            terms: (1..=terms).collect(),
            decided: 0,
            missing: terms * (terms + 1) / 4,
        }
    }
}

impl Search for SubsetSum {
    type Choice = bool;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = bool> {
        [true, false]
    }

    fn apply(&mut self, &take: &bool) {
        self.missing -= if take { self.terms[self.decided] } else { 0 };
        self.decided += 1;
    }

    fn undo(&mut self, &take: &bool, (): ()) {
        self.decided -= 1;
        self.missing += if take { self.terms[self.decided] } else { 0 };
    }

    fn is_goal(&self) -> bool {
        self.missing == 0
    }

    fn is_dead_end(&self) -> bool {
        self.missing < 0 || (self.missing > 0 && self.decided == self.terms.len())
    }
}

by_hand!(SubsetSum, |_state, take| [true, false], true);

/// Permutations: more than a third of the nodes are goals.
#[derive(Clone)]
pub(crate) struct Permutations {
    used: Vec<bool>,
    order: Vec<usize>,
}

impl Permutations {
    pub(crate) fn new(things: usize) -> Self {
        Self {
            used: vec![false; things],
            order: Vec::new(),
        }
    }
}

impl Search for Permutations {
    type Choice = usize;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = usize> {
        (0..self.used.len()).filter(|&thing| !self.used[thing])
    }

    fn apply(&mut self, &thing: &usize) {
        self.used[thing] = true;
        self.order.push(thing);
    }

    fn undo(&mut self, &thing: &usize, (): ()) {
        self.used[thing] = false;
        self.order.pop();
    }

    fn is_goal(&self) -> bool {
        self.order.len() == self.used.len()
    }
}

by_hand!(
    Permutations,
    |state, thing| 0..state.used.len(),
    !state.used[thing]
);
