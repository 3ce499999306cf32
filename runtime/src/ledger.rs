//! What an action works on: the state through an overlay, with a meter on every read and write.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::rc::Rc;

use crate::event::Event;
use crate::limits;
use crate::names::{CertificateId, Index, Series};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::{Changes, Fault, MeteredSpan, Overlay, Record, State, missing};
use crate::subjects::books::records::{Clock, Counter};
use crate::value::{Hash, Timestamp};

/// Where and when something is executed, and under which rules.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub chain: Hash,
    pub clock: Clock,
    pub rules: &'static Rules,
}

/// Why an action did not finish.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error(transparent)]
    Refused(Box<Refusal>),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl From<Refusal> for Abort {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Abort>;

/// A record as it is stored, and as its own type.
type Decoded = (Vec<u8>, Rc<dyn Any>);

/// One transaction's view of the state. Nothing written here counts until [`Ledger::finish`].
pub(crate) struct Ledger<'a> {
    overlay: Overlay<'a>,
    pub chain: Hash,
    pub height: u64,
    pub now: Timestamp,
    pub rules: &'static Rules,
    work: Cell<u64>,
    work_limit: u64,
    events: Vec<Event>,
    /// The certificates whose credits this transaction has taken.
    pub spanned: BTreeSet<CertificateId>,
    /// The record that [`Ledger::load_shared`] gave last.
    shared: RefCell<Option<Decoded>>,
}

impl<'a> Ledger<'a> {
    pub fn new(state: &'a dyn State, Occasion { chain, clock, rules }: Occasion) -> Self {
        Self {
            overlay: Overlay::new(state),
            chain,
            height: clock.height,
            now: clock.time,
            rules,
            work: Cell::new(0),
            work_limit: limits::TRANSACTION_WORK,
            events: Vec::new(),
            spanned: BTreeSet::new(),
            shared: RefCell::new(None),
        }
    }

    /// For genesis and the chain's own book-keeping, which no sender chooses the size of.
    pub fn unmetered(self) -> Self {
        Self { work_limit: u64::MAX, ..self }
    }

    pub fn finish(self) -> (Changes, Vec<Event>) {
        (self.overlay.into_changes(), self.events)
    }

    /// Runs `steps` to see whether they would be refused, and keeps nothing but their cost.
    pub fn rehearse(&self, steps: impl FnOnce(&mut Ledger) -> Outcome) -> Outcome {
        let clock = Clock { height: self.height, time: self.now };
        let mut scratch = Ledger::new(&self.overlay, Occasion { chain: self.chain, clock, rules: self.rules });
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

    fn read_stored(&self, key: &[u8]) -> Outcome<Option<Vec<u8>>> {
        let stored = self.overlay.get(key)?;
        self.charge_read(stored.as_ref().map_or(0, Vec::len))?;
        Ok(stored)
    }

    pub fn get<R: Record>(&self, key: &R::Key) -> Outcome<Option<R>> {
        Ok(self.read_stored(&R::TABLE.key(key))?.map(|stored| R::from_stored(&stored)).transpose()?)
    }

    /// A record that the sender named, and may have named wrongly.
    pub fn load<R: Record<Key: Display>>(&self, key: &R::Key) -> Outcome<R> {
        self.get(key)?.ok_or_else(|| not_found::<R>(key))
    }

    /// As [`Ledger::load`], and at the same charge, for a large record that action after action reads. It is decoded
    /// again only if its bytes differ.
    pub fn load_shared<R: Record<Key: Display> + 'static>(&self, key: &R::Key) -> Outcome<Rc<R>> {
        let stored = self.read_stored(&R::TABLE.key(key))?.ok_or_else(|| not_found::<R>(key))?;
        let kept =
            self.shared.take().filter(|(bytes, _)| *bytes == stored).and_then(|(_, record)| record.downcast().ok());
        let record = kept.map_or_else(|| R::from_stored(&stored).map(Rc::new), Ok)?;
        self.shared.replace(Some((stored, record.clone())));
        Ok(record)
    }

    /// The only record of its table, which genesis wrote.
    pub fn only<R: Record<Key = ()>>(&self) -> Outcome<R> {
        self.get(&())?.ok_or_else(|| missing(R::TABLE).into())
    }

    /// The records in a span of their table, or of a protocol index.
    pub fn scan<R: Record>(&self, span: &MeteredSpan) -> impl Iterator<Item = Outcome<R>> + use<'_, 'a, R> {
        self.overlay.scan(span.keys()).map(|entry| {
            self.charge(self.rules.costs.index_entry)?;
            let (key, value) = entry?;
            let stored = (&self.overlay as &dyn State).stored_behind(R::TABLE, &key, value)?;
            self.charge_read(stored.len())?;
            Ok(R::from_stored(&stored)?)
        })
    }

    /// The keys in a span of a protocol index, for one whose keys say enough without their records.
    pub fn scan_keys(&self, span: &MeteredSpan) -> Outcome<impl Iterator<Item = Outcome<Vec<u8>>> + use<'_, 'a>> {
        self.charge_read(0)?;
        Ok(self.overlay.scan(span.keys()).map(|entry| {
            self.charge(self.rules.costs.index_entry)?;
            Ok(entry?.0)
        }))
    }

    /// Writes a record whose key must be unused.
    pub fn create<R: Record<Key: Display>>(&mut self, record: &R) -> Outcome {
        let key = record.key();
        if self.get::<R>(&key)?.is_some() {
            return Err(Refusal::AlreadyExists { table: R::TABLE, id: key.to_string() }.into());
        }
        self.write(None, record)
    }

    /// Writes a record, new or changed, and brings its index entries up to date.
    pub fn put<R: Record>(&mut self, record: &R) -> Outcome {
        let old = self.overlay.get(&R::TABLE.key(&record.key()))?;
        self.write(old.map(|bytes| R::from_stored(&bytes)).transpose()?, record)
    }

    fn write<R: Record>(&mut self, old: Option<R>, record: &R) -> Outcome {
        let key = R::TABLE.key(&record.key());
        let before = old.map(|old| old.index_keys()).unwrap_or_default();
        let after = record.index_keys();
        let removed = before.iter().filter(|entry| !after.contains(entry)).map(|entry| (entry, None));
        let added = after.iter().filter(|entry| !before.contains(entry)).map(|entry| (entry, Some(key.clone())));
        for (entry, value) in removed.chain(added) {
            if Index::is_metered(entry) {
                self.charge(self.rules.costs.index_entry)?;
            }
            self.overlay.set(entry.clone(), value);
        }
        let stored = record.to_stored();
        self.charge(self.rules.costs.write + stored.len() as u64 / self.rules.costs.write_bytes_per_unit)?;
        self.overlay.set(key, Some(stored));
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

fn not_found<R: Record<Key: Display>>(key: &R::Key) -> Abort {
    Refusal::NotFound { table: R::TABLE, id: key.to_string() }.into()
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
