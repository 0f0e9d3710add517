//! One tour by search.
//!
//! Each method has puzzles that stall it and that another answers at once, so they take turns. Turns
//! are measured in nodes rather than time, which makes the answer the same on every run.
//!
//! | Search | Method | Can prove that there is no tour |
//! |---|---|---|
//! | Backtracking | The pruned search, from the start. It is left out past 8,000,000 squares | Yes |
//! | Pósa's rotations | Where a path is stuck, join its head to an earlier square and reverse the part between. That moves the head towards the missed squares | No |
//! | By edges | Give every square two moves by bipartite matching (a 2-factor), and join the resulting cycles. Where a cycle cannot be joined, require or forbid a move that leaves it, and propagate. Restarts favour the squares with most conflicts | Yes |
//! | By a sweep | Decide each square's moves in turn, from one short side to the other, and remember the fronts that failed. It is for boards of up to 4,000,000 squares that are at most 13 wide and at least four times as long | Yes |
//!
//! The search by edges decides the hard places first, wherever they lie, so it does not matter which end is the start.

mod constraints;
mod cycles;
mod edges;
mod factor;
mod graph;
mod reading;
mod settled;
mod strip;

use self::edges::EdgeSearch;
use self::strip::StripSearch;
use super::paths::PathSearch;
use super::puzzle::{Cell, Puzzle};
use crate::{Budget, Stopped};

/// The edge search answers most puzzles in so many nodes a square, before a sweep is set up.
const NODES_BEFORE_SWEEP: u64 = 8;

/// A tour, or `None` if there is none. The puzzle has no obstacle.
pub(super) fn search(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Cell>>, Stopped> {
    budget.check(1)?;
    if budget.depth().is_some_and(|depth| depth < puzzle.len()) {
        return Err(Stopped::DepthLimit);
    }
    let (mut paths, mut spent) = (PathSearch::new(puzzle), 0);
    // The edge search is costly to set up, and many tours take the others just one pass.
    while spent <= 2 * puzzle.len() as u64 {
        if let Some(answer) = paths.run(budget, &mut spent, &|_| true)? {
            return Ok(answer.into_tour());
        }
    }
    let Some(mut edges) = EdgeSearch::new(puzzle) else {
        return Ok(None);
    };
    let mut strip: Option<StripSearch<'_>> = None;
    let (mut on_paths, mut on_edges, mut on_strip) = (spent, 0, 0);
    loop {
        let wants_strip =
            on_edges > NODES_BEFORE_SWEEP * puzzle.len() as u64 && StripSearch::suits(puzzle);
        // On its boards, the sweep is the likeliest to answer what has lasted this long.
        let answer = if wants_strip && on_strip < on_paths + on_edges {
            budget.check(spent + 1)?;
            strip = strip.or_else(|| StripSearch::new(puzzle));
            let Some(strip) = &mut strip else {
                return Ok(None);
            };
            let answer = strip.step();
            on_strip = strip.nodes();
            answer
        } else if on_edges < on_paths {
            budget.check(spent + 1)?;
            let answer = edges.step();
            on_edges = edges.nodes();
            answer
        } else {
            let answer = paths.run(budget, &mut spent, &|_| true)?;
            on_paths = spent - on_edges - on_strip;
            answer
        };
        spent = on_paths + on_edges + on_strip;
        if let Some(answer) = answer {
            return Ok(answer.into_tour());
        }
    }
}
