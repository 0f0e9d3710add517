//! Problems in which the cheapest way to a state is the only one worth going on with.

use crate::{Cost, Keyed};

/// A problem with costs and keys, in which all ways to one key have the same costs still to come.
///
/// A path that reaches a state no more cheaply than an earlier one is then *dominated*, and
/// [`BestFirst`](crate::BestFirst), [`Optimizer::with_table`](crate::Optimizer::with_table) and
/// their like drop it. So cycles end, unless going round
/// one improves the cost.
///
/// ```
/// use backtrack::{BestFirst, PathLength};
///
/// // Steps of 4 or 6 round a clock never reach an odd hour.
/// let clock = backtrack::from_fn(0, |&hour| [(hour + 4) % 12, (hour + 6) % 12], |&hour| hour == 7);
/// assert!(BestFirst::new(PathLength::new(clock)).try_next()?.is_none());
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// [The manual](crate::manual::shortest#a-search-of-your-own) implements it for a struct.
#[diagnostic::on_unimplemented(
    note = "implement `Cost`, `Keyed` and `Dominance::cost_so_far`; or, if each choice costs one, only `Keyed`, and search `PathLength::new(problem)`"
)]
pub trait Dominance: Cost + Keyed {
    /// The cost of the path to this state. Not asked at dead ends.
    ///
    /// Of two states with equal keys, the one that is no worse by this must be no worse at the end of
    /// every way on from them. So leave the cost out of the key, and put in all that later costs depend on.
    fn cost_so_far(&self) -> Self::Value;
}
