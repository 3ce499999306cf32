//! Weighed loads, whose weight can be claimed only once.
//!
//! This catches a ticket sent twice, by anyone and under any id. A forged ticket is the verifier's to catch.

use macro_rules_attribute::apply;

use crate::names::{ParticipantId, Table};
use crate::state::Record;
use crate::subjects::batch::records::Batch;
use crate::value::{Grams, KeyPart, Timestamp};

/// What tells one truckload from another.
#[apply(data)]
#[derive(Copy, PartialOrd, Ord)]
pub struct LoadKey {
    /// The participant that took delivery of it.
    pub recycler: ParticipantId,
    /// The drop-off, in minutes since 1970.
    pub minute: u64,
    /// The gross weight at the last weighing, rounded down to a plain number of kilograms.
    pub gross_whole_kg: u64,
}

impl LoadKey {
    /// The load that `batch` was part of, and the net weight that it states for it.
    pub(crate) fn of(batch: &Batch) -> Option<(Self, Grams)> {
        let (delivery, (gross, net)) = batch.delivery().zip(batch.weighed())?;
        let minute = delivery.at.ms() / Timestamp::MINUTE_MS;
        Some((Self { recycler: delivery.participant, minute, gross_whole_kg: gross.0 / 1_000 }, net))
    }
}

impl KeyPart for LoadKey {
    fn write_key(&self, key: &mut Vec<u8>) {
        (self.recycler, self.minute, self.gross_whole_kg).write_key(key);
    }
}

/// One weighed truckload, and how much of it MassIDs have claimed.
#[apply(data)]
pub struct Load {
    /// Its recycler, minute and gross weight, which identify it.
    pub key: LoadKey,
    /// The most that can be claimed, as the first claim's ticket stated it.
    pub net_kg: Grams,
    /// What passed audits have taken, less what revocations have freed.
    pub claimed_kg: Grams,
    /// A verifier ruled that another truck has this key too. Its weight is then never freed, since the ticket sent
    /// again could be either truck's.
    pub has_twin: bool,
}

impl Record for Load {
    const TABLE: Table = Table::Load;
    type Key = LoadKey;

    fn key(&self) -> LoadKey {
        self.key
    }
}

/// The weight that a MassID's first passed audit took from its load.
#[apply(data)]
#[derive(Copy)]
pub struct LoadClaim {
    /// The truckload that it was taken from.
    pub load: LoadKey,
    /// The batch's share or, if it states none, its whole net weight.
    pub weight_kg: Grams,
}
