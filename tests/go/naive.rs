//! The rules of Go written as plainly as they can be: flood fills, and a copy of every position.

use std::collections::{BTreeMap, BTreeSet};

use backtrack::go::{Color, Error, Move, Point, Repetition, Rules, Suicide};

#[derive(Clone, Debug)]
pub(crate) struct Position {
    rows: usize,
    cols: usize,
    pub(crate) stones: BTreeMap<Point, Color>,
    pub(crate) numbers: BTreeMap<Point, usize>,
    pub(crate) turn: Color,
    pub(crate) ko: Option<Point>,
    pub(crate) prisoners: [usize; 2],
}

impl Position {
    pub(crate) fn points(&self) -> Vec<Point> {
        (0..self.rows * self.cols)
            .map(|i| Point::new(i / self.cols, i % self.cols))
            .collect()
    }

    pub(crate) fn neighbors(&self, point: Point) -> Vec<Point> {
        let (row, col) = (point.row(), point.col());
        [
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
            (row + 1, col),
        ]
        .into_iter()
        .filter(|&(row, col)| row < self.rows && col < self.cols)
        .map(|(row, col)| Point::new(row, col))
        .collect()
    }

    /// The points that are joined to `start` and hold what it holds, and the points round them.
    pub(crate) fn region(&self, start: Point) -> (BTreeSet<Point>, BTreeSet<Point>) {
        let (mut inside, mut border) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = vec![start];
        while let Some(point) = pending.pop() {
            if self.stones.get(&point) != self.stones.get(&start) {
                border.insert(point);
            } else if inside.insert(point) {
                pending.extend(self.neighbors(point));
            }
        }
        (inside, border)
    }

    pub(crate) fn area(&self, color: Color) -> usize {
        let owns = |point: &Point| match self.stones.get(point) {
            Some(&stone) => stone == color,
            None => {
                let (_, border) = self.region(*point);
                !border.is_empty() && border.iter().all(|stone| self.stones[stone] == color)
            }
        };
        self.points().into_iter().filter(owns).count()
    }

    /// Removes those of the chains on `among` that have no liberty.
    fn clear(&mut self, among: Vec<Point>) -> Vec<Point> {
        let mut dead = BTreeSet::new();
        for point in among
            .into_iter()
            .filter(|point| self.stones.contains_key(point))
        {
            let (chain, border) = self.region(point);
            if border.iter().all(|next| self.stones.contains_key(next)) {
                dead.extend(chain);
            }
        }
        self.stones.retain(|point, _| !dead.contains(point));
        self.numbers.retain(|point, _| !dead.contains(point));
        dead.into_iter().collect()
    }

    /// The position after a move, the enemy stones that it takes, and the mover's that it loses.
    fn after(&self, color: Color, point: Point, number: usize) -> (Self, Vec<Point>, usize) {
        let mut next = Self {
            turn: color.opponent(),
            ko: None,
            ..self.clone()
        };
        next.stones.insert(point, color);
        next.numbers.insert(point, number);
        let mut enemies = self.neighbors(point);
        enemies.retain(|enemy| self.stones.get(enemy) == Some(&color.opponent()));
        let taken = next.clear(enemies);
        let lost = next.clear(vec![point]).len();
        next.prisoners[color as usize] += taken.len();
        next.prisoners[color.opponent() as usize] += lost;
        (next, taken, lost)
    }

    pub(crate) fn set_up(&mut self, changes: &[(Point, Option<Color>)]) -> Vec<Point> {
        let before = self.stones.clone();
        for &(point, color) in changes {
            match color {
                Some(color) => self.stones.insert(point, color),
                None => self.stones.remove(&point),
            };
        }
        if self.stones != before {
            self.ko = None;
        }
        self.numbers
            .retain(|point, _| self.stones.get(point) == before.get(point));
        self.clear(self.points())
    }
}

pub(crate) struct Naive {
    rules: Rules,
    pub(crate) now: Position,
    /// Each move, with the position before it.
    pub(crate) past: Vec<(Position, Color, Move)>,
}

impl Naive {
    pub(crate) fn new(rows: usize, cols: usize, rules: Rules) -> Self {
        let now = Position {
            rows,
            cols,
            stones: BTreeMap::new(),
            numbers: BTreeMap::new(),
            turn: Color::Black,
            ko: None,
            prisoners: [0; 2],
        };
        Self {
            rules,
            now,
            past: Vec::new(),
        }
    }

    pub(crate) fn check(&self, point: Point) -> Result<(), Error> {
        if self.now.stones.contains_key(&point) {
            return Err(Error::Occupied);
        }
        let (next, _, lost) = self.now.after(self.now.turn, point, 0);
        let mut repeats = self
            .past
            .iter()
            .filter(|(earlier, ..)| earlier.stones == next.stones);
        let superko = match self.rules.repetition() {
            Repetition::PositionalSuperko => repeats.next().is_some(),
            Repetition::SituationalSuperko => repeats.any(|(_, mover, _)| *mover == next.turn),
            _ => false,
        };
        if lost == 1 || (lost > 1 && self.rules.suicide() == Suicide::Forbidden) {
            Err(Error::Suicide)
        } else if self.now.ko == Some(point) {
            Err(Error::Ko)
        } else if superko {
            Err(Error::Superko)
        } else {
            Ok(())
        }
    }

    pub(crate) fn play(&mut self, play: Move) -> Result<usize, Error> {
        play.point().map_or(Ok(()), |point| self.check(point))?;
        self.force(self.now.turn, play)
    }

    pub(crate) fn force(&mut self, color: Color, play: Move) -> Result<usize, Error> {
        let (mut next, taken, _) = match play {
            Move::Pass => (
                Position {
                    turn: color.opponent(),
                    ko: None,
                    ..self.now.clone()
                },
                Vec::new(),
                0,
            ),
            Move::Play(point) if self.now.stones.contains_key(&point) => {
                return Err(Error::Occupied);
            }
            Move::Play(point) => self.now.after(color, point, self.past.len() + 1),
        };
        // A ko is a reply that would bring the position straight back.
        let restores =
            |&reply: &Point| next.after(color.opponent(), reply, 0).0.stones == self.now.stones;
        next.ko = taken.iter().copied().find(restores);
        self.past
            .push((std::mem::replace(&mut self.now, next), color, play));
        Ok(taken.len())
    }

    pub(crate) fn take_back(&mut self) -> Option<(Color, Move)> {
        let (before, color, play) = self.past.pop()?;
        self.now = before;
        Some((color, play))
    }
}
