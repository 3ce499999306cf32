//! The database as the replica uses it. It is the only writer, so between its commits it needs no snapshot, and what it
//! has read or written stays true.

use daucus_runtime::chain::{CertifiedBlock, Commit, Executed, Header};
use daucus_runtime::state::{Entries, Fault, Span, State};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::bulk::Bulk;
use super::caches::Caches;
use super::layout::Key;
use super::reader::Reader;
use super::{Store, Writes};
use crate::join::{Intake, Standing};
use crate::replica::{Storage, VotingHeight};

/// Holds all but the lowest nodes of a tree over a million batches.
const CACHE_BYTES: usize = 160 << 20;

pub struct Writer {
    pub(super) store: Store,
    pub(super) standing: Standing,
    pub(super) fetched: Bulk,
    /// The one thread that writes. A new thread for each block would scatter RocksDB's memory over many heaps.
    thread: ThreadPool,
    caches: Caches,
}

impl Writer {
    pub fn new(store: Store) -> Result<Self, Fault> {
        let thread =
            ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "store".into()).build().map_err(Fault::new)?;
        Ok(Self {
            standing: store.reader().standing()?,
            fetched: Bulk::default(),
            store,
            thread,
            caches: Caches::new(CACHE_BYTES),
        })
    }

    /// For when the state has changed other than by a block.
    pub(super) fn forget_the_state(&mut self) -> Result<(), Fault> {
        self.caches = Caches::new(CACHE_BYTES);
        self.store.0.gaps.forget();
        self.store.0.gaps.advance(self.store.latest()?.height, &Default::default());
        Ok(())
    }
}

impl State for Writer {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.caches.get(&self.store.reader(), key)
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        let reader = self.store.reader();
        self.caches.scan(move |span| reader.scan(span), span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.caches.tree_node(&self.store.reader(), key)
    }
}

/// The state that a block leaves, while the disk may or may not have that block.
struct Meanwhile<'a> {
    caches: &'a Caches,
    below: &'a dyn State,
}

impl State for Meanwhile<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.caches.get(self.below, key)
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        self.caches.scan(|span| self.below.scan(span), span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.caches.tree_node(self.below, key)
    }
}

impl Storage for Writer {
    fn state(&self) -> &dyn State {
        if let Standing::FetchingState { .. } = self.standing { &self.store.1.state } else { self }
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
            self.caches.advance(executed);
            meanwhile(&Meanwhile { caches: &self.caches, below: &executed.over(&Reader::latest(&store.0, true)) });
        });
        written?;
        self.store.0.gaps.advance(executed.block.header.height, &executed.changes);
        self.store.0.acknowledge(executed.block.header.height)
    }

    fn voting_height(&self) -> Result<Option<VotingHeight>, Fault> {
        self.store.reader().decoded(Key::Voting)
    }

    fn intake(&mut self) -> Option<&mut dyn Intake> {
        Some(self)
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
}
