//! The state of the search: a partial tour, and the moves that can still lead to a whole one.

use super::puzzle::{Cell, Puzzle, leaves};
use super::square::{STEPS, WAY_BACK, directions};
use super::{Order, Square};

const NO_CELL: Cell = Cell::MAX;

/// A square of the path, and what is known once the knight stands on it.
#[derive(Clone, Copy, Debug)]
struct Step {
    cell: Cell,
    /// The direction of the move that led here, or any for the first square.
    arrival: u8,
    /// The directions to free squares.
    exits: u8,
    /// Of those, the ones to squares that become dead ends unless they are visited next.
    urgent: u8,
    /// Of those, the ones that may lead to a tour.
    viable: u8,
    /// A free square with only one way in is a dead end. It must be the last, so there is no room
    /// for another, and this square, its way in, must be the last but one. Or `NO_CELL`.
    gate: Cell,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    path: Vec<Step>,
    /// The square of the last step. Keeping one in every step would more than double the path.
    knight: Square,
    /// For each free square, the directions that lead to another.
    /// It is filled at the first move, which a constructed tour never makes.
    exits: Vec<u8>,
    offsets: [Cell; 8],
    /// The first few squares that have one exit on the empty board.
    leaves: Vec<Cell>,
    /// The squares on which the tour may end, or `None` if any will do.
    finishes: Option<[Cell; 8]>,
    /// How many of those are free.
    free_finishes: u8,
    /// From this many squares on, no condition but dead ends restricts a move.
    plain_from: usize,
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
const fn without_lowest(set: u8) -> u8 {
    set & set.wrapping_sub(1)
}

/// The moves that pass over no urgent square, or over one that is `spare` and can be last.
const fn allowed(urgent: u8, spare: u8) -> u8 {
    let needed = urgent & !spare;
    match (urgent.count_ones(), needed.count_ones()) {
        (0 | 1, 0) => u8::MAX,
        (2, 0) => urgent,
        (1 | 2, 1) => needed,
        _ => 0,
    }
}

/// [`allowed`] for each urgent set, when none of it is spare and when all is.
const ALLOWED: [[u8; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut urgent = 0;
    while urgent < 256 {
        table[urgent] = [allowed(urgent as u8, 0), allowed(urgent as u8, u8::MAX)];
        urgent += 1;
    }
    table
};

impl Walk {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.path.len()
    }

    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.path.iter().map(|step| step.cell)
    }

    /// The first cell, and the direction from it to the second.
    pub(super) fn first_move(&self) -> Option<(Cell, usize)> {
        let second = self.path.get(1)?;
        Some((self.path[0].cell, second.arrival.into()))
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

    #[inline]
    fn gate_of(&self, dead_end: Cell) -> Cell {
        let way_in = directions(self.exits[dead_end as usize]).next();
        way_in.map_or(dead_end, |direction| self.neighbour(dead_end, direction))
    }

    /// Is the knight on a square where the tour may end?
    #[inline]
    pub(super) fn may_end(&self) -> bool {
        self.finishes.is_none() || self.path.last().is_some_and(|at| self.is_finish(at.cell))
    }

    /// Moves to `square`, unless that is not a knight's move to a free square, or leaves the begun tour.
    #[inline(always)]
    pub(super) fn push(&mut self, puzzle: &Puzzle, square: Square) -> bool {
        let Some(from) = self.path.last() else {
            return self.push_first(puzzle, square);
        };
        let Some(taken) = self.knight.direction_to(square) else {
            return false;
        };
        if from.viable & 1 << taken == 0 && !self.is_legal(puzzle, from.exits, taken) {
            return false;
        }
        let gate = match directions(from.urgent & !(1 << taken)).next() {
            Some(passed) => self.gate_of(self.neighbour(from.cell, passed)),
            None => from.gate,
        };
        self.arrive(puzzle, square, taken as u8, gate);
        true
    }

    /// Only a move that was never offered needs this test.
    #[cold]
    fn is_legal(&self, puzzle: &Puzzle, exits: u8, direction: usize) -> bool {
        exits & 1 << direction != 0 && puzzle.allows(self.len(), self.knight.step(direction))
    }

    #[inline(always)]
    fn arrive(&mut self, puzzle: &Puzzle, square: Square, arrival: u8, gate: Cell) {
        self.knight = square;
        let cell = puzzle.cell(square);
        let board = &mut self.exits[..];
        let exits = board[cell as usize];
        let (mut urgent, mut to_gate) = (0, 0);
        for direction in directions(exits) {
            let neighbour = cell.wrapping_add(self.offsets[direction]);
            let left = &mut board[neighbour as usize];
            *left ^= WAY_BACK[direction];
            urgent |= u8::from(without_lowest(*left) == 0) << direction;
            to_gate |= u8::from(neighbour == gate) << direction;
        }
        let left = puzzle.len() - self.len() - 1;
        let open = if left > 2 { exits & !to_gate } else { exits };
        // The last square has the neighbours' colour if an odd number are left.
        let has_spare = (gate == NO_CELL) & (left % 2 == 1);
        self.path.push(Step {
            cell,
            arrival,
            exits,
            urgent,
            viable: open & ALLOWED[usize::from(urgent)][usize::from(has_spare)],
            gate,
        });
        if self.len() < self.plain_from {
            self.restrict(puzzle);
        }
    }

    /// Narrows the latest step's moves to those that the puzzle's conditions allow.
    fn restrict(&mut self, puzzle: &Puzzle) {
        let depth = self.len();
        if depth <= 2 {
            self.choose_finishes(puzzle);
        }
        let at = self.path[depth - 1];
        let mut viable = at.viable;
        if let Some(&next) = puzzle.begun.get(depth) {
            viable &= self.knight.direction_to(next).map_or(0, |only| 1 << only);
        }
        if puzzle.has_four_lines() {
            viable &= self.four_line_rule(puzzle);
        }
        if self.finishes.is_some() {
            self.free_finishes -= u8::from(depth > 2 && self.is_finish(at.cell));
            let spare = directions(at.urgent)
                .filter(|&direction| self.is_finish(self.neighbour(at.cell, direction)))
                .fold(0, |spare, direction| spare | 1 << direction);
            viable &= if self.free_finishes == 0 {
                0
            } else {
                allowed(at.urgent, spare)
            };
        }
        self.path[depth - 1].viable = viable;
    }

    #[cold]
    fn push_first(&mut self, puzzle: &Puzzle, square: Square) -> bool {
        if !puzzle.allows(0, square) {
            return false;
        }
        if self.exits.is_empty() {
            self.exits = puzzle.exits();
            self.offsets = puzzle.offsets();
            // One may be the start and one the end, so a third settles every start.
            self.leaves = leaves(&self.exits).take(3).collect();
        }
        let centre = Square::new(puzzle.rows / 2, puzzle.cols / 2);
        self.anchor = puzzle
            .end
            .unwrap_or(if puzzle.closed { square } else { centre });
        let is_always_restricted = puzzle.closed || puzzle.end.is_some() || puzzle.has_four_lines();
        self.plain_from = if is_always_restricted {
            usize::MAX
        } else {
            puzzle.begun.len()
        };
        let cell = puzzle.cell(square);
        let mut dead_ends = self.leaves.iter().filter(|&&leaf| leaf != cell);
        let gate = dead_ends.next().map_or(NO_CELL, |&leaf| self.gate_of(leaf));
        let is_hopeless = dead_ends.next().is_some() || gate == cell && puzzle.len() > 2;
        self.arrive(puzzle, square, 0, gate);
        if is_hopeless {
            self.path[0].viable = 0;
        }
        true
    }

    /// Works out where the tour may end, which depends on its first two squares alone.
    #[cold]
    fn choose_finishes(&mut self, puzzle: &Puzzle) {
        let first = self.path[0];
        let mut cells = [NO_CELL; 8];
        if let Some(end) = puzzle.end {
            if !puzzle.closed || puzzle.closes(puzzle.square(first.cell), end) {
                cells[0] = puzzle.cell(end);
            }
        } else if puzzle.closed {
            // Of a cycle's two directions, keep the one that leaves the start by the earlier move.
            let first_move = self.first_move().filter(|_| puzzle.is_undirected());
            let earliest = first_move.map(|(_, direction)| direction);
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
        self.free_finishes = free as u8;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, puzzle: &Puzzle) {
        let Some(Step {
            cell,
            arrival,
            exits,
            ..
        }) = self.path.pop()
        else {
            return;
        };
        self.knight = self.knight.step_back(usize::from(arrival & 7));
        let board = &mut self.exits[..];
        for direction in directions(exits) {
            board[cell.wrapping_add(self.offsets[direction]) as usize] ^= WAY_BACK[direction];
        }
        if self.finishes.is_some() {
            match self.len() {
                0 => {}
                1 => self.choose_finishes(puzzle),
                _ => self.free_finishes += u8::from(self.is_finish(cell)),
            }
        }
    }

    /// The moves worth trying. `guide` may name a square that is preferred to the fewest exits.
    #[inline(always)]
    pub(super) fn moves(&self, order: Order, guide: impl FnOnce() -> Option<Cell>) -> Moves {
        let Some(at) = self.path.last() else {
            return Moves::default();
        };
        let set = at.viable;
        let mut moves = Moves {
            from: self.knight,
            queue: IN_FIXED_ORDER[usize::from(set)],
        };
        if without_lowest(set) != 0 && order != Order::Fixed {
            moves.queue = self.sorted(at, set, guide());
        }
        moves
    }

    /// With a side of 4, a tour moves between the two inner lines once, exactly half way.
    fn four_line_rule(&self, puzzle: &Puzzle) -> u8 {
        let crosses = |direction: &usize| {
            let (down, right) = STEPS[*direction];
            let across = if puzzle.rows == 4 {
                (self.knight.row, down)
            } else {
                (self.knight.col, right)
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

    /// The queue of two or more moves, by fewest exits.
    #[inline]
    fn sorted(&self, at: &Step, set: u8, guided: Option<Cell>) -> u32 {
        const DISTANCE_BITS: u32 = 56;
        let key = |direction: usize| {
            let cell = self.neighbour(at.cell, direction);
            // Ending the tour is one more way out of a square.
            let exits = self.exits[cell as usize].count_ones() + u32::from(self.is_finish(cell));
            let rank = if guided == Some(cell) { 0 } else { 1 + exits };
            let distance = self.knight.step(direction).distance_squared(self.anchor);
            let nearness = (1 << DISTANCE_BITS) - 1 - distance;
            (u64::from(rank) << DISTANCE_BITS | nearness) << 3 | direction as u64
        };
        let queue = |keys: &[u64]| {
            keys.iter()
                .rfold(0, |queue, &key| push_front(queue, key as u32 & 7))
        };
        if without_lowest(without_lowest(set)) == 0 {
            let (one, other) = (
                key(set.trailing_zeros() as usize),
                key(set.ilog2() as usize),
            );
            return queue(&[one.min(other), one.max(other)]);
        }
        let mut keys = [0; 8];
        let keys = &mut keys[..set.count_ones() as usize];
        for (slot, direction) in keys.iter_mut().zip(directions(set)) {
            *slot = key(direction);
        }
        keys.sort_unstable();
        queue(keys)
    }
}
