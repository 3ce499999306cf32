//! A document as it is kept, and what may be added to it.

use daucus_genesis::ParticipantKey;
use daucus_runtime::mass_id::MassId;
use daucus_runtime::value::{Address, EvidenceCid, Name, Reference, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::batch::{Draft, Kind, is_kilograms, same_words};
use super::shapes::{DocumentMade, EventMade, NewDocument, NewEvent, Status};
use crate::failure::{Failure, Outcome, require};
use crate::secret::new_uuid;
use crate::{limits, now};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptEvent {
    id: String,
    created_at: Timestamp,
    #[serde(flatten)]
    pub event: NewEvent,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptFile {
    pub file_name: String,
    pub cid: EvidenceCid,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    pub id: String,
    created_at: Timestamp,
    pub status: Status,
    #[serde(flatten)]
    pub head: NewDocument,
    pub events: Vec<KeptEvent>,
    pub attachments: Vec<KeptFile>,
}

impl Document {
    pub fn new(mut head: NewDocument) -> Outcome<Self> {
        require!(same_words(&head.category, "MassID"), Failure::invalid("category: only MassID is taken"));
        let units = || head.measurement_unit.iter().chain(&head.measure_unit);
        require!(units().all(|unit| is_kilograms(unit)), Failure::invalid("measurementUnit: only kg is taken"));
        head.measurement_unit = Some("kg".into());
        for (field, text) in [("type", &head.material), ("subtype", &head.subtype)] {
            text.parse::<Name>().map_err(|why| Failure::invalid(why).at(field))?;
        }
        Ok(Self {
            id: new_uuid()?,
            created_at: now(),
            status: Status::Open,
            head,
            events: Vec::new(),
            attachments: Vec::new(),
        })
    }

    /// The same as a spreadsheet's row with that ticket would have, so that one load is not counted by both ways in.
    pub fn mass_id(&self, integrator: Address) -> Outcome<MassId> {
        MassId::named(&integrator, self.head.external_id.as_ref().unwrap_or(&self.id))
            .map_err(|why| Failure::invalid(why).at("externalId"))
    }

    pub fn ticket(&self) -> Option<Reference> {
        MassId::ticket(self.head.external_id.as_ref().filter(|text| text.parse::<MassId>().is_err())?).ok()
    }

    pub fn made(&self) -> DocumentMade {
        DocumentMade { id: self.id.clone(), external_id: self.head.external_id.clone(), created_at: self.created_at }
    }

    fn event_made(&self, it: &KeptEvent) -> EventMade {
        EventMade {
            id: it.id.clone(),
            document_id: self.id.clone(),
            name: it.event.name.clone(),
            created_at: it.created_at,
        }
    }

    pub fn must_be_open(&self) -> Outcome<()> {
        require!(self.status != Status::Closed, Failure::conflict("document_closed", "the document is closed"));
        require!(
            self.status != Status::Cancelled,
            Failure::conflict("document_cancelled", "the document is cancelled")
        );
        Ok(())
    }

    /// An event that it has already, by its deduplicationId or word for word, gets the reply that it got then.
    pub fn add(&mut self, mut event: NewEvent, key: &ParticipantKey) -> Outcome<EventMade> {
        event.document_id = None;
        event.deduplication_id.take_if(|id| id.is_empty());
        let is_the_same = |kept: &&KeptEvent| {
            kept.event == event
                || (event.deduplication_id.is_some() && kept.event.deduplication_id == event.deduplication_id)
        };
        if let Some(kept) = self.events.iter().find(is_the_same) {
            return Ok(self.event_made(kept));
        }
        let kind = Kind::of(&event.name)?;
        // What was closed by mistake can still be withdrawn.
        if (kind, self.status) != (Kind::Cancel, Status::Closed) {
            self.must_be_open()?;
        }
        let has_room = self.events.len() < limits::EVENTS_PER_DOCUMENT || matches!(kind, Kind::Close | Kind::Cancel);
        require!(
            has_room,
            Failure::invalid(format_args!("a document may have {} events", limits::EVENTS_PER_DOCUMENT))
        );
        let kept = KeptEvent { id: new_uuid()?, created_at: now(), event };
        let made = self.event_made(&kept);
        Draft::default().take(&kept.event, key)?;
        self.events.push(kept);
        match kind {
            Kind::Close => self.status = Status::Closed,
            Kind::Cancel => self.status = Status::Cancelled,
            _ => {}
        }
        Ok(made)
    }
}
