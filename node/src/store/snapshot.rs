//! What queries read.

use daucus_rpc::server::{Earnings, Location, Topic, Trail, View};
use daucus_runtime::chain::{CertifiedBlock, Commit, Header, Receipt, ValidatorSet};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Entries, Fault, Record, Span, State};
use daucus_runtime::value::{Hash, Timestamp, decode};

use super::Store;
use super::gaps::Seen;
use super::layout::{Column, Key};
use super::reader::Reader;
use crate::clock;
use crate::join::Standing;

/// The database as it was at one height, however many blocks are committed meanwhile.
pub(crate) struct Snapshot<'a> {
    store: &'a Store,
    snapshot: rocksdb::Snapshot<'a>,
    tip: Header,
    pub(super) standing: Standing,
    now: Timestamp,
}

impl<'a> Snapshot<'a> {
    pub(super) fn take(store: &'a Store) -> Result<Self, Fault> {
        let snapshot = store.0.rocks.snapshot();
        let reader = Reader { snapshot: Some(&snapshot), ..store.reader() };
        let tip = reader.required(Key::Tip)?;
        Ok(Self { store, standing: reader.standing()?, snapshot, tip, now: clock::now() })
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader { database: &self.store.0, seen: Seen::Snapshot(self.tip.height), snapshot: Some(&self.snapshot) }
    }

    /// Refuses what only an old block that is still being fetched could answer. Half an answer would pass for a whole.
    fn must_have(&self, height: u64) -> Result<(), Fault> {
        match self.standing.last_lacking() {
            last if (1..=last).contains(&height) => {
                Err(Fault::not_yet(format_args!("it lacks blocks 1 to {last}, and is fetching them")))
            }
            _ => Ok(()),
        }
    }

    /// What was found or, if nothing was, whether that is the whole truth.
    fn found<T>(&self, found: Option<T>, height: u64) -> Result<Option<T>, Fault> {
        found.map_or_else(|| self.must_have(height).map(|()| None), |found| Ok(Some(found)))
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
        if let Standing::FetchingState { .. } = self.standing { &self.store.1.state } else { self }
    }

    fn tip(&self) -> &Header {
        &self.tip
    }

    fn now(&self) -> Timestamp {
        self.now
    }

    fn header(&self, height: u64) -> Result<Option<(Header, Commit)>, Fault> {
        self.found(self.reader().decoded(Key::Header(height))?, height)
    }

    fn block(&self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        self.found(self.reader().block(height)?, height)
    }

    fn receipts(&self, height: u64) -> Result<Vec<Receipt>, Fault> {
        self.must_have(height)?;
        self.reader()
            .entries(Column::Blocks, &Key::receipts(height))
            .map(|entry| decode(&entry?.1).map_err(Fault::new))
            .collect()
    }

    fn receipt(&self, location: Location) -> Result<Receipt, Fault> {
        self.reader().required(Key::Receipt(location))
    }

    fn locate(&self, transaction: &Hash) -> Result<Option<Location>, Fault> {
        let place = self.reader().decoded(Key::Location(*transaction))?;
        self.found(place.map(|(height, index)| Location { height, index }), 1)
    }

    fn height_of(&self, block: &Hash) -> Result<Option<u64>, Fault> {
        self.found(self.reader().decoded(Key::Height(*block))?, 1)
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
        let places =
            entries.map(move |entry| entry?.0.get(prefix..).and_then(Location::from_bytes).ok_or_else(strange_key));
        let is_known = move |at: &Location| at.height > self.standing.last_lacking();
        match self.must_have(1) {
            Err(gap) if descending => {
                Box::new(places.take_while(move |at| at.as_ref().map_or(true, is_known)).chain([Err(gap)]))
            }
            Err(gap) if !after.as_ref().is_some_and(is_known) => Box::new(std::iter::once(Err(gap))),
            _ => Box::new(places),
        }
    }

    fn validator_changes(&self) -> Result<Vec<(u64, ValidatorSet)>, Fault> {
        let changes = self.reader().entries(Column::Blocks, &Key::validator_changes()).map(|entry| {
            let (key, value) = entry?;
            Ok((u64::from_be_bytes(*key.last_chunk().ok_or_else(strange_key)?), ValidatorSet::from_stored(&value)?))
        });
        changes.collect()
    }

    fn earnings(&self, payee: Payee) -> Result<Earnings, Fault> {
        self.must_have(1)?;
        Ok(self.reader().decoded(Key::Earnings(payee))?.unwrap_or_default())
    }

    fn hashes_from(&self, start: Hash, count: usize) -> Result<Vec<Hash>, Fault> {
        let following = |key: Key| self.reader().entries(Column::Lookups, &key.onwards()).take(count);
        let entries = following(Key::Location(start)).chain(following(Key::Height(start)));
        entries.map(|entry| Ok(Hash(*entry?.0.last_chunk().ok_or_else(strange_key)?))).collect()
    }
}
