//! The Carrot Network's published MassID JSON. Only the fields that we need are read, since its versions add and drop
//! others.

use anyhow::{Context, bail};
use daucus_runtime::mass_id::{Batch, CustodyEvent, Party, PartyRole, Step};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::value::{Hash, List, Name, Reference, Timestamp};
use serde::Deserialize;
use serde_json::Value;

use super::json::Kilograms;
use super::{Reader, origin, waste_code};

pub(super) fn is_theirs(json: &Value) -> bool {
    json.get("data").is_some_and(Value::is_object)
}

#[derive(Deserialize)]
pub(super) struct Document {
    external_id: String,
    data: Data,
}

#[derive(Deserialize)]
struct Data {
    waste_properties: Waste,
    locations: Vec<Location>,
    participants: Vec<Participant>,
    events: Vec<Event>,
    attachments: Option<Vec<Attachment>>,
}

#[derive(Deserialize)]
struct Waste {
    #[serde(rename = "type")]
    material: Name,
    subtype: Name,
    local_classification: Option<Classification>,
    weight_kg: Kilograms,
}

#[derive(Deserialize)]
struct Classification {
    code: String,
}

#[derive(Deserialize)]
struct Location {
    id_hash: Hash,
    country_code: Option<String>,
    subdivision_code: Option<String>,
}

#[derive(Deserialize)]
struct Participant {
    id_hash: ParticipantId,
    roles: Vec<String>,
}

#[derive(Deserialize)]
struct Event {
    event_name: String,
    timestamp: Timestamp,
    participant_id_hash: ParticipantId,
    location_id_hash: Option<Hash>,
    data: Option<Details>,
}

#[derive(Default, Deserialize)]
struct Details {
    vehicle_type: Option<Name>,
    gross_weight_kg: Option<Kilograms>,
    tare_kg: Option<Kilograms>,
    deducted_weight_kg: Option<Kilograms>,
}

#[derive(Deserialize)]
struct Attachment {
    #[serde(rename = "type")]
    kind: String,
    document_number: Option<Reference>,
}

impl Document {
    pub fn into_batch(self, reader: &mut Reader, line: usize) -> anyhow::Result<Batch> {
        let Data { waste_properties: waste, locations, participants, mut events, attachments } = self.data;
        events.sort_by_key(|event| event.timestamp);
        let start =
            events.first().and_then(|first| locations.iter().find(|it| Some(it.id_hash) == first.location_id_hash));
        let code = start.and_then(|start| start.subdivision_code.as_ref().or(start.country_code.as_ref()));
        let (country, subdivision) = origin(code.context("the first event has no location with a country")?)?;
        let manifest = |kind: &str| {
            attachments.iter().flatten().find(|it| it.kind == kind).and_then(|it| it.document_number.clone())
        };
        let parties = participants
            .iter()
            .flat_map(|it| it.roles.iter().filter_map(|name| Some(Party { id: it.id_hash, role: role(name)? })));
        let events = events.into_iter().map(Event::resolve).collect::<Result<Vec<_>, _>>()?;
        Ok(Batch {
            id: reader.id(&self.external_id, line)?,
            material: waste.material,
            subtype: waste.subtype,
            waste_code: waste.local_classification.map(|it| waste_code(&it.code)).transpose()?,
            weight_kg: waste.weight_kg.0,
            share_kg: None,
            country,
            subdivision,
            participants: parties.collect::<Vec<_>>().try_into().context("participants")?,
            events: events.try_into().context("events")?,
            transport_manifest: manifest("Transport Manifest"),
            recycling_manifest: manifest("Recycling Manifest"),
            evidence: List::default(),
        })
    }
}

/// Their other roles, such as the integrator's, are not in the chain of custody.
fn role(name: &str) -> Option<PartyRole> {
    name.trim_start_matches("Waste ").parse().ok()
}

impl Event {
    fn resolve(self) -> anyhow::Result<CustodyEvent> {
        let details = self.data.unwrap_or_default();
        let step = match self.event_name.as_str() {
            "Pick-up" => Step::PickUp { vehicle: details.vehicle_type },
            "Weighing" => {
                let gross_kg = details.gross_weight_kg.context("a Weighing has no gross_weight_kg")?.0;
                Step::Weighing { gross_kg, tare_kg: details.tare_kg.unwrap_or_default().0 }
            }
            "Drop-off" => Step::DropOff,
            "Sorting" => Step::Sorting { deducted_kg: details.deducted_weight_kg.unwrap_or_default().0 },
            "Recycling" => Step::Recycling,
            other => bail!("{other:?} is not a custody event that this registry knows"),
        };
        Ok(CustodyEvent {
            step,
            at: self.timestamp,
            participant: self.participant_id_hash,
            place: self.location_id_hash,
        })
    }
}
