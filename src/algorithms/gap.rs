//! How far a solution may be from the best.

use core::time::Duration;

use crate::Cost;
use crate::plumbing::best_first;

/// A cost that is one number, so that a search can give its [`gap`](crate::Optimizer::gap).
pub trait Number {
    /// The nearest `f64`.
    fn to_f64(&self) -> f64;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            fn to_f64(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}

numbers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64
);

impl Number for Duration {
    fn to_f64(&self) -> f64 {
        self.as_secs_f64()
    }
}

/// A state's bound, unless it is a dead end.
pub(super) fn live_bound<S: Cost>(state: &S) -> Option<S::Value> {
    (!state.is_dead_end()).then(|| state.bound())
}

/// The most hopeful of some bounds.
pub(super) fn loosest<S: Cost>(
    bounds: impl IntoIterator<Item = Option<S::Value>>,
) -> Option<S::Value> {
    bounds.into_iter().flatten().min_by(best_first::<S>)
}

pub(super) fn gap<V: Number + PartialEq>(cost: &V, bound: &V) -> f64 {
    if cost == bound {
        return 0.0;
    }
    let (cost, bound) = (cost.to_f64(), bound.to_f64());
    match (cost - bound).abs() / cost.abs().max(bound.abs()) {
        // Large costs that differ may round to one float, and 0 would claim a proof.
        _ if cost == bound => f64::EPSILON,
        gap if gap.is_nan() => f64::INFINITY,
        gap => gap,
    }
}

/// Inside the `impl` of a search with a `bound`, given how to get its best solution.
macro_rules! gap_method {
    ($best:expr $(, $mutable:tt)?) => {
        /// How far the best cost so far is from the [`bound`](Self::bound), as a part of the larger: 0.01
        /// is one per cent, and 0 is a proof. `None` until there is a solution.
        #[must_use]
        pub fn gap(&$($mutable)? self) -> Option<f64>
        where
            S::Value: crate::Number,
        {
            let bound = self.bound()?;
            Some(crate::algorithms::gap::gap(($best)(self)?.cost(), &bound))
        }
    };
}

pub(super) use gap_method;
