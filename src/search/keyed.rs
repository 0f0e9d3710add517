//! Problems that can tell when two paths have led to the same state.

use core::hash::Hash;

use crate::Search;

/// A problem whose states can be recognised, for the searches that remember them.
///
/// ```
/// use backtrack::{Keyed, MemoCounter, Search};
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
/// impl Keyed for Change {
///     type Key = u32;
///     // The ways to go on do not depend on the coins paid so far.
///     fn key(&self) -> u32 { self.owed }
/// }
///
/// assert_eq!(MemoCounter::new(Change { owed: 6, coins: 0 }).try_count()?, 9);
/// # Ok::<(), backtrack::MemoError>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "for a problem made of closures, derive `PartialEq`, `Eq` and `Hash` on the state, or call `keyed_by`"
)]
pub trait Keyed: Search {
    /// A state, or as much of it as matters. Smaller keys let more states be remembered.
    type Key: Eq + Hash;

    /// The present state's key. States with equal keys must have the same tree below them, and be
    /// goals or not alike. Not asked at dead ends.
    fn key(&self) -> Self::Key;
}
