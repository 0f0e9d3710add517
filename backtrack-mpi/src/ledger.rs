//! Which shards are left, and what the finished ones come to.

use std::collections::BTreeSet;
use std::mem;
use std::path::Path;

use backtrack::Shard;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::journal::Journal;

/// What a shard comes to. The default is what no shards come to.
pub(crate) trait Outcome: Clone + Default + Serialize + DeserializeOwned + Send {}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send> Outcome for T {}

pub(crate) struct Ledger<T> {
    shards: u32,
    /// Neither finished nor handed out.
    unclaimed: BTreeSet<u32>,
    pub(crate) total: T,
    merge: fn(T, T) -> T,
    journal: Option<Journal>,
}

impl<T: Outcome> Ledger<T> {
    pub(crate) fn open(
        search: &str,
        shards: u32,
        journal: Option<&Path>,
        merge: fn(T, T) -> T,
    ) -> Result<Self, Error> {
        Shard::new(0, shards).map_err(|_| Error::Shards(shards))?;
        let (journal, finished) = journal
            .map(|path| Journal::open(path, search, shards))
            .transpose()?
            .unzip();
        let shards = journal.as_ref().map_or(shards, |journal| journal.shards);
        let (mut unclaimed, mut total): (BTreeSet<_>, _) = ((0..shards).collect(), T::default());
        for (shard, outcome) in finished.into_iter().flatten() {
            if unclaimed.remove(&shard) {
                total = merge(total, outcome);
            }
        }
        Ok(Self {
            shards,
            unclaimed,
            total,
            merge,
            journal,
        })
    }

    pub(crate) fn claim(&mut self) -> Option<Shard> {
        Shard::new(self.unclaimed.pop_first()?, self.shards).ok()
    }

    pub(crate) fn finish(&mut self, shard: u32, outcome: T) -> Result<(), Error> {
        if let Some(journal) = &mut self.journal {
            journal.record(shard, &outcome)?;
        }
        self.total = (self.merge)(mem::take(&mut self.total), outcome);
        Ok(())
    }
}
