//! Part of the third promise: each certificate rests on an origin that counts once.

use std::collections::BTreeSet;

use crate::breach::{Upheld, promise};
use crate::state::State;
use crate::subjects::bridge::records::Bridged;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::mass_id::records::MassIdRecord;
use crate::subjects::project::records::Report;
use crate::value::Amount;

pub(crate) fn origins_count_once(state: &dyn State) -> Upheld {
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
