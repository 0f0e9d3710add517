//! One question: rounds of deepening, for each case of ko that matters.

use super::fight::{Fight, p};
use super::{Reader, Verdict};
use crate::go::{Color, GoBoard, Move, Point};
use crate::{Budget, Limits, Prover, Stopped};

/// The limits are checked after each run of this many nodes, as they span several provers.
const SLICE: u64 = 256;

pub(super) struct Question<'a> {
    reader: &'a Reader,
    budget: Budget,
    fight: Fight,
    attacks: bool,
    nodes: u64,
}

/// How the fight goes with a given share of ko threats.
struct Outcome {
    succeeds: bool,
    depends_on_ko: bool,
    line: Vec<Move>,
}

impl<'a> Question<'a> {
    pub(super) fn new(
        reader: &'a Reader,
        budget: Budget,
        board: &GoBoard,
        target: Point,
        mover: Color,
    ) -> Self {
        let max_bytes = budget.memory().unwrap_or(Limits::DEFAULT_MEMORY);
        let fight = Fight::new(board, target, mover, reader.ataris_only, max_bytes);
        Self {
            reader,
            budget,
            attacks: fight.attacker == mover,
            fight,
            nodes: 0,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn answer(&mut self) -> Result<(Verdict, Vec<Move>), Stopped> {
        let threats = p(50) as i8;
        let even = self.deepen(0)?;
        let (verdict, mut line) = match (even.succeeds, even.depends_on_ko) {
            (true, false) => (Verdict::Works, even.line),
            (false, false) => (Verdict::Fails, even.line),
            (true, true) => match self.deepen(-threats)? {
                worst if worst.succeeds => (Verdict::Works, worst.line),
                _ => (Verdict::KoGood, even.line),
            },
            (false, true) => match self.deepen(threats)? {
                best if best.succeeds => (Verdict::KoBad, best.line),
                _ => (Verdict::Fails, even.line),
            },
        };
        if line.is_empty() && verdict != Verdict::Fails {
            line.push(Move::Pass);
        }
        Ok((verdict, line))
    }

    /// Raises the allowance until the attacker captures, or more would not help, or the effort is
    /// spent. `threats` are the mover's, or if negative the opponent's.
    fn deepen(&mut self, threats: i8) -> Result<Outcome, Stopped> {
        let threats = if self.attacks { threats } else { -threats };
        let nodes_before = self.nodes;
        let mut allowance = p(51);
        loop {
            self.fight.begin(allowance, threats);
            let captured = self.prove()?;
            let line = self.fight.finish();
            let caveats = self.fight.node.caveats;
            let is_spent = self.nodes - nodes_before >= self.reader.effort && allowance >= p(54);
            if captured || !caveats.allowance || is_spent || allowance >= p(53) {
                let position = &self.fight.position;
                return Ok(Outcome {
                    succeeds: captured == self.attacks,
                    depends_on_ko: caveats.ko,
                    line: line.into_iter().map(|at| position.as_move(at)).collect(),
                });
            }
            allowance += p(52);
        }
    }

    fn prove(&mut self) -> Result<bool, Stopped> {
        let nodes_before = self.nodes;
        let mut prover = Prover::new(&mut self.fight);
        loop {
            let mut slice = SLICE;
            while let Err(stopped) = self.budget.check(self.nodes + slice) {
                slice /= 2;
                if slice == 0 {
                    return Err(stopped);
                }
            }
            prover.set_limits(self.reader.limits.clone().nodes(slice));
            let outcome = prover.try_prove();
            self.nodes = nodes_before + prover.stats().nodes;
            if !matches!(outcome, Err(Stopped::NodeLimit)) {
                return outcome.map(|proof| proof.is_won());
            }
        }
    }
}
