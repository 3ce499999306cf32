//! Part of the third promise: each certificate rests on an origin that counts once.

use std::collections::BTreeSet;

use crate::breach::{Upheld, promise};
use crate::state::State;
use crate::subjects::bridge::records::Bridged;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::link::records::Mirror;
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
                let mut audits = record.iter().flat_map(|record| &record.audits);
                let is_audited = audits.any(|audit| audit.methodology == methodology && audit.quantity == Some(amount));
                promise!(3, is_audited, "certificate {id} rests on no passed audit for its amount");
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
            Origin::Mirror { link, home, .. } => {
                let mirror = state.record::<Mirror>(&(link, home))?;
                promise!(
                    3,
                    mirror.is_some_and(|it| it.certificate == Some(id)),
                    "certificate {id} is no far certificate's one mirror"
                );
            }
            Origin::Bridged { range, .. } => {
                // Serials leave the top of a range when they are sent back, and also once nobody can use them here.
                let given_up = |bridged: &Bridged| Amount(bridged.withdrawn_tonnes.saturating_mul(Amount::whole(1).0));
                let kept =
                    state.record::<Bridged>(&id)?.filter(|bridged| (withdrawn..=amount).contains(&given_up(bridged)));
                promise!(
                    3,
                    kept.is_some_and(|bridged| bridged.range == range) && range.amount() == amount,
                    "certificate {id} is not its serials"
                );
            }
        }
    }
    Ok(())
}
