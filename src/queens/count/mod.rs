//! Counting the solutions of an empty board without visiting them.
//!
//! ```
//! use backtrack::NQueens;
//!
//! assert_eq!(NQueens::new(12)?.count()?, 14_200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The count is a sum over short, independent [`Jobs`], which are the goals of a
//! [`Search`]. So limits, threads, progress, shards and checkpoints are those of
//! the [`Solver`]:
//!
//! ```
//! use backtrack::queens::count::Jobs;
//! use backtrack::{Limits, Solver, Stopped};
//!
//! let mut solver = Solver::new(Jobs::new(12)?).limits(Limits::default().nodes(100));
//! assert_eq!(solver.try_sum(Jobs::count), Err(Stopped::NodeLimit));
//! solver.set_limits(Limits::default());
//! assert_eq!(solver.try_sum(Jobs::count), Ok(14_200));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A job says which rows have their queens in the west half of the board. It lists the ways to
//! fill each half, and counts the pairs of halves that share no diagonal, 512 pairs at a time,
//! with the vector instructions of a [`Backend`] that is chosen at run time.

mod backend;
mod halves;
mod job;
mod jobs;
mod join;
mod list;
mod simd;
mod symmetry;
mod table;

pub use backend::Backend;
pub use jobs::Jobs;

use super::Error;
use crate::{NQueens, Search, Solver};

impl NQueens {
    /// The number of solutions that keep the queens placed so far, as `solutions().count()` would
    /// give.
    ///
    /// On an empty board it does not visit them. Otherwise it searches, which is far slower for as
    /// many open rows. With the `parallel` feature it uses the current rayon pool. Each further row
    /// takes five to ten times as long, and nothing stops this call: for limits or progress, give
    /// [`Jobs`], or a board with queens on it, to a [`Solver`].
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToCount`] if more than [`Jobs::MAX_SIZE`] rows have no queen.
    pub fn count(&self) -> Result<u128, Error> {
        if self.columns().is_empty() {
            return Ok(sum(Jobs::new(self.size())?, Jobs::count));
        }
        check_size(self.size() - self.columns().len())?;
        Ok(sum(self.clone(), |_| 1))
    }
}

fn check_size(size: usize) -> Result<(), Error> {
    let max = Jobs::MAX_SIZE;
    if size > max {
        return Err(Error::TooLargeToCount { size, max });
    }
    Ok(())
}

fn sum<S: Search + Clone + Send>(problem: S, value: impl Fn(&S) -> u64 + Sync) -> u128 {
    let mut solver = Solver::new(problem);
    #[cfg(feature = "parallel")]
    let total = solver.par_sum(value);
    #[cfg(not(feature = "parallel"))]
    let total = solver.try_sum(value);
    total.expect("only limits stop a search")
}
