//! Part of the third promise: no other registry's serial counts twice.

use crate::breach::{Upheld, promise};
use crate::names::SerialRange;
use crate::state::State;
use crate::subjects::bridge::records::{Bridged, Spent};
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::value::Amount;

pub(crate) fn source_serials_count_once(state: &dyn State) -> Upheld {
    let mut live = Vec::new();
    let mut usable = state.all::<Spent>().map(|spent| spent.map(|spent| spent.range)).collect::<Result<Vec<_>, _>>()?;
    for certificate in state.all::<Certificate>() {
        let Certificate {
            id,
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
        let Bridged { withdrawn_tonnes: given_up, .. } = state.expect(&id)?;
        let held = amount.beyond(cancelled).beyond(withdrawn);
        let is_backed =
            revocation.is_some() || held.0.div_ceil(Amount::whole(1).0) <= range.tonnes().saturating_sub(given_up);
        promise!(3, is_backed, "certificate {id} has more credits than serials");
        let kept = range.last.checked_sub(given_up).and_then(|top| range.within(0, top));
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
