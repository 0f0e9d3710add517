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
//! [`Search`](crate::Search). So limits, threads, progress, shards and checkpoints are those of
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

use crate::{NQueens, Solver};

/// Why a count cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is wider than [`Jobs::MAX_SIZE`].
    #[error("cannot count {size} queens: the most is {}", Jobs::MAX_SIZE)]
    #[non_exhaustive]
    TooLarge {
        /// The size that was asked for.
        size: usize,
    },
    /// This release has no method of that name.
    #[error("unknown counting method {name:?}")]
    #[non_exhaustive]
    UnknownMethod {
        /// The name that was asked for.
        name: String,
    },
    /// This processor lacks the back end's instructions.
    #[error("this processor cannot run the {backend} back end")]
    #[non_exhaustive]
    Unavailable {
        /// The back end that was asked for.
        backend: Backend,
    },
}

impl NQueens {
    /// The number of solutions of the empty board of this size, whatever has been placed so far.
    ///
    /// With the `parallel` feature it uses the current rayon pool. Each further row takes five to
    /// ten times as long, and nothing stops this call: for limits or progress, use [`Jobs`].
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`Jobs::MAX_SIZE`].
    pub fn count(&self) -> Result<u128, Error> {
        let mut solver = Solver::new(Jobs::new(self.size())?);
        #[cfg(feature = "parallel")]
        let total = solver.par_sum(Jobs::count);
        #[cfg(not(feature = "parallel"))]
        let total = solver.try_sum(Jobs::count);
        Ok(total.expect("only limits stop a search"))
    }
}
