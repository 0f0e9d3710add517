//! One tour by search.
//!
//! Two searches take turns. Backtracking is complete, so it alone can say "none", but one early
//! mistake can hold it for ever. Rotation repairs such mistakes, and finds most tours.

use super::puzzle::{Cell, Puzzle};
use super::rotate::Rotation;
use super::{KnightTour, Square};
use crate::{Budget, Limits, Solver, Stopped};

/// The most work between two looks at the limits.
const TURN: u64 = 512;

/// A tour whose last square `may_end` accepts, or `None` if there is none.
pub(super) fn search(
    puzzle: &Puzzle,
    budget: &Budget,
    may_end: impl Fn(Square) -> bool,
) -> Result<Option<Vec<Cell>>, Stopped> {
    budget.check(1)?;
    if puzzle.len() > budget.max_depth() {
        return Err(Stopped::DepthLimit);
    }
    let mut solver = Solver::new(KnightTour::unguided(puzzle.clone()));
    let mut rotation = None;
    let mut spent = 0;
    let next_turn = |spent: u64| {
        budget.check(spent + 1)?;
        Ok(TURN.min(budget.max_nodes() - spent))
    };
    loop {
        let turn = next_turn(spent)?;
        solver.set_limits(Limits::default().nodes(turn));
        while let Ok(found) = solver.try_next() {
            let Some(path) = found.map(|found| found.path()) else {
                return Ok(None);
            };
            if path.last().copied().is_some_and(&may_end) {
                return Ok(Some(path.iter().map(|&at| puzzle.cell(at)).collect()));
            }
        }
        spent += turn;

        let turn = next_turn(spent)?;
        let rotation = rotation.get_or_insert_with(|| Rotation::new(puzzle));
        if let Some(path) = rotation.run(turn, &may_end) {
            return Ok(Some(path));
        }
        spent += turn;
    }
}
