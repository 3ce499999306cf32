//! Reading the database.

use borsh::BorshDeserialize;
use daucus_rpc::server::{Earnings, Location, Topic, Trail, View};
use daucus_runtime::chain::{Block, CertifiedBlock, Commit, Header, Receipt, ValidatorSet};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Entries, Fault, Record, Span, State};
use daucus_runtime::value::{Hash, Timestamp, decode};
use rocksdb::{DBIterator, IteratorMode, ReadOptions};

use super::database::Database;
use super::gaps::Seen;
use super::layout::{Column, Key};
use super::scan::IndexScan;
use crate::clock;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub database: &'a Database,
    pub seen: Seen,
    snapshot: Option<&'a rocksdb::Snapshot<'a>>,
}

impl<'a> Reader<'a> {
    /// Only the writer may scan with this, since the database changes under any other reader.
    pub fn latest(database: &'a Database, is_writing: bool) -> Self {
        Self { database, seen: Seen::Latest { is_writing }, snapshot: None }
    }

    fn options(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        if let Some(snapshot) = self.snapshot {
            options.set_snapshot(snapshot);
        }
        options
    }

    pub fn bytes(self, column: Column, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let rocks = &self.database.rocks;
        rocks.get_cf_opt(column.of(rocks), key, &self.options()).map_err(|error| self.database.fault(error))
    }

    /// The runtime's entries in a span.
    pub fn scan(self, span: &Span) -> Entries<'a> {
        match Column::holding(&span.start) {
            Column::Indexes => Box::new(IndexScan::new(self, span)),
            column => self.entries(column, span),
        }
    }

    pub fn entries(self, column: Column, span: &Span) -> Entries<'a> {
        Box::new(self.iterator(column, span, 0).map(move |entry| {
            entry.map(|(key, value)| (key.into(), value.into())).map_err(|error| self.database.fault(error))
        }))
    }

    /// It fails as incomplete rather than step over more than `most_steps` deleted entries at once, unless that is 0.
    pub fn iterator(self, column: Column, span: &Span, most_steps: u64) -> DBIterator<'a> {
        let rocks = &self.database.rocks;
        let mut options = self.options();
        options.set_iterate_lower_bound(span.start.clone());
        options.set_iterate_upper_bound(span.end.clone());
        options.set_max_skippable_internal_keys(most_steps);
        let mode = if span.descending { IteratorMode::End } else { IteratorMode::Start };
        rocks.iterator_cf_opt(column.of(rocks), options, mode)
    }

    pub fn decoded<T: BorshDeserialize>(self, key: Key) -> Result<Option<T>, Fault> {
        self.bytes(key.column(), &key.bytes())?
            .map(|bytes| decode(&bytes).map_err(|error| self.database.damaged(error)))
            .transpose()
    }

    pub fn required<T: BorshDeserialize>(self, key: Key) -> Result<T, Fault> {
        self.decoded(key)?.ok_or_else(|| self.database.damaged("part of a block is missing from the database"))
    }

    pub fn block(self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        let Some((header, commit)) = self.decoded(Key::Header(height))? else { return Ok(None) };
        Ok(Some(CertifiedBlock {
            block: Block { header, transactions: self.required(Key::Transactions(height))? },
            commit,
        }))
    }
}

impl State for Reader<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.bytes(Column::holding(key), key)
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        Reader::scan(*self, span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.bytes(Column::Tree, key)
    }
}

/// The database as it was at one height, however many blocks are committed meanwhile.
pub(super) struct Snapshot<'a> {
    database: &'a Database,
    snapshot: rocksdb::Snapshot<'a>,
    tip: Header,
    now: Timestamp,
}

impl<'a> Snapshot<'a> {
    pub(super) fn take(database: &'a Database) -> Result<Self, Fault> {
        let snapshot = database.rocks.snapshot();
        let tip = Reader { snapshot: Some(&snapshot), ..Reader::latest(database, false) }.required(Key::Tip)?;
        Ok(Self { database, snapshot, tip, now: clock::now() })
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { database: self.database, seen: Seen::Snapshot(self.tip.height), snapshot: Some(&self.snapshot) }
    }
}

impl State for Snapshot<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.reader().bytes(Column::holding(key), key)
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        self.reader().scan(span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.reader().bytes(Column::Tree, key)
    }
}

fn strange_key() -> Fault {
    Fault::damage("the database holds a key of the wrong length")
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
        self.trail(Trail::Topic(topic), after, descending)
    }

    fn trail(
        &self,
        trail: Trail,
        after: Option<Location>,
        descending: bool,
    ) -> Box<dyn Iterator<Item = Result<Location, Fault>> + '_> {
        let span = Span { descending, ..Key::history(trail) };
        let prefix = span.start.len();
        let span = after.into_iter().fold(span, |span, at| span.after(&Key::History(trail, at).bytes()));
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

    fn earnings(&self, payee: Payee) -> Result<Earnings, Fault> {
        Ok(self.reader().decoded(Key::Earnings(payee))?.unwrap_or_default())
    }

    fn hashes_from(&self, start: Hash, count: usize) -> Result<Vec<Hash>, Fault> {
        let following = |key: Key| self.reader().entries(Column::Lookups, &key.onwards()).take(count);
        let entries = following(Key::Location(start)).chain(following(Key::Height(start)));
        entries.map(|entry| Ok(Hash(*entry?.0.last_chunk().ok_or_else(strange_key)?))).collect()
    }
}
