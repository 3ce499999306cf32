//! Batches as JSON: one, an array of them, or one a line. This is the form for any custody chain.

use std::path::Path;

use anyhow::{Context, ensure};
use daucus_runtime::mass_id::{Batch, CustodyEvent, Party, PartyRole, Step};
use daucus_runtime::value::{Grams, Hash, Name, Reference, Timestamp};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Listed, Reader, carrot, origin, waste_code};
use crate::table::{BadFile, Problem, without_noise};

/// One batch's JSON. Nesting is limited to 128 levels by the parser.
const MAX_BATCH_BYTES: usize = 1 << 20;

/// Kilograms, as a string or a JSON number.
#[derive(Clone, Copy, Default)]
pub(super) struct Kilograms(pub Grams);

impl<'de> Deserialize<'de> for Kilograms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        without_noise(text_or_number(deserializer)?).parse().map(Self).map_err(D::Error::custom)
    }
}

fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(text) => Ok(text.trim().into()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(D::Error::custom("expected text or a number")),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ours {
    /// A ticket number, or a UUID.
    #[serde(alias = "id", deserialize_with = "text_or_number")]
    reference: String,
    material: Name,
    subtype: Name,
    waste_code: Option<String>,
    weight_kg: Kilograms,
    share_kg: Option<Kilograms>,
    origin: String,
    participants: Vec<OurParty>,
    events: Vec<OurEvent>,
    transport_manifest: Option<Reference>,
    recycling_manifest: Option<Reference>,
    #[serde(default)]
    evidence: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OurParty {
    #[serde(alias = "id")]
    name: String,
    role: PartyRole,
}

#[derive(Deserialize)]
struct OurEvent {
    at: Timestamp,
    participant: String,
    place: Option<String>,
    #[serde(flatten)]
    step: OurStep,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum OurStep {
    PickUp { vehicle: Option<Name> },
    Weighing { gross_kg: Kilograms, tare_kg: Option<Kilograms> },
    NetWeighing { net_kg: Kilograms },
    ContainerWeighing { gross_kg: Kilograms, tare_kg: Kilograms, containers: u32 },
    DropOff {},
    Sorting { deducted_kg: Kilograms },
    Recycling {},
}

/// A table's title may start with a bracket too, but not with a bracket and then what JSON has next.
pub(super) fn is_json(text: &str) -> bool {
    text.trim_start()
        .strip_prefix(['{', '['])
        .is_some_and(|rest| rest.trim_start().starts_with(['"', '{', '[', ']', '}']))
}

pub(super) fn read(reader: &mut Reader, text: &str, path: &Path) -> Result<Vec<Listed>, BadFile> {
    let mut batches = Vec::new();
    let mut problems = Vec::new();
    let pieces = pieces(text).unwrap_or_else(|error| {
        problems.push(Problem::of_line(error.line(), format!("this is not JSON: {error}")));
        Vec::new()
    });
    let mut line = 1;
    let mut counted_to = 0;
    for (number, piece) in (1..).zip(pieces) {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted_to..start].matches('\n').count();
        counted_to = start;
        match batch(reader, piece, line).with_context(|| format!("in batch {number}, which starts here")) {
            Ok(batch) => batches.push(Listed { line, batch }),
            Err(error) => problems.push(Problem::of_line(line, format!("{error:#}"))),
        }
    }
    BadFile::unless_none(path.display(), problems).map(|()| batches)
}

/// The JSON of each batch, as slices of `text`.
fn pieces(text: &str) -> serde_json::Result<Vec<&str>> {
    if text.trim_start().starts_with('[') {
        return Ok(serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter().map(RawValue::get).collect());
    }
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    // In JSON Lines, one broken line must not hide the problems of the others.
    if lines().take(2).any(|line| line.starts_with('{') && serde_json::from_str::<&RawValue>(line).is_ok()) {
        return Ok(lines().collect());
    }
    serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().map(|piece| piece.map(RawValue::get)).collect()
}

fn batch(reader: &mut Reader, json: &str, line: usize) -> anyhow::Result<Batch> {
    ensure!(json.len() <= MAX_BATCH_BYTES, "it is over the limit of {MAX_BATCH_BYTES} bytes");
    let batch = if carrot::is_theirs(&serde_json::from_str(json)?) {
        serde_json::from_str::<carrot::Document>(json)?.into_batch(reader, line)?
    } else {
        serde_json::from_str::<Ours>(json)?.into_batch(reader, line)?
    };
    batch.check(reader.now)?;
    Ok(batch)
}

impl Ours {
    fn into_batch(self, reader: &mut Reader, line: usize) -> anyhow::Result<Batch> {
        let (country, subdivision) = origin(&self.origin)?;
        let participants =
            self.participants.iter().map(|it| Ok(Party { id: reader.participant(&it.name)?, role: it.role }));
        let participants = participants.collect::<anyhow::Result<Vec<_>>>()?;
        let events = self.events.into_iter().map(|event| event.resolve(reader)).collect::<Result<Vec<_>, _>>()?;
        Ok(Batch {
            id: reader.id(&self.reference, line)?,
            material: self.material.trim().parse()?,
            subtype: self.subtype.trim().parse()?,
            waste_code: self
                .waste_code
                .as_deref()
                .map(str::trim)
                .filter(|code| !code.is_empty())
                .map(waste_code)
                .transpose()?,
            weight_kg: self.weight_kg.0,
            share_kg: self.share_kg.map(|share| share.0),
            country,
            subdivision,
            participants: participants.try_into().context("participants")?,
            events: events.try_into().context("events")?,
            transport_manifest: self.transport_manifest,
            recycling_manifest: self.recycling_manifest,
            evidence: reader.evidence(self.evidence.iter().map(String::as_str))?,
        })
    }
}

impl OurEvent {
    fn resolve(self, reader: &mut Reader) -> anyhow::Result<CustodyEvent> {
        let step = match self.step {
            OurStep::PickUp { vehicle } => Step::PickUp { vehicle },
            OurStep::Weighing { gross_kg, tare_kg } => {
                Step::Weighing { gross_kg: gross_kg.0, tare_kg: tare_kg.unwrap_or_default().0 }
            }
            OurStep::NetWeighing { net_kg } => Step::NetWeighing { net_kg: net_kg.0 },
            OurStep::ContainerWeighing { gross_kg, tare_kg, containers } => {
                Step::ContainerWeighing { gross_kg: gross_kg.0, tare_kg: tare_kg.0, containers }
            }
            OurStep::DropOff {} => Step::DropOff,
            OurStep::Sorting { deducted_kg } => Step::Sorting { deducted_kg: deducted_kg.0 },
            OurStep::Recycling {} => Step::Recycling,
        };
        let place =
            self.place.map(|place| place.parse().or_else(|_| reader.hash(&place).map(|id| Hash(id.0)))).transpose()?;
        Ok(CustodyEvent { step, at: self.at, participant: reader.participant(&self.participant)?, place })
    }
}
