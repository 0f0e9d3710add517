//! Counts the pairs of a west and an east half that share no diagonal.
//!
//! East halves that hold a diagonal need meet only the west halves that don't. So the east is
//! split on the busiest diagonals, those nearest the centre, until a part fits in one table.

use std::mem;

use super::halves::Halves;
use super::list::Run;
use super::simd::{Cpu, Kernel, Vector};
use super::table::{BLOCK, MAX_COUNTED, Table};

/// What a west half counts for, by how many of the two central diagonals it holds.
pub(super) type Weights = [u64; 3];

/// A set of diagonals, in the form of a half.
type Diagonals = [u32; 2];

const NONE: Diagonals = [0; 2];

/// Working memory for joining halves.
pub(super) struct Joiner {
    /// The diagonals in each direction.
    width: u32,
    table: Table,
    spare: Vec<Halves>,
}

impl Joiner {
    pub(super) fn new(width: u32) -> Self {
        Self {
            width,
            table: Table::new(width),
            spare: Vec::new(),
        }
    }

    /// The weighted number of pairs. Both lists are used up.
    pub(super) fn count(
        &mut self,
        cpu: Cpu,
        west: &mut Halves,
        east: &mut Halves,
        weights: Weights,
    ) -> u64 {
        let mut classes = [self.list(), self.list(), self.list()];
        if weights == [weights[0]; 3] {
            mem::swap(west, &mut classes[0]);
        } else {
            let centre = 1 << (self.width / 2);
            for (class, held) in [
                (0, NONE),
                (1, [centre, 0]),
                (1, [0, centre]),
                (2, [centre; 2]),
            ] {
                if weights[class] > 0 {
                    select(cpu, west, [centre; 2], held, &mut classes[class]);
                }
            }
        }
        let total = self.join(cpu, &classes, east, weights, 0);
        self.spare.extend(classes);
        total
    }

    /// Splits on the diagonals from the `first`-busiest on.
    fn join(
        &mut self,
        cpu: Cpu,
        west: &[Halves; 3],
        east: &mut Halves,
        weights: Weights,
        first: u32,
    ) -> u64 {
        let mut total = 0;
        for rank in first..2 * self.width {
            if east.len() <= BLOCK {
                break;
            }
            let diagonal = self.busiest(rank);
            let blocks = east.len().div_ceil(BLOCK);
            let mut holders = self.take_holders(cpu, east, diagonal);
            // A part-filled table costs as much as a full one, so the split must not add one.
            if east.len().div_ceil(BLOCK) + holders.len().div_ceil(BLOCK) > blocks {
                holders.move_tail(holders.len() / BLOCK * BLOCK, east);
            }
            if holders.len() > 0 {
                let mut others = [self.list(), self.list(), self.list()];
                for (all, others) in west.iter().zip(&mut others) {
                    select(cpu, all, diagonal, NONE, others);
                }
                total += self.join(cpu, &others, &mut holders, weights, rank + 1);
                self.spare.extend(others);
            }
            self.spare.push(holders);
        }
        for block in east.runs(BLOCK) {
            self.table.set(cpu, block);
            for (class, weight) in west.iter().zip(weights) {
                for halves in class.runs(MAX_COUNTED) {
                    total += weight * self.table.count_fits(cpu, halves);
                }
            }
        }
        total
    }

    /// The diagonals in order of their distance from the centre.
    fn busiest(&self, rank: u32) -> Diagonals {
        let (direction, step) = (rank % 2, rank / 2);
        let centre = self.width / 2;
        let mut diagonal = [0; 2];
        diagonal[direction as usize] = 1
            << if step % 2 == 0 {
                centre + step / 2
            } else {
                centre - step.div_ceil(2)
            };
        diagonal
    }

    /// Takes out the halves that hold a diagonal.
    fn take_holders(&mut self, cpu: Cpu, halves: &mut Halves, diagonal: Diagonals) -> Halves {
        let (mut holders, mut others) = (self.list(), self.list());
        select(cpu, halves, diagonal, diagonal, &mut holders);
        select(cpu, halves, diagonal, NONE, &mut others);
        self.spare.push(mem::replace(halves, others));
        holders
    }

    /// An empty list, whose memory an earlier job has usually paid for.
    fn list(&mut self) -> Halves {
        let mut list = self.spare.pop().unwrap_or_default();
        list.clear();
        list
    }
}

/// Appends the halves that, `among` some diagonals, have just those `held`.
fn select(cpu: Cpu, halves: &Halves, among: Diagonals, held: Diagonals, to: &mut Halves) {
    // In runs, so that `to` grows only as far as it must.
    for from in halves.runs(4096) {
        cpu.run(Select {
            from,
            among,
            held,
            to,
        });
    }
}

struct Select<'a> {
    from: Run<'a, 2>,
    among: Diagonals,
    held: Diagonals,
    to: &'a mut Halves,
}

impl Kernel for Select<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let among = [
            V::splat(proof, self.among[0]),
            V::splat(proof, self.among[1]),
        ];
        let held = [V::splat(proof, self.held[0]), V::splat(proof, self.held[1])];
        let mut to = self.to.appender(self.from.len());
        for vector in 0..self.from.len().div_ceil(V::LANES) {
            let ([falling, rising], lanes) = self.from.load::<V>(proof, vector * V::LANES);
            let wrong = falling
                .and(among[0])
                .xor(held[0])
                .or(rising.and(among[1]).xor(held[1]));
            to.append([falling, rising], lanes & !wrong.nonzero_lanes());
        }
    }
}
