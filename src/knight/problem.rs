//! The problem: how it is stated, and how the engine walks it.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

use super::picture::Picture;
use super::puzzle::{Cell, Puzzle};
use super::walk::Walk;
use super::{Error, NoTour, Order, Square, Tour, construct, find, obstacle};
use crate::{Budget, Limits, Search, Stopped};

/// A board to be toured by a knight.
///
/// As a [`Search`], each choice is the next square, beginning with the first, so a solution is
/// a whole tour. With no [`start`](Self::start), it lists the tours from every square. Only moves
/// that may lead to a tour are offered, and applying an illegal move leads to a dead end. Setting
/// an option takes back any moves that were applied.
///
/// It prints as a matrix of the steps so far, with `.` for a free square, `#` for a removed one and
/// `E` for the required last. [`str::parse`] reads such a diagram. The diagram does not carry
/// [`closed`](Self::closed) or the [`Order`]: set them again after reading it.
///
/// Problems are equal if their boards, options and applied moves are.
#[derive(Clone, Debug)]
#[must_use]
pub struct KnightTour {
    pub(super) puzzle: Puzzle,
    order: Order,
    walk: Walk,
    /// Applied choices from the first illegal one on.
    strayed: usize,
    verdict: OnceLock<Result<(), NoTour>>,
    /// The constructed tour, or nothing.
    guide: OnceLock<Arc<[Cell]>>,
}

impl KnightTour {
    /// The most squares on a board, as on 4096×8192. The largest square board is 5792×5792.
    ///
    /// [`find_one`](Self::find_one) takes 8 bytes for each square to construct a tour, and about
    /// 2 GB at most to search for one. A [`Search`] holds about 130 bytes for each move applied, so
    /// listing the tours of the largest board takes about 4.4 GB; [`Limits::depth`] stops it short
    /// of that.
    pub const MAX_SQUARES: usize = 1 << 25;

    /// Open tours of a rectangle, from any square. Open tours include those that could close.
    ///
    /// # Errors
    ///
    /// [`Error::NoSquares`], or [`Error::TooLarge`] past [`MAX_SQUARES`](Self::MAX_SQUARES).
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::NoSquares),
            Some(..=Self::MAX_SQUARES) => Ok(Self::with(Puzzle::new(rows, cols), Order::default())),
            _ => Err(Error::TooLarge { rows, cols }),
        }
    }

    fn with(puzzle: Puzzle, order: Order) -> Self {
        Self {
            puzzle,
            order,
            walk: Walk::default(),
            strayed: 0,
            verdict: OnceLock::new(),
            guide: OnceLock::new(),
        }
    }

    /// A search that does not consult the construction, which relies on it.
    pub(super) fn unguided(puzzle: Puzzle) -> Self {
        Self {
            guide: OnceLock::from(Arc::default()),
            ..Self::with(puzzle, Order::FewestExits)
        }
    }

    /// Requires this first square, in place of any earlier start or begun tour.
    ///
    /// # Errors
    ///
    /// The square is off the board or removed.
    pub fn start(self, square: impl Into<Square>) -> Result<Self, Error> {
        self.begun([square])
    }

    /// Requires these first squares, in place of any earlier start or begun tour.
    ///
    /// # Errors
    ///
    /// A square is off the board, removed, repeated, or not a knight's move from the one before.
    pub fn begun(mut self, path: impl IntoIterator<Item: Into<Square>>) -> Result<Self, Error> {
        let mut begun = Vec::new();
        self.puzzle
            .check_path(path.into_iter().map(Into::into), |square| {
                begun.push(square);
                Ok(())
            })?;
        self.puzzle.begun = begun;
        Ok(Self::with(self.puzzle, self.order))
    }

    /// Requires this last square.
    ///
    /// # Errors
    ///
    /// The square is off the board or removed.
    pub fn end(mut self, square: impl Into<Square>) -> Result<Self, Error> {
        let square = square.into();
        self.puzzle.check_has(square)?;
        self.puzzle.end = Some(square);
        Ok(Self::with(self.puzzle, self.order))
    }

    /// Requires the last square to be a knight's move from the first.
    ///
    /// Each cycle is then listed once: from the start, or else the board's first square, and in one
    /// direction. A begun tour or a required last square sets that direction itself.
    pub fn closed(mut self) -> Self {
        self.puzzle.closed = true;
        Self::with(self.puzzle, self.order)
    }

    /// Takes squares out of the board. The knight may jump over them.
    ///
    /// # Errors
    ///
    /// A square is off the board or required by another option, or no square would be left.
    pub fn without(
        mut self,
        squares: impl IntoIterator<Item: Into<Square>>,
    ) -> Result<Self, Error> {
        let puzzle = &mut self.puzzle;
        for square in squares.into_iter().map(Into::into) {
            puzzle.check_inside(square)?;
            puzzle.remove(square);
        }
        for &required in puzzle.begun.iter().chain(&puzzle.end) {
            puzzle.check_has(required)?;
        }
        if puzzle.len() == 0 {
            return Err(Error::NoSquares);
        }
        Ok(Self::with(self.puzzle, self.order))
    }

    /// Sets the order in which the search lists tours.
    pub fn order(self, order: Order) -> Self {
        Self::with(self.puzzle, order)
    }

    /// The board's rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.puzzle.rows
    }

    /// The board's columns.
    #[must_use]
    pub fn cols(&self) -> usize {
        self.puzzle.cols
    }

    /// The squares visited so far: the applied moves, or the begun tour if that is longer.
    #[must_use]
    pub fn path(&self) -> Vec<Square> {
        if self.walk.len() < self.puzzle.begun.len() {
            self.puzzle.begun.clone()
        } else {
            self.walk.squares().collect()
        }
    }

    /// A reason that no tour exists, if there is one that takes no search to find.
    ///
    /// On a whole rectangle with at most one square required, `None` means that a tour exists.
    #[must_use]
    pub fn obstacle(&self) -> Option<NoTour> {
        self.verdict
            .get_or_init(|| obstacle::check(&self.puzzle))
            .err()
    }

    /// One tour, which goes on from any moves that have been applied. It is the same every time,
    /// and does not depend on the [`Order`], but may change between releases.
    ///
    /// On a whole rectangle with at most one square required, the tour is constructed, in time and
    /// memory linear in the squares. Other problems need a search, which is usually quick but can
    /// take exponential time: [`find_one_within`](Self::find_one_within) limits it.
    ///
    /// # Errors
    ///
    /// The reason that there is no tour.
    pub fn find_one(&self) -> Result<Tour, NoTour> {
        self.find_one_within(Limits::default())
            .expect("a search without limits is never stopped")
    }

    /// [`find_one`](Self::find_one), with limits on its search. A construction is not limited.
    ///
    /// # Errors
    ///
    /// The outer error is the limit that stopped the search before it had an answer.
    pub fn find_one_within(&self, limits: Limits) -> Result<Result<Tour, NoTour>, Stopped> {
        let Some(puzzle) = self.remaining() else {
            return Ok(Err(NoTour::Exhausted));
        };
        if let Err(reason) = obstacle::check(&puzzle) {
            return Ok(Err(reason));
        }
        let path = match construct::tour(&puzzle) {
            Some(path) => Some(path),
            None => find::search(&puzzle, &Budget::new(limits), |_| true)?,
        };
        Ok(path
            .map(|path| Tour::new(&puzzle, path))
            .ok_or(NoTour::Exhausted))
    }

    /// Checks, in linear time, that `squares` is a tour that meets every condition of this problem.
    ///
    /// # Errors
    ///
    /// The first fault in it.
    pub fn check(&self, squares: impl IntoIterator<Item: Into<Square>>) -> Result<(), Error> {
        self.puzzle.check_tour(squares.into_iter().map(Into::into))
    }

    /// A picture of the board and the path so far, as a standalone SVG document.
    #[must_use]
    pub fn to_svg(&self) -> String {
        self.picture(&self.cells()).to_svg()
    }

    /// The puzzle with the applied moves as its begun tour, or `None` if they have gone astray.
    pub(super) fn remaining(&self) -> Option<Cow<'_, Puzzle>> {
        let mut puzzle = Cow::Borrowed(&self.puzzle);
        if self.strayed > 0 || self.walk.squares().zip(&puzzle.begun).any(|(a, &b)| a != b) {
            return None;
        }
        if self.walk.len() > puzzle.begun.len() {
            puzzle.to_mut().begun = self.walk.squares().collect();
        }
        Some(puzzle)
    }

    /// The first applied square, and the direction from it to the second.
    pub(super) fn first_move(&self) -> Option<(Square, usize)> {
        let mut squares = self.walk.squares();
        let start = squares.next()?;
        Some((start, start.direction_to(squares.next()?)?))
    }

    fn cells(&self) -> Vec<Cell> {
        self.path()
            .into_iter()
            .map(|at| self.puzzle.cell(at))
            .collect()
    }

    fn picture<'a>(&'a self, path: &'a [Cell]) -> Picture<'a> {
        let puzzle = &self.puzzle;
        Picture { puzzle, path }
    }

    #[inline]
    fn guide(&self) -> &[Cell] {
        if self.order == Order::Fixed {
            return &[];
        }
        self.guide.get_or_init(|| {
            let possible = self.obstacle().is_none();
            let tour = possible.then(|| construct::tour(&self.puzzle)).flatten();
            tour.unwrap_or_default().into()
        })
    }

    /// The first possible start among the candidates from `first` on, and the candidate after it.
    /// Candidate 0 is the required or guided start, and the board's cells follow.
    #[cold]
    fn start_from(&self, first: usize) -> Option<(Square, usize)> {
        let puzzle = &self.puzzle;
        let guided = || self.guide().first().map(|&cell| puzzle.square(cell));
        let preferred = match puzzle.start() {
            None if puzzle.is_undirected() => puzzle.squares().next(),
            start => start.or_else(guided),
        };
        let is_only = puzzle.start().is_some() || puzzle.is_undirected();
        (first..=if is_only { 0 } else { puzzle.area() }).find_map(|candidate| {
            let start = match candidate.checked_sub(1) {
                None => preferred,
                Some(cell) => Some(puzzle.square(cell as Cell)).filter(|&at| Some(at) != preferred),
            }?;
            let is_possible = puzzle.has(start) && obstacle::check_start(puzzle, start).is_ok();
            is_possible.then_some((start, candidate + 1))
        })
    }
}

impl Search for KnightTour {
    type Choice = Square;
    type Undo = ();

    #[inline(always)]
    fn choices(&self) -> impl IntoIterator<Item = Square> {
        let guide = || self.guide().get(self.walk.len()).copied();
        let mut moves = self.walk.moves(self.order, guide);
        let (is_first, mut candidate) = (self.walk.len() == 0, 0);
        iter::from_fn(move || {
            if !is_first {
                return moves.next();
            }
            let start;
            (start, candidate) = self.start_from(candidate)?;
            Some(start)
        })
    }

    #[inline(always)]
    fn apply(&mut self, square: &Square) {
        if self.strayed > 0 || !self.walk.push(&self.puzzle, *square) {
            self.strayed += 1;
        }
    }

    #[inline(always)]
    fn undo(&mut self, _: &Square, (): ()) {
        match self.strayed {
            0 => self.walk.pop(&self.puzzle),
            _ => self.strayed -= 1,
        }
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.walk.len() == self.puzzle.len() && self.walk.may_end()
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.strayed > 0 || self.walk.len() <= 1 && self.obstacle().is_some()
    }
}

impl PartialEq for KnightTour {
    fn eq(&self, other: &Self) -> bool {
        (&self.puzzle, self.order, self.strayed) == (&other.puzzle, other.order, other.strayed)
            && self.walk.squares().eq(other.walk.squares())
    }
}

impl Eq for KnightTour {}

impl fmt::Display for KnightTour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture(&self.cells()).fmt(f)
    }
}
