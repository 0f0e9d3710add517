//! Counts tours without visiting them.
//!
//! A sweep decides the moves of one square after another. What has been decided matters to the rest
//! only through the frontier: how many moves each of its squares has (a pattern), and which of them
//! are the two ends of one path (a pairing). So it is enough to count the ways to each of those.

mod meter;
mod number;
mod pairing;
mod pattern;
mod plan;
mod sweep;
mod table;

use num_bigint::BigUint;

use self::meter::Meter;
pub use self::number::Count;
use self::pairing::Renumberings;
use self::sweep::Sweep;
use self::table::{Size, Table};
use super::puzzle::Puzzle;
use super::unguided::Unguided;
use super::{KnightTour, Order, Square, obstacle};
use crate::{Budget, Limits, Progress, Solver, Stopped};

/// About the part of the time that planning takes.
const PLANNING: f64 = 0.1;

/// A search that stands in for the tables gives up after this many nodes, which take a few seconds.
const MAX_SEARCHED_NODES: usize = 1 << 26;
const NODES_PER_TURN: usize = 1 << 10;
const SEARCH_BYTES_PER_SQUARE: usize = 160;

impl KnightTour {
    /// The bytes that counting may take unless [`Limits::memory`] says otherwise: 3 GiB.
    pub const DEFAULT_COUNT_MEMORY: usize = 3 << 30;

    /// The number of tours, as `solutions().count()` would give, but without visiting them.
    ///
    /// It counts the tours that go on from any choices that have been applied. The cost is
    /// exponential only in the board's shorter side, which in practice can be up to 7, or 8 for
    /// closed tours. With the `parallel` feature it uses the current rayon pool.
    ///
    /// ```
    /// use backtrack::KnightTour;
    ///
    /// let tours = KnightTour::new(6, 7)?.closed().count()?;
    /// assert_eq!(tours, 1_067_638);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped::MemoryLimit`] if it needs more than
    /// [`DEFAULT_COUNT_MEMORY`](Self::DEFAULT_COUNT_MEMORY), or than the system gives.
    pub fn count(&self) -> Result<Count, Stopped> {
        self.count_within(Limits::default(), &Progress::new())
    }

    /// [`count`](Self::count), with limits, and with `progress` to be read from another thread.
    ///
    /// A node is one entry of its tables, and the depth limit does not apply. Where the tables do not
    /// fit but squares have been removed or visited, the tours may be few, so a plain search is
    /// tried for a few seconds.
    ///
    /// ```
    /// use backtrack::{KnightTour, Limits, Progress, Stopped};
    ///
    /// let limits = Limits::default().memory(1 << 20);
    /// let tours = KnightTour::new(8, 8)?.count_within(limits, &Progress::new());
    /// assert_eq!(tours, Err(Stopped::MemoryLimit));
    /// # Ok::<(), backtrack::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that stopped it. Nothing is kept, so another call starts afresh.
    pub fn count_within(&self, limits: Limits, progress: &Progress) -> Result<Count, Stopped> {
        let budget = Budget::new(limits);
        let max_bytes = budget.memory().unwrap_or(Self::DEFAULT_COUNT_MEMORY);
        let meter = Meter::new(budget, max_bytes);
        let mut tours = BigUint::ZERO;
        if let Ok(mut puzzle) = self.search.remaining() {
            let ends = self.ends_to_count();
            for (done, &end) in ends.iter().enumerate() {
                if puzzle.end != end {
                    puzzle.to_mut().end = end;
                }
                let report = |part| progress.advance_to((done as f64 + part) / ends.len() as f64);
                if obstacle::check(&puzzle).is_ok() {
                    tours += count(&puzzle, &meter, report)?;
                }
            }
        }
        progress.advance_to(1.0);
        Ok(Count(tours))
    }

    /// The conditions on the last square whose counts add up to the whole.
    ///
    /// The search lists a cycle only in the direction that leaves its start by the earlier move. So
    /// once the first move is made, the tour must come back by a later one.
    fn ends_to_count(&self) -> Vec<Option<Square>> {
        let Unguided { puzzle, walk, .. } = &self.search;
        match walk.first_move().filter(|_| puzzle.is_undirected()) {
            Some((start, taken)) => (taken + 1..8)
                .map(|direction| puzzle.square(start).step(direction))
                .filter(|&end| puzzle.has(end))
                .map(Some)
                .collect(),
            None => vec![puzzle.end],
        }
    }
}

fn count(puzzle: &Puzzle, meter: &Meter, report: impl Fn(f64)) -> Result<BigUint, Stopped> {
    if puzzle.len() == puzzle.begun.len().max(1) {
        // No move is left to choose.
        let only = puzzle.squares().take(usize::from(puzzle.begun.is_empty()));
        let tour = puzzle.begun.iter().copied().chain(only);
        return Ok(puzzle.check_tour(tour).is_ok().into());
    }
    match by_sweep(puzzle, meter, report) {
        Err(Stopped::MemoryLimit) if puzzle.is_irregular() => by_search(puzzle, meter),
        outcome => outcome,
    }
}

fn by_sweep(puzzle: &Puzzle, meter: &Meter, report: impl Fn(f64)) -> Result<BigUint, Stopped> {
    let sweep = Sweep::new(puzzle, meter)?;
    let mut levels = plan::plan(&sweep, meter, |done| report(PLANNING * done))?;

    // Refuse now what is sure not to fit. Each step holds two tables.
    let (mut all_work, mut last, mut max_paths) = (0.0, Size::default(), 0);
    for (step, patterns) in levels.iter().rev().enumerate() {
        meter.spend(0)?;
        let size = Size::of(patterns)?;
        if last.min_bytes() + size.min_bytes() > meter.max_bytes() as u64 {
            return Err(Stopped::MemoryLimit);
        }
        all_work += size.work(step);
        max_paths = max_paths.max(size.max_paths);
        last = size;
    }

    let mut renumberings = Renumberings::new(meter, max_paths)?;
    let mut table = Table::first(meter)?;
    let mut work = 0.0;
    levels.pop();
    for (done, step) in (1..).zip(sweep.steps.iter()) {
        let patterns = levels.pop().expect("each step leads to a level");
        table = table.next(&patterns, &step.changes(), &renumberings, meter)?;
        renumberings.trim();
        work += Size::of(&patterns)?.work(done);
        report(PLANNING + (1.0 - PLANNING) * work / (all_work + 1.0));
    }
    Ok(table.total() * sweep.directions)
}

/// For puzzles whose frontier is wide although their tours are few.
fn by_search(puzzle: &Puzzle, meter: &Meter) -> Result<BigUint, Stopped> {
    let _search = meter.charge::<[u8; SEARCH_BYTES_PER_SQUARE]>(puzzle.area())?;
    let mut solver = Solver::new(Unguided::new(puzzle.clone(), Order::Fixed));
    for _ in 0..MAX_SEARCHED_NODES / NODES_PER_TURN {
        meter.spend(NODES_PER_TURN)?;
        solver.set_limits(Limits::default().nodes(NODES_PER_TURN as u64));
        if let Ok(tours) = solver.try_count() {
            return Ok(tours.into());
        }
    }
    Err(Stopped::MemoryLimit)
}
