//! The state that an audit has replayed, on disk, so that it takes little memory and can be taken up again.

use std::path::Path;

use daucus_client::audit::Replayed;
use daucus_runtime::chain::{Executed, Header};
use daucus_runtime::promises;
use daucus_runtime::state::{Entries, Fault, Index, Span, State};
use rocksdb::WriteOptions;

use super::caches::Caches;
use super::database::Database;
use super::layout::{Column, Key, Room};
use super::{Store, Writes};

const CACHE_BYTES: usize = 48 << 20;

/// Headers, records, the tree and the indexes that execution reads. Writes are not synced, since a crash can lose only
/// the last blocks, which are then replayed again.
pub struct ReplayFolder {
    store: Store,
    caches: Caches,
}

impl ReplayFolder {
    /// Opens what an earlier audit left in `path`, or starts there from block 0. Only one process can have it open.
    pub fn open(path: &Path, genesis: &Executed) -> anyhow::Result<Self> {
        let database = Database::open_unwatched(path, Room::AUDIT)?;
        let mut folder = Self { store: Store::around(database, genesis), caches: Caches::new(CACHE_BYTES) };
        match folder.header(0)? {
            None => {
                promises::check_block(&folder, &genesis.receipts, &genesis.changes)?;
                folder.keep(genesis)?;
            }
            Some(first) => anyhow::ensure!(first == genesis.block.header, "{} is of another chain", path.display()),
        }
        Ok(folder)
    }
}

impl State for ReplayFolder {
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

impl Replayed for ReplayFolder {
    fn latest(&self) -> Result<Header, Fault> {
        self.store.latest()
    }

    fn header(&self, height: u64) -> Result<Option<Header>, Fault> {
        self.store.reader().decoded(Key::Header(height))
    }

    fn keep(&mut self, executed: &Executed) -> Result<(), Fault> {
        let header = &executed.block.header;
        let mut batch = Writes::with_room_for(&self.store, executed);
        batch.put(Key::Tip, header);
        batch.put(Key::Header(header.height), header);
        for (key, value) in executed.changes.iter().take_while(|(key, _)| !Index::serves_queries(key)) {
            batch.set(Column::holding(key), key, value.as_deref());
        }
        batch.add_nodes(&executed.tree.nodes);
        batch.write_with(&WriteOptions::default())?;
        self.store.0.gaps.advance(header.height, &executed.changes);
        self.caches.advance(executed);
        Ok(())
    }
}
