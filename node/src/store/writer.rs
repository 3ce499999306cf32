//! The database as the replica uses it. It is the only writer, so between its commits it needs no snapshot, and what it
//! has read or written stays true.

use std::cell::RefCell;

use daucus_runtime::chain::{CertifiedBlock, Commit, Executed, Header};
use daucus_runtime::state::{Entries, Fault, Span, State, Table};
use lru::LruCache;

use super::layout::{Column, Key};
use super::{Batch, Store};
use crate::replica::{Storage, VotingHeight};

const RECORD_CACHE_BYTES: usize = 48 << 20;
/// Holds all but the lowest inner nodes of a tree over a million batches.
const TREE_CACHE_BYTES: usize = 128 << 20;
/// What an entry takes beyond its key and value.
const ENTRY_BYTES: usize = 128;

pub struct Writer {
    store: Store,
    records: RefCell<Cache>,
    tree: RefCell<Cache>,
}

impl Writer {
    pub fn new(store: Store) -> Self {
        Self { store, records: Cache::new(RECORD_CACHE_BYTES).into(), tree: Cache::new(TREE_CACHE_BYTES).into() }
    }

    fn read(&self, cache: &RefCell<Cache>, column: Column, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let mut cache = cache.borrow_mut();
        if let Some(known) = cache.entries.get(key) {
            return Ok(known.clone());
        }
        let value = self.store.reader().bytes(column, key)?;
        cache.set(key, value.clone());
        Ok(value)
    }
}

impl State for Writer {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        match Column::holding(key) {
            Column::Records => self.read(&self.records, Column::Records, key),
            column => self.store.reader().bytes(column, key),
        }
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        self.store.reader().entries(Column::holding(&span.start), span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.read(&self.tree, Column::Tree, key)
    }
}

impl Storage for Writer {
    fn state(&self) -> &dyn State {
        self
    }

    fn latest(&self) -> Result<Header, Fault> {
        self.store.latest()
    }

    fn block(&self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        self.store.reader().block(height)
    }

    fn commit(&mut self, executed: &Executed, commit: &Commit, voting: Option<VotingHeight>) -> Result<(), Fault> {
        let mut batch = Batch::with_room_for(&self.store, executed);
        batch.add_block(executed, commit);
        voting.iter().for_each(|voting| batch.put(Key::Voting, voting));
        batch.write()?;

        let records = executed.changes.iter().filter(|(key, _)| Table::of(key).is_some());
        records.for_each(|(key, value)| self.records.get_mut().set(key, value.clone()));
        executed.tree.nodes.iter().for_each(|(key, node)| self.tree.get_mut().set(key, Some(node.clone())));
        Ok(())
    }

    fn voting_height(&self) -> Result<Option<VotingHeight>, Fault> {
        self.store.reader().decoded(Key::Voting)
    }
}

/// The values used last, or their absence, up to a number of bytes.
struct Cache {
    entries: LruCache<Vec<u8>, Option<Vec<u8>>>,
    bytes: usize,
    limit: usize,
}

impl Cache {
    fn new(limit: usize) -> Self {
        Self { entries: LruCache::unbounded(), bytes: 0, limit }
    }

    fn set(&mut self, key: &[u8], value: Option<Vec<u8>>) {
        let size = |key: &[u8], value: &Option<Vec<u8>>| ENTRY_BYTES + key.len() + value.as_ref().map_or(0, Vec::len);
        self.bytes += size(key, &value);
        self.bytes -= self.entries.put(key.into(), value).map_or(0, |old| size(key, &old));
        while self.bytes > self.limit
            && let Some((key, old)) = self.entries.pop_lru()
        {
            self.bytes -= size(&key, &old);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cache_keeps_the_latest_values_within_its_bytes() {
        let mut cache = Cache::new(3 * (ENTRY_BYTES + 1 + 100));
        for (key, length) in [(1, 100), (2, 100), (1, 50), (3, 100), (4, 100)] {
            cache.set(&[key], Some(vec![key; length]));
        }
        assert_eq!(
            cache.entries.iter().map(|(key, value)| (key[0], value.as_ref().unwrap().len())).collect::<Vec<_>>(),
            [(4, 100), (3, 100), (1, 50)]
        );
        assert_eq!(cache.bytes, 3 * (ENTRY_BYTES + 1) + 250);
    }
}
