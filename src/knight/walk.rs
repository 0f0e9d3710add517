//! The state of the search: a partial tour, and the moves that can still lead to a whole one.

use super::puzzle::{Cell, Puzzle};
use super::square::{STEPS, WAY_BACK, directions};
use super::{Order, Square};

const NO_CELL: Cell = Cell::MAX;

/// A square of the path, and what is known once the knight stands on it.
#[derive(Clone, Copy, Debug)]
struct Step {
    square: Square,
    cell: Cell,
    /// The directions to free squares.
    exits: u8,
    /// Of those, the ones to squares that become dead ends unless they are visited next.
    urgent: u8,
    /// Free squares with one way in. Each must be the last, so two are too many. Moves that
    /// were never offered may leave more than this, which only weakens the pruning.
    dead_ends: u8,
    /// Free squares on which the tour may end. Where any will do, this stays at 1.
    finishes: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    path: Vec<Step>,
    /// For each free square, the directions that lead to another.
    /// It is filled at the first move, which a constructed tour never makes.
    exits: Vec<u8>,
    offsets: [Cell; 8],
    /// The squares on which the tour may end, or `None` if any will do.
    finishes: Option<[Cell; 8]>,
    /// Ties between moves go to the square farthest from here.
    anchor: Square,
}

/// Moves from one square, in order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moves {
    from: Square,
    /// Four bits for each move, lowest first: a set bit, then its direction.
    queue: u32,
}

const fn push_front(queue: u32, direction: u32) -> u32 {
    queue << 4 | 8 | direction
}

/// The queue of each set of directions.
const IN_FIXED_ORDER: [u32; 256] = {
    let mut queues = [0; 256];
    let mut set = 1_usize;
    while set < 256 {
        queues[set] = push_front(queues[set & (set - 1)], set.trailing_zeros());
        set += 1;
    }
    queues
};

impl Iterator for Moves {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        (self.queue != 0).then(|| {
            let direction = self.queue as usize & 7;
            self.queue >>= 4;
            self.from.step(direction)
        })
    }
}

#[inline]
fn without_lowest(set: u8) -> u8 {
    set & set.wrapping_sub(1)
}

impl Walk {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.path.len()
    }

    pub(super) fn squares(&self) -> impl ExactSizeIterator<Item = Square> {
        self.path.iter().map(|step| step.square)
    }

    #[inline]
    fn neighbour(&self, cell: Cell, direction: usize) -> Cell {
        cell.wrapping_add(self.offsets[direction])
    }

    #[inline]
    fn is_finish(&self, cell: Cell) -> bool {
        self.finishes
            .as_ref()
            .is_some_and(|cells| cells.contains(&cell))
    }

    /// Is the knight on a square where the tour may end?
    #[inline]
    pub(super) fn may_end(&self) -> bool {
        self.finishes.is_none() || self.path.last().is_some_and(|at| self.is_finish(at.cell))
    }

    /// Moves to `square`, unless that is not a knight's move to a free square.
    #[inline(always)]
    pub(super) fn push(&mut self, puzzle: &Puzzle, square: Square) -> bool {
        let Some(&from) = self.path.last() else {
            return self.push_first(puzzle, square);
        };
        let direction = from.square.direction_to(square);
        let Some(taken) = direction.filter(|direction| from.exits >> direction & 1 == 1) else {
            return false;
        };
        let cell = self.neighbour(from.cell, taken);
        let passed = from.urgent & !(1 << taken);
        let dead_ends = (from.dead_ends + u8::from(passed != 0)).min(2);
        let finishes = from.finishes.saturating_sub(self.is_finish(cell).into());
        self.arrive(square, cell, dead_ends, finishes);
        if self.path.len() == 2 {
            self.choose_finishes(puzzle);
        }
        true
    }

    #[inline(always)]
    fn arrive(&mut self, square: Square, cell: Cell, dead_ends: u8, finishes: u8) {
        let board = &mut self.exits[..];
        let exits = board[cell as usize];
        let (mut urgent, mut fewest) = (0, u8::MAX);
        for direction in directions(exits) {
            let left = &mut board[cell.wrapping_add(self.offsets[direction]) as usize];
            *left ^= WAY_BACK[direction];
            urgent |= u8::from(without_lowest(*left) == 0) << direction;
            fewest = fewest.min(*left);
        }
        self.path.push(Step {
            square,
            cell,
            exits,
            urgent,
            // A neighbour with no other way in or out must be both the next and the last.
            dead_ends: if fewest == 0 { 2 } else { dead_ends },
            finishes,
        });
    }

    #[cold]
    fn push_first(&mut self, puzzle: &Puzzle, square: Square) -> bool {
        if !puzzle.has(square) {
            return false;
        }
        if self.exits.is_empty() {
            self.exits = puzzle.exits();
            self.offsets = puzzle.offsets();
        }
        let centre = Square::new(puzzle.rows / 2, puzzle.cols / 2);
        self.anchor = puzzle
            .end
            .unwrap_or(if puzzle.closed { square } else { centre });
        let cell = puzzle.cell(square);
        let dead_ends = (self.exits.iter().enumerate())
            .filter(|&(other, exits)| exits.is_power_of_two() && other != cell as usize)
            .take(2)
            .count() as u8;
        self.arrive(square, cell, dead_ends, 1);
        self.choose_finishes(puzzle);
        true
    }

    /// Works out where the tour may end, which depends on its first two squares alone.
    #[cold]
    fn choose_finishes(&mut self, puzzle: &Puzzle) {
        let first = self.path[0];
        let mut cells = [NO_CELL; 8];
        if let Some(end) = puzzle.end {
            cells[0] = puzzle.cell(end);
        } else if puzzle.closed {
            // Of a cycle's two directions, keep the one that leaves the start by the earlier move.
            let earliest = (self.path.get(1))
                .filter(|_| puzzle.is_undirected())
                .and_then(|second| first.square.direction_to(second.square));
            for direction in directions(first.exits) {
                if Some(direction) > earliest {
                    cells[direction] = self.neighbour(first.cell, direction);
                }
            }
        } else {
            return;
        }
        let is_free = |cell| cell != NO_CELL && self.path.iter().all(|step| step.cell != cell);
        let free = cells.into_iter().filter(|&cell| is_free(cell)).count();
        self.finishes = Some(cells);
        if let Some(at) = self.path.last_mut() {
            at.finishes = free as u8;
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, puzzle: &Puzzle) {
        let Some(Step { cell, exits, .. }) = self.path.pop() else {
            return;
        };
        let board = &mut self.exits[..];
        for direction in directions(exits) {
            board[cell.wrapping_add(self.offsets[direction]) as usize] ^= WAY_BACK[direction];
        }
        if self.path.len() == 1 {
            self.choose_finishes(puzzle);
        }
    }

    /// The moves worth trying. `guide` may name a square that is preferred to the fewest exits.
    #[inline(always)]
    pub(super) fn moves(
        &self,
        puzzle: &Puzzle,
        order: Order,
        guide: impl FnOnce() -> Option<Cell>,
    ) -> Moves {
        let Some(at) = self.path.last() else {
            return Moves::default();
        };
        let set = self.viable(puzzle, at);
        let mut moves = Moves {
            from: at.square,
            queue: IN_FIXED_ORDER[usize::from(set)],
        };
        if without_lowest(set) != 0 && order != Order::Fixed {
            moves.queue = self.sorted(at, set, guide());
        }
        moves
    }

    /// The directions that leave at most one dead end, on a square where the tour may end.
    #[inline(always)]
    fn viable(&self, puzzle: &Puzzle, at: &Step) -> u8 {
        let mut set = at.exits;
        let is_last_move = self.len() + 1 == puzzle.len();
        if let Some(&next) = puzzle.begun.get(self.len()) {
            set &= at.square.direction_to(next).map_or(0, |only| 1 << only);
        }
        if is_last_move {
            return set;
        }
        if at.finishes == 0 || at.dead_ends > 1 {
            return 0;
        }
        if puzzle.rows == 4 || puzzle.cols == 4 {
            set &= self.four_line_rule(puzzle, at.square);
        }

        // One urgent square may be left for last, if nothing else is and the tour can end there.
        let urgent = at.urgent;
        let spare = if at.dead_ends > 0 {
            0
        } else if self.finishes.is_some() {
            directions(urgent)
                .filter(|&direction| self.is_finish(self.neighbour(at.cell, direction)))
                .fold(0, |spare, direction| spare | 1 << direction)
        } else if (puzzle.len() - self.len()) % 2 == 1 {
            // The last square has the neighbours' colour.
            urgent
        } else {
            0
        };
        let needed = urgent & !spare;
        // The knight takes one of them, so at most one other, and a spare one, may remain.
        let allowed = match (without_lowest(urgent), needed) {
            (0, 0) => u8::MAX,
            (others, _) if without_lowest(others) | without_lowest(needed) != 0 => 0,
            (_, 0) => urgent,
            _ => needed,
        };
        set & allowed
    }

    /// With a side of 4, a tour moves between the two inner lines once, exactly half way.
    fn four_line_rule(&self, puzzle: &Puzzle, at: Square) -> u8 {
        if !puzzle.is_rectangle() {
            return u8::MAX;
        }
        let crosses = |direction: &usize| {
            let (down, right) = STEPS[*direction];
            let across = if puzzle.rows == 4 {
                (at.row, down)
            } else {
                (at.col, right)
            };
            matches!(across, (1, 1) | (2, -1))
        };
        let crossing = (0..8).filter(crosses).fold(0, |set, to| set | 1 << to);
        if 2 * self.len() == puzzle.len() {
            crossing
        } else {
            !crossing
        }
    }

    fn sorted(&self, at: &Step, set: u8, guided: Option<Cell>) -> u32 {
        const DISTANCE_BITS: u32 = 56;
        let mut keys = [0_u64; 8];
        let mut len = 0;
        for direction in directions(set) {
            let cell = self.neighbour(at.cell, direction);
            // Ending the tour is one more way out of a square.
            let exits = self.exits[cell as usize].count_ones() + u32::from(self.is_finish(cell));
            let rank = if guided == Some(cell) { 0 } else { 1 + exits };
            let distance = at.square.step(direction).distance_squared(self.anchor);
            let nearness = (1 << DISTANCE_BITS) - 1 - distance;
            keys[len] = (u64::from(rank) << DISTANCE_BITS | nearness) << 3 | direction as u64;
            len += 1;
        }
        match len {
            2 => (keys[0], keys[1]) = (keys[0].min(keys[1]), keys[0].max(keys[1])),
            _ => keys[..len].sort_unstable(),
        }
        keys[..len]
            .iter()
            .rfold(0, |queue, &key| push_front(queue, key as u32 & 7))
    }
}
