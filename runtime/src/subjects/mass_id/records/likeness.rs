//! Telling when two tickets are likely to be of one truck.
//!
//! Two honest logs of a truck differ a little: by a scale's rounding, by a clock's drift, or by a time zone. So loads are
//! listed by recycler, weight and time, and a search looks only where such a twin could be. It makes a bounded number of
//! seeks, however many loads the recycler has.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::ops::ControlFlow;

use crate::names::{Index, MassId, MeteredIndex, ParticipantId, PartyRole};
use crate::state::MeteredSpan;
use crate::subjects::batch::records::Batch;
use crate::value::{Grams, KeyPart, Timestamp, key_under};

/// How far apart two scales may be.
const TOLERANCE: Grams = Grams(1_000);
/// How far apart two clocks may be, time zones aside.
const DRIFT_MS: i64 = 2 * Timestamp::MINUTE_MS.cast_signed();
/// How far the world's time zones are from UTC, either way. Each one listed flags more honest loads, so half hours that
/// no zone has are left out.
const ZONE_MINUTES: [i64; 26] = [
    0, 60, 120, 150, 180, 210, 240, 270, 300, 330, 345, 360, 390, 420, 480, 525, 540, 570, 600, 630, 660, 720, 765,
    780, 825, 840,
];

/// The lists that a recycler's loads are in.
#[derive(Clone, Copy)]
enum Listing {
    TaredByGross = 1,
    TaredByNet = 2,
    Untared = 3,
}

/// Scales weigh in tens of kilograms, so a step is centred on one, and a search seldom needs two.
fn step_of(weight: Grams) -> u64 {
    weight.0.saturating_add(5_000) / 10_000
}

fn are_close(one: Grams, other: Grams) -> bool {
    one.0.abs_diff(other.0) <= TOLERANCE.0
}

/// What a weighbridge says of one truck.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    recycler: ParticipantId,
    at: Timestamp,
    gross: Grams,
    tare: Grams,
}

impl Ticket {
    pub fn of(batch: &Batch) -> Option<Self> {
        let delivery = batch.delivery()?;
        let (gross, tare) = batch.last_weighing()?.weights()?;
        Some(Self { recycler: delivery.participant, at: delivery.at, gross, tare })
    }

    fn net(&self) -> Grams {
        self.gross.beyond(self.tare)
    }

    fn weighs_like(&self, other: &Self) -> bool {
        if self.tare.is_zero() || other.tare.is_zero() {
            return are_close(self.net(), other.net());
        }
        // A whole kilogram apart in both is no rounding.
        let apart = self.gross.0.abs_diff(other.gross.0).saturating_add(self.tare.0.abs_diff(other.tare.0));
        are_close(self.gross, other.gross) && are_close(self.tare, other.tare) && apart < 2 * TOLERANCE.0
    }

    /// Where the index lists it. The key holds all of the ticket, so a search reads no record that does not match.
    pub fn places(&self) -> Vec<impl KeyPart> {
        let place = |listing: Listing, weight| {
            ((self.recycler, listing as u8, step_of(weight)), (self.at.ms(), self.gross.0, self.tare.0))
        };
        if self.tare.is_zero() {
            vec![place(Listing::Untared, self.net())]
        } else {
            vec![place(Listing::TaredByGross, self.gross), place(Listing::TaredByNet, self.net())]
        }
    }

    /// The ticket and the MassID that a key of this recycler's holds.
    fn listed_at(&self, key: &[u8]) -> Option<(Self, MassId)> {
        let (rest, id) = key.split_last_chunk()?;
        let (rest, tare) = rest.split_last_chunk()?;
        let (rest, gross) = rest.split_last_chunk()?;
        let [at, gross, tare] = [rest.last_chunk()?, gross, tare].map(|bytes| u64::from_be_bytes(*bytes));
        Some((Self { at: Timestamp::from_ms(at), gross: Grams(gross), tare: Grams(tare), ..*self }, MassId(*id)))
    }

    /// The first time from `time` on that another clock could have shown for this truck.
    fn next_reading(&self, time: u64) -> Option<u64> {
        let zones = ZONE_MINUTES.iter().rev().map(|minutes| -minutes).chain(ZONE_MINUTES);
        let mut readings =
            zones.map(|minutes| self.at.ms().cast_signed() + minutes * Timestamp::MINUTE_MS.cast_signed());
        let reading = readings.find(|reading| reading + DRIFT_MS >= time.cast_signed())?;
        Some(time.max(u64::try_from(reading - DRIFT_MS).unwrap_or_default()))
    }

    /// Hands over each listed MassID that is likely to be of this truck, until `visit` has seen enough.
    pub fn search<E, Keys: Iterator<Item = Result<Vec<u8>, E>>>(
        &self,
        scan: impl Fn(&MeteredSpan) -> Result<Keys, E>,
        mut visit: impl FnMut(MassId) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let tared =
            if self.tare.is_zero() { (Listing::TaredByNet, self.net()) } else { (Listing::TaredByGross, self.gross) };
        let until = self.at.plus_ms(15 * Timestamp::HOUR_MS).ms();
        for (listing, weight) in [tared, (Listing::Untared, self.net())] {
            for step in step_of(weight.beyond(TOLERANCE))..=step_of(Grams(weight.0.saturating_add(TOLERANCE.0))) {
                let mut seek = self.next_reading(0);
                while let Some(from) = seek.take() {
                    let span = MeteredIndex::MassIdsByLoad.span(&(self.recycler, listing as u8, step));
                    for key in scan(&span.between(&from, &until))? {
                        let Some((other, id)) = self.listed_at(&key?) else { continue };
                        let reading = self.next_reading(other.at.ms());
                        if reading != Some(other.at.ms()) {
                            seek = reading;
                            break;
                        }
                        if self.weighs_like(&other) && visit(id)?.is_break() {
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl Batch {
    /// Given that both are of one truck: whether they claim the same waste. Shares of it do only if they are of the
    /// same generators, and within a tenth of each other, as a corrected ticket would be.
    pub(crate) fn claims_the_same(&self, other: &Self) -> bool {
        let Some((own, others)) = self.share_kg.zip(other.share_kg) else { return true };
        let generators = |batch: &Self| batch.parties(PartyRole::Generator).collect::<BTreeSet<_>>();
        own.0.abs_diff(others.0) <= own.max(others).0 / 10 && generators(self) == generators(other)
    }
}

/// Finds the likely duplicates among batches that are not on a chain, by the rule that an audit will apply.
#[derive(Default)]
pub struct LoadBook<'a> {
    keys: BTreeSet<Vec<u8>>,
    batches: BTreeMap<MassId, &'a Batch>,
}

impl<'a> LoadBook<'a> {
    /// Adds a batch, for later ones to be held against.
    pub fn add(&mut self, batch: &'a Batch) {
        let Some(ticket) = Ticket::of(batch) else { return };
        self.keys.extend(ticket.places().iter().map(|place| key_under(Index::MassIdsByLoad as u8, &(place, batch.id))));
        self.batches.insert(batch.id, batch);
    }

    /// A batch in the book, under another id, that `batch` is likely a duplicate of.
    pub fn original_of(&self, batch: &Batch) -> Option<MassId> {
        let mut original = None;
        let scan = |span: &MeteredSpan| {
            let keys = self.keys.range(span.keys().start.clone()..span.keys().end.clone());
            Ok::<_, Infallible>(keys.cloned().map(Ok))
        };
        let Ok(()) = Ticket::of(batch)?.search(scan, |id| {
            original = self.batches.get(&id).filter(|other| id != batch.id && batch.claims_the_same(other)).map(|_| id);
            Ok(if original.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        original
    }
}
