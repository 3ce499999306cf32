//! The database: blocks, receipts, records, indexes and the state tree, in RocksDB.
//!
//! A block and all that it changes go in one synced write, so a crash leaves the database at one height or the next.
//! Every query reads one snapshot.

mod bulk;
mod caches;
mod check;
mod copies;
mod database;
mod gaps;
mod joining;
mod layout;
mod listing;
mod migration;
mod reader;
mod replayed;
mod scan;
mod snapshot;
mod stretches;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::bail;
pub(crate) use copies::verify_copy;
use database::Database;
pub(crate) use database::MEND;
use daucus_genesis::Genesis;
use daucus_rpc::server::{Earnings, Location, Trail, View};
use daucus_runtime::chain::{Block, Commit, Executed, Header, Receipt, ValidatorSet};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Changes, Fault, MemoryState, Record};
use daucus_runtime::value::encode;
use layout::{Column, Key};
pub(crate) use listing::index_keys;
use migration::FORMAT;
use reader::Reader;
pub use replayed::ReplayFolder;
use rocksdb::{ColumnFamily, WriteBatch, WriteOptions};
pub(crate) use snapshot::Snapshot;
pub(crate) use writer::Writer;

use crate::replica::Halt;

/// Clones share one database.
#[derive(Clone)]
pub struct Store(Arc<Database>, Arc<Beginning>);

/// Block 0, and the state that it leaves. That stands in for the stored state while another is being fetched.
struct Beginning {
    block: Executed,
    state: MemoryState,
}

impl Store {
    /// Opens the database in `path`, which must be of this genesis, or creates it. One of an earlier format is
    /// migrated first.
    pub fn open(path: &Path, genesis: &Genesis) -> anyhow::Result<Self> {
        let store = Self::open_unmigrated(path, genesis)?;
        store.migrate().map_err(Halt::Storage)?;
        Ok(store)
    }

    /// Leaves an earlier format as it is, so that a check or a backup does not close the way back to an earlier release.
    pub(crate) fn open_unmigrated(path: &Path, genesis: &Genesis) -> anyhow::Result<Self> {
        Self::of(Database::open(path)?, path, genesis)
    }

    /// As [`Store::open_unmigrated`], giving up what follows any damage in its log. Returns the height that it had acknowledged.
    pub(crate) fn salvage(path: &Path, genesis: &Genesis) -> anyhow::Result<(Self, Option<u64>)> {
        let (database, acknowledged) = Database::salvage(path)?;
        Ok((Self::of(database, path, genesis)?, acknowledged))
    }

    fn of(database: Database, path: &Path, genesis: &Genesis) -> anyhow::Result<Self> {
        let store = Self::around(database, genesis.block());
        match store.reader().decoded::<u32>(Key::Format)? {
            None => {
                let mut batch = Writes::new(&store);
                batch.put(Key::Format, &FORMAT);
                batch.add_block(genesis.block(), &Commit::default());
                batch.write()?;
            }
            Some(..=FORMAT) => {}
            Some(other) => bail!(
                "the database in {} has format {other}, and this release reads formats up to {FORMAT}; use a newer release",
                path.display()
            ),
        }
        let chain = store.latest()?.chain;
        if chain != genesis.hash() {
            bail!(
                "the database in {} is of chain {chain}, but the genesis file is of chain {}",
                path.display(),
                genesis.hash()
            );
        }
        Ok(store)
    }

    fn around(database: Database, genesis: &Executed) -> Self {
        let mut state = MemoryState::default();
        state.apply(&genesis.changes, &genesis.tree);
        Self(Arc::new(database), Arc::new(Beginning { block: genesis.clone(), state }))
    }

    fn reader(&self) -> Reader<'_> {
        Reader::latest(&self.0, false)
    }

    /// The header of the last block that was written.
    pub fn latest(&self) -> Result<Header, Fault> {
        self.reader().required(Key::Tip)
    }

    /// The first damage that any read has met.
    pub(crate) fn damage(&self) -> Option<Fault> {
        self.0.damage.get().cloned()
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot<'_>, Fault> {
        Snapshot::take(self)
    }

    pub(crate) fn view(&self) -> Result<Box<dyn View + '_>, Fault> {
        Ok(Box::new(self.snapshot()?))
    }
}

struct Writes<'a> {
    database: &'a Database,
    /// Finding a column by its name, for each key, would cost more than adding the key.
    columns: [&'a ColumnFamily; Column::ALL.len()],
    writes: WriteBatch,
    /// What to add to each payee's totals.
    earnings: BTreeMap<Payee, Earnings>,
}

impl<'a> Writes<'a> {
    fn new(store: &'a Store) -> Self {
        Self {
            database: &store.0,
            columns: Column::ALL.map(|column| column.of(&store.0.rocks)),
            writes: WriteBatch::default(),
            earnings: BTreeMap::new(),
        }
    }

    /// Growing a batch copies all of it. This has room for a block's state, and for receipts as large as its transactions.
    fn with_room_for(store: &'a Store, Executed { block, changes, tree, .. }: &Executed) -> Self {
        const FRAMING: usize = 8;
        let changes = changes.iter().map(|(key, value)| FRAMING + key.len() + value.as_ref().map_or(0, Vec::len));
        let nodes = tree.nodes.iter().map(|(key, node)| FRAMING + key.len() + node.len());
        let history = block.transactions.iter().map(|transaction| 3 * transaction.0.len() + 512);
        Self::with_room(store, changes.chain(nodes).chain(history).sum())
    }

    fn with_room(store: &'a Store, bytes: usize) -> Self {
        Self { writes: WriteBatch::with_capacity_bytes(bytes), ..Self::new(store) }
    }

    fn put(&mut self, key: Key, value: &impl borsh::BorshSerialize) {
        self.set(key.column(), &key.bytes(), Some(&encode(value)));
    }

    fn set(&mut self, column: Column, key: &[u8], value: Option<&[u8]>) {
        match value {
            Some(value) => self.writes.put_cf(self.columns[column as usize], key, value),
            None => self.writes.delete_cf(self.columns[column as usize], key),
        }
    }

    fn add_block(&mut self, executed: &Executed, commit: &Commit) {
        let Executed { block, receipts, changes, tree } = executed;
        self.put(Key::Tip, &block.header);
        self.add_history(block, commit, receipts);
        if let Some(Some(validators)) = changes.get(&ValidatorSet::TABLE.key(&())) {
            self.set(Column::Blocks, &Key::Validators(block.header.height).bytes(), Some(validators));
        }
        self.add_changes(changes);
        self.add_nodes(&tree.nodes);
    }

    fn add_history(&mut self, block: &Block, commit: &Commit, receipts: &[Receipt]) {
        let height = block.header.height;
        self.put(Key::Header(height), &(&block.header, commit));
        self.put(Key::Transactions(height), &block.transactions);
        for (receipt, index) in receipts.iter().zip(0..) {
            self.put(Key::Receipt(Location { height, index }), receipt);
        }
        self.add_lookups(&block.header, receipts);
    }

    fn put_validators(&mut self, height: u64, validators: &ValidatorSet) {
        self.set(Column::Blocks, &Key::Validators(height).bytes(), Some(&validators.to_stored()));
    }

    fn add_changes(&mut self, changes: &Changes) {
        changes.iter().for_each(|(key, value)| self.set(Column::holding(key), key, value.as_deref()));
    }

    fn add_nodes(&mut self, nodes: &BTreeMap<Vec<u8>, Vec<u8>>) {
        nodes.iter().for_each(|(key, node)| self.set(Column::Tree, key, Some(node)));
    }

    fn clear(&mut self, column: Column) {
        self.writes.delete_range_cf(self.columns[column as usize], &[][..], &[u8::MAX]);
    }

    fn add_lookups(&mut self, header: &Header, receipts: &[Receipt]) {
        let height = header.height;
        let mut lookups = vec![(Key::Height(header.hash()).bytes(), encode(&height))];
        for (receipt, index) in receipts.iter().zip(0..) {
            let at = Location { height, index };
            lookups.push((Key::Location(receipt.transaction).bytes(), encode(&(height, index))));
            lookups.extend(Trail::of(receipt).into_iter().map(|trail| (Key::History(trail, at).bytes(), Vec::new())));
            for (payee, more) in Earnings::of(receipt) {
                self.earnings.entry(payee).or_default().add(more);
            }
        }
        // RocksDB finds a key's place sooner when it is near the last one's.
        lookups.sort_unstable();
        lookups.iter().for_each(|(key, value)| self.set(Column::Lookups, key, Some(value)));
    }

    fn write(self) -> Result<(), Fault> {
        let mut options = WriteOptions::default();
        options.set_sync(true);
        self.write_with(&options)
    }

    fn write_with(mut self, options: &WriteOptions) -> Result<(), Fault> {
        for (payee, mut sum) in std::mem::take(&mut self.earnings) {
            sum.add(Reader::latest(self.database, false).decoded(Key::Earnings(payee))?.unwrap_or_default());
            self.put(Key::Earnings(payee), &sum);
        }
        self.database.rocks.write_opt(self.writes, options).map_err(|error| self.database.fault(error))
    }
}

#[cfg(test)]
mod tests {
    use daucus_genesis::sandbox;
    use daucus_runtime::state::{State, Table};
    use daucus_runtime::value::Timestamp;

    use super::*;

    pub fn golden(name: &str) -> std::path::PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/golden/1").join(name)
    }

    /// A copy of the database that the first release wrote, opened as it is.
    pub fn first_format(folder: &Path) -> Store {
        for file in golden("node0/data").read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
        Store::open_unmigrated(folder, &Genesis::read(&golden("genesis.json")).unwrap()).unwrap()
    }

    fn genesis(time: u64) -> Genesis {
        Genesis::new(sandbox::seeded(1, Timestamp::from_ms(time))).unwrap()
    }

    #[test]
    fn a_scan_meets_no_neighbouring_keys_also_after_reopening() {
        let folder = tempfile::tempdir().unwrap();
        let genesis = genesis(1);
        let (memory, _) = genesis.state();
        for _ in 0..2 {
            let store = Writer::new(Store::open(folder.path(), &genesis).unwrap()).unwrap();
            for span in Table::ALL.iter().flat_map(|table| [table.span(&()), table.span(&()).reversed()]) {
                assert_eq!(store.scan(&span).collect::<Vec<_>>(), memory.scan(&span).collect::<Vec<_>>(), "{span:?}");
            }
            assert_eq!(store.scan(&Table::Account.span(&())).count(), sandbox::accounts().count());
        }
    }

    #[test]
    fn another_chain_or_a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |time| Store::open(folder.path(), &genesis(time)).err().unwrap().to_string();
        drop(Store::open(folder.path(), &genesis(1)).unwrap());
        assert!(refusal(2).contains("but the genesis file is of chain"));

        let store = Store::open(folder.path(), &genesis(1)).unwrap();
        let mut batch = Writes::new(&store);
        batch.put(Key::Format, &(FORMAT + 1));
        batch.write().unwrap();
        drop(store);
        assert!(refusal(1).contains("use a newer release"));
    }
}
