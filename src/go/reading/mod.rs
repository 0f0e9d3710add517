//! Capture reading: can this chain be captured, or saved, against any resistance?
//!
//! ```
//! use backtrack::GoBoard;
//! use backtrack::go::reading::{Reader, Verdict};
//!
//! let board: GoBoard = "...../..X../.XO../...X./.....".parse()?;
//! let stone = board.parse_point("C3")?;
//!
//! let attack = Reader::new().attack(&board, stone)?;
//! assert_eq!(attack.verdict(), Verdict::Works);
//! println!("Black starts at {}", board.name(attack.line()[0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What an answer guarantees
//!
//! The chain is saved once it has five liberties, and in a seki or an endless repetition. A single
//! stone is not captured if its owner may take back at once on the same point: in a snapback, or with
//! a threat in a ko on one of the liberties that it starts with.
//! Either side may pass. Play is under simple ko and without suicide, whatever the board's rules;
//! but a first move that breaks the board's superko counts as retaking a ko.
//!
//! - **A capture is a proof.** Every legal move of the defender is either read, or shown not to
//!   touch the proof.
//! - **An escape is not.** It says that the defender has an answer to each attack that the reader
//!   considers: see [`Reader::new`]. For [`Reader::ladder`] that is every series of ataris.

mod attack;
mod defend;
mod fight;
mod node;
mod position;
mod question;
mod recall;
mod table;
mod zone;

use std::fmt;

use self::question::Question;
use super::{Color, GoBoard, Move, Point};
use crate::{Limits, Stopped};

/// The ko threats of a side that has any. Without an end to them, no double ko would have one.
const THREATS: i8 = 5;

/// Reads whether chains can be captured. It never changes the board, and the same question always
/// gets the same answer unless time or cancellation stops it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    limits: Option<Limits>,
    effort: u64,
    ataris_only: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// The default for [`effort`](Self::effort).
    pub const DEFAULT_EFFORT: u64 = 25_000;

    /// A reader of ladders, nets, throw-ins, snapbacks and races.
    ///
    /// Its attacker considers the chain's liberties and the points beside them; moves that save or
    /// strengthen its own weak stones nearby, or attack the weak stones that touch those; the
    /// liberties of weak stones that the chain could join; and any point where the defender refuted
    /// another try. Ataris are free, so ladders are read to their end. Other moves draw on an
    /// allowance, the more the less likely they are, and [`effort`](Self::effort) says how far that
    /// allowance is raised.
    pub fn new() -> Self {
        Self {
            limits: None,
            effort: Self::DEFAULT_EFFORT,
            ataris_only: false,
        }
    }

    /// A reader of ladders alone: each move of its attacker puts the chain in atari or takes it.
    /// Within that rule it is exact, however long the ladder.
    pub fn ladder() -> Self {
        Self {
            ataris_only: true,
            ..Self::new()
        }
    }

    /// The same reader, with these limits on each question. One that is reached gives
    /// [`Verdict::Unknown`]. By default the only limit is on nodes: 100 times the
    /// [`effort`](Self::effort), and at least 2,000,000.
    ///
    /// Nodes and depth count the steps of the search, of which a move may take several.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = Some(limits);
        self
    }

    /// The same reader, looking harder or less hard for a capture: while it has found none, it
    /// reads again with a larger allowance until it has spent this many nodes. Where ko
    /// matters there are more cases to read, and it may spend about six times as many.
    pub fn effort(mut self, nodes: u64) -> Self {
        self.effort = nodes;
        self
    }

    /// Can the chain on `target` be captured, if its opponent moves first?
    ///
    /// The board's ko ban holds if the board has that side to move.
    ///
    /// # Errors
    ///
    /// If no stone is on `target`.
    pub fn attack(&self, board: &GoBoard, target: Point) -> Result<Reading, Error> {
        Ok(self.read(board, target, owner(board, target)?.opponent()))
    }

    /// Can the chain on `target` be saved, if its owner moves first? The first move may be a pass.
    ///
    /// The board's ko ban holds if the board has that side to move.
    ///
    /// # Errors
    ///
    /// If no stone is on `target`.
    pub fn defend(&self, board: &GoBoard, target: Point) -> Result<Reading, Error> {
        Ok(self.read(board, target, owner(board, target)?))
    }

    /// The [`attack`](Self::attack) on each chain of either colour, unless it fails. So the list
    /// has the kos too, and the chains whose fate is unknown.
    ///
    /// Each chain is named by its first stone, in reading order, and has the limits to itself.
    #[must_use]
    pub fn capturable(&self, board: &GoBoard) -> Vec<Reading> {
        let mut readings: Vec<_> = (board.chains())
            .filter_map(|chain| Some((chain.stones().min()?, chain.color().opponent())))
            .map(|(target, attacker)| self.read(board, target, attacker))
            .filter(|reading| reading.verdict != Verdict::Fails)
            .collect();
        readings.sort_by_key(Reading::target);
        readings
    }

    fn read(&self, board: &GoBoard, target: Point, mover: Color) -> Reading {
        let mut question = Question::new(self, board, target, mover);
        let (verdict, line) =
            (question.answer()).unwrap_or_else(|stopped| (Verdict::Unknown(stopped), Vec::new()));
        Reading {
            target,
            mover,
            verdict,
            line,
            nodes: question.nodes(),
        }
    }
}

fn owner(board: &GoBoard, target: Point) -> Result<Color, Error> {
    if board.contains(target) {
        board.stone(target).ok_or(Error::Empty(target))
    } else {
        Err(Error::OffBoard(target))
    }
}

/// The answer to one question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    target: Point,
    mover: Color,
    verdict: Verdict,
    line: Vec<Move>,
    nodes: u64,
}

impl Reading {
    /// The stone that was asked about.
    #[must_use]
    pub fn target(&self) -> Point {
        self.target
    }

    /// The side that moves first.
    #[must_use]
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// How that side fares.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The move that achieves the verdict; `None` if that is `Fails` or `Unknown`.
    #[must_use]
    pub fn first_move(&self) -> Option<Move> {
        let succeeds = !matches!(self.verdict, Verdict::Fails | Verdict::Unknown(_));
        self.line.first().copied().filter(|_| succeeds)
    }

    /// The main line: the sides move in turn, from [`mover`](Self::mover). Where the verdict is
    /// `Fails` it shows a likely try and its refutation, and where it is `Unknown` it is empty.
    ///
    /// A side with ko threats retakes at once, so replay the line with [`GoBoard::force`].
    #[must_use]
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The nodes that the search took.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// How the side that moves first fares. A ko threat is leave to retake a ko at once, and a side
/// that has threats has five.
///
/// As text: `works`, `ko-good`, `ko-bad`, `fails` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It succeeds even if the opponent has ko threats.
    Works,
    /// It succeeds unless the opponent has threats: the opponent must find the first.
    KoGood,
    /// It succeeds only with threats of its own, so its first move may be the banned point.
    KoBad,
    /// It does not succeed even with threats.
    Fails,
    /// A limit stopped the search.
    Unknown(Stopped),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Works => "works",
            Self::KoGood => "ko-good",
            Self::KoBad => "ko-bad",
            Self::Fails => "fails",
            Self::Unknown(_) => "unknown",
        })
    }
}

/// Why there is no chain to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target is not on this board.
    #[error("row {}, column {} (counted from 0) is off the board", .0.row(), .0.col())]
    OffBoard(Point),
    /// No stone is on the target.
    #[error("the point is empty: there is no chain to read")]
    Empty(Point),
}
