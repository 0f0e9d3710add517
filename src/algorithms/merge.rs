//! Which paths a search takes for ways to the same thing.

use core::hash::Hash;

use crate::plumbing::is_no_worse;
use crate::{Cost, Dominance, Resource, Resources};

/// How a [`Beam`](crate::Beam) or a [`BestFirst`](crate::BestFirst) compares paths: [`NoTable`], [`ByKey`] or
/// [`ByResources`]. Their calls pick it, so it need be named only to write down a search's type.
/// It is not meant to be implemented.
pub trait Merge<S: Cost> {
    /// Only paths with equal keys are compared.
    #[doc(hidden)]
    type Key: Eq + Hash;
    /// What they are compared by, beside their cost.
    #[doc(hidden)]
    type Resource: Resource;
    /// Otherwise [`read`](Self::read) is not called.
    #[doc(hidden)]
    const IS_ON: bool = true;

    /// A state's key, cost so far and resource.
    #[doc(hidden)]
    fn read(state: &S) -> (Self::Key, Spent<S, Self::Resource>);
}

/// A path's cost so far, and its resource.
pub(crate) type Spent<S, R> = (<S as Cost>::Value, R);

/// The same, as a [`Merge`] reads it.
pub(crate) type Label<S, M> = Spent<S, <M as Merge<S>>::Resource>;

/// Does the first path make the second needless, if they have the same key?
#[inline(always)]
pub(crate) fn dominates<S: Cost, R: Resource>(a: &Spent<S, R>, b: &Spent<S, R>) -> bool {
    is_no_worse::<S>(&a.0, &b.0) && a.1.is_at_most(&b.1)
}

/// Paths are not compared.
#[derive(Clone, Copy, Debug)]
pub struct NoTable;

impl<S: Cost> Merge<S> for NoTable {
    type Key = ();
    type Resource = ();
    const IS_ON: bool = false;

    fn read(state: &S) -> ((), Spent<S, ()>) {
        ((), (state.bound(), ()))
    }
}

/// Paths are compared by [`Dominance`].
#[derive(Clone, Copy, Debug)]
pub struct ByKey;

impl<S: Dominance> Merge<S> for ByKey {
    type Key = S::Key;
    type Resource = ();

    #[inline(always)]
    fn read(state: &S) -> (S::Key, Spent<S, ()>) {
        (state.key(), (state.cost_so_far(), ()))
    }
}

/// Paths are compared by [`Resources`].
#[derive(Clone, Copy, Debug)]
pub struct ByResources;

impl<S: Resources> Merge<S> for ByResources {
    type Key = S::Place;
    type Resource = S::Resource;

    #[inline(always)]
    fn read(state: &S) -> (S::Place, Spent<S, S::Resource>) {
        (state.place(), state.spent())
    }
}
