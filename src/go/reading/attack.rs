//! The attacker's moves, and what each takes from the allowance.

use super::fight::{Fight, Try, p};
use super::position::{Liberties, PASS, SAFE};
use crate::go::cell::{Index, NONE};

/// The cost of a move that leaves the target this many liberties.
fn tempo(liberties: usize) -> i16 {
    [0, 0, p(10), p(11), p(12)][liberties]
}

/// The least that it costs to fill this many liberties.
fn least_cost(liberties: usize) -> i16 {
    (0..liberties).map(tempo).sum()
}

impl Fight {
    pub(super) fn glance_as_attacker(&mut self) {
        let (target, attacker) = (self.target, self.attacker);
        let liberties = self.node.liberties;
        if let [at] = *liberties {
            if self.position.chain(target).size > 1 && !self.is_banned(at) {
                self.decide(true, Some(at));
                if self.needs_zone() {
                    let (mut zone, position) = self.zone();
                    zone.add(at, 1);
                    zone.rely_on_wall(position, target, attacker);
                }
            }
        } else if self.ataris_only && liberties.len() > 2 {
            self.decide(false, None);
        }
    }

    pub(super) fn list_attacks(&mut self) {
        let count = self.node.liberties.len();
        if self.ataris_only {
            self.node.is_last_stage = true;
            return self.list_liberties();
        }
        match self.node.stage {
            0 => {
                self.list_liberties();
                self.list_rescues();
                if let Some(at) = self.node.hint {
                    self.offer_attack(at, 0, -1000);
                }
                if let Some(killer) = self.above.last().and_then(|parent| parent.killer) {
                    self.offer_at_cost(killer.at, killer.cost, -p(13));
                }
            }
            1 if self.node.allowance < least_cost(count) + tempo(count) + p(14) => {
                self.node.caveats.allowance = true;
                self.node.is_last_stage = true;
            }
            1 => self.list_slow_attacks(),
            _ => {
                self.node.is_last_stage = true;
                let refutations = self.node.refutations;
                for &at in refutations.iter() {
                    self.offer_slow(at, p(15));
                }
                if self.position.ko() != NONE {
                    self.offer_attack(PASS, p(16), 1000);
                }
            }
        }
    }

    fn list_liberties(&mut self) {
        let liberties = self.node.liberties;
        let known = (self.position.grid().cell(self.target).head, &liberties);
        let mut gains = [0; SAFE];
        for (gain, &at) in gains.iter_mut().zip(liberties.iter()) {
            *gain = (self
                .position
                .preview(at, self.attacker.opponent(), known)
                .liberties)
                .min(6) as i16;
        }
        let most = gains.into_iter().max().unwrap_or(0);
        for (gain, &at) in gains.into_iter().zip(liberties.iter()) {
            let own = self
                .position
                .preview(at, self.attacker, (NONE, &Liberties::EMPTY));
            let mut penalty = 0;
            if liberties.len() > 2 {
                penalty += (most - gain).min(2) * p(17);
            }
            if own.liberties == 1 && !own.captures {
                penalty += if own.joins { p(18) } else { p(19) };
            }
            let rank = -gain * p(20)
                - own.liberties.min(3) as i16 * p(21)
                - i16::from(own.captures) * p(22);
            self.offer_attack(at, penalty, rank + 40);
        }
    }

    /// Saving stones in atari that touch the target, or that the last move put there.
    fn list_rescues(&mut self) {
        let (attacker, last) = (self.attacker, self.node.last);
        let mut weak = self.position.weak_neighbors(self.target, attacker, 1);
        let walls = weak;
        let mut fresh = super::position::Few::<4>::EMPTY;
        if last != PASS {
            for stone in self.position.beside(last, attacker) {
                if self.position.liberty_count(stone) == 1 {
                    weak.add(self.position.grid().cell(stone).head);
                    fresh.add(self.position.grid().cell(stone).head);
                }
            }
            if self.position.liberty_count(last) == 1 && self.node.liberties.len() > 1 {
                self.offer_at_cost(self.position.liberties(last)[0], p(23), p(24));
            }
        }
        for &head in weak.iter() {
            let count = self.node.liberties.len();
            let (cost, rank) = match (walls.has(head), fresh.has(head)) {
                (true, true) => (p(25), -p(26)),
                (true, false) => (tempo(count) + p(27), -p(28)),
                _ => (p(29), p(30)),
            };
            for &prey in self
                .position
                .weak_neighbors(head, attacker.opponent(), 1)
                .iter()
            {
                self.offer_at_cost(self.position.liberties(prey)[0], cost, rank - 1);
            }
            let at = self.position.liberties(head)[0];
            let own = self
                .position
                .preview(at, attacker, (NONE, &Liberties::EMPTY));
            if own.liberties > 1 {
                self.offer_at_cost(at, cost, rank);
            }
        }
    }

    fn list_slow_attacks(&mut self) {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let liberties = self.node.liberties;
        let target = self.position.grid().cell(self.target).head;
        let mut weak =
            self.position
                .weak_neighbors(target, attacker, liberties.len().max(2) + p(31) as usize);
        let walls = weak;
        for &liberty in liberties.iter() {
            let own = self
                .position
                .preview(liberty, attacker, (NONE, &Liberties::EMPTY));
            let needs_approach = own.liberties <= 1;
            for next in self.position.grid().around(liberty) {
                let cell = *self.position.grid().cell(next);
                let count = self.position.liberty_count(next);
                if cell.is_empty() && !liberties.has(next) {
                    let touched = self
                        .position
                        .empty_beside(next)
                        .filter(|&at| liberties.has(at))
                        .count();
                    self.offer_slow(
                        next,
                        if needs_approach {
                            p(32)
                        } else if touched > 1 {
                            p(33)
                        } else {
                            p(34)
                        },
                    );
                } else if cell.content == defender.into() && cell.head != target && count <= 4 {
                    for &at in self.position.liberties(next).iter() {
                        self.offer_slow(at, p(35) + (count as i16 - 2).max(0) * p(36));
                    }
                    for &head in self.position.weak_neighbors(next, attacker, 2).iter() {
                        weak.add(head);
                    }
                } else if cell.content == attacker.into() && count <= 2 {
                    weak.add(cell.head);
                }
            }
        }
        for &head in weak.iter() {
            let count = self.position.liberty_count(head);
            let base = (count as i16 - 2).max(0) * p(37) + if walls.has(head) { 0 } else { p(38) };
            for &at in self.position.liberties(head).iter() {
                self.offer_slow(at, base + p(39));
            }
            for &prey in self
                .position
                .weak_neighbors(head, defender, (count + 1).min(3))
                .iter()
            {
                if prey != target {
                    let theirs = self.position.liberties(prey);
                    for &at in theirs.iter() {
                        self.offer_slow(at, base + p(40) + (theirs.len() as i16 - 1) * p(41));
                    }
                }
            }
        }
    }

    /// Offers a move that is not on a liberty of the target.
    fn offer_slow(&mut self, at: Index, penalty: i16) {
        if !self.position.grid().is_empty(at) || self.node.liberties.has(at) {
            return;
        }
        let count = self.node.liberties.len();
        if self.node.allowance < least_cost(count) + tempo(count) + penalty - p(44) {
            self.node.caveats.allowance = true;
            return;
        }
        let own = self
            .position
            .preview(at, self.attacker, (NONE, &Liberties::EMPTY));
        let mut penalty = penalty;
        if own.liberties == 1 && !own.captures {
            penalty += if own.joins { p(42) } else { p(43) };
        }
        if self.node.refutations.has(at) {
            penalty -= p(44);
        }
        let kills = (u32::from(self.history[usize::from(at)][1]) + 1).ilog2() as i16;
        self.offer_attack(at, penalty, penalty * 2 - kills * p(45));
    }

    fn offer_attack(&mut self, at: Index, penalty: i16, rank: i16) {
        let left = self.liberties_after(at);
        self.offer_at_cost(at, tempo(left) + penalty, rank);
    }

    fn liberties_after(&self, at: Index) -> usize {
        self.node.liberties.len() - usize::from(at != PASS && self.node.liberties.has(at))
    }

    fn offer_at_cost(&mut self, at: Index, cost: i16, rank: i16) {
        if at != PASS && !(self.position.is_playable(at, self.attacker) && self.ko_allows(at)) {
            return;
        }
        let left = self.liberties_after(at);
        let defender = self.attacker.opponent();
        // Every cycle has a pass or a capture by the attacker, so these are never free.
        let may_cycle = at == PASS
            || (self.position.beside(at, defender))
                .any(|stone| self.position.liberty_count(stone) == 1);
        let cost = if self.ataris_only {
            0
        } else {
            cost.max(i16::from(may_cycle) * p(46)).max(0)
        };
        let listed = &mut self.tries[self.node.tries_start..];
        if let Some(listed) = listed.iter_mut().find(|listed| listed.at == at) {
            (listed.cost, listed.rank) = (listed.cost.min(cost), listed.rank.min(rank));
        } else if cost + least_cost(left) > self.node.allowance {
            self.node.caveats.allowance = true;
        } else {
            self.tries.push(Try { at, cost, rank });
        }
    }
}
