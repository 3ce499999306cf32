//! How a batch in a file stands to the same batch on the chain.

use daucus_runtime::mass_id::{Batch, ExtendMassId, Step};

pub enum Standing {
    /// The chain knows all that the file says, and perhaps more.
    None,
    Extension(Box<ExtendMassId>),
    /// The fields in which they disagree.
    Conflict(Vec<&'static str>),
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

fn conflicts(a: &Batch, b: &Batch) -> Vec<&'static str> {
    let same_parties = a.participants.len() == b.participants.len()
        && a.participants.iter().all(|party| b.participants.contains(party));
    let fields = [
        ("material", a.material == b.material),
        ("subtype", a.subtype == b.subtype),
        ("waste_code", a.waste_code == b.waste_code),
        ("weight_kg", a.weight_kg == b.weight_kg),
        ("share_kg", a.share_kg == b.share_kg),
        ("origin", (a.country, &a.subdivision) == (b.country, &b.subdivision)),
        ("participants", same_parties),
        ("custody events", a.events == b.events),
        ("transport_manifest", a.transport_manifest == b.transport_manifest),
        ("recycling_manifest", a.recycling_manifest == b.recycling_manifest),
        ("evidence", a.evidence == b.evidence),
    ];
    fields.into_iter().filter(|(_, same)| !same).map(|(field, _)| field).collect()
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
