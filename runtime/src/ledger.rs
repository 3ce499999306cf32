//! What an action works on: the state through a draft, with a meter on every read and write.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::event::Event;
use crate::limits;
use crate::names::{CertificateId, Index, Series};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::{Draft, Fault, IndexEntries, MeteredSpan, Record, State, Written, missing};
use crate::subjects::books::records::{Clock, Counter};
use crate::value::{Hash, Timestamp};

/// Where and when something is executed, and under which rules.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub chain: Hash,
    pub clock: Clock,
    pub rules: &'static Rules,
}

/// A record that borrows nothing, as all of ours are.
pub(crate) trait Stored: Record + 'static {}

impl<R: Record + 'static> Stored for R {}

/// Why an action did not finish.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error(transparent)]
    Refused(Box<Refusal>),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Abort {
    pub fn refusal(&self) -> Option<&Refusal> {
        if let Self::Refused(refusal) = self { Some(refusal) } else { None }
    }
}

impl From<Refusal> for Abort {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Abort>;

/// Action after action reads the same few records, and writes what it has just read. This many are kept decoded.
const RECORDS_AT_HAND: usize = 256;

/// What a key holds: the length that it is stored in, and the record, if there is one.
type Held<R> = (usize, Option<Rc<R>>);

/// One transaction's view of the state. Nothing written here counts until [`Ledger::finish`].
pub(crate) struct Ledger<'a> {
    draft: Draft<'a>,
    pub chain: Hash,
    pub height: u64,
    pub now: Timestamp,
    pub rules: &'static Rules,
    work: Cell<u64>,
    work_limit: u64,
    events: Vec<Event>,
    /// The certificates whose credits this transaction has taken.
    pub spanned: BTreeSet<CertificateId>,
    at_hand: RefCell<IndexMap<Vec<u8>, Held<dyn Any>, ahash::RandomState>>,
}

impl<'a> Ledger<'a> {
    pub fn new(state: &'a dyn State, Occasion { chain, clock, rules }: Occasion) -> Self {
        Self {
            draft: Draft::new(state),
            chain,
            height: clock.height,
            now: clock.time,
            rules,
            work: Cell::new(0),
            work_limit: limits::TRANSACTION_WORK,
            events: Vec::new(),
            spanned: BTreeSet::new(),
            at_hand: IndexMap::with_capacity_and_hasher(16, Default::default()).into(),
        }
    }

    /// For genesis and the chain's own book-keeping, which no sender chooses the size of.
    pub fn unmetered(self) -> Self {
        Self { work_limit: u64::MAX, ..self }
    }

    pub fn finish(self) -> (Written, Vec<Event>) {
        (self.draft.finish(), self.events)
    }

    /// Runs `steps` to see whether they would be refused, and keeps nothing but their cost.
    pub fn rehearse(&self, steps: impl FnOnce(&mut Ledger) -> Outcome) -> Outcome {
        let clock = Clock { height: self.height, time: self.now };
        let mut scratch = Ledger::new(&self.draft, Occasion { chain: self.chain, clock, rules: self.rules });
        scratch.work.set(self.work());
        let outcome = steps(&mut scratch);
        self.work.set(scratch.work());
        outcome
    }

    pub fn work(&self) -> u64 {
        self.work.get().min(self.work_limit)
    }

    fn charge(&self, units: u64) -> Outcome {
        self.work.set(self.work.get().saturating_add(units));
        if self.work.get() > self.work_limit {
            return Err(Refusal::TooMuchWork { limit: self.work_limit }.into());
        }
        Ok(())
    }

    /// Charges for checking signatures, or for curve work of a like cost.
    pub fn charge_signatures(&self, count: usize) -> Outcome {
        self.charge(self.rules.costs.signature * count as u64)
    }

    /// Charges for making an event or a document.
    pub fn charge_bytes(&self, count: usize) -> Outcome {
        self.charge((count as u64).div_ceil(self.rules.costs.write_bytes_per_unit))
    }

    fn charge_read(&self, bytes: usize) -> Outcome {
        self.charge(self.rules.costs.read + bytes as u64 / self.rules.costs.read_bytes_per_unit)
    }

    /// Unmetered.
    fn held<R: Stored>(&self, key: &[u8]) -> Result<Held<R>, Fault> {
        if let Some((length, record)) = self.at_hand.borrow().get(key) {
            let record = record.clone().map(|record| record.downcast().map_err(|_| missing(R::TABLE)));
            return Ok((*length, record.transpose()?));
        }
        let stored = self.draft.get(key)?;
        let record = stored.as_deref().map(R::from_stored).transpose()?.map(Rc::new);
        let held = (stored.map_or(0, |stored| stored.len()), record);
        self.keep_at_hand(key, held.clone());
        Ok(held)
    }

    fn keep_at_hand<R: Stored>(&self, key: &[u8], (length, record): Held<R>) {
        let mut at_hand = self.at_hand.borrow_mut();
        if at_hand.len() == RECORDS_AT_HAND {
            at_hand.clear();
        }
        at_hand.insert(key.into(), (length, record.map(|record| record as _)));
    }

    fn get_shared<R: Stored>(&self, key: &R::Key) -> Outcome<Option<Rc<R>>> {
        let (length, record) = self.held(&R::TABLE.key(key))?;
        self.charge_read(length)?;
        Ok(record)
    }

    pub fn get<R: Stored>(&self, key: &R::Key) -> Outcome<Option<R>> {
        Ok(self.get_shared(key)?.map(Rc::unwrap_or_clone))
    }

    /// A record that the sender named, and may have named wrongly.
    pub fn load<R: Stored<Key: Display>>(&self, key: &R::Key) -> Outcome<R> {
        self.load_shared(key).map(Rc::unwrap_or_clone)
    }

    /// As [`Ledger::load`], and at the same charge, for a record that is too large to copy.
    pub fn load_shared<R: Stored<Key: Display>>(&self, key: &R::Key) -> Outcome<Rc<R>> {
        self.get_shared(key)?.ok_or_else(|| Refusal::NotFound { table: R::TABLE, id: key.to_string() }.into())
    }

    /// The only record of its table, which genesis wrote.
    pub fn only<R: Stored<Key = ()>>(&self) -> Outcome<R> {
        self.get(&())?.ok_or_else(|| missing(R::TABLE).into())
    }

    /// The records in a span of their table, or of a protocol index.
    pub fn scan<R: Record>(&self, span: &MeteredSpan) -> impl Iterator<Item = Outcome<R>> + use<'_, 'a, R> {
        self.draft.scan(span.keys()).map(|entry| {
            self.charge(self.rules.costs.index_entry)?;
            let (key, value) = entry?;
            let stored = (&self.draft as &dyn State).stored_behind(R::TABLE, &key, value)?;
            self.charge_read(stored.len())?;
            Ok(R::from_stored(&stored)?)
        })
    }

    /// The keys in a span of a protocol index, for one whose keys say enough without their records.
    pub fn scan_keys(&self, span: &MeteredSpan) -> Outcome<impl Iterator<Item = Outcome<Vec<u8>>> + use<'_, 'a>> {
        self.charge_read(0)?;
        Ok(self.draft.scan(span.keys()).map(|entry| {
            self.charge(self.rules.costs.index_entry)?;
            Ok(entry?.0)
        }))
    }

    /// Spares looking for a record whose key holds a number that was given out just now. The charges stay the same.
    pub fn know_unused<R: Stored>(&self, key: &R::Key) {
        let key = R::TABLE.key(key);
        debug_assert_eq!(self.draft.get(&key), Ok(None));
        self.keep_at_hand::<R>(&key, (0, None));
    }

    /// Writes a record whose key must be unused.
    pub fn create<R: Stored<Key: Display>>(&mut self, record: &R) -> Outcome {
        let key = record.key();
        if self.get_shared::<R>(&key)?.is_some() {
            return Err(Refusal::AlreadyExists { table: R::TABLE, id: key.to_string() }.into());
        }
        self.put(record)
    }

    /// Writes a record, new or changed, and brings its index entries up to date.
    pub fn put<R: Stored>(&mut self, record: &R) -> Outcome {
        let key = R::TABLE.key(&record.key());
        let before = IndexEntries::of(self.held::<R>(&key)?.1.as_deref());
        let after = IndexEntries::of(Some(record));
        let removed = before.beyond(&after).map(|entry| (entry, None));
        let added = after.beyond(&before).map(|entry| (entry, Some(key.clone())));
        for (entry, value) in removed.chain(added) {
            if Index::is_metered(entry) {
                self.charge(self.rules.costs.index_entry)?;
            }
            self.draft.set_entry(entry.into(), value);
        }
        let stored = record.to_stored();
        self.charge(self.rules.costs.write + stored.len() as u64 / self.rules.costs.write_bytes_per_unit)?;
        self.keep_at_hand(&key, (stored.len(), Some(Rc::new(record.clone()))));
        self.draft.set_record(key, stored);
        Ok(())
    }

    pub fn next_number(&mut self, series: Series) -> Outcome<u64> {
        let last = self.get::<Counter>(&series)?.map_or(0, |counter| counter.last);
        let counter = Counter { series, last: last.checked_add(1).ok_or(Refusal::Overflow)? };
        self.put(&counter)?;
        Ok(counter.last)
    }

    pub fn events_emitted(&self) -> usize {
        self.events.len()
    }

    pub fn emit(&mut self, event: Event) -> Outcome {
        self.charge_bytes(borsh::object_length(&event).map_err(Fault::new)?)?;
        self.events.push(event);
        Ok(())
    }
}

/// Returns early with a refusal unless a condition holds.
macro_rules! require {
    ($condition:expr, $refusal:expr) => {
        if !$condition {
            return Err($crate::refusal::Refusal::from($refusal).into());
        }
    };
}

pub(crate) use require;
