//! Restates a puzzle as cycles through a graph, and orders its squares into steps.
//!
//! A tour with two ends becomes a cycle through one more vertex, the hub, which is joined to every
//! square that may be an end.

use super::meter::{List, Meter};
use super::pattern::{Pattern, SLOTS, Slot};
use super::step::{Edge, Step};
use crate::Stopped;
use crate::knight::Square;
use crate::knight::puzzle::Puzzle;

const HUB: Slot = 0;

/// The steps that decide every move, a square at a time.
pub(super) struct Sweep<'m> {
    pub(super) steps: List<'m, Step>,
    /// The pattern after the last step.
    pub(super) goal: Pattern,
    /// The tours that each cycle stands for.
    pub(super) directions: u8,
}

impl<'m> Sweep<'m> {
    /// The puzzle has no obstacle, and at least two squares from the knight's on.
    pub(super) fn new(puzzle: &Puzzle, meter: &'m Meter) -> Result<Self, Stopped> {
        let graph = Graph::new(puzzle, meter)?;
        // Removed and visited squares can make either way the narrower.
        let mut best: Option<(u64, List<'m, Step>)> = None;
        for by_rows in [true, false] {
            if let Some(found) = graph.steps(by_rows, meter)?
                && best.as_ref().is_none_or(|best| found.0 < best.0)
            {
                best = Some(found);
            }
        }
        let has_direction = puzzle.is_undirected() || !graph.required_ends.is_empty();
        Ok(Self {
            steps: best.ok_or(Stopped::MemoryLimit)?.1,
            goal: Pattern::only(HUB, if graph.has_hub { 2 } else { 0 }),
            directions: if has_direction { 1 } else { 2 },
        })
    }
}

/// The square that the knight stands on, those that it has yet to visit, and perhaps the hub.
struct Graph<'p> {
    puzzle: &'p Puzzle,
    /// For each cell, or empty if the knight has left none behind.
    is_passed: List<'p, bool>,
    has_hub: bool,
    required_ends: Vec<Square>,
}

impl<'p> Graph<'p> {
    fn new(puzzle: &'p Puzzle, meter: &'p Meter) -> Result<Self, Stopped> {
        let passed = puzzle.passed();
        let mut is_passed = meter.zeros(if passed.is_empty() { 0 } else { puzzle.area() })?;
        for &square in passed {
            is_passed[puzzle.cell(square) as usize] = true;
        }
        let knight = puzzle.begun.last();
        // Without a start, a cycle ends on the required square once in each direction.
        let has_hub = !puzzle.is_undirected() && (!puzzle.closed || knight.is_some());
        let ends = knight.copied().into_iter().chain(puzzle.end);
        Ok(Self {
            puzzle,
            is_passed,
            has_hub,
            required_ends: ends.filter(|_| has_hub).collect(),
        })
    }

    fn len(&self) -> usize {
        self.puzzle.len() - self.puzzle.passed().len()
    }

    fn has(&self, square: Square) -> bool {
        self.puzzle.has(square)
            && self.is_passed.get(self.puzzle.cell(square) as usize) != Some(&true)
    }

    fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        (0..8)
            .map(move |direction| square.step(direction))
            .filter(|&to| self.has(to))
    }

    fn joins_hub(&self, square: Square) -> bool {
        let (puzzle, color) = (self.puzzle, square.color());
        match self.required_ends[..] {
            _ if !self.has_hub => false,
            _ if self.required_ends.contains(&square) => true,
            [] => puzzle.colors[color] >= puzzle.colors[1 - color],
            [_] if puzzle.closed => square.direction_to(puzzle.begun[0]).is_some(),
            [end] => (color == end.color()) == (self.len() % 2 == 1),
            _ => false,
        }
    }

    /// Each line goes out by its even places and back by its odd ones. A square then brings only one
    /// new square onto the frontier, which keeps to two lines' worth. Going straight along would
    /// hold one more, and on 8×8 more than three times the counts.
    fn squares(&self, by_rows: bool) -> impl Iterator<Item = Square> {
        let Puzzle { rows, cols, .. } = *self.puzzle;
        let (lines, width) = if by_rows { (rows, cols) } else { (cols, rows) };
        let places = (0..width).step_by(2).chain((1..width).step_by(2).rev());
        (0..lines)
            .flat_map(move |line| places.clone().map(move |place| (line, place)))
            .map(move |(line, place)| match by_rows {
                true => Square::new(line, place),
                false => Square::new(place, line),
            })
            .filter(|&square| self.has(square))
    }

    /// The steps and a measure of their cost, or `None` if the frontier runs out of slots.
    fn steps<'m>(
        &self,
        by_rows: bool,
        meter: &'m Meter,
    ) -> Result<Option<(u64, List<'m, Step>)>, Stopped> {
        let line = |square: Square| if by_rows { square.row } else { square.col };
        let mut steps = meter.list(self.len())?;
        let mut frontier = Frontier::default();
        let mut cost = 0_u64;
        for square in self.squares(by_rows) {
            meter.spend(1)?;
            let Some((slot, earlier)) = frontier.meet(square) else {
                return Ok(None);
            };
            let mut to_later_lines = [None; 4];
            let later = self
                .neighbours(square)
                .filter(|&to| line(to) > line(square));
            for (edge, to) in to_later_lines.iter_mut().zip(later) {
                let Some((slot, earlier)) = frontier.meet(to) else {
                    return Ok(None);
                };
                let all = self.neighbours(to).count() + usize::from(self.joins_hub(to));
                *edge = Some(Edge::new(slot, earlier, all - earlier - 1));
            }
            let to_hub = self.joins_hub(square).then(|| {
                let mut edge = Edge::new(HUB, 2, 2);
                edge.is_required = self.required_ends.contains(&square);
                edge
            });
            frontier.0[usize::from(slot)] = None;
            cost = cost.saturating_add(3_u64.pow(frontier.0.iter().flatten().count() as u32));
            steps.push(Step {
                is_first: steps.is_empty(),
                slot,
                max_degree: earlier.min(2) as i8,
                to_later_lines,
                to_hub,
            });
        }
        bound_hub(&mut steps, self.required_ends.len());
        Ok(Some((cost, steps)))
    }
}

/// Bounds the hub's degree at each of its edges, leaving room for the `required` ones.
fn bound_hub(steps: &mut [Step], mut required: usize) {
    let all = steps.iter().filter(|step| step.to_hub.is_some()).count();
    let edges = steps.iter_mut().filter_map(|step| step.to_hub.as_mut());
    for (earlier, edge) in edges.enumerate() {
        let is_required = edge.is_required;
        *edge = Edge::new(HUB, earlier.min(2 - required), all - earlier - 1);
        edge.is_required = is_required;
        required -= usize::from(is_required);
    }
}

/// The square in each slot, and how many steps have met it.
#[derive(Default)]
struct Frontier([Option<(Square, usize)>; SLOTS]);

impl Frontier {
    /// The square's slot, and how often it was met before. `None` if no slot is free.
    fn meet(&mut self, square: Square) -> Option<(Slot, usize)> {
        let mut slots = usize::from(HUB) + 1..SLOTS;
        let holds = |&slot: &usize| self.0[slot].is_some_and(|(held, _)| held == square);
        let slot = (slots.clone().find(holds)).or(slots.find(|&slot| self.0[slot].is_none()))?;
        let (_, met) = self.0[slot].get_or_insert((square, 0));
        *met += 1;
        Some((slot as Slot, *met - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn the_frontier_holds_31_squares() {
        let meter = Meter::new(Budget::default(), usize::MAX);
        // A zigzag along two rows. The frontier is its lower row, and one square of the upper.
        let fits = |lower_squares: usize| {
            let mut puzzle = Puzzle::new(2, 4 * lower_squares + 1);
            for square in puzzle.clone().squares() {
                if square.col % 4 != 2 * square.row {
                    puzzle.remove(square);
                }
            }
            let graph = Graph::new(&puzzle, &meter).unwrap();
            graph.steps(true, &meter).unwrap().is_some()
        };
        assert_eq!([fits(30), fits(31)], [true, false]);
    }
}
