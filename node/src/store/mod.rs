//! The database: blocks, receipts, records, indexes and the state tree, in RocksDB.
//!
//! A block and all that it changes go in one synced write, so a crash leaves the database at one height or the next.
//! Every query reads one snapshot.

mod caches;
mod check;
mod copies;
mod database;
mod gaps;
mod layout;
mod listing;
mod migration;
mod reader;
mod replayed;
mod scan;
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
use daucus_runtime::chain::{Commit, Executed, Header, Receipt, ValidatorSet};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Fault, Record};
use daucus_runtime::value::encode;
use layout::{Column, Key};
use migration::FORMAT;
use reader::{Reader, Snapshot};
pub use replayed::ReplayFolder;
use rocksdb::{ColumnFamily, WriteBatch, WriteOptions};
pub(crate) use writer::Writer;

use crate::replica::Halt;

/// Clones share one database.
#[derive(Clone)]
pub struct Store(Arc<Database>);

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
        let store = Self(Arc::new(database));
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

    fn snapshot(&self) -> Result<Snapshot<'_>, Fault> {
        Snapshot::take(&self.0)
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

    /// Growing a batch copies all of it. This has room for a block's state, and as much again for the rest.
    fn with_room_for(store: &'a Store, executed: &Executed) -> Self {
        let values = executed.changes.values().flatten().chain(executed.tree.nodes.values());
        Self { writes: WriteBatch::with_capacity_bytes(2 * values.map(Vec::len).sum::<usize>()), ..Self::new(store) }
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
        let height = block.header.height;
        self.put(Key::Tip, &block.header);
        self.put(Key::Header(height), &(&block.header, commit));
        self.put(Key::Transactions(height), &block.transactions);
        for (receipt, index) in receipts.iter().zip(0..) {
            self.put(Key::Receipt(Location { height, index }), receipt);
        }
        self.add_lookups(&block.header, receipts);
        if let Some(Some(validators)) = changes.get(&ValidatorSet::TABLE.key(&())) {
            self.set(Column::Blocks, &Key::Validators(height).bytes(), Some(validators));
        }
        for (key, value) in changes.iter() {
            self.set(Column::holding(key), key, value.as_deref());
        }
        self.add_nodes(&tree.nodes);
    }

    fn add_nodes(&mut self, nodes: &BTreeMap<Vec<u8>, Vec<u8>>) {
        nodes.iter().for_each(|(key, node)| self.set(Column::Tree, key, Some(node)));
    }

    fn clear(&mut self, column: Column) {
        self.writes.delete_range_cf(self.columns[column as usize], &[][..], &[u8::MAX]);
    }

    fn add_lookups(&mut self, header: &Header, receipts: &[Receipt]) {
        let height = header.height;
        self.put(Key::Height(header.hash()), &height);
        for (receipt, index) in receipts.iter().zip(0..) {
            self.put(Key::Location(receipt.transaction), &(height, index));
            for trail in Trail::of(receipt) {
                self.put(Key::History(trail, Location { height, index }), &());
            }
            for (payee, more) in Earnings::of(receipt) {
                self.earnings.entry(payee).or_default().add(more);
            }
        }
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
