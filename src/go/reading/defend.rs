//! The defender's moves: the likely ones, then a pass, then all that could upset its refutation.

use std::mem;

use super::fight::{Fight, Try, p};
use super::position::{PASS, SAFE};
use super::zone;
use crate::go::cell::{Index, NONE};

impl Fight {
    pub(super) fn list_defences(&mut self) {
        match (self.node.stage, self.node.liberties.len()) {
            (_, 0) => self.list_retake(),
            (_, 1) => self.list_escapes_from_atari(),
            (0, _) => self.list_likely_defences(),
            _ => self.list_zone(),
        }
    }

    /// A single stone has just been taken: it is back if the taker can be taken on that point.
    fn list_retake(&mut self) {
        self.node.is_last_stage = true;
        let (target, taker) = (self.target, self.node.last);
        if self.position.liberty_count(taker) == 1 {
            if self.starts_in_ko || !self.is_banned(target) {
                self.offer_defence(target, 0);
            }
        } else if self.needs_zone() {
            let (mut zone, position) = self.zone();
            zone.rely_on(position, taker, target);
        }
    }

    fn list_escapes_from_atari(&mut self) {
        let (target, attacker) = (self.target, self.attacker);
        let liberty = self.node.liberties[0];
        if self.position.chain(target).size == 1 {
            // Taking a single stone may not be the end, so a pass must be read like any other.
            return match self.node.stage {
                0 => self.list_likely_defences(),
                _ => self.list_zone(),
            };
        }
        self.node.is_last_stage = true;
        if self.offer_extensions(1) {
            return;
        }
        let mut last = NONE;
        let mut captures = mem::take(&mut self.must_try);
        captures.clear();
        self.position.each_contact(target, attacker, 1, |head| {
            if mem::replace(&mut last, head) != head {
                captures.push(head.into());
            }
        });
        for &head in &captures {
            self.offer_capture(head as Index);
        }
        self.must_try = captures;
        if self.needs_zone() {
            let (mut zone, position) = self.zone();
            zone.add(liberty, 1);
            zone.rely_on_wall_after_move(position, target, attacker, liberty);
        }
        // An extension that leaves one liberty is still a move that must be refuted.
        self.offer_defence(liberty, 0);
    }

    fn list_likely_defences(&mut self) {
        if self.offer_extensions(self.node.liberties.len() + p(1) as usize - 1) {
            return;
        }
        let killer = self.above.last().and_then(|parent| parent.killer);
        if let Some(at) = self.node.hint.filter(|&at| at != PASS) {
            self.offer_defence(at, -1000);
        }
        if let Some(killer) = killer {
            self.offer_defence(killer.at, -p(2));
        }
        for &head in self
            .position
            .weak_neighbors(self.target, self.attacker, 1)
            .iter()
        {
            self.offer_capture(head);
        }
        // Last, so that its zone is at hand for the next stage.
        let (at, cost, rank) = (PASS, 0, i16::MAX);
        self.tries.push(Try { at, cost, rank });
    }

    /// Offers the target's liberties that leave it more than `fewest`. True if one saves it at once.
    fn offer_extensions(&mut self, fewest: usize) -> bool {
        let liberties = self.node.liberties;
        let known = (self.position.grid().cell(self.target).head, &liberties);
        for &at in liberties.iter() {
            let preview = self.position.preview(at, self.attacker.opponent(), known);
            if preview.liberties >= SAFE && !self.is_banned(at) {
                self.decide(false, Some(at));
                return true;
            }
            if preview.liberties > fewest || preview.captures {
                let gain = preview.liberties as i16 - liberties.len() as i16;
                self.offer_defence(at, -10 * gain - i16::from(preview.ataris) * p(3));
            }
        }
        false
    }

    fn offer_capture(&mut self, head: Index) {
        let size = self.position.chain(head).size.min(3) as i16;
        self.offer_defence(self.position.liberties(head)[0], -p(4) - size * p(5));
    }

    fn list_zone(&mut self) {
        self.node.is_last_stage = true;
        let must_try = mem::take(&mut self.must_try);
        let threat = self.node.killer.map_or(NONE, |killer| killer.at);
        for at in zone::cells(&must_try) {
            let [saves, kills] =
                self.history[usize::from(at)].map(|wins| (u32::from(wins) + 1).ilog2() as i16);
            self.offer_defence(
                at,
                -saves * p(6) - kills * p(7) - i16::from(at == threat) * p(8),
            );
        }
        self.must_try = must_try;
    }

    fn offer_defence(&mut self, at: Index, rank: i16) {
        let attacker = self.attacker;
        let listed = &mut self.tries[self.node.tries_start..];
        if let Some(listed) = listed.iter_mut().find(|listed| listed.at == at) {
            listed.rank = listed.rank.min(rank);
        } else if !self.position.grid().is_empty(at) {
        } else if !self.position.is_playable(at, attacker.opponent()) {
            if self.needs_zone() {
                let (mut zone, position) = self.zone();
                zone.rely_on_suicide(position, at, attacker);
            }
        } else if self.ko_allows(at) {
            self.tries.push(Try { at, cost: 0, rank });
        }
    }
}
