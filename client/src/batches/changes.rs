//! How a batch in a file stands to the same batch on the chain.

use std::collections::BTreeSet;

use daucus_runtime::mass_id::{Batch, ExtendMassId, Step};
use daucus_runtime::value::listed;

use crate::words::or_blank;

pub enum Standing {
    /// The chain knows all that the file says, and perhaps more.
    None,
    Extension(Box<ExtendMassId>),
    /// All that differs between them.
    Conflict(Vec<FieldChange>),
}

/// One thing that a file says otherwise than the chain.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct FieldChange {
    /// Such as `weight_kg`, `hauler` or `drop-off`.
    pub field: String,
    /// Empty if the chain has nothing there.
    pub old: String,
    /// Empty if the file has nothing there.
    pub new: String,
}

impl std::fmt::Display for FieldChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({:?} on the chain, {:?} here)", self.field, self.old, self.new)
    }
}

pub fn compare(on_chain: &Batch, in_file: &Batch) -> Standing {
    if on_chain == in_file || extension(in_file, on_chain).is_some() {
        return Standing::None;
    }
    extension(on_chain, in_file)
        .map_or_else(|| Standing::Conflict(conflicts(on_chain, in_file)), |it| Standing::Extension(Box::new(it)))
}

/// What turns `earlier` into `later` by adding alone. A participant may be added only with an event of its own.
fn extension(earlier: &Batch, later: &Batch) -> Option<ExtendMassId> {
    let events = later.events.strip_prefix(&*earlier.events)?;
    let joined = later.participants.iter().filter(|party| !earlier.participants.contains(party));
    let extension = ExtendMassId {
        mass_id: later.id,
        participants: joined
            .filter(|party| events.iter().any(|event| event.participant == party.id))
            .copied()
            .collect::<Vec<_>>()
            .try_into()
            .ok()?,
        events: events.to_vec().try_into().ok()?,
        transport_manifest: later.transport_manifest.clone().filter(|_| earlier.transport_manifest.is_none()),
        recycling_manifest: later.recycling_manifest.clone().filter(|_| earlier.recycling_manifest.is_none()),
        evidence: later.evidence.strip_prefix(&*earlier.evidence)?.to_vec().try_into().ok()?,
    };
    conflicts(&extension.applied_to(earlier.clone()).ok()?, later).is_empty().then_some(extension)
}

/// All that a batch says, field by field.
fn fields(batch: &Batch) -> Vec<(String, String)> {
    let mut fields: Vec<(String, String)> = Vec::new();
    let mut add = |field: &str, value: String| match fields.iter_mut().find(|(known, _)| known == field) {
        Some((_, earlier)) => *earlier = format!("{earlier}; {value}"),
        None => fields.push((field.into(), value)),
    };
    add("material", batch.material.to_string());
    add("subtype", batch.subtype.to_string());
    add("waste_code", or_blank(batch.waste_code.as_ref()));
    add("weight_kg", batch.weight_kg.to_string());
    add("share_kg", or_blank(batch.share_kg));
    add("origin", format!("{} {}", batch.country, or_blank(batch.subdivision.as_ref())).trim_end().into());
    let parties: BTreeSet<_> =
        batch.participants.iter().map(|party| (party.role.to_string(), party.id.to_string())).collect();
    parties.into_iter().for_each(|(role, id)| add(&role, id));
    for event in &batch.events {
        add(&event.step.title().to_lowercase(), format!("{} {}", event.at, event.step.details()).trim_end().into());
    }
    add("transport_manifest", or_blank(batch.transport_manifest.as_ref()));
    add("recycling_manifest", or_blank(batch.recycling_manifest.as_ref()));
    add("evidence", listed(&batch.evidence));
    fields
}

fn conflicts(old: &Batch, new: &Batch) -> Vec<FieldChange> {
    let [before, after] = [old, new].map(fields);
    let value = |fields: &[(String, String)], name: &str| {
        or_blank(fields.iter().find(|(field, _)| field == name).map(|it| &it.1))
    };
    let added = after.iter().filter(|(name, _)| before.iter().all(|(field, _)| field != name));
    let changes = before.iter().chain(added).map(|(field, _)| FieldChange {
        field: field.clone(),
        old: value(&before, field),
        new: value(&after, field),
    });
    let mut changes: Vec<_> = changes.filter(|change| change.old != change.new).collect();
    if changes.is_empty() && old.events != new.events {
        let [old, new] = [old, new].map(|batch| serde_json::json!(batch.events).to_string());
        changes.push(FieldChange { field: "custody events".into(), old, new });
    }
    changes
}

/// Turns each weighing into a gross weight and one tare, which is the only kind that protocol 1 has.
pub fn weigh_plainly(batch: &mut Batch) {
    for event in batch.events.iter_mut() {
        if let Some((gross_kg, tare_kg)) = event.step.weights() {
            event.step = Step::Weighing { gross_kg, tare_kg };
        }
    }
}

/// Whether it has a weighing of that kind.
pub fn is_weighed_plainly(batch: &Batch) -> bool {
    batch.events.iter().any(|event| matches!(event.step, Step::Weighing { .. }))
}
