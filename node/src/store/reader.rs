//! Reading the database.

use borsh::BorshDeserialize;
use daucus_rpc::server::{Location, Topic, View};
use daucus_runtime::chain::{Block, CertifiedBlock, Commit, Header, Receipt, ValidatorSet};
use daucus_runtime::state::{Entries, Fault, Record, Span, State};
use daucus_runtime::value::{Hash, Timestamp, decode};
use rocksdb::{DB, IteratorMode, ReadOptions};

use super::layout::{Column, Key};
use crate::clock;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    db: &'a DB,
    snapshot: Option<&'a rocksdb::Snapshot<'a>>,
}

impl<'a> Reader<'a> {
    pub fn latest(db: &'a DB) -> Self {
        Self { db, snapshot: None }
    }

    fn options(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        self.snapshot.into_iter().for_each(|snapshot| options.set_snapshot(snapshot));
        options
    }

    pub fn bytes(self, column: Column, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.db.get_cf_opt(column.of(self.db), key, &self.options()).map_err(Fault::new)
    }

    pub fn entries(self, column: Column, span: &Span) -> Entries<'a> {
        let mut options = self.options();
        options.set_iterate_lower_bound(span.start.clone());
        options.set_iterate_upper_bound(span.end.clone());
        let mode = if span.descending { IteratorMode::End } else { IteratorMode::Start };
        let entries = self.db.iterator_cf_opt(column.of(self.db), options, mode);
        Box::new(entries.map(|entry| entry.map(|(key, value)| (key.into(), value.into())).map_err(Fault::new)))
    }

    pub fn decoded<T: BorshDeserialize>(self, key: Key) -> Result<Option<T>, Fault> {
        self.bytes(key.column(), &key.bytes())?.map(|bytes| decode(&bytes).map_err(Fault::new)).transpose()
    }

    pub fn required<T: BorshDeserialize>(self, key: Key) -> Result<T, Fault> {
        self.decoded(key)?.ok_or_else(|| Fault::new("part of a block is missing from the database"))
    }

    pub fn block(self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        let Some((header, commit)) = self.decoded(Key::Header(height))? else { return Ok(None) };
        Ok(Some(CertifiedBlock {
            block: Block { header, transactions: self.required(Key::Transactions(height))? },
            commit,
        }))
    }
}

/// The database as it was at one height, however many blocks are committed meanwhile.
pub(super) struct Snapshot<'a> {
    db: &'a DB,
    snapshot: rocksdb::Snapshot<'a>,
    tip: Header,
    now: Timestamp,
}

impl<'a> Snapshot<'a> {
    pub(super) fn take(db: &'a DB) -> Result<Self, Fault> {
        let snapshot = db.snapshot();
        let tip = Reader { db, snapshot: Some(&snapshot) }.required(Key::Tip)?;
        Ok(Self { db, snapshot, tip, now: clock::now() })
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { db: self.db, snapshot: Some(&self.snapshot) }
    }
}

impl State for Snapshot<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.reader().bytes(Column::holding(key), key)
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        self.reader().entries(Column::holding(&span.start), span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.reader().bytes(Column::Tree, key)
    }
}

fn strange_key() -> Fault {
    Fault::new("the database holds a key of the wrong length")
}

impl View for Snapshot<'_> {
    fn state(&self) -> &dyn State {
        self
    }

    fn tip(&self) -> &Header {
        &self.tip
    }

    fn now(&self) -> Timestamp {
        self.now
    }

    fn header(&self, height: u64) -> Result<Option<(Header, Commit)>, Fault> {
        self.reader().decoded(Key::Header(height))
    }

    fn block(&self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        self.reader().block(height)
    }

    fn receipts(&self, height: u64) -> Result<Vec<Receipt>, Fault> {
        self.reader()
            .entries(Column::Blocks, &Key::receipts(height))
            .map(|entry| decode(&entry?.1).map_err(Fault::new))
            .collect()
    }

    fn receipt(&self, location: Location) -> Result<Receipt, Fault> {
        self.reader().required(Key::Receipt(location))
    }

    fn locate(&self, transaction: &Hash) -> Result<Option<Location>, Fault> {
        Ok(self.reader().decoded(Key::Location(*transaction))?.map(|(height, index)| Location { height, index }))
    }

    fn height_of(&self, block: &Hash) -> Result<Option<u64>, Fault> {
        self.reader().decoded(Key::Height(*block))
    }

    fn history(
        &self,
        topic: Topic,
        after: Option<Location>,
        descending: bool,
    ) -> Box<dyn Iterator<Item = Result<Location, Fault>> + '_> {
        let span = Span { descending, ..Key::history(topic) };
        let prefix = span.start.len();
        let span = after.into_iter().fold(span, |span, at| span.after(&Key::History(topic, at).bytes()));
        let entries = self.reader().entries(Column::Lookups, &span);
        Box::new(
            entries.map(move |entry| entry?.0.get(prefix..).and_then(Location::from_bytes).ok_or_else(strange_key)),
        )
    }

    fn validator_changes(&self) -> Result<Vec<(u64, ValidatorSet)>, Fault> {
        let changes = self.reader().entries(Column::Blocks, &Key::validator_changes()).map(|entry| {
            let (key, value) = entry?;
            Ok((u64::from_be_bytes(*key.last_chunk().ok_or_else(strange_key)?), ValidatorSet::from_stored(&value)?))
        });
        changes.collect()
    }
}
