//! The database as the replica uses it. It is the only writer, so between its commits it needs no snapshot, and what it
//! has read or written stays true.

use std::cell::RefCell;

use daucus_runtime::chain::{CertifiedBlock, Commit, Executed, Header};
use daucus_runtime::state::{Entries, Fault, Span, State};
use lru::LruCache;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::layout::{Column, Key};
use super::reader::Reader;
use super::{Store, Writes};
use crate::replica::{Storage, VotingHeight};

const RECORD_CACHE_BYTES: usize = 48 << 20;
/// Holds all but the lowest inner nodes of a tree over a million batches.
const TREE_CACHE_BYTES: usize = 128 << 20;
/// What an entry takes beyond its key and value.
const ENTRY_BYTES: usize = 128;

pub struct Writer {
    store: Store,
    /// The one thread that writes. A new thread for each block would scatter RocksDB's memory over many heaps.
    thread: ThreadPool,
    is_writing: bool,
    records: RefCell<Cache>,
    tree: RefCell<Cache>,
}

impl Writer {
    pub fn new(store: Store) -> Result<Self, Fault> {
        let thread =
            ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "store".into()).build().map_err(Fault::new)?;
        Ok(Self {
            store,
            thread,
            is_writing: false,
            records: Cache::new(RECORD_CACHE_BYTES).into(),
            tree: Cache::new(TREE_CACHE_BYTES).into(),
        })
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

    fn cache(&self, executed: &Executed) {
        let mut records = self.records.borrow_mut();
        let mut tree = self.tree.borrow_mut();
        let changed = executed.changes.iter().filter(|(key, _)| Column::holding(key) == Column::Records);
        changed.for_each(|(key, value)| records.set(key, value.clone()));
        for (key, node) in executed.tree.nodes.iter() {
            tree.set(key, Some(node.clone()));
        }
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
        Reader::latest(&self.store.0, self.is_writing).scan(span)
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

    fn commit(
        &mut self,
        executed: &Executed,
        commit: &Commit,
        voting: Option<VotingHeight>,
        meanwhile: &mut dyn FnMut(&dyn State),
    ) -> Result<(), Fault> {
        self.is_writing = true;
        let store = &self.store;
        let mut written = Err(Fault::new("the block was not written"));
        self.thread.in_place_scope(|scope| {
            scope.spawn(|_| {
                let mut batch = Writes::with_room_for(store, executed);
                batch.add_block(executed, commit);
                if let Some(voting) = &voting {
                    batch.put(Key::Voting, voting);
                }
                written = batch.write();
            });
            self.cache(executed);
            meanwhile(&executed.over(self));
        });
        self.is_writing = false;
        written?;
        self.store.0.gaps.advance(executed.block.header.height, &executed.changes);
        self.store.0.acknowledge(executed.block.header.height)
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
    use daucus_genesis::{Genesis, sandbox};
    use daucus_runtime::account::{Authority, RotateKeys};
    use daucus_runtime::chain::{BlockBuilder, Body, Inclusion, Tip, Transaction, Verified};
    use daucus_runtime::state::Index;
    use daucus_runtime::value::{Bytes, Timestamp};

    use super::*;

    /// The block after `tip`, in which the buyer changes keys for the `nonce`th time. That deletes an index entry.
    fn rotation(state: &dyn State, tip: &Tip, nonce: u64) -> Executed {
        let key = |nonce| sandbox::seeded_key(&format!("buyer{}", "'".repeat(usize::try_from(nonce).unwrap())));
        let body = Body {
            chain: tip.header.chain,
            sender: Authority::single(key(0).public_key()).address(),
            lane: 0,
            nonce,
            expires_at: Timestamp::MAX,
            reference: None,
            actions: [RotateKeys { authority: Authority::single(key(nonce + 1).public_key()) }.into()].into(),
        };
        let mut builder = BlockBuilder::new(state, tip, tip.next_time(tip.header.time));
        let tx = Verified::new(Bytes::of(&Transaction::signed(body, &key(nonce)))).unwrap();
        assert_eq!(builder.push(&tx), Ok(Inclusion::Included));
        builder.finish(tip.header.proposer).unwrap()
    }

    #[test]
    fn what_is_executed_while_a_block_is_written_is_what_executing_afterwards_gives() {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut writer = Writer::new(Store::open(folder.path(), &genesis).unwrap()).unwrap();
        let mut block = rotation(&writer, &genesis.state().1, 0);
        for nonce in 1..4 {
            assert!(block.changes.values().any(Option::is_none));
            let next = |state: &dyn State| {
                let next = rotation(state, &Tip::read(state, block.block.header.clone()).unwrap(), nonce);
                (next.block, next.tree.nodes, state.scan(&Index::all()).collect::<Vec<_>>())
            };
            let before = next(&block.over(&writer));
            let mut meanwhile = None;
            writer.commit(&block, &Commit::default(), None, &mut |state| meanwhile = Some(next(state))).unwrap();

            let uncached = Writer::new(writer.store.clone()).unwrap();
            assert_eq!(before, next(&uncached));
            assert_eq!(meanwhile, Some(before));
            block = rotation(&writer, &Tip::read(&writer, writer.latest().unwrap()).unwrap(), nonce);
        }
    }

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
