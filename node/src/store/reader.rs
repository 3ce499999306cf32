//! Reading the database.

use borsh::BorshDeserialize;
use daucus_runtime::chain::{Block, CertifiedBlock};
use daucus_runtime::state::{Entries, Fault, Span, State};
use daucus_runtime::value::decode;
use rocksdb::{DBIterator, IteratorMode, ReadOptions};

use super::database::Database;
use super::gaps::Seen;
use super::layout::{Column, Key};
use super::scan::IndexScan;
use crate::join::Standing;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub database: &'a Database,
    pub seen: Seen,
    pub snapshot: Option<&'a rocksdb::Snapshot<'a>>,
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

    pub fn standing(self) -> Result<Standing, Fault> {
        Ok(self.decoded(Key::Standing)?.unwrap_or_default())
    }

    pub fn block(self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        if (1..=self.standing()?.last_lacking()).contains(&height) {
            return Ok(None);
        }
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
