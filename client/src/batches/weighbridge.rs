//! A weighbridge log: one row a batch.

use daucus_runtime::mass_id::{Batch, CustodyEvent, Party, PartyRole, Step};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::value::{Name, Timestamp};

use super::{Listed, Reader, origin, waste_code};
use crate::batches::weights::Weights;
use crate::table::Kind::{self, Text, Time, Weight};
use crate::table::Presence::{Optional, Required, Usual};
use crate::table::{Column, Row};

pub(crate) const COLUMNS: &[Column] = &[
    Column("reference", Text, Required),
    Column("material", Text, Required),
    Column("subtype", Text, Required),
    Column("waste_code", Text, Usual),
    Column("gross_kg|gross", Weight, Usual),
    Column("tare_kg|tare", Weight, Usual),
    Column("containers", Text, Optional),
    // A net weight must never be passed over, so it is known in the languages that scales commonly speak.
    Column("net_kg|net|netto|nettogewicht|peso liquido|liquido|peso neto|neto|poids net", Weight, Optional),
    Column("deducted_kg", Weight, Usual),
    Column("share_kg", Weight, Optional),
    Column("generator", Kind::Name, Usual),
    Column("hauler", Kind::Name, Usual),
    Column("processor", Kind::Name, Required),
    Column("recycler", Kind::Name, Required),
    Column("vehicle", Text, Usual),
    Column("picked_up_at", Time, Required),
    Column("dropped_off_at", Time, Usual),
    Column("recycled_at", Time, Usual),
    Column("origin", Text, Required),
    Column("transport_manifest", Text, Optional),
    Column("recycling_manifest", Text, Optional),
    Column("evidence", Kind::Name, Optional),
];

/// Every cell is read before any is given up on, so that all of a row's problems are listed at once.
pub(super) fn read(reader: &mut Reader, row: &Row) -> Option<Listed> {
    let id = reader.id_in(row);
    let material = row.text("material").required();
    let subtype = row.text("subtype").required();
    let waste_code = row.parsed("waste_code", waste_code).optional();
    let origin = row.parsed("origin", origin).required();
    let transport = row.text("transport_manifest").optional();
    let recycling = row.text("recycling_manifest").optional();
    let weights = Weights::read(row);
    let parties = Parties::read(reader, row);
    let times = Times::read(row, reader.now);
    let vehicle = row.text("vehicle").optional();
    let evidence = reader.evidence_in(row);

    let weights = weights?;
    let parties = parties?;
    let (country, subdivision) = origin?;
    let batch = Batch {
        id: id?,
        material: material?,
        subtype: subtype?,
        waste_code: waste_code?,
        weight_kg: weights.left,
        share_kg: weights.share,
        country,
        subdivision,
        participants: parties.list().try_into().ok()?,
        events: events(&times?, &weights, &parties, vehicle?).try_into().ok()?,
        transport_manifest: transport?,
        recycling_manifest: recycling?,
        evidence: evidence?.unwrap_or_default(),
    };
    Some(Listed { line: row.line, batch })
}

struct Parties {
    generator: Option<ParticipantId>,
    hauler: Option<ParticipantId>,
    processor: ParticipantId,
    recycler: ParticipantId,
}

impl Parties {
    fn read(reader: &mut Reader, row: &Row) -> Option<Self> {
        let [generator, hauler, processor, recycler] = ["generator", "hauler", "processor", "recycler"]
            .map(|column| row.parsed(column, |name| reader.participant(name)));
        let processor = processor.required();
        let recycler = recycler.required();
        Some(Self {
            generator: generator.optional()?,
            hauler: hauler.optional()?,
            processor: processor?,
            recycler: recycler?,
        })
    }

    fn list(&self) -> Vec<Party> {
        let roles = [PartyRole::Generator, PartyRole::Hauler, PartyRole::Processor, PartyRole::Recycler];
        let ids = [self.generator, self.hauler, Some(self.processor), Some(self.recycler)];
        ids.into_iter().zip(roles).filter_map(|(id, role)| Some(Party { id: id?, role })).collect()
    }
}

struct Times {
    picked_up: Timestamp,
    dropped_off: Option<Timestamp>,
    recycled: Option<Timestamp>,
}

impl Times {
    fn read(row: &Row, now: Timestamp) -> Option<Self> {
        let picked_up = row.time("picked_up_at").required();
        let dropped_off = row.time("dropped_off_at").optional();
        let recycled = row.time("recycled_at").optional()?;
        let picked_up = picked_up?;
        let dropped_off = dropped_off?;
        let mut before = Some(Timestamp::default());
        for (column, time) in
            [("picked_up_at", Some(picked_up)), ("dropped_off_at", dropped_off), ("recycled_at", recycled)]
        {
            match (before, time) {
                (_, Some(time)) if time > now => return row.refuse(column, format_args!("{time} is in the future")),
                (Some(before), Some(time)) if time < before => {
                    return row.refuse(column, format_args!("{time} is earlier than the step before, at {before}"));
                }
                (None, Some(_)) => return row.refuse("dropped_off_at", "it is empty, yet the batch is recycled"),
                _ => before = time,
            }
        }
        Some(Self { picked_up, dropped_off, recycled })
    }
}

/// The weighing and the sorting are dated at the drop-off, which is when the log's row is made.
fn events(times: &Times, weights: &Weights, parties: &Parties, vehicle: Option<Name>) -> Vec<CustodyEvent> {
    let steps = [
        (
            Step::PickUp { vehicle },
            Some(times.picked_up),
            parties.generator.or(parties.hauler).unwrap_or(parties.processor),
        ),
        (weights.weighing.clone(), times.dropped_off, parties.recycler),
        (Step::DropOff, times.dropped_off, parties.recycler),
        (
            Step::Sorting { deducted_kg: weights.deducted },
            times.dropped_off.filter(|_| !weights.deducted.is_zero()),
            parties.processor,
        ),
        (Step::Recycling, times.recycled, parties.recycler),
    ];
    steps
        .into_iter()
        .filter_map(|(step, at, participant)| Some(CustodyEvent { step, at: at?, participant, place: None }))
        .collect()
}
