//! Finding the question of a problem in which nothing marks a group.
//!
//! Each chain is read briefly with either side first. What is at stake in it is its size, times the
//! chance that the side to move succeeds, times the chance that the opponent would. It votes for
//! its best move with that stake, so that all the chains of a group, and both sides of a race, add
//! up. The fights with most at stake are read again, with more effort.

use super::answer::Reading;
use super::error::Error;
use super::fight::{Fight, Outlook};
use super::question::{Alive, CLEAR_CHANCE, Question};
use super::search::Effort;
use crate::go::reading::{Doubt, NodeCounter, Verdict};
use crate::go::{GoBoard, Move, Point};
use crate::{Budget, Stopped};

/// The nodes for one question, in hundredths of the reader's effort.
#[derive(Clone, Copy)]
struct Shares {
    proof: u64,
    playouts: u64,
}

const SURVEY: Shares = Shares {
    proof: 1,
    playouts: 2,
};

/// Each later round's number of fights, and its shares with the side to move first and with the opponent.
const ROUNDS: [(usize, Shares, Option<Shares>); 2] = [
    (
        5,
        Shares {
            proof: 6,
            playouts: 14,
        },
        Some(Shares {
            proof: 3,
            playouts: 6,
        }),
    ),
    (
        2,
        Shares {
            proof: 20,
            playouts: 100,
        },
        None,
    ),
];

/// A fight with less of a chance to go either way is no problem.
const LEAST_SWING: f32 = 0.03;
/// Nor is one in which the opponent has less of a chance, after a second look. Playouts give a safe
/// wall about half of this.
const LEAST_THREAT: f32 = 0.2;
/// A proof answers the problem only if its move has so many votes, which is more than two stones
/// give, and all other moves together have less than this part of them.
const LEAST_VOTES: f32 = 3.0;
const RIVAL_VOTES: f32 = 0.25;

/// With less effort, a reading that is cut short says too little to rule its chain out.
const AMPLE_EFFORT: u64 = 20_000;

struct Survey<'a> {
    board: &'a GoBoard,
    alive: Alive,
    effort: u64,
    counter: NodeCounter<'a>,
}

pub(super) fn solve(board: &GoBoard, effort: u64, budget: &Budget) -> Result<Reading, Error> {
    budget.check(1)?;
    let mut survey = Survey {
        board,
        alive: Alive::new(board),
        effort,
        counter: NodeCounter::new(budget),
    };
    let mut fights = survey.fights()?;
    let is_blind = effort < AMPLE_EFFORT && fights.iter().any(Fight::is_cut_short);
    for (count, ours, theirs) in ROUNDS {
        fights.retain(|fight| fight.swing() >= LEAST_SWING);
        fights.sort_by(|a, b| b.stake().total_cmp(&a.stake()));
        let mut leaders = Vec::new();
        for fight in fights.drain(..count.min(fights.len())) {
            leaders.extend(survey.deepen(fight, ours, theirs)?);
        }
        fights.splice(..0, leaders);
        fights.retain(|fight| fight.for_them().chance >= LEAST_THREAT);
    }
    let nothing = if is_blind {
        Stopped::NodeLimit.into()
    } else {
        Error::NoProblem
    };
    let mut reading = elect(&fights, is_blind).ok_or(nothing)?;
    reading.reading.nodes = survey.counter.nodes;
    Ok(reading)
}

/// Of the fights for the move with most votes, the reading of a large one, and if possible a proof.
fn elect(fights: &[Fight], is_blind: bool) -> Option<Reading> {
    let moves: Vec<_> = (fights.iter())
        .filter_map(|fight| Some((fight.for_us().reading.first_move()?, fight)))
        .filter(|&(first, fight)| first != Move::Pass && fight.stake() > 0.0)
        .collect();
    let votes = |first: Move| -> f32 {
        let voters = moves.iter().filter(|&&(other, _)| other == first);
        voters.map(|(_, fight)| fight.stake()).sum()
    };
    let rank = |&(first, fight): &(Move, &Fight)| {
        let preference = if fight.ours.proof.is_proof() {
            2.0
        } else {
            1.0
        };
        [votes(first), preference * fight.stake()]
    };
    let &(first, fight) = moves
        .iter()
        .reduce(|a, b| if rank(b) > rank(a) { b } else { a })?;
    let all_votes: f32 = moves.iter().map(|(_, fight)| fight.stake()).sum();
    let is_clear = votes(first) >= LEAST_VOTES.max(all_votes / (1.0 + RIVAL_VOTES))
        && fight.for_them().chance >= CLEAR_CHANCE
        && !is_blind;
    let mut reading = fight.for_us().reading.clone();
    if fight.for_us().is_mere_try {
        reading.reading.doubt = Some(Doubt::BestTry);
    } else if reading.is_proof() && !is_clear {
        reading.reading.doubt = Some(Doubt::OtherGroup);
    }
    Some(reading)
}

impl Survey<'_> {
    /// In reading order.
    fn fights(&mut self) -> Result<Vec<Fight>, Error> {
        let mut chains: Vec<_> = (self.board.chains())
            .filter_map(|chain| Some((chain.stones().min()?, chain.stone_count())))
            .collect();
        chains.sort_unstable();
        let mut fights = Vec::new();
        for (stone, size) in chains {
            let attacks = self.board.stone(stone) != Some(self.board.turn());
            let Some(kill) = self.read(stone, true, SURVEY)? else {
                continue;
            };
            let Some(live) = self.read(stone, false, SURVEY)? else {
                continue;
            };
            let (ours, theirs) = if attacks { (kill, live) } else { (live, kill) };
            fights.push(Fight {
                stone,
                size,
                attacks,
                ours,
                theirs,
            });
        }
        Ok(fights)
    }

    /// `None` if it surely fails, or cannot be read.
    fn read(
        &mut self,
        stone: Point,
        attacks: bool,
        shares: Shares,
    ) -> Result<Option<Outlook>, Error> {
        let question = Question::with_alive(self.board, stone, attacks, self.alive)?;
        let nodes = |share: u64| self.effort.saturating_mul(share) / 100;
        let (regions, playouts) = (nodes(shares.proof), nodes(shares.playouts));
        let effort = Effort {
            first_region: regions.saturating_mul(2).max(1000),
            regions,
            capture: playouts,
        };
        let budget = Budget::new(self.counter.budget.remaining(self.counter.nodes));
        let proof = match question.prove(None, effort, &budget) {
            Err(Error::RegionTooLarge) => return Ok(None),
            proof => proof?,
        };
        self.counter.nodes += proof.nodes();
        // Any region is too narrow for the defender, so its life is the surer verdict.
        let is_settled = proof.is_proof() || attacks && !proof.is_cut_short();
        if is_settled && proof.verdict() == Verdict::Fails {
            return Ok(None);
        }
        let mut sample = match proof.is_proof() {
            true => None,
            false => question.sample(playouts, u64::MAX, &mut self.counter)?,
        };
        if let Some(sample) = sample.as_mut().filter(|_| !proof.is_cut_short()) {
            sample.reading.reading.doubt = Some(Doubt::OpenRegion);
        }
        Ok(Some(Outlook { proof, sample }))
    }

    /// Reads a fight again where it is not proved. `None` if it then turns out to be settled.
    fn deepen(
        &mut self,
        fight: Fight,
        ours: Shares,
        theirs: Option<Shares>,
    ) -> Result<Option<Fight>, Error> {
        let mut again = |outlook: Outlook, attacks, shares| match shares {
            Some(shares) if !outlook.proof.is_proof() => self.read(fight.stone, attacks, shares),
            _ => Ok(Some(outlook)),
        };
        let Some(ours) = again(fight.ours, fight.attacks, Some(ours))? else {
            return Ok(None);
        };
        let theirs = again(fight.theirs, !fight.attacks, theirs)?;
        Ok(theirs.map(|theirs| Fight {
            ours,
            theirs,
            ..fight
        }))
    }
}
