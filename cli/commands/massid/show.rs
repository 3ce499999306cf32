//! `massid show`.

use std::collections::BTreeMap;

use daucus_client::{NameList, lookup};
use daucus_rpc::api::{GetMassId, ListHolds};
use daucus_runtime::mass_id::{MassIdRecord, Story};
use daucus_runtime::revocation::Held;
use serde_json::json;

use crate::app::App;
use crate::printout::{Facts, Printout, or_blank};

pub async fn run(app: &App, id: &str, names: &NameList) -> anyhow::Result<Printout> {
    let id = app.mass_id(id).await?;
    let record = app.fetch(GetMassId { id }).await?;
    let story = lookup::stories(&app.client, &[id]).await?.remove(&id);
    let mut holds = app.in_force().await?.list(&app.client, ListHolds::default()).await?;
    holds.retain(|hold| match hold.on {
        _ if hold.lifted => false,
        Held::MassId { mass_id } => mass_id == id,
        Held::Participant { participant } => record.batch.participants.iter().any(|party| party.id == participant),
        _ => false,
    });

    let named =
        record.batch.participants.iter().filter_map(|party| Some((party.id.to_string(), names.name_of(&party.id)?)));
    let mut fields = json!(record);
    fields["stage"] = json!(record.stage());
    fields["names"] = json!(named.collect::<BTreeMap<_, _>>());
    fields["ticket"] = json!(story.as_ref().and_then(|story| story.ticket.as_ref()));
    fields["story"] = json!(story);
    fields["holds"] = json!(holds);
    let facts = describe(&record, story.as_ref(), names)
        .with_each("ON HOLD", holds.iter().map(|hold| format!("{}: {}", hold.on, hold.reason)));
    Ok(Printout::new(&fields, app.with_names(facts)))
}

fn describe(record: &MassIdRecord, story: Option<&Story>, names: &NameList) -> Facts {
    let batch = &record.batch;
    let events = batch
        .events
        .iter()
        .map(|event| format!("{}  {:9}  {}", event.at, event.step.title(), event.step.details()).trim_end().to_owned());
    let audits = record.audits.iter().map(|audit| {
        let result = audit.quantity.map_or("failed".into(), |quantity| format!("passed, for {quantity} credits"));
        let rules: String = audit.results.iter().map(|it| format!("\n  {:16} {}", it.rule, it.verdict)).collect();
        format!("{} {result}, by {} at {}{rules}", audit.methodology, audit.verifier, audit.at)
    });
    Facts::default()
        .with("MassID", batch.id)
        .with_each("Ticket", story.and_then(|story| story.ticket.as_ref()))
        .with("Stage", record.stage())
        .with("Revision", record.revision)
        .with_each("Number", record.recording.as_ref().map(|it| it.number))
        .with(
            "Waste",
            format_args!(
                "{} kg of {}: {} {}",
                batch.weight_kg,
                batch.material,
                batch.subtype,
                or_blank(batch.waste_code.as_ref())
            ),
        )
        .with_each("Share of load", batch.share_kg.map(|share| format!("{share} kg")))
        .with("Origin", batch.place())
        .with("Submitted by", record.submitter)
        .with_each(
            "Participants",
            batch
                .participants
                .iter()
                .map(|party| format!("{:13}  {}", party.role.to_string(), names.called(&party.id))),
        )
        .with_each("Custody", events)
        .with_each("Transport manifest", batch.transport_manifest.as_ref())
        .with_each("Recycling manifest", batch.recycling_manifest.as_ref())
        .with_each("History", story.iter().flat_map(|story| &story.chapters))
        .with_each("Replaces", story.and_then(|story| story.replaces))
        .with_each("Replaced by", story.and_then(|story| story.replaced_by))
        .with_each("Evidence", &batch.evidence)
        .with_each("Audits", audits)
        .with_each(
            "REJECTED",
            record.rejections.iter().map(|it| format!("on {}: {}", it.rule, or_blank(it.reason.as_ref()))),
        )
        .with_each("Certificates", record.audits.iter().filter_map(|audit| audit.certificate))
        .with_each("Document", record.recording.as_ref().map(|it| it.document))
        .with_each(
            if story.is_some_and(Story::is_voided) { "VOIDED" } else { "REVOKED" },
            record.revocation.as_ref().map(|it| &it.reason),
        )
}
