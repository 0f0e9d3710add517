//! A table of best costs, round any strategy.

use core::fmt;
use core::hash::Hash;

use super::delegate;
use super::path_keys::{OnPath, PathKeys};
use super::seen::Seen;
use crate::algorithms::merge::{ByKey, ByResources, Label, Merge, Spent, dominates};
use crate::plumbing::{Context, Hashed, Step, Strategy, Table};
#[cfg(feature = "parallel")]
use crate::plumbing::{Division, Fork};
use crate::{Cost, Dominance, Resource, Resources};

/// The part of the memory that may be filled before the table that forgets takes over.
const SEEN_SHARE: usize = 4;

/// A strategy that does not go below a state which it has reached as cheaply before, in the same round:
/// see [`Dominance`]. `K` is the problem's key; or its place, with `R` its resource.
///
/// The strategy inside must not prune more below a state for having reached it more cheaply, or earlier,
/// except by what it has found. To add [`Restarting`](super::Restarting), put that outside. A runner's `restart`,
/// `reset` and `in_shard` do not end the round, so after those put the strategy inside into a new `Dominated`.
///
/// ```
/// use backtrack::plumbing::{Dominated, Runner, Step, Strategy};
/// use backtrack::{PathLength, Search};
///
/// struct FirstGoal;
///
/// impl<S: Search> Strategy<S> for FirstGoal {
///     fn enter(&mut self, state: &S, _: usize) -> Step { Step::at(state, || true) }
/// }
///
/// // Steps of 4 or 6 round a clock never reach an odd hour.
/// let clock = backtrack::from_fn(0, |&hour| [(hour + 4) % 12, (hour + 6) % 12], |&hour| hour == 7);
/// assert!(Runner::new(PathLength::new(clock), Dominated::new(FirstGoal)).try_next()?.is_none());
/// # Ok::<(), backtrack::Stopped>(())
/// ```
pub struct Dominated<S: Cost, K, T, R = ()> {
    /// The strategy inside.
    pub inner: T,
    /// A function, so that a search can have this wrapper without the trait.
    key_and_cost: Option<KeyAndCost<S, K, R>>,
    /// The same for [`Seen::note`], which is quicker with the key read inside it.
    note: Note<S, K, R>,
    /// Until it is full, or threads must share what is known. Then come the next two.
    seen: Option<Seen<K, Spent<S, R>>>,
    /// The best cost at which each state has been searched and left.
    table: Table<K, Spent<S, R>>,
    path: PathKeys<K, Spent<S, R>>,
    /// Nodes above this are not searched whole, so they dominate nothing.
    shard_depth: usize,
    nodes: u64,
    /// The table is that of a round which has ended. Clearing it is left until another begins.
    is_stale: bool,
}

type Note<S, K, R> = fn(&mut Seen<K, Spent<S, R>>, &S) -> bool;
type KeyAndCost<S, K, R> = fn(&S) -> (K, Spent<S, R>);

fn note<S: Cost, M: Merge<S>>(seen: &mut Seen<M::Key, Label<S, M>>, state: &S) -> bool {
    let (key, cost) = M::read(state);
    seen.note(key, cost, dominates::<S, _>)
}

impl<S: Dominance, T> Dominated<S, S::Key, T> {
    /// Adds a table to `inner`.
    pub fn new(inner: T) -> Self {
        Self {
            key_and_cost: Some(ByKey::read),
            note: note::<S, ByKey>,
            ..Self::off(inner)
        }
    }
}

impl<S: Resources, T> Dominated<S, S::Place, T, S::Resource> {
    /// Adds a table to `inner` that compares paths by their [`Resources`].
    pub fn with_resources(inner: T) -> Self {
        Self {
            key_and_cost: Some(ByResources::read),
            note: note::<S, ByResources>,
            ..Self::off(inner)
        }
    }
}

impl<S: Cost, K, T, R> Dominated<S, K, T, R> {
    pub(crate) fn off(inner: T) -> Self {
        Self {
            inner,
            key_and_cost: None,
            note: |_, _| true,
            seen: Some(Seen::new(0)),
            table: Table::default(),
            path: PathKeys::default(),
            shard_depth: 0,
            nodes: 0,
            is_stale: false,
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.key_and_cost.is_some()
    }

    pub(crate) fn forget(&mut self) {
        (self.seen, self.table, self.path) =
            (Some(Seen::new(0)), Table::default(), PathKeys::default());
    }
}

impl<S: Cost, K: Eq + Hash, T, R: Resource> Dominated<S, K, T, R> {
    fn clear_if_stale(&mut self) {
        if core::mem::take(&mut self.is_stale) {
            self.seen.iter_mut().for_each(Seen::clear);
            self.table.clear();
        }
    }

    /// The states on the present path may now be forgotten, which lets a cycle go round once more.
    #[cold]
    fn hand_over(&mut self) {
        for (key, cost) in self.seen.take().into_iter().flat_map(Seen::into_states) {
            self.table.add(Hashed::new(key), cost, 1, |_, _| false);
        }
    }

    /// Puts a state on the path, unless it is dominated. True if it did.
    #[inline(never)]
    fn enter_path(&mut self, state: &S, depth: usize) -> bool {
        let arrived = self
            .arrive(state, depth)
            .filter(|arrived| !self.is_dominated(arrived));
        arrived.map(|arrived| self.path.push(arrived)).is_some()
    }

    /// Forgets the nodes from `depth` down, if a path was abandoned there.
    #[inline(always)]
    fn start_node(&mut self, depth: usize) {
        while self.path.pop_from(depth).is_some() {}
        self.nodes += 1;
    }

    /// The state's entry for the path, if it should have one.
    #[inline(always)]
    fn arrive(&self, state: &S, depth: usize) -> Option<OnPath<K, Spent<S, R>>> {
        let (key, cost) = self.key_and_cost.filter(|_| depth >= self.shard_depth)?(state);
        Some(OnPath {
            key: Hashed::new(key),
            cost,
            depth,
            nodes_before: self.nodes,
        })
    }

    #[inline(always)]
    fn is_dominated(&self, OnPath { key, cost, .. }: &OnPath<K, Spent<S, R>>) -> bool {
        let is_as_good = |earlier: &_| dominates::<S, R>(earlier, cost);
        self.path.has(key, is_as_good) || self.table.has(key, is_as_good)
    }
}

impl<S: Cost, K: Eq + Hash, T: Strategy<S>, R: Resource> Strategy<S> for Dominated<S, K, T, R> {
    fn prepare(&mut self, context: Context) {
        if self.is_on() {
            self.clear_if_stale();
            self.table.prepare(context);
            self.seen
                .iter_mut()
                .for_each(|seen| seen.max_bytes = context.memory / SEEN_SHARE);
            if context.threads > 1 || self.seen.as_ref().is_some_and(Seen::is_full) {
                self.hand_over();
            }
        }
        self.shard_depth = context.shard_depth;
        self.inner.prepare(context);
    }

    #[inline(always)]
    fn enter(&mut self, state: &S, depth: usize) -> Step {
        if self.seen.is_none() {
            self.start_node(depth);
        }
        let mut step = self.inner.enter(state, depth);
        if step.descends && self.is_on() && depth >= self.shard_depth {
            step.descends = match &mut self.seen {
                Some(seen) => {
                    let is_new = (self.note)(seen, state);
                    if seen.is_full() {
                        self.hand_over();
                    }
                    is_new
                }
                None => self.enter_path(state, depth),
            };
        }
        step
    }

    /// A node that is shared with other tasks goes in too, as somebody will search the rest of it.
    #[inline(always)]
    fn leave(&mut self, state: &mut S, choice: &S::Choice, depth: usize) {
        if let Some(left) = self.path.pop_from(depth) {
            let work = self.nodes - left.nodes_before;
            self.table.add(left.key, left.cost, work, dominates::<S, R>);
        }
        self.inner.leave(state, choice, depth);
    }

    /// A checkpoint has no table, so without the path a cycle would go round again after each.
    fn retrace(&mut self, state: &S, depth: usize, tried: u64) {
        self.start_node(depth);
        if self.is_on() && depth >= self.shard_depth && !state.is_dead_end() {
            if let Some(seen) = &mut self.seen {
                (self.note)(seen, state);
            } else if let Some(arrived) = self.arrive(state, depth) {
                self.path.push(arrived);
            }
        }
        self.inner.retrace(state, depth, tried);
    }

    /// A state that was searched in one round may have more below it in the next.
    fn leave_root(&mut self, root: &mut S) {
        self.is_stale = true;
        self.inner.leave_root(root);
    }

    fn next_round(&mut self, nodes: u64) -> bool {
        let goes_on = self.inner.next_round(nodes);
        if goes_on {
            self.clear_if_stale();
        }
        goes_on
    }

    fn lose_path(&mut self, nodes: usize) {
        self.clear_if_stale();
        self.inner.lose_path(nodes);
    }

    delegate!(
        choices,
        skips_choice,
        skips_siblings,
        stop_reason,
        paused,
        round,
        fraction_done
    );
}

#[cfg(feature = "parallel")]
impl<S: Cost<Value: Send>, K: Eq + Hash + Send, T: Fork<S>, R: Resource + Send> Fork<S>
    for Dominated<S, K, T, R>
{
    const DIVISION: Division = match T::DIVISION {
        Division::Rounds => panic!("rounds that run side by side cannot share a table"),
        division => division,
    };

    fn fork(&self) -> Self {
        Self {
            key_and_cost: self.key_and_cost,
            note: self.note,
            seen: None,
            table: self.table.share(),
            shard_depth: self.shard_depth,
            ..Self::off(self.inner.fork())
        }
    }

    /// Under restarts the rest of the run that this one began may have been dropped.
    fn merge(&mut self, copy: Self) {
        self.seen.iter_mut().for_each(Seen::clear);
        self.inner.merge(copy.inner);
    }

    delegate!(sync, has_enough, barren_depth);
}

#[cfg(feature = "checkpoint")]
impl<S: Cost, K: Eq + Hash, T: crate::plumbing::Save<S>, R: Resource> crate::plumbing::Save<S>
    for Dominated<S, K, T, R>
{
    delegate!(save, restore);
}

impl<S: Cost, K: Clone, T: Clone, R: Clone> Clone for Dominated<S, K, T, R> {
    fn clone(&self) -> Self {
        Self {
            inner: self.inner.clone(),
            seen: self.seen.clone(),
            table: self.table.clone(),
            path: self.path.clone(),
            ..*self
        }
    }
}

impl<S: Cost, K, T: fmt::Debug, R> fmt::Debug for Dominated<S, K, T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Dominated").field(&self.inner).finish()
    }
}
