//! Questions other than "list the solutions".
//!
//! Each is a wrapper that implements `Search`, driven by the one depth-first loop.

mod cost;
mod deepen;
mod depth_bound;
#[cfg(feature = "std")]
mod distinct;
#[cfg(feature = "std")]
mod estimate;
mod from_fn;
mod keyed;
mod memo;
mod optimize;
mod path_length;
mod prove;
mod restarts;
mod table;

pub use cost::Cost;
pub use deepen::Deepening;
pub use depth_bound::DepthBound;
#[cfg(feature = "std")]
pub use distinct::Distinct;
#[cfg(feature = "std")]
pub use estimate::{Estimate, EstimateError, Estimator, Guess};
pub use from_fn::{FromFn, from_fn};
pub use keyed::Keyed;
pub use memo::{MemoCounter, MemoError};
pub use optimize::{Best, Optimizer};
pub use path_length::PathLength;
pub use prove::{Proof, Prover, TwoPlayer};
pub use restarts::Restarts;

#[cfg(feature = "std")]
pub(crate) use cost::is_better;
#[cfg(feature = "parallel")]
pub(crate) use optimize::Bounded;
