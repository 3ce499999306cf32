//! A MassID's document.

use serde::Serialize;

use crate::ledger::{Ledger, Outcome};
use crate::names::MethodologyId;
use crate::rendering::{AsText, Document, object};
use crate::subjects::batch::records::{CustodyEvent, Step};
use crate::subjects::mass_id::records::{Audit, MassIdRecord, Recording, Verdict};
use crate::value::{Grams, Name};

pub(crate) fn of_mass_id(ledger: &Ledger, record: &MassIdRecord, recording: &Recording) -> Outcome<Vec<u8>> {
    let batch = &record.batch;
    let weight_kg = record.batch.weight_kg;
    let participants = batch.participants.iter().map(|party| object! { id: party.id, role: party.role });
    // An audit that is made again after the recording comes later in the list.
    let first_under =
        |methodology: &MethodologyId| record.audits.iter().find(|audit| audit.methodology == *methodology);
    let audits = recording.audits.iter().filter_map(first_under).map(audit);
    Document {
        kind: "MassID",
        number: recording.number,
        description: format_args!(
            "{weight_kg} kg of {} waste from {}, tracked to its recycling.",
            batch.material, batch.country
        ),
        attributes: &[
            ("Material", &batch.material),
            ("Subtype", &batch.subtype),
            ("Weight (kg)", &weight_kg),
            ("Country", &batch.country),
            ("Vintage", &batch.vintage().unwrap_or_default()),
        ],
        data: object! {
            audits: audits.collect::<Vec<_>>(),
            events: batch.events.iter().map(custody_event).collect::<Vec<_>>(),
            evidence: &batch.evidence,
            id: batch.id,
            participants: participants.collect::<Vec<_>>(),
            recorded_at: recording.at,
            recycling_manifest: &batch.recycling_manifest,
            share_kg: batch.share_kg,
            subdivision: &batch.subdivision,
            submitter: record.submitter,
            transport_manifest: &batch.transport_manifest,
            waste_code: &batch.waste_code,
        },
    }
    .render(ledger)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    PickUp { vehicle: &'a Option<Name> },
    Weighing { gross_kg: Grams, tare_kg: Grams },
    Sorting { deducted_kg: Grams },
    NetWeighing { net_kg: Grams },
    ContainerWeighing { containers: AsText<u32>, gross_kg: Grams, tare_kg: Grams },
}

fn custody_event(event: &CustodyEvent) -> impl Serialize {
    let details = match event.step {
        Step::PickUp { ref vehicle } => Some(Details::PickUp { vehicle }),
        Step::Weighing { gross_kg, tare_kg } => Some(Details::Weighing { gross_kg, tare_kg }),
        Step::Sorting { deducted_kg } => Some(Details::Sorting { deducted_kg }),
        Step::NetWeighing { net_kg } => Some(Details::NetWeighing { net_kg }),
        Step::ContainerWeighing { gross_kg, tare_kg, containers } => {
            Some(Details::ContainerWeighing { containers: AsText(containers), gross_kg, tare_kg })
        }
        Step::DropOff | Step::Recycling => None,
    };
    object! {
        at: event.at, details: details, name: event.step.title(), participant: event.participant, place: event.place,
    }
}

fn audit(audit: &Audit) -> impl Serialize {
    let overrides = audit.results.iter().filter_map(|result| match &result.verdict {
        Verdict::Overridden { reason } => Some(object! { reason: reason, rule: &result.rule }),
        _ => None,
    });
    object! {
        at: audit.at,
        methodology: AsText(&audit.methodology),
        overrides: overrides.collect::<Vec<_>>(),
        quantity: audit.quantity,
        verifier: audit.verifier,
    }
}
