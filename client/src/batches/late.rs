//! A table of what is learnt late, such as the day that a windrow was done. It needs only each batch's reference.

use daucus_runtime::mass_id::{Batch, CustodyEvent, MassId, PartyRole, Step};
use daucus_runtime::value::{Evidence, Reference, Timestamp};

use super::Reader;
use crate::table::Kind::{Name, Text, Time, Weight};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Row, Sheet};

pub(crate) const COLUMNS: &[Column] = &[
    Column("reference", Text, Required),
    Column("recycled_at", Time, Optional),
    Column("transport_manifest", Text, Optional),
    Column("recycling_manifest", Text, Optional),
    Column("evidence", Name, Optional),
    // A table with any of these is a whole log that lacks a column.
    Column("gross_kg|gross", Weight, Optional),
    Column("net_kg|net", Weight, Optional),
    Column("picked_up_at", Time, Optional),
    Column("dropped_off_at", Time, Optional),
];

pub(super) fn is_late(table: &Sheet) -> bool {
    let has = |columns: &[Column]| columns.iter().any(|column| table.has(column.name()));
    has(&COLUMNS[1..5]) && !has(&COLUMNS[5..])
}

pub(crate) struct Late {
    pub line: usize,
    pub id: MassId,
    recycled_at: Option<Timestamp>,
    transport_manifest: Option<Reference>,
    recycling_manifest: Option<Reference>,
    evidence: Evidence,
}

impl Late {
    pub(super) fn read(reader: &mut Reader, row: &Row) -> Option<Self> {
        let id = reader.id_in(row);
        let transport_manifest = row.text("transport_manifest").optional();
        let recycling_manifest = row.text("recycling_manifest").optional();
        let evidence = reader.evidence_in(row);
        let recycled_at = row.time("recycled_at").optional()?;
        if let Some(time) = recycled_at.filter(|time| *time > reader.now) {
            return row.refuse("recycled_at", format_args!("{time} is in the future"));
        }
        Some(Self {
            line: row.line,
            id: id?,
            recycled_at,
            transport_manifest: transport_manifest?,
            recycling_manifest: recycling_manifest?,
            evidence: evidence?.unwrap_or_default(),
        })
    }

    /// What `batch` is, with all that this row says.
    pub fn applied_to(&self, mut batch: Batch) -> Result<Batch, String> {
        if let Some(at) = self.recycled_at {
            batch.events.retain(|event| event.step != Step::Recycling);
            let recycler = batch
                .participants
                .iter()
                .find(|party| party.role == PartyRole::Recycler)
                .ok_or("it has no recycler")?;
            let dropped_off = batch.events.iter().any(|event| event.step == Step::DropOff);
            match batch.events.last().filter(|_| dropped_off).map(|event| event.at) {
                None => return Err("it has not been dropped off; import its whole row".into()),
                Some(last) if at < last => return Err(format!("{at} is earlier than the step before, at {last}")),
                Some(_) => {}
            }
            let event = CustodyEvent { step: Step::Recycling, at, participant: recycler.id, place: None };
            batch.events.push(event).map_err(|why| why.to_string())?;
        }
        batch.transport_manifest = self.transport_manifest.clone().or(batch.transport_manifest);
        batch.recycling_manifest = self.recycling_manifest.clone().or(batch.recycling_manifest);
        let new: Vec<_> = self.evidence.iter().filter(|file| !batch.evidence.contains(file)).cloned().collect();
        batch.evidence.append(new).map_err(|why| why.to_string())?;
        Ok(batch)
    }
}
