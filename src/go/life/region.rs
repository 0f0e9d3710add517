//! Finding the regions to read in: ever wider sets of empty points round the target.

use std::collections::VecDeque;

use super::graph::{Graph, MAX_VERTICES};
use crate::go::Color;
use crate::go::cell::{Content, Index};
use crate::go::flood::{flood, set_of};
use crate::go::grid::{CellSet, Grid};
use crate::go::reading::Position;

/// Distances, in a measure of how soon the fight could get to a point.
mod distance {
    /// From one point to the next.
    pub(super) const STEP: u16 = 10;
    /// More for each firm stone of the attacker's beside that, and less on the edge.
    pub(super) const PAST_WALL: u16 = 4;
    pub(super) const ON_EDGE: u16 = 2;
    /// Less on reaching a chain of the defender's, so that the whole group is near.
    pub(super) const FRIEND: u16 = 8;
    /// To get to all the liberties of a chain of the attacker's, by their number. A chain with more
    /// is not fought over.
    pub(super) const TO_LIBERTIES: [u16; 5] = [0, 5, 10, 18, 30];
    pub(super) const FURTHEST: u16 = 60;
}

/// The least number of points in the first region, and the least that each further one adds.
const FIRST_POINTS: usize = 11;
const MORE_POINTS: usize = 4;
/// No more points than this are left shut in beside a region.
const POCKET: usize = 3;
/// An enclosure of up to this many points is read whole at once.
const SMALL_ENCLOSURE: usize = 15;
/// In a larger one than this, a group has room to run as on the open board.
const LARGEST_ENCLOSURE: usize = 36;

/// Playouts have at most this many points. In more they lose their way.
const SAMPLED_POINTS: usize = 40;
/// A friend with fewer liberties than this may yet be caught, so playouts fight over it.
const FRIEND_LIBERTIES: usize = 4;

/// The board round one target.
#[derive(Clone)]
pub(super) struct RegionFinder<'a> {
    pub(super) position: &'a Position,
    /// The head of a chain of the defender's.
    pub(super) target: Index,
    pub(super) attacker: Color,
    /// The defender's escape points.
    pub(super) escapes: CellSet,
    /// The stones that are unconditionally alive: the defender's, and the attacker's.
    pub(super) friends: CellSet,
    pub(super) safe: CellSet,
}

impl RegionFinder<'_> {
    /// The widest region for playouts, if any fits. It goes on past the nearest escape points.
    pub(super) fn sampled_region(&self) -> Option<(Vec<Index>, Graph)> {
        let (mut wary, mut exits) = (self.clone(), self.escapes);
        for (at, cell) in self
            .grid()
            .cells()
            .filter(|&(at, _)| !self.friends[usize::from(at)])
        {
            let is_weak = !cell.is_empty() && self.position.liberty_count(at) < FRIEND_LIBERTIES;
            if is_weak {
                exits.set(at.into(), false);
            }
            if is_weak || cell.is_empty() {
                wary.escapes.set(at.into(), false);
            }
        }
        let regions = wary.widening(&[], |_| true).into_iter().rev();
        regions
            .filter(|region| region.len() <= SAMPLED_POINTS)
            .find_map(|region| {
                let graph = Graph::new(self.position, self.target, &region, &exits, &self.friends)?;
                Some((region, graph))
            })
    }

    /// The regions to read, each wider than the one before.
    pub(super) fn find_regions(&mut self) -> Vec<Vec<Index>> {
        let mut regions = self.nearby_regions();
        // A board with so little room left is read whole in the end, as one race leads to another.
        let empty = self.grid().cells().filter(|(_, cell)| cell.is_empty());
        let all: Vec<_> = empty.map(|(at, _)| at).collect();
        if all.len() <= SMALL_ENCLOSURE && regions.last().is_some_and(|last| last.len() < all.len())
        {
            regions.push(all);
        }
        regions
    }

    fn nearby_regions(&mut self) -> Vec<Vec<Index>> {
        let Some(enclosure) = self.enclosure() else {
            return self.widening(&[], |_| true);
        };
        self.escapes &= !set_of(&self.interior(&enclosure));
        let inside = set_of(&enclosure);
        let mut regions = Vec::new();
        if enclosure.len() > SMALL_ENCLOSURE {
            regions = self.widening(&[], |at| inside[usize::from(at)]);
            regions.retain(|region| region.len() + MORE_POINTS <= enclosure.len());
        }
        let race = self.race(&enclosure);
        let widest = race.as_ref().unwrap_or(&enclosure);
        // These are read only if the wall may not hold.
        let mut wider = self.widening(widest, |_| true);
        wider.retain(|region| region.len() > widest.len());
        regions.push(enclosure);
        regions.extend(race.into_iter().chain(wider));
        regions
    }

    /// The enclosure with the room of a wall that is shut in, if it has such a wall; and with the
    /// room of the stones that shut that in, if it is not too much.
    fn race(&self, enclosure: &[Index]) -> Option<Vec<Index>> {
        let race = [enclosure, &self.race_points(enclosure)].concat();
        let passes = |at| !self.is_attacker(at) && !self.escapes[usize::from(at)];
        let mut whole = flood(self.grid(), race.iter().copied(), passes);
        whole.retain(|&at| self.grid().is_empty(at));
        let fits = whole.len() <= LARGEST_ENCLOSURE;
        (race.len() > enclosure.len()).then_some(if fits { whole } else { race })
    }

    /// The empty points among `cells`, with the target's liberties.
    pub(super) fn given_region(&mut self, cells: Vec<Index>) -> Vec<Index> {
        let seeds = cells.into_iter().chain(self.liberties(self.target));
        let is_defender = |at| self.is_defender(at);
        let mut region = flood(
            self.grid(),
            seeds.filter(|&at| !self.is_attacker(at)),
            |_| false,
        );
        let stones = region.iter().copied().filter(|&at| is_defender(at));
        self.escapes &= !(set_of(&flood(self.grid(), stones, is_defender)) | set_of(&region));
        region.retain(|&at| self.grid().is_empty(at));
        region.sort_unstable();
        region
    }

    pub(super) fn grid(&self) -> &Grid {
        self.position.grid()
    }

    fn is_attacker(&self, at: Index) -> bool {
        self.grid().cell(at).content == self.attacker.into()
    }

    pub(super) fn is_defender(&self, at: Index) -> bool {
        self.grid().cell(at).content == self.attacker.opponent().into()
    }

    pub(super) fn liberties(&self, stone: Index) -> impl Iterator<Item = Index> {
        (self.position.stones(stone)).flat_map(|stone| self.position.empty_beside(stone))
    }

    /// The empty points that the target can reach, through the attacker's chains too if those have
    /// no liberty elsewhere. `None` if they are too many.
    fn enclosure(&self) -> Option<Vec<Index>> {
        let (grid, mut inside) = (self.grid(), Vec::new());
        loop {
            let known = set_of(&inside);
            let prey: Vec<_> = (inside.iter())
                .flat_map(|&at| self.position.beside(at, self.attacker))
                .filter(|&stone| self.liberties(stone).all(|at| known[usize::from(at)]))
                .map(|stone| self.position.head(stone))
                .collect();
            let passes = |at| !self.is_attacker(at) || prey.contains(&self.position.head(at));
            let mut cells = flood(grid, [self.target], passes);
            cells.retain(|&at| grid.is_empty(at));
            if cells.len() == inside.len() || cells.len() > LARGEST_ENCLOSURE {
                return (cells.len() <= LARGEST_ENCLOSURE).then_some(cells);
            }
            inside = cells;
        }
    }

    /// Ever wider regions: `core`, with the nearest of the other empty points that `is_allowed`.
    fn widening(&self, core: &[Index], is_allowed: impl Fn(Index) -> bool) -> Vec<Vec<Index>> {
        let mut distances = self.distances();
        core.iter().for_each(|&at| distances[usize::from(at)] = 0);
        let distance = |at: Index| distances[usize::from(at)];
        let mut near: Vec<_> = (self.grid().cells())
            .filter(|&(at, cell)| cell.is_empty() && distance(at) < u16::MAX && is_allowed(at))
            .map(|(at, _)| at)
            .collect();
        near.sort_by_key(|&at| distance(at));
        let mut regions = Vec::new();
        let mut wanted = if core.is_empty() {
            FIRST_POINTS
        } else {
            core.len() + 2
        };
        loop {
            // Equally near points go together, so that a region does not depend on the board's turn.
            let last = near.get(wanted - 1).map_or(u16::MAX, |&at| distance(at));
            let count = near.partition_point(|&at| distance(at) <= last.max(distance::STEP));
            let region = self.with_pockets(near[..count].to_vec());
            wanted = region.len() + MORE_POINTS;
            regions.push(region);
            if count == near.len() || count >= MAX_VERTICES {
                return regions;
            }
        }
    }

    /// How far each cell is from the target.
    fn distances(&self) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.grid().end() + self.grid().cols() + 2];
        let mut queue = VecDeque::from([(self.target, 0)]);
        while let Some((at, distance)) = queue.pop_front() {
            let known = &mut distances[usize::from(at)];
            if distance < *known && distance <= distance::FURTHEST && !self.escapes[usize::from(at)]
            {
                *known = distance;
                let step = |next| Some((next, self.distance_after(at, distance, next)?));
                queue.extend(self.grid().around(at).into_iter().filter_map(step));
            }
        }
        distances
    }

    /// The distance of `next` by way of its neighbour `at`, if the fight can go that way.
    fn distance_after(&self, at: Index, distance: u16, next: Index) -> Option<u16> {
        let (position, grid) = (self.position, self.grid());
        let (from, to) = (grid.cell(at).content, grid.cell(next).content);
        Some(match (from, to) {
            (_, Content::Edge) => return None,
            (Content::Empty, Content::Empty) => {
                let is_firm = |&stone: &Index| position.liberty_count(stone) > 2;
                let walls = position.beside(next, self.attacker).filter(is_firm).count() as u16;
                let is_on_edge = position.beside(next, Content::Edge).next().is_some();
                distance + distance::STEP + distance::PAST_WALL * walls
                    - distance::ON_EDGE * u16::from(is_on_edge)
            }
            _ if from == to || self.is_attacker(at) => distance,
            (_, Content::Empty) => distance + distance::STEP,
            _ if self.is_attacker(next) => {
                let to_liberties = distance::TO_LIBERTIES.get(position.liberty_count(next))?;
                let step = if from == Content::Empty {
                    0
                } else {
                    distance::STEP
                };
                distance + step + to_liberties
            }
            _ => distance.max(distance::STEP) - distance::FRIEND,
        })
    }

    /// Adds the small pockets of empty points that lie beside a region.
    fn with_pockets(&self, mut region: Vec<Index>) -> Vec<Index> {
        let (grid, mut seen) = (self.grid(), set_of(&region));
        for index in 0..region.len() {
            for next in self.position.empty_beside(region[index]) {
                let is_outside = |at| grid.is_empty(at) && !seen[usize::from(at)];
                let pocket = flood(grid, Some(next).filter(|&at| is_outside(at)), is_outside);
                seen |= set_of(&pocket);
                if pocket.len() <= POCKET {
                    region.extend(pocket);
                }
            }
        }
        region
    }
}
