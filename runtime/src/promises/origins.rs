//! The third promise: no origin counts twice.

use std::collections::BTreeSet;

use super::{Breach, Checked, Sums};
use crate::bridge::{Bridged, SerialRange, Spent};
use crate::certificate::{Certificate, Origin};
use crate::mass_id::{Load, MassIdRecord};
use crate::project::Report;
use crate::state::State;
use crate::value::Amount;

pub(super) fn check(state: &dyn State) -> Checked {
    origins_count_once(state)?;
    loads_are_claimed_once(state)?;
    source_serials_count_once(state)
}

fn origins_count_once(state: &dyn State) -> Checked {
    let mut counted = BTreeSet::new();
    for certificate in state.all::<Certificate>() {
        let Certificate { id, kind, amount, origin, withdrawn, revocation, shortfall, .. } = certificate?;
        match origin {
            Origin::MassId { mass_id, methodology, .. } => {
                let record = state.record::<MassIdRecord>(&mass_id)?;
                let audited = record.as_ref().and_then(|record| record.audit(&methodology)?.quantity);
                promise!(3, audited == Some(amount), "certificate {id} rests on no passed audit for its amount");
                let counts = revocation.is_none() || !shortfall.is_zero();
                promise!(
                    3,
                    !counts || counted.insert((mass_id, kind)),
                    "MassID {mass_id} backs two certificates of a kind"
                );
            }
            Origin::Project { report, .. } => {
                let approved = state.record::<Report>(&report)?.map(|report| (report.certificate, report.amount));
                promise!(3, approved == Some((Some(id), amount)), "certificate {id} rests on no approved report");
            }
            Origin::Bridged { range, .. } => {
                let kept = state
                    .record::<Bridged>(&id)?
                    .map(|it| (it.range, Amount(it.withdrawn_tonnes.saturating_mul(Amount::whole(1).0))));
                promise!(
                    3,
                    kept == Some((range, withdrawn)) && range.amount() == amount,
                    "certificate {id} is not its serials"
                );
            }
        }
    }
    Ok(())
}

fn loads_are_claimed_once(state: &dyn State) -> Checked {
    let mut claimed = Sums::default();
    for record in state.all::<MassIdRecord>() {
        record?.claim.into_iter().for_each(|claim| claimed.add(claim.load, claim.weight_kg.0));
    }
    for (key, grams) in claimed.0 {
        let net = state.record::<Load>(&key)?.map_or(0, |load| load.net_kg.0);
        promise!(3, grams <= net.into(), "MassIDs claim {grams} g of a load of {net} g at recycler {}", key.recycler);
    }
    Ok(())
}

fn source_serials_count_once(state: &dyn State) -> Checked {
    let mut live = Vec::new();
    let mut usable = state.all::<Spent>().map(|spent| spent.map(|spent| spent.range)).collect::<Result<Vec<_>, _>>()?;
    for certificate in state.all::<Certificate>() {
        let Certificate {
            origin: Origin::Bridged { range, .. },
            amount,
            retired,
            cancelled,
            withdrawn,
            revocation,
            ..
        } = certificate?
        else {
            continue;
        };
        let kept = range.last.checked_sub(withdrawn.whole_units()).and_then(|top| range.within(0, top));
        live.extend(kept);
        let unretired = kept.and_then(|kept| kept.within(range.first.saturating_add(retired.whole_units()), u64::MAX));
        usable.extend(
            unretired.filter(|_| revocation.is_none() && Amount::total([retired, cancelled, withdrawn]) != Ok(amount)),
        );
    }
    for (ranges, fault) in
        [(live, "are in two certificates"), (usable, "are spent at their source, and can be used here")]
    {
        let shared = first_overlap(ranges);
        promise!(3, shared.is_none(), "{} {fault}", shared.map(|it| it.to_string()).unwrap_or_default());
    }
    Ok(())
}

fn first_overlap(mut ranges: Vec<SerialRange>) -> Option<SerialRange> {
    ranges.sort();
    ranges.windows(2).find_map(|pair| pair[0].overlap(pair[1]))
}
