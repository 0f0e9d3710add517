//! The problem: how it is stated, and how the engine walks it.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::picture::Picture;
use super::puzzle::{Cell, Puzzle};
use super::unguided::Unguided;
use super::{Error, NoTour, Order, Square, Tour, construct, find, obstacle, square};
use crate::{Budget, Limits, Search, Stopped};

/// A board to be toured by a knight.
///
/// As a [`Search`], each choice is the next square, beginning with the first, so a solution is
/// a whole tour. With no [`start`](Self::start), it lists the tours from every square. Only moves
/// that may lead to a tour are offered. Applying an illegal one, which is no knight's move to a free
/// square or leaves the required start or begun tour, leads to a dead end.
///
/// [`find_one`](Self::find_one), [`count`](Self::count), [`check`](Self::check) and
/// [`obstacle`](Self::obstacle) all keep the moves that have been applied. Setting an option takes
/// them back.
///
/// It prints as a matrix of the steps so far, with `.` for a free square, `#` for a removed one and
/// `E` for the required last. [`str::parse`] reads such a diagram. The diagram does not carry
/// [`closed`](Self::closed) or the [`Order`]: set them again after reading it.
///
/// Problems are equal if their boards, options and applied moves are.
///
/// ```
/// let puzzle = backtrack::KnightTour::new(8, 8)?.without([(3, 3), (3, 4)])?;
/// let tour = puzzle.start((0, 0))?.end((7, 0))?.find_one()?;
/// assert_eq!(tour.squares().len(), 62);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct KnightTour {
    pub(super) search: Unguided,
    /// The puzzle's obstacle, before any move is applied.
    verdict: OnceLock<Result<(), NoTour>>,
    /// The constructed tour, or nothing.
    guide: OnceLock<Arc<[Cell]>>,
}

impl KnightTour {
    /// The most squares on a board, as on 4096×8192. The largest square board is 5792×5792.
    ///
    /// [`find_one`](Self::find_one) takes 8 bytes for each square to construct a tour, and about
    /// 2 GB at most to search for one. A [`Search`] holds about 110 bytes for each move applied, so
    /// listing the tours of the largest board takes about 3.7 GB; [`Limits::depth`] stops it short
    /// of that.
    pub const MAX_SQUARES: usize = square::MAX_SQUARES;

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
            search: Unguided::new(puzzle, order),
            verdict: OnceLock::new(),
            guide: OnceLock::new(),
        }
    }

    /// The same problem after a change to its puzzle, with no moves applied and nothing remembered.
    fn restated(self) -> Self {
        Self::with(self.search.puzzle, self.search.order)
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
        self.search
            .puzzle
            .check_path(path.into_iter().map(Into::into), |square| {
                begun.push(square);
                Ok(())
            })?;
        self.search.puzzle.begun = begun;
        Ok(self.restated())
    }

    /// Requires this last square.
    ///
    /// # Errors
    ///
    /// The square is off the board or removed.
    pub fn end(mut self, square: impl Into<Square>) -> Result<Self, Error> {
        let square = square.into();
        self.search.puzzle.check_has(square)?;
        self.search.puzzle.end = Some(square);
        Ok(self.restated())
    }

    /// Requires the last square to be a knight's move from the first.
    ///
    /// Each cycle is then listed once: from the start, or else the board's first square, and in one
    /// direction. A begun tour or a required last square sets that direction itself. Applied
    /// moves do not: the search and [`count`](Self::count) leave out the cycles that are listed the
    /// other way round, which [`find_one`](Self::find_one) and [`check`](Self::check) accept.
    pub fn closed(mut self) -> Self {
        self.search.puzzle.closed = true;
        self.restated()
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
        let puzzle = &mut self.search.puzzle;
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
        Ok(self.restated())
    }

    /// Sets the order in which the search lists tours.
    pub fn order(self, order: Order) -> Self {
        Self::with(self.search.puzzle, order)
    }

    /// The board's rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.search.puzzle.rows
    }

    /// The board's columns.
    #[must_use]
    pub fn cols(&self) -> usize {
        self.search.puzzle.cols
    }

    /// The squares visited so far: the applied moves before any illegal one, or the begun tour if that is longer.
    #[must_use]
    pub fn path(&self) -> Vec<Square> {
        let square = |cell| self.search.puzzle.square(cell);
        self.search.path().into_iter().map(square).collect()
    }

    /// A reason that no tour goes on from the applied moves, if there is one that takes no search to
    /// find. It takes linear time at most.
    ///
    /// On a whole rectangle with at most one square required or applied, `None` means that a tour
    /// exists.
    #[must_use]
    pub fn obstacle(&self) -> Option<NoTour> {
        self.unobstructed().err()
    }

    /// One tour, which goes on from any moves that have been applied. It is the same every time,
    /// and does not depend on the [`Order`], but may change between releases.
    ///
    /// On a whole rectangle with at most one square required or applied, the tour is constructed, in time and
    /// memory linear in the squares. Other problems need a search. That takes milliseconds on boards up
    /// to 20×20, but can take exponential time: [`find_one_within`](Self::find_one_within) limits it.
    ///
    /// ```
    /// let tour = backtrack::KnightTour::new(5, 5)?.find_one()?;
    /// assert_eq!(tour.squares().len(), 25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The reason that there is no tour.
    pub fn find_one(&self) -> Result<Tour, NoTour> {
        self.find_one_within(Limits::default())
            .expect("a search without limits is never stopped")
    }

    /// [`find_one`](Self::find_one), with limits on its search. A construction is not limited,
    /// nor is the look for an [`obstacle`](Self::obstacle). The memory limit does not apply.
    ///
    /// # Errors
    ///
    /// The outer error is the limit that stopped the search before it had an answer.
    pub fn find_one_within(&self, limits: Limits) -> Result<Result<Tour, NoTour>, Stopped> {
        let budget = Budget::new(limits);
        let puzzle = match self.unobstructed() {
            Ok(puzzle) => puzzle,
            Err(reason) => return Ok(Err(reason)),
        };
        let path = match construct::tour(&puzzle) {
            Some(path) => Some(path),
            None => find::search(&puzzle, &budget)?,
        };
        Ok(path
            .map(|path| Tour::new(&puzzle, path))
            .ok_or(NoTour::Exhausted))
    }

    /// Checks, in linear time, that `squares` is a tour that meets every condition of this problem,
    /// and begins with the moves that have been applied.
    ///
    /// ```
    /// let ring = backtrack::KnightTour::new(3, 3)?.without([(1, 1)])?;
    /// assert!(ring.check([(0, 0), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0), (0, 2), (2, 1)]).is_ok());
    /// assert!(ring.check([(0, 0), (1, 2)]).is_err());
    /// # Ok::<(), backtrack::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault in it, or [`Error::IllegalMove`] if an applied move rules out every tour.
    pub fn check(&self, squares: impl IntoIterator<Item: Into<Square>>) -> Result<(), Error> {
        let remaining = self.search.remaining();
        let puzzle = remaining.map_err(|square| Error::IllegalMove { square })?;
        puzzle.check_tour(squares.into_iter().map(Into::into))
    }

    /// A picture of the board and the path so far, as a standalone SVG document. Until the tour is whole,
    /// a knight stands on the last square.
    #[must_use]
    pub fn to_svg(&self) -> String {
        self.picture(&self.search.path()).to_svg()
    }

    /// The puzzle that is left after the applied moves, or its obstacle.
    fn unobstructed(&self) -> Result<Cow<'_, Puzzle>, NoTour> {
        let remaining = self.search.remaining();
        let puzzle = remaining.map_err(|square| NoTour::IllegalMove { square })?;
        match &puzzle {
            Cow::Borrowed(_) => self.verdict(),
            Cow::Owned(puzzle) => obstacle::check(puzzle),
        }?;
        Ok(puzzle)
    }

    fn verdict(&self) -> Result<(), NoTour> {
        let puzzle = &self.search.puzzle;
        *self.verdict.get_or_init(|| obstacle::check(puzzle))
    }

    fn picture<'a>(&'a self, path: &'a [Cell]) -> Picture<'a> {
        let puzzle = &self.search.puzzle;
        Picture { puzzle, path }
    }

    #[inline]
    fn guide(&self) -> &[Cell] {
        if self.search.order == Order::Fixed {
            return &[];
        }
        self.guide.get_or_init(|| {
            let possible = self.verdict().is_ok();
            let tour = possible
                .then(|| construct::tour(&self.search.puzzle))
                .flatten();
            tour.unwrap_or_default().into()
        })
    }
}

impl Search for KnightTour {
    type Choice = Square;
    type Undo = ();

    #[inline(always)]
    fn choices(&self) -> impl IntoIterator<Item = Square> {
        (self.search).choices_led_by(|step| self.guide().get(step).copied())
    }

    #[inline(always)]
    fn apply(&mut self, square: &Square) {
        self.search.apply(square);
    }

    #[inline(always)]
    fn undo(&mut self, square: &Square, (): ()) {
        self.search.undo(square, ());
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.search.is_goal()
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.search.is_dead_end() || self.search.walk.len() <= 1 && self.verdict().is_err()
    }
}

impl PartialEq for KnightTour {
    fn eq(&self, other: &Self) -> bool {
        self.search == other.search
    }
}

impl Eq for KnightTour {}

impl Hash for KnightTour {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.search.hash(state);
    }
}

impl fmt::Display for KnightTour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture(&self.search.path()).fmt(f)
    }
}
