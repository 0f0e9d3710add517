//! Problems whose solutions are not all equally good.

use core::cmp::Ordering;

use crate::Search;

/// A problem with a number to make as small, or as large, as can be.
///
/// [`Optimizer`](crate::Optimizer), [`BestFirst`](crate::BestFirst) and their like find the best solution, and
/// [`Checker::bounds`](crate::Checker::bounds) tests the rule for [`bound`](Self::bound).
///
/// ```
/// use backtrack::{Cost, Optimizer, Search};
///
/// /// Pays a sum with coins of 4, 3 and 1.
/// struct Change { owed: u32, coins: u32 }
///
/// impl Search for Change {
///     type Choice = u32;
///     type Undo = ();
///     fn choices(&self) -> impl IntoIterator<Item = u32> { [4, 3, 1].into_iter().filter(|&coin| coin <= self.owed) }
///     fn apply(&mut self, coin: &u32) { self.owed -= coin; self.coins += 1; }
///     fn undo(&mut self, coin: &u32, (): ()) { self.owed += coin; self.coins -= 1; }
///     fn is_goal(&self) -> bool { self.owed == 0 }
/// }
///
/// impl Cost for Change {
///     type Value = u32;
///     fn cost(&self) -> u32 { self.coins }
///     fn bound(&self) -> u32 { self.coins + self.owed.div_ceil(4) }
/// }
///
/// let mut optimizer = Optimizer::new(Change { owed: 6, coins: 0 });
/// assert_eq!(optimizer.try_best()?.map(|best| best.path()), Some(&[3, 3][..]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "if each choice costs one, search `PathLength::new(problem)`; for closures with costs, use `from_weighted_fn`"
)]
pub trait Cost: Search {
    /// What costs are measured in. A goal whose cost is NaN is passed over.
    type Value: PartialOrd + Clone;

    /// Set this to seek the largest value instead of the smallest.
    const MAXIMIZE: bool = false;

    /// The cost of the whole solution. Asked only at goals.
    fn cost(&self) -> Self::Value;

    /// A cost that no goal at or below this state can beat: usually the cost so far plus a hopeful
    /// guess at the rest. The closer it is, the more is pruned. Not asked at dead ends.
    fn bound(&self) -> Self::Value;

    /// For sums that can outgrow [`Value`](Self::Value): if the cost so far or the bound has, how the true
    /// one compares with what is given in its place. That must still be a bound: the type's limit, say.
    ///
    /// No search gives such a solution. Where one might be the answer, it stops with
    /// [`Stopped::Overflow`](crate::Stopped::Overflow).
    fn overflow(&self) -> Option<Ordering> {
        None
    }
}

/// Is `a` strictly better than `b`, as costs of `S`?
#[inline]
#[must_use]
pub fn is_better<S: Cost>(a: &S::Value, b: &S::Value) -> bool {
    if S::MAXIMIZE { a > b } else { a < b }
}

/// Is `a` as good as `b`? Not "`b` is not better": with NaN both are false, so it prunes nothing.
#[inline]
#[must_use]
pub fn is_no_worse<S: Cost>(a: &S::Value, b: &S::Value) -> bool {
    if S::MAXIMIZE { a >= b } else { a <= b }
}

/// The order that sorts the best first. NaN comes before all, as a bound that is NaN rules nothing out.
#[inline]
#[must_use]
pub fn best_first<S: Cost>(a: &S::Value, b: &S::Value) -> Ordering {
    match a.partial_cmp(b) {
        Some(order) if S::MAXIMIZE => order.reverse(),
        Some(order) => order,
        None => is_comparable(a).cmp(&is_comparable(b)),
    }
}

/// False for NaN, which no other value could ever beat.
#[inline]
#[must_use]
pub fn is_comparable<V: PartialOrd>(value: &V) -> bool {
    value.partial_cmp(value).is_some()
}
