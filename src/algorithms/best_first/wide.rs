//! The choices of very wide nodes, which would otherwise be read again for each goal below them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::Search;

/// A choice at an earlier position is quick enough to find again.
const WIDE: usize = 1 << 8;

pub(super) struct WideNodes<C> {
    /// By the number of a node, as many of its first choices as there was room for.
    choices: BTreeMap<u32, Vec<C>>,
    total: usize,
}

impl<C: Clone> WideNodes<C> {
    pub(super) fn new() -> Self {
        let (choices, total) = (BTreeMap::new(), 0);
        Self { choices, total }
    }

    /// The choice at `position` of `node`, which has this `state`. It keeps no more than `most` in all.
    pub(super) fn choice(
        &mut self,
        state: &impl Search<Choice = C>,
        node: u32,
        position: usize,
        most: usize,
    ) -> Option<C> {
        let (read, room) = (
            || state.choices().into_iter(),
            most.saturating_sub(self.total),
        );
        if (WIDE..room).contains(&position) && !self.choices.contains_key(&node) {
            // Growing would take up to three times the room.
            let mut choices = Vec::with_capacity(read().take(room).count());
            choices.extend(read().take(room));
            self.total += choices.len();
            self.choices.insert(node, choices);
        }
        let kept = (self.choices.get(&node)).and_then(|choices| choices.get(position));
        kept.cloned().or_else(|| read().nth(position))
    }
}
