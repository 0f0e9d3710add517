//! A table in parts, so that threads seldom want the same lock, and growing never takes long.

use alloc::vec::Vec;
use core::hash::Hash;
use core::{fmt, iter, mem};
#[cfg(feature = "parallel")]
use std::sync::{Arc, Mutex};

use super::Hashed;
use super::stripe::Stripe;
use crate::engine::Context;
#[cfg(feature = "parallel")]
use crate::util::lock;

const MAX_STRIPES: usize = 64;
/// Each stripe keeps to its own part of the budget, so a small budget is not cut into useless ones.
const MIN_STRIPE_BYTES: usize = 256 << 10;
/// Until it has this many entries a table is one stripe, which is quicker to make.
const SMALL_TABLE: usize = 3 << 9;

/// A hash table that forgets rather than outgrow its memory: first the entries that save the least work.
///
/// It has no room until it is [prepared](Self::prepare). Threads can [share](Self::share) it.
///
/// ```
/// use backtrack::plumbing::{Context, Hashed, Runner, Step, Strategy, Table};
/// use backtrack::Keyed;
///
/// /// Skips the states that it remembers having entered.
/// struct Seldom<K>(Table<K, ()>);
///
/// impl<S: Keyed> Strategy<S> for Seldom<S::Key> {
///     fn prepare(&mut self, context: Context) { self.0.prepare(context) }
///
///     fn enter(&mut self, state: &S, _: usize) -> Step {
///         let key = Hashed::new(state.key());
///         if self.0.get(&key).is_some() {
///             return Step::PRUNE;
///         }
///         self.0.insert(key, (), 1);
///         Step::at(state, || true)
///     }
/// }
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 90), |_| false);
/// assert!(Runner::new(stairs, Seldom(Table::new())).try_next()?.is_none());
/// # Ok::<(), backtrack::Stopped>(())
/// ```
pub struct Table<K, V> {
    /// One thread uses these without any lock. There are none while they are shared.
    own: Vec<Stripe<K, V>>,
    #[cfg(feature = "parallel")]
    shared: Option<Arc<Locked<K, V>>>,
    max_bytes: usize,
}

#[cfg(feature = "parallel")]
type Locked<K, V> = Vec<Mutex<Stripe<K, V>>>;

impl<K: Eq + Hash, V> Table<K, V> {
    /// An empty table.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes [`Context::memory`] as its budget, and gets ready for [`Context::threads`]. Call it from
    /// [`Strategy::prepare`](crate::plumbing::Strategy::prepare).
    pub fn prepare(&mut self, context: Context) {
        self.set_max_bytes(context.memory);
        #[cfg(feature = "parallel")]
        if context.threads > 1 {
            if self.own.len() != self.most_stripes() {
                self.divide(self.most_stripes());
            }
            self.shared = Some(Arc::new(self.own.drain(..).map(Mutex::new).collect()));
        }
    }

    /// [`prepare`](Self::prepare) for one thread, outside a runner.
    pub fn set_max_bytes(&mut self, bytes: usize) {
        #[cfg(feature = "parallel")]
        if let Some(stripes) = self.shared.take().and_then(Arc::into_inner) {
            self.own = stripes.into_iter().flat_map(Mutex::into_inner).collect();
        }
        if mem::replace(&mut self.max_bytes, bytes) != bytes && !self.own.is_empty() {
            // Putting the entries back drops those that no longer fit.
            self.divide(self.own.len().min(self.most_stripes()));
        }
    }

    /// For a [fork](crate::plumbing::Fork::fork): the same table if it was prepared for several threads, and
    /// otherwise an empty one with the same budget.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn share(&self) -> Self {
        Self {
            own: Vec::new(),
            shared: self.shared.clone(),
            max_bytes: self.max_bytes,
        }
    }

    /// The value of `key`, if that is remembered.
    #[inline]
    #[must_use]
    pub fn get(&self, key: &Hashed<K>) -> Option<V>
    where
        V: Clone,
    {
        self.read(key, |stripe| {
            Some(stripe.find(&key.key, key.hash, |_| true)?.1.clone())
        })
    }

    /// Is a value that is `wanted` remembered for `key`?
    #[inline(always)]
    #[must_use]
    pub fn has(&self, key: &Hashed<K>, wanted: impl Fn(&V) -> bool) -> bool {
        self.read(key, |stripe| {
            stripe.find(&key.key, key.hash, &wanted).map(drop)
        })
        .is_some()
    }

    #[inline(always)]
    fn read<T>(&self, key: &Hashed<K>, read: impl Fn(&Stripe<K, V>) -> Option<T>) -> Option<T> {
        match self.own.get(stripe_of(key, self.own.len())) {
            Some(stripe) => read(stripe),
            None => self.read_shared(key, read),
        }
    }

    #[inline(never)]
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    fn read_shared<T>(
        &self,
        key: &Hashed<K>,
        read: impl Fn(&Stripe<K, V>) -> Option<T>,
    ) -> Option<T> {
        #[cfg(feature = "parallel")]
        if let Some(stripes) = &self.shared {
            return read(&lock(&stripes[stripe_of(key, stripes.len())]));
        }
        None
    }

    /// Remembers a value that took `work` nodes to find, if there is room, in place of any that `key` had.
    #[inline]
    pub fn insert(&mut self, key: Hashed<K>, value: V, work: u64) {
        self.add(key, value, work, |_, _| true);
    }

    /// The same, but beside the values that `key` has, of which it keeps up to eight. It takes the place of one
    /// only if `replaces(new, old)`.
    #[inline(always)]
    pub fn add(&mut self, key: Hashed<K>, value: V, work: u64, replaces: impl Fn(&V, &V) -> bool) {
        let index = stripe_of(&key, self.own.len());
        match self.own.get_mut(index) {
            Some(stripe) if stripe.len() != SMALL_TABLE => {
                stripe.insert(key, value, work, replaces)
            }
            _ => self.add_slowly(key, value, work, replaces),
        }
    }

    #[inline(never)]
    fn add_slowly(
        &mut self,
        key: Hashed<K>,
        value: V,
        work: u64,
        replaces: impl Fn(&V, &V) -> bool,
    ) {
        #[cfg(feature = "parallel")]
        if let Some(stripes) = &self.shared {
            return lock(&stripes[stripe_of(&key, stripes.len())])
                .insert(key, value, work, replaces);
        }
        if self.own.is_empty() {
            self.divide(1);
        } else if self.own.len() < self.most_stripes().min(2) {
            self.divide(self.most_stripes());
        }
        let index = stripe_of(&key, self.own.len());
        self.own[index].insert(key, value, work, replaces);
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.own.iter_mut().for_each(Stripe::clear);
        #[cfg(feature = "parallel")]
        for stripe in self.shared.iter().flat_map(|stripes| stripes.iter()) {
            lock(stripe).clear();
        }
    }

    fn most_stripes(&self) -> usize {
        (self.max_bytes / MIN_STRIPE_BYTES).clamp(1, MAX_STRIPES)
    }

    /// Deals the entries out to so many new stripes.
    #[cold]
    fn divide(&mut self, stripes: usize) {
        let empty = iter::repeat_with(|| Stripe::new(self.max_bytes / stripes));
        let old = mem::replace(&mut self.own, empty.take(stripes).collect());
        let each = old.iter().map(Stripe::len).sum::<usize>() / stripes;
        if each > 0 {
            self.own.iter_mut().for_each(|stripe| stripe.grow(2 * each));
        }
        for (key, value, work) in old.into_iter().flat_map(Stripe::into_entries) {
            self.own[stripe_of(&key, stripes)].insert(key, value, work, |_, _| false);
        }
    }
}

/// By the high bits of the hash, as the low ones choose the bucket.
#[inline]
fn stripe_of<K>(key: &Hashed<K>, stripes: usize) -> usize {
    (((key.hash >> 32) * stripes as u64) >> 32) as usize
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self {
            own: Vec::new(),
            #[cfg(feature = "parallel")]
            shared: None,
            max_bytes: 0,
        }
    }
}

/// A clone is a table of its own. It starts empty if threads used this one last.
impl<K: Clone, V: Clone> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self {
            own: self.own.clone(),
            #[cfg(feature = "parallel")]
            shared: None,
            max_bytes: self.max_bytes,
        }
    }
}

impl<K, V> fmt::Debug for Table<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("max_bytes", &self.max_bytes)
            .finish_non_exhaustive()
    }
}
