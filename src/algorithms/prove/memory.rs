//! The prover's table, behind a trait so that only games that use it need keys.

use crate::algorithms::table::Table;
use crate::{Keyed, Search};

/// What is known of a state that has been proved.
pub(super) struct Known<C> {
    pub(super) won: bool,
    /// The length of its main line, which starts with `choice`.
    pub(super) length: usize,
    pub(super) choice: C,
}

pub(super) trait Memory<S: Search>: Send {
    fn set_max_bytes(&mut self, max_bytes: usize);
    fn recall(&self, state: &S) -> Option<&Known<S::Choice>>;
    fn remember(&mut self, state: &S, known: Known<S::Choice>, work: u64);
}

impl<S: Keyed<Key: Send, Choice: Send>> Memory<S> for Table<S::Key, Known<S::Choice>> {
    fn set_max_bytes(&mut self, max_bytes: usize) {
        Table::set_max_bytes(self, max_bytes);
    }

    fn recall(&self, state: &S) -> Option<&Known<S::Choice>> {
        self.get(&state.key())
    }

    fn remember(&mut self, state: &S, known: Known<S::Choice>, work: u64) {
        self.insert(state.key(), known, work);
    }
}
