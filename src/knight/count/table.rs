//! The counts at one point of the sweep, and the step from them to the next.

use num_bigint::BigUint;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::cursor::Cursor;
use super::meter::{List, Meter};
use super::pairing::{Link, MAX_PATHS, Renumberings, pairings};
use super::pattern::{Change, Pattern};
use crate::Stopped;

/// Counts are stored as digits, and added in a wider type that takes the carries until the end.
/// Most counts of a large table fit one digit, and none is a sum of more than a few hundred terms.
type Digit = u16;
type Sum = u32;

/// The counts in a block, unless one pattern has more. Its sums stay in the cache.
const BLOCK: usize = 1 << 15;

/// About the steps in which counts grow by a digit.
const STEPS_PER_DIGIT: f64 = 20.0;

/// What a table's patterns tell of it.
#[derive(Default)]
pub(super) struct Size {
    counts: u64,
    pub(super) max_paths: usize,
}

impl Size {
    pub(super) fn of(patterns: &[Pattern]) -> Result<Self, Stopped> {
        let sizes: [u64; MAX_PATHS + 1] = std::array::from_fn(|paths| pairings(paths) as u64);
        let mut size = Self::default();
        for paths in patterns.iter().map(|pattern| pattern.paths()) {
            size.counts += sizes.get(paths).ok_or(Stopped::MemoryLimit)?;
            size.max_paths = size.max_paths.max(paths);
        }
        Ok(size)
    }

    /// With one digit to a count.
    pub(super) fn min_bytes(&self) -> u64 {
        self.counts * size_of::<Digit>() as u64
    }

    /// An estimate of the digits to be added for this table, if it comes after so many steps.
    pub(super) fn work(&self, steps: usize) -> f64 {
        self.counts as f64 * (1.0 + steps as f64 / STEPS_PER_DIGIT)
    }
}

/// For each pattern and each pairing of its ends, the number of ways to get there.
pub(super) struct Table<'m> {
    /// By the number of paths.
    groups: Vec<Group<'m>>,
}

/// The patterns with one number of paths, in order.
struct Group<'m> {
    patterns: List<'m, Pattern>,
    pairings: usize,
    patterns_per_block: usize,
    blocks: List<'m, Block<'m>>,
    /// The most digits in any block's counts.
    width: usize,
}

/// The counts of some patterns, with no more digits than the largest needs. Each pattern has the
/// lowest digits of all its pairings, then the next digits, and so on.
struct Block<'m> {
    digits: List<'m, Digit>,
    width: usize,
}

impl<'m> Group<'m> {
    /// A group without counts, of those of `all` that have this many paths.
    fn new(all: &[Pattern], paths: usize, meter: &'m Meter) -> Result<Self, Stopped> {
        let patterns = meter.collect(all.iter().copied().filter(|it| it.paths() == paths))?;
        let pairings = pairings(paths);
        let patterns_per_block = (BLOCK / pairings).max(1);
        let len = patterns.len().div_ceil(patterns_per_block);
        let mut blocks = meter.list(len)?;
        for _ in 0..len {
            let digits = meter.list(0)?;
            blocks.push(Block { digits, width: 0 });
        }
        Ok(Self {
            patterns,
            pairings,
            patterns_per_block,
            blocks,
            width: 0,
        })
    }

    fn digits(&self, index: usize) -> &[Digit] {
        let block = &self.blocks[index / self.patterns_per_block];
        let len = block.width * self.pairings;
        &block.digits[index % self.patterns_per_block * len..][..len]
    }
}

impl<'m> Table<'m> {
    /// Before the first step there is one way: no moves.
    pub(super) fn first(meter: &'m Meter) -> Result<Self, Stopped> {
        let mut group = Group::new(&[Pattern::default()], 0, meter)?;
        let digits = meter.collect([1].into_iter())?;
        group.blocks[0] = Block { digits, width: 1 };
        group.width = 1;
        Ok(Self {
            groups: vec![group],
        })
    }

    /// After the last step, the number of cycles.
    pub(super) fn total(&self) -> BigUint {
        let digits = self.groups.first().map_or(&[][..], |group| group.digits(0));
        let bytes: Vec<u8> = digits.iter().flat_map(|it| it.to_le_bytes()).collect();
        BigUint::from_bytes_le(&bytes)
    }

    /// The table of `patterns`, after a step that makes these `changes`.
    pub(super) fn next(
        &self,
        patterns: &[Pattern],
        changes: &[Change],
        renumberings: &Renumberings<'m>,
        meter: &'m Meter,
    ) -> Result<Self, Stopped> {
        let len = patterns.iter().map(|it| it.paths() + 1).max().unwrap_or(0);
        let groups = (0..len).map(|paths| Group::new(patterns, paths, meter));
        let mut groups = groups.collect::<Result<Vec<_>, _>>()?;

        // The largest blocks come first, so that the threads finish together.
        let mut jobs = meter.list(groups.iter().map(|group| group.blocks.len()).sum())?;
        for group in groups.iter_mut().rev() {
            let patterns = group.patterns.chunks(group.patterns_per_block);
            jobs.extend(group.blocks.iter_mut().zip(patterns));
        }
        let step = Stepper {
            from: self,
            changes,
            renumberings,
            meter,
        };
        let fill = |(block, patterns): &mut (&mut Block<'m>, &[Pattern])| {
            **block = step.block(patterns)?;
            Ok(())
        };
        match jobs.len() {
            // With one block to a group, waking other threads would cost more than it saves.
            #[cfg(feature = "parallel")]
            blocks if blocks > len => jobs.iter_mut().par_bridge().try_for_each(fill),
            _ => jobs.iter_mut().try_for_each(fill),
        }?;
        drop(jobs);

        for group in &mut groups {
            group.width = group.blocks.iter().map(|it| it.width).max().unwrap_or(0);
        }
        Ok(Self { groups })
    }
}

/// Makes the blocks of the next table. Each gathers from the last table, so threads share no writes.
struct Stepper<'a, 'm> {
    from: &'a Table<'m>,
    changes: &'a [Change],
    renumberings: &'a Renumberings<'m>,
    meter: &'m Meter,
}

impl<'m> Stepper<'_, 'm> {
    fn block(&self, patterns: &[Pattern]) -> Result<Block<'m>, Stopped> {
        let paths = patterns[0].paths();
        let pairings = pairings(paths);
        self.meter.spend(patterns.len() * pairings)?;
        // A step begins or joins at most one path.
        let sources = self.from.groups.iter().take(paths + 2);
        let widths = sources.skip(paths.saturating_sub(1)).map(|it| it.width);
        let width = widths.max().unwrap_or(0).max(1);
        // The place after the last pairing takes the cycles that close too soon.
        let row = pairings + 1;
        let len = (patterns.len() * row).saturating_mul(width);
        let mut sums = self.meter.zeros::<Sum>(len)?;

        let mut cursors = vec![[Cursor::default(); 3]; self.changes.len()];
        for (&after, sums) in patterns.iter().zip(sums.chunks_exact_mut(width * row)) {
            for (change, cursors) in self.changes.iter().zip(&mut cursors) {
                if let Some(before) = change.backward(after)
                    && let paths_before = before.paths()
                    && let Some(group) = self.from.groups.get(paths_before)
                    && let cursor = &mut cursors[paths_before + 1 - paths]
                    && let Some(index) = cursor.seek(&group.patterns, before)
                {
                    let link = change.joins.and_then(|ends| Link::new(ends, before, after));
                    let digits = group.digits(index).chunks_exact(group.pairings);
                    self.add(digits.zip(sums.chunks_exact_mut(row)), link, paths_before)?;
                }
            }
            carry(sums, row);
        }
        self.pack(&sums, width, row)
    }

    /// Adds each row of digits to its row of sums, in the places where `link` sends them.
    fn add<'r>(
        &self,
        rows: impl Iterator<Item = (&'r [Digit], &'r mut [Sum])>,
        link: Option<Link>,
        paths: usize,
    ) -> Result<(), Stopped> {
        let Some(link) = link else {
            for (digits, sums) in rows {
                for (sum, &digit) in sums.iter_mut().zip(digits) {
                    *sum += Sum::from(digit);
                }
            }
            return Ok(());
        };
        if let Some(table) = self.renumberings.get(link, paths)? {
            for (digits, sums) in rows {
                for (&place, &digit) in table.iter().zip(digits) {
                    add_digit(&mut sums[place as usize], digit);
                }
            }
            return Ok(());
        }
        let renumber = link.renumbering(paths);
        for (digits, sums) in rows {
            for (number, &digit) in digits.iter().enumerate() {
                if number % BLOCK == 0 {
                    self.meter.check()?;
                }
                if digit != 0 {
                    add_digit(&mut sums[renumber(number)], digit);
                }
            }
        }
        Ok(())
    }

    /// Stores sums that have been carried, in the fewest digits.
    fn pack(&self, sums: &[Sum], width: usize, row: usize) -> Result<Block<'m>, Stopped> {
        let patterns = sums.chunks_exact(width * row);
        let bits = |digit: usize| {
            let rows = patterns.clone().map(|sums| &sums[digit * row..][..row - 1]);
            rows.flatten().fold(0, |bits, sum| bits | sum)
        };
        let mut from_top = (0..width).rev().map(|digit| (digit, bits(digit)));
        let needed = match from_top.find(|&(_, bits)| bits != 0) {
            Some((digit, bits)) => digit + 1 + usize::from(bits >> Digit::BITS != 0),
            None => 0,
        };
        let mut digits = self.meter.list(patterns.len() * needed * (row - 1))?;
        for sums in patterns {
            for digit in 0..needed {
                let shift = if digit < width { 0 } else { Digit::BITS };
                let sums = &sums[digit.min(width - 1) * row..][..row - 1];
                digits.extend(sums.iter().map(|sum| (sum >> shift) as Digit));
            }
        }
        Ok(Block {
            digits,
            width: needed,
        })
    }
}

/// Only the sum of the cycles that close too soon can wrap, and it is never read.
#[inline]
fn add_digit(sum: &mut Sum, digit: Digit) {
    *sum = sum.wrapping_add(digit.into());
}

/// Carries each row of sums into the next. The last row keeps its own carry in its upper half.
fn carry(sums: &mut [Sum], row: usize) {
    let mut rows = sums.chunks_exact_mut(row).map(|sums| &mut sums[..row - 1]);
    let Some(mut lower) = rows.next() else { return };
    for upper in rows {
        for (low, high) in lower.iter_mut().zip(&mut *upper) {
            *high += *low >> Digit::BITS;
            *low &= Sum::from(Digit::MAX);
        }
        lower = upper;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    /// The lowest slots are the ends of this many paths.
    fn pattern_of(paths: usize) -> Pattern {
        let mut change = Change::default();
        for slot in 0..2 * paths as u8 {
            change.shift(slot, 0..=0, 1);
        }
        change.forward(Pattern::default()).unwrap()
    }

    #[test]
    fn no_table_has_more_paths_than_can_be_numbered() {
        let counts = |paths| Size::of(&[pattern_of(paths)]).map(|size| size.counts);
        assert_eq!(counts(MAX_PATHS), Ok(654_729_075));
        assert_eq!(counts(MAX_PATHS + 1), Err(Stopped::MemoryLimit));
    }

    #[test]
    fn the_cycles_that_close_too_soon_may_add_up_to_more_than_a_sum_holds() {
        let meter = Meter::new(Budget::default(), usize::MAX);
        let before = pattern_of(8);
        let groups = (0..=8).map(|paths| Group::new(&[before], paths, &meter).unwrap());
        let mut groups: Vec<_> = groups.collect();
        let digits = std::iter::repeat_n(Digit::MAX, 2 * pairings(8));
        let digits = meter.collect(digits).unwrap();
        groups[8].blocks[0] = Block { digits, width: 2 };
        groups[8].width = 2;

        let mut join = Change::new(Some([0, 1]), false);
        join.shift(0, 1..=1, 1);
        join.shift(1, 1..=1, 1);
        let after = [join.forward(before).unwrap()];
        let renumberings = Renumberings::new(&meter, 8).unwrap();
        let next = Table { groups }.next(&after, &[join], &renumberings, &meter);

        // The joined ends can lie in any of 7 paths, either way round: 14 × 0xffff_ffff.
        let next = next.unwrap();
        let rows: Vec<_> = next.groups[7].digits(0).chunks(pairings(7)).collect();
        assert_eq!(rows, [0xfff2, 0xffff, 13].map(|it| vec![it; pairings(7)]));
    }
}
