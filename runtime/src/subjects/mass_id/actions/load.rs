//! Claiming a load's weight, and giving it back.

use crate::ledger::{Ledger, Outcome};
use crate::names::Table;
use crate::state::missing;
use crate::subjects::batch::records::Batch;
use crate::subjects::mass_id::records::{Load, LoadClaim, LoadKey};
use crate::subjects::methodology::records::Finding;
use crate::value::Grams;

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

        let weight_kg = batch.share_kg.unwrap_or(net_kg);
        let left_kg = load.net_kg.beyond(load.claimed_kg);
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
        let load: Load = ledger.get(&claim.load)?.ok_or_else(|| missing(Table::Load))?;
        if load.has_twin {
            return Ok(());
        }
        ledger.put(&Load { claimed_kg: load.claimed_kg.minus(claim.weight_kg)?, ..load })
    }
}
