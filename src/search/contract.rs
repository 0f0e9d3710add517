//! The contract between a problem and the engine.

use crate::Solutions;

/// A problem that is solved by making choices one at a time and taking them back.
///
/// The engine walks the same tree, in the same order, as this recursion:
///
/// ```
/// # use backtrack::Search;
/// fn walk<S: Search>(problem: &mut S, report: &mut impl FnMut(&S)) {
///     if problem.is_dead_end() {
///         return;
///     }
///     if problem.is_goal() {
///         report(problem);
///         if !problem.continues_past_goal() {
///             return;
///         }
///     }
///     let choices: Vec<_> = problem.choices().into_iter().collect();
///     for choice in choices {
///         let undo = problem.apply(&choice);
///         walk(problem, report);
///         problem.undo(&choice, undo);
///     }
/// }
/// ```
///
/// It does so on the heap, lazily, and without allocating for each node. Equal states that are
/// reached by different paths are not merged.
///
/// Memory grows with depth times branching, for each thread, and only a limit on depth or nodes bounds it. No limit
/// interrupts the reading of choices, so an endless `filter` that stops yielding hangs the search.
///
/// `&mut S` is a `Search` too, so `(&mut problem).solutions()` lets you keep the problem. It is
/// back in its first state when the search ends or is dropped, unless one of its methods panicked.
///
/// # Returning choices
///
/// [`choices`](Self::choices) returns `impl IntoIterator`, so the trait cannot be used as
/// `dyn Search`, and every branch must return the same type. To offer no choices in some states,
/// put the iterator in an `Option` and flatten it:
///
/// ```
/// # struct Digits { closed: bool }
/// # impl Digits {
/// fn choices(&self) -> impl IntoIterator<Item = u8> {
///     (!self.closed).then_some(0..10).into_iter().flatten()
/// }
/// # }
/// ```
///
/// To pick one of two kinds of iterator, `chain` two such options. A `Vec` works too, at the price
/// of an allocation for each node.
pub trait Search {
    /// One step down the tree.
    type Choice: Clone;

    /// What [`undo`](Self::undo) needs beyond the choice; `()` for most problems.
    type Undo;

    /// The choices open in this state, in the order to try them.
    ///
    /// The engine may read ahead, and may ask again in the same state, so the answer must depend
    /// on the state alone. There may be endlessly many.
    fn choices(&self) -> impl IntoIterator<Item = Self::Choice>;

    /// Makes one of the current [`choices`](Self::choices).
    fn apply(&mut self, choice: &Self::Choice) -> Self::Undo;

    /// Takes back the latest [`apply`](Self::apply).
    ///
    /// It must restore all that the other methods can see, **including the order of choices**:
    /// threads, checkpoints and shards name a node by its choices' positions.
    fn undo(&mut self, choice: &Self::Choice, undo: Self::Undo);

    /// Is this state a solution? The starting state is asked too.
    fn is_goal(&self) -> bool;

    /// True where `apply` broke a constraint: no goal here or below. Asked before `is_goal`.
    fn is_dead_end(&self) -> bool {
        false
    }

    /// Asked at a goal: may there be further goals below it?
    fn continues_past_goal(&self) -> bool {
        false
    }

    /// The path to each goal, found only as you ask for it.
    ///
    /// Nothing limits this search. Use a [`Solver`](crate::Solver) where the tree may be endless
    /// or too large.
    ///
    /// ```
    /// use backtrack::Search;
    ///
    /// let stairs = backtrack::from_fn(0, |&n| [n + 1, n + 2].into_iter().filter(|&n| n <= 3), |&n| n == 3);
    /// assert_eq!(stairs.solutions().collect::<Vec<_>>(), [vec![1, 2, 3], vec![1, 3], vec![2, 3]]);
    /// ```
    fn solutions(self) -> Solutions<Self>
    where
        Self: Sized,
    {
        Solutions::new(self)
    }
}

/// Does the contract allow asking this state for its choices?
pub(crate) fn has_children<S: Search>(state: &S) -> bool {
    !state.is_dead_end() && (!state.is_goal() || state.continues_past_goal())
}

/// A state's choices up to `most`; and none where the contract forbids asking.
pub(crate) fn count_choices<S: Search>(state: &S, most: u64) -> u64 {
    let choices = has_children(state).then(|| state.choices());
    choices.map_or(0, |all| all.into_iter().take(most as usize).count() as u64)
}
