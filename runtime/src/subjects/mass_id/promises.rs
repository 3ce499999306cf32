//! Part of the third promise: no load yields more than it weighed.

use crate::breach::{Sums, Upheld, promise};
use crate::state::State;
use crate::subjects::mass_id::records::{Load, MassIdRecord};
use crate::subjects::participant::records::Tally;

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

pub(crate) fn tallies_are_their_batches(state: &dyn State) -> Upheld {
    let mut unexplained = Sums::default();
    for tally in state.all::<Tally>() {
        let Tally { participant, measure, month, total } = tally?;
        unexplained.add((participant, measure, month), total.0);
    }
    for record in state.all::<MassIdRecord>() {
        for Tally { participant, measure, month, total } in record?.tallies() {
            unexplained.add((participant, measure, month), -i128::from(total.0));
        }
    }
    for ((participant, measure, _), units) in unexplained.0 {
        promise!(3, units == 0, "what {participant} has {measure} in a month is not the sum of its batches");
    }
    Ok(())
}
