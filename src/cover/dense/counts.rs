//! The two ways for the dense method to count.

use crate::cover::node::Node;

/// How many live options each item has and how many uses it needs, in the level that is being made.
pub(super) trait Counts {
    /// Forgets all options. Never asked unless [`recounts`](Self::recounts) says so.
    fn clear(&mut self) {}
    /// Takes in some `options` of the word at `index`, and gives their number.
    fn add(&mut self, _index: usize, _options: u64) -> usize {
        0
    }
    fn is_open(&self, _item: u32) -> bool {
        false
    }
    /// After a `node` that is a dead end: any item, but best the one that it ran out of.
    fn starved(&self) -> u32 {
        0
    }
    /// Is it better to count the options that are left afresh, than to subtract those that go?
    fn recounts(&self) -> bool;
    fn subtract(&mut self, index: usize, options: u64) -> usize;
    /// Each of the option's items needs one use fewer.
    fn meet_needs(&mut self, option: usize);

    /// The node, where there are so many `live` options. `exact` counts those of one item.
    /// If the node has one way, `next_forced` then gives at least its item.
    fn node(&mut self, live: usize, exact: impl Fn(u32) -> u32) -> Node;
    /// An open item that must have all its live options, if one is known without a new `node`.
    fn next_forced(&mut self) -> Option<u32>;
    /// Is it known, without a new `node`, that this is a dead end?
    fn is_dead_end(&self) -> bool {
        false
    }
}
