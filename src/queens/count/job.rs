//! One job, and how it is run.

use super::halves::{Filler, Halves, Side, shared_diagonals};
use super::join::{Joiner, Weights};
use super::simd::Cpu;

/// A set of rows fits in a `u32`.
pub(super) const MAX_SIZE: usize = 32;

/// The solutions that keep to some open squares, where no row is open in both halves and the
/// middle column, if there is one, has its queen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    size: usize,
    /// The open rows of each column.
    open: [u32; MAX_SIZE],
    pub(super) weights: Weights,
}

impl Job {
    /// The job with `west_rows` open in the west half, and all other rows east of it.
    pub(super) fn new(size: usize, west_rows: u32, weights: Weights) -> Self {
        let mut open = [0; MAX_SIZE];
        open[..size / 2].fill(west_rows);
        open[size / 2..size].fill(((1_u64 << size) - 1) as u32 ^ west_rows);
        Self {
            size,
            open,
            weights,
        }
    }

    pub(super) fn open_rows(&self, col: usize) -> u32 {
        self.open[col]
    }

    pub(super) fn close(&mut self, row: usize, col: usize) {
        self.open[col] &= !(1 << row);
    }

    /// Closes all that a queen on this square attacks.
    pub(super) fn place(&mut self, row: usize, col: usize) {
        let queen = 1_u32 << row;
        for (other, open) in self.open[..self.size].iter_mut().enumerate() {
            *open &= match other.abs_diff(col) {
                0 => queen,
                distance => !(queen | queen << distance | queen >> distance),
            };
        }
    }
}

/// The memory in which jobs run, kept from one to the next.
pub(super) struct Workspace {
    filler: Filler,
    joiner: Joiner,
    west: Halves,
    east: Halves,
}

impl Workspace {
    pub(super) fn new(size: usize) -> Self {
        Self {
            filler: Filler::default(),
            joiner: Joiner::new(shared_diagonals(size)),
            west: Halves::default(),
            east: Halves::default(),
        }
    }

    /// The weighted number of the job's solutions.
    pub(super) fn run(&mut self, cpu: Cpu, job: &Job) -> u64 {
        let (size, half) = (job.size, job.size / 2);
        let mut mirrored = job.open;
        mirrored[..size].reverse();
        self.filler
            .fill(cpu, size, Side::East, &mirrored[..half], &mut self.east);
        if self.east.len() == 0 {
            return 0;
        }
        self.filler
            .fill(cpu, size, Side::West, &job.open[..half], &mut self.west);
        self.joiner
            .count(cpu, &mut self.west, &mut self.east, job.weights)
    }
}
