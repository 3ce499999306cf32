//! Weighed loads, whose weight can be claimed only once.
//!
//! This catches a ticket sent twice, by anyone and under any id. A forged ticket is the verifier's to catch.

use macro_rules_attribute::apply;

use super::Batch;
use crate::ledger::{Ledger, Outcome};
use crate::methodology::Finding;
use crate::participant::ParticipantId;
use crate::state::{KeyPart, Record, Table};
use crate::value::{Grams, Timestamp};

/// What tells one truckload from another.
#[apply(data)]
#[derive(Copy, PartialOrd, Ord)]
pub struct LoadKey {
    pub recycler: ParticipantId,
    /// The drop-off, in minutes since 1970.
    pub minute: u64,
    pub gross_whole_kg: u64,
}

impl LoadKey {
    /// The load that `batch` was part of, and the net weight that it states for it.
    fn of(batch: &Batch) -> Option<(Self, Grams)> {
        let (delivery, (gross, net)) =
            batch.events.iter().find(|event| batch.is_delivery(event)).zip(batch.weighed())?;
        let minute = delivery.at.ms() / Timestamp::MINUTE_MS;
        Some((Self { recycler: delivery.participant, minute, gross_whole_kg: gross.0 / 1_000 }, net))
    }
}

impl KeyPart for LoadKey {
    fn write_key(&self, key: &mut Vec<u8>) {
        (self.recycler, self.minute, self.gross_whole_kg).write_key(key);
    }
}

#[apply(data)]
pub struct Load {
    pub key: LoadKey,
    pub net_kg: Grams,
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
    pub load: LoadKey,
    pub weight_kg: Grams,
}

impl Load {
    /// What `batch` would claim, and its load as it would then stand; or why it cannot.
    pub(super) fn try_claim(ledger: &Ledger, batch: &Batch) -> Outcome<Result<(Load, LoadClaim), Finding>> {
        let Some((key, net_kg)) = LoadKey::of(batch) else { return Ok(Err(Finding::UnknownLoad)) };
        if let Some(share_kg) = batch.share_kg.filter(|share| *share > net_kg) {
            return Ok(Err(Finding::ShareOverNet { share_kg, net_kg }));
        }
        // The first claim fixes the net weight, so a later ticket cannot make room by stating a smaller tare.
        let claimed = ledger.get::<Load>(&key)?.filter(|load| !load.claimed_kg.is_zero());
        let load = claimed.unwrap_or(Load { key, net_kg, claimed_kg: Grams::ZERO, has_twin: false });

        let (weight_kg, left_kg) = (batch.share_kg.unwrap_or(net_kg), load.net_kg.beyond(load.claimed_kg));
        if weight_kg > left_kg {
            return Ok(Err(Finding::LoadClaimed { wanted_kg: weight_kg, left_kg }));
        }
        Ok(Ok((Load { claimed_kg: load.claimed_kg.plus(weight_kg)?, ..load }, LoadClaim { load: key, weight_kg })))
    }

    pub(super) fn note_twin(ledger: &mut Ledger, batch: &Batch) -> Outcome {
        let load = LoadKey::of(batch).map(|(key, _)| ledger.get::<Load>(&key)).transpose()?.flatten();
        load.map_or(Ok(()), |load| ledger.put(&Load { has_twin: true, ..load }))
    }

    pub(crate) fn release(ledger: &mut Ledger, claim: LoadClaim) -> Outcome {
        let load: Load = ledger.get(&claim.load)?.ok_or_else(|| crate::state::missing(Table::Load))?;
        if load.has_twin {
            return Ok(());
        }
        ledger.put(&Load { claimed_kg: load.claimed_kg.minus(claim.weight_kg)?, ..load })
    }
}
