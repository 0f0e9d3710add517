//! Finds the patterns that matter: those that the start can reach, and that can reach the goal.
//!
//! Patterns are few beside their pairings, so this is a small part of the work, and tells the size
//! of every table before one is made.

use super::cursor::Cursor;
use super::meter::{List, Meter};
use super::pattern::{Change, Pattern};
use super::sweep::Sweep;
use crate::Stopped;

/// Patterns in increasing order.
pub(super) type Patterns<'m> = List<'m, Pattern>;

/// Frontiers with more patterns than this are so wide that the tables take over
/// `BYTES_PER_PATTERN` for each. That refuses a hopeless board long before its patterns fill the memory.
const MANY_PATTERNS: usize = 1 << 18;
const BYTES_PER_PATTERN: u64 = 256;

/// The most patterns between two looks at the limits.
const BATCH: usize = 1 << 14;

/// The patterns before each step and after the last, in reverse order. `report` is given the
/// part of the work that is done.
pub(super) fn plan<'m>(
    sweep: &Sweep<'_>,
    meter: &'m Meter,
    report: impl Fn(f64),
) -> Result<List<'m, Patterns<'m>>, Stopped> {
    let steps = &sweep.steps;
    let mut levels = meter.list(steps.len() + 1)?;
    for _ in 0..=steps.len() {
        meter.check()?;
        levels.push(meter.list(0)?);
    }
    let mut passes = 0.0;
    let mut report = || {
        passes += 1.0;
        report(passes / (2 * steps.len()) as f64);
    };

    // Work inwards from both ends, as either alone would find far more patterns in the other's half.
    let (mut front, mut back) = (0, steps.len());
    levels[front] = meter.collect([Pattern::default()].into_iter())?;
    levels[back] = meter.collect([sweep.goal].into_iter())?;
    while front + 1 < back {
        if levels[front].len() <= levels[back].len() {
            let changes = steps[front].changes();
            levels[front + 1] = spread(&levels[front], &changes, Change::forward, meter)?;
            front += 1;
        } else {
            let changes = steps[back - 1].changes();
            levels[back - 1] = spread(&levels[back], &changes, Change::backward, meter)?;
            back -= 1;
        }
        report();
    }

    // Then outwards, keeping only what leads to the other end.
    for step in front..steps.len() {
        let (before, after) = levels.split_at_mut(step + 1);
        let changes = steps[step].changes();
        prune(
            &mut after[0],
            &before[step],
            &changes,
            Change::backward,
            meter,
        )?;
        report();
    }
    for step in (0..=front).rev() {
        let (before, after) = levels.split_at_mut(step + 1);
        let changes = steps[step].changes();
        prune(
            &mut before[step],
            &after[0],
            &changes,
            Change::forward,
            meter,
        )?;
        report();
    }
    levels.reverse();
    Ok(levels)
}

/// Every pattern that a change leads to.
fn spread<'m>(
    from: &[Pattern],
    changes: &[Change],
    follow: impl Fn(&Change, Pattern) -> Option<Pattern> + Copy,
    meter: &'m Meter,
) -> Result<Patterns<'m>, Stopped> {
    meter.check()?;
    if from.len() > MANY_PATTERNS {
        meter.check_room(from.len() as u64 * BYTES_PER_PATTERN)?;
    }
    let mut merged = meter.list(0)?;
    for change in changes {
        let mut old = merged.iter().copied().peekable();
        let mut both = meter.list(merged.len() + from.len())?;
        for batch in from.chunks(BATCH) {
            meter.spend(batch.len())?;
            for new in batch.iter().filter_map(|&pattern| follow(change, pattern)) {
                while let Some(pattern) = old.next_if(|&pattern| pattern < new) {
                    both.push(pattern);
                }
                old.next_if_eq(&new);
                both.push(new);
            }
        }
        both.extend(old);
        merged = both;
    }
    meter.collect(merged.iter().copied())
}

/// Keeps the patterns from which a change leads to one of `targets`.
fn prune<'m>(
    patterns: &mut Patterns<'m>,
    targets: &[Pattern],
    changes: &[Change],
    follow: impl Fn(&Change, Pattern) -> Option<Pattern>,
    meter: &'m Meter,
) -> Result<(), Stopped> {
    meter.check()?;
    let mut cursors = vec![Cursor::default(); changes.len()];
    let mut kept = meter.list(patterns.len())?;
    for batch in patterns.chunks(BATCH) {
        meter.spend(batch.len())?;
        kept.extend(batch.iter().copied().filter(|&pattern| {
            changes.iter().zip(&mut cursors).any(|(change, cursor)| {
                follow(change, pattern).is_some_and(|target| cursor.seek(targets, target).is_some())
            })
        }));
    }
    // The old list goes before the exact one is made, so that two are held at most.
    *patterns = kept;
    *patterns = meter.collect(patterns.iter().copied())?;
    Ok(())
}
