//! What a problem is: the traits that users implement, and the wrappers that are problems too.

mod blame;
mod choice_bound;
mod contract;
mod cost;
mod depth_bound;
mod dominance;
mod fallible;
mod found;
mod from_fn;
mod keyed;
mod learn;
mod path_length;
mod push_fn;
mod resources;
mod scored;
mod two_player;
mod weight;
mod weighted;
mod wrapper;

pub use blame::Blame;
pub use choice_bound::ChoiceBound;
pub use contract::Search;
pub use cost::Cost;
pub use depth_bound::DepthBound;
pub use dominance::Dominance;
pub use fallible::Fallible;
pub use found::Found;
pub use from_fn::{FromFn, from_fn};
pub use keyed::Keyed;
pub use learn::Learn;
pub use path_length::PathLength;
pub use push_fn::{from_push_fn, from_weighted_push_fn};
pub use resources::{Resource, Resources};
pub use scored::Scored;
pub use two_player::TwoPlayer;
pub use weight::Weight;
pub use weighted::{Weighted, from_weighted_fn};

pub use cost::{best_first, is_better, is_comparable, is_no_worse};

pub(crate) use contract::count_choices;
#[cfg(feature = "std")]
pub(crate) use contract::has_children;
pub(crate) use wrapper::Wrapper;
#[cfg(feature = "std")]
pub(crate) use wrapper::{forward, wrapper_methods};
