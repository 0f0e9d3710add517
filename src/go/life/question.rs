//! One stone and the side that moves first, and the two ways to read that: by proof and by playouts.

use super::answer::Reading;
use super::capture::try_to_capture;
use super::error::Error;
use super::escape::escapes;
use super::lines::Lines;
use super::region::RegionFinder;
use super::sampling::Sampler;
use super::search::{Effort, LifeSearch};
use crate::go::benson::alive_stones;
use crate::go::cell::Index;
use crate::go::grid::CellSet;
use crate::go::reading::{self, Doubt, NodeCounter, Position, Verdict};
use crate::go::{self, Color, GoBoard, Move, Point, Repetition, Suicide};
use crate::{Budget, Stopped};

/// Playouts that succeed more often than this need no ko, which would count as a half.
pub(super) const CLEAR_CHANCE: f32 = 0.7;
/// The least chances that count as a success: with a ko, and without.
const KO_CHANCE: f32 = 0.4;
const EVEN_CHANCE: f32 = 0.5;

pub(super) struct Question<'a> {
    pub(super) board: &'a GoBoard,
    pub(super) stone: Point,
    pub(super) defender: Color,
    position: Position,
    alive: Alive,
    escapes: CellSet,
}

/// The stones that are unconditionally alive, which all questions about one board share.
#[derive(Clone, Copy)]
pub(super) struct Alive {
    black: CellSet,
    white: CellSet,
}

impl Alive {
    pub(super) fn new(board: &GoBoard) -> Self {
        let [black, white] = [Color::Black, Color::White]
            .map(|color| alive_stones(&board.grid, color, board.rules().suicide()));
        Self { black, white }
    }

    fn of(&self, color: Color) -> CellSet {
        match color {
            Color::Black => self.black,
            Color::White => self.white,
        }
    }
}

/// What playouts make of a question.
pub(super) struct Sample {
    /// How often the side that moves first succeeds.
    pub(super) chance: f32,
    /// Its best try, with the verdict that it has if it does.
    pub(super) reading: Reading,
}

impl Sample {
    pub(super) fn succeeds(&self) -> bool {
        let is_ko = self.reading.verdict() != Verdict::Works;
        self.chance >= if is_ko { KO_CHANCE } else { EVEN_CHANCE }
    }
}

impl<'a> Question<'a> {
    pub(super) fn new(board: &'a GoBoard, stone: Point, attacks: bool) -> Result<Self, Error> {
        Self::with_alive(board, stone, attacks, Alive::new(board))
    }

    pub(super) fn with_alive(
        board: &'a GoBoard,
        stone: Point,
        attacks: bool,
        alive: Alive,
    ) -> Result<Self, Error> {
        let defender = reading::owner(board, stone).map_err(Error::from_reading)?;
        let mover = if attacks {
            defender.opponent()
        } else {
            defender
        };
        let position = Position::new(board, mover);
        let target = position.head(board.grid.offset(stone));
        Ok(Self {
            board,
            stone,
            defender,
            escapes: escapes(&position, target, defender) | alive.of(defender),
            position,
            alive,
        })
    }

    pub(super) fn mover(&self) -> Color {
        self.position.board.turn()
    }

    pub(super) fn attacks(&self) -> bool {
        self.mover() != self.defender
    }

    pub(super) fn finder(&self) -> RegionFinder<'_> {
        let attacker = self.defender.opponent();
        RegionFinder {
            position: &self.position,
            target: self.position.head(self.board.grid.offset(self.stone)),
            attacker,
            escapes: self.escapes,
            friends: self.alive.of(self.defender),
            safe: self.alive.of(attacker),
        }
    }

    /// Reads in the region that is `given`; or else in ever wider ones, and by capture reading.
    pub(super) fn prove(
        &self,
        given: Option<Vec<Index>>,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Reading, Error> {
        budget.check(1)?;
        let mut finder = self.finder();
        if finder.friends[usize::from(finder.target)] {
            return Ok(match self.attacks() {
                true => self.answer(Verdict::Fails, Vec::new(), &[]),
                false => self.answer(Verdict::Works, vec![vec![reading::PASS]], &[]),
            });
        }
        let is_given = given.is_some();
        let regions = match given {
            Some(cells) => vec![finder.given_region(cells)],
            None => finder.find_regions(),
        };
        let mut search = LifeSearch::run(&finder, &regions, effort, budget)?;
        let rules = self.board.rules();
        let rules_matter = rules.suicide() == Suicide::Allowed
            || search.repeats && rules.repetition() != Repetition::SimpleKo;
        let doubt = search.doubt.or(rules_matter.then_some(Doubt::Rules));
        let (verdict, lines) = search.answer();
        let mut found = self.answer(verdict, lines, &search.region);
        (found.reading.doubt, found.reading.nodes) = (doubt, search.counter.nodes);
        match doubt {
            Some(_) if !is_given => try_to_capture(self.board, found, effort.capture, budget),
            _ => Ok(found),
        }
    }

    /// `None` if no region fits, or the effort is too small to tell one move from another. A limit
    /// is an error only before `enough` nodes.
    pub(super) fn sample(
        &self,
        effort: u64,
        enough: u64,
        counter: &mut NodeCounter,
    ) -> Result<Option<Sample>, Stopped> {
        let Some((region, graph)) = self.finder().sampled_region() else {
            return Ok(None);
        };
        let max_bytes = counter.budget.table_bytes();
        let estimate =
            Sampler::new(&graph, &self.position, max_bytes).estimate(effort, enough, counter)?;
        let chance = estimate.chance;
        let verdict = if chance < CLEAR_CHANCE {
            estimate.success
        } else {
            Verdict::Works
        };
        let mut reading = self.answer(verdict, vec![estimate.line], &region);
        reading.reading.doubt = Some(Doubt::CutShort);
        Ok((!reading.line().is_empty()).then_some(Sample { chance, reading }))
    }

    fn answer(&self, verdict: Verdict, lines: Lines, region: &[Index]) -> Reading {
        let mut lines = lines.iter().map(|line| self.playable(line));
        let cells = region.iter().map(|&at| self.position.grid().cell(at));
        let mut region: Vec<_> = cells.map(|cell| cell.point()).collect();
        region.sort_unstable();
        Reading {
            reading: reading::Reading {
                target: self.stone,
                mover: self.mover(),
                verdict,
                line: lines.next().unwrap_or_default(),
                nodes: 0,
                doubt: None,
            },
            variations: lines.collect(),
            region,
        }
    }

    /// A line up to any move that the board refuses, as it may where the line relies on the
    /// attacker's owning all beyond the region.
    fn playable(&self, line: &[Index]) -> Vec<Move> {
        let mut board = self.position.board.clone();
        let moves = line.iter().map(|&at| self.position.as_move(at));
        let is_played = |&play: &Move| {
            let is_suicide = board.check(play) == Err(go::Error::Suicide);
            !is_suicide && board.force(board.turn(), play).is_ok()
        };
        moves.take_while(is_played).collect()
    }
}
