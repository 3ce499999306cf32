//! Planning audits. Each names the revision and the block that its verifier saw.

use daucus_rpc::Client;
use daucus_rpc::api::ListMassIds;
use daucus_runtime::action::Action;
use daucus_runtime::mass_id::{AuditMassId, AuditRevision, MassId, MassIdRecord};
use daucus_runtime::methodology::{Methodology, MethodologyId, Rule};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::Name;

use super::DecisionSheet;
use crate::{InForce, lookup};

/// The names of the rules that are the verifier's to decide.
pub fn attested_rules(methodology: &Methodology) -> impl Iterator<Item = &Name> {
    methodology.rules.iter().filter_map(|rule| if let Rule::Attested { name } = rule { Some(name) } else { None })
}

/// The MassIDs that await an audit under a methodology and, if asked, those that failed it and have not changed since.
pub async fn awaiting_audit(client: &Client, id: &MethodologyId, with_failed: bool) -> anyhow::Result<Vec<MassId>> {
    let has_failed =
        |record: &MassIdRecord| record.revocation.is_none() && record.audit(id).is_some_and(|audit| !audit.passed());
    let list = ListMassIds { awaiting_audit: (!with_failed).then(|| id.clone()), ..Default::default() };
    lookup::mass_ids_where(client, list, |record| record.awaits(id) || has_failed(record)).await
}

/// The audits of some MassIDs, under one methodology.
#[derive(Default)]
#[non_exhaustive]
pub struct Audits {
    /// Each with its MassID.
    pub actions: Vec<(MassId, Action)>,
    /// Those that have changed since the sheet was written, and so are not audited.
    pub outdated: Vec<(MassId, Refusal)>,
}

impl Audits {
    /// Where the sheet does not say what was seen, that is the chain as it is now.
    pub async fn plan(
        client: &Client,
        ids: &[MassId],
        methodology: &MethodologyId,
        attest: bool,
        sheet: &DecisionSheet,
    ) -> anyhow::Result<Self> {
        let in_force = InForce::fetch(client).await?;
        let mut revisions = vec![None; ids.len()];
        lookup::for_each_mass_id(client, ids, |place, record| revisions[place] = Some(record.revision)).await?;
        let mut audits = Self::default();
        for (&mass_id, now) in ids.iter().zip(revisions) {
            let seen = sheet.seen(&mass_id);
            let decided_on = seen.revision.or(now).unwrap_or_default();
            if let Some(revision) = now.filter(|now| *now != decided_on) {
                audits.outdated.push((mass_id, Refusal::Revised { mass_id, revision, decided_on }));
                continue;
            }
            let audit =
                AuditMassId { mass_id, methodology: methodology.clone(), attest, decisions: sheet.of(&mass_id) };
            let bound = AuditRevision {
                audit: audit.clone(),
                revision: decided_on,
                seen: seen.block.unwrap_or(in_force.height()),
            };
            audits.actions.push((mass_id, in_force.or_older(bound, audit)));
        }
        Ok(audits)
    }
}
