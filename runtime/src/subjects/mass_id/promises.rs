//! Part of the third promise: no load yields more than it weighed.

use crate::breach::{Sums, Upheld, promise};
use crate::state::State;
use crate::subjects::mass_id::records::{Load, MassIdRecord};

pub(crate) fn loads_are_claimed_once(state: &dyn State) -> Upheld {
    let mut claimed = Sums::default();
    for record in state.all::<MassIdRecord>() {
        if let Some(claim) = record?.claim {
            claimed.add(claim.load, claim.weight_kg.0);
        }
    }
    for (key, grams) in claimed.0 {
        let net = state.record::<Load>(&key)?.map_or(0, |load| load.net_kg.0);
        promise!(3, grams <= net.into(), "MassIDs claim {grams} g of a load of {net} g at recycler {}", key.recycler);
    }
    Ok(())
}
