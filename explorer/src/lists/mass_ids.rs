//! The list of MassIDs.

use daucus_client::words::{cells, or_blank};
use daucus_rpc::server::Page;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::chain::Series;
use daucus_runtime::mass_id::{MassIdRecord, PartyRole, Stage, Story};
use daucus_runtime::state::Index;
use daucus_runtime::value::{Reference, Symbol, listed};
use maud::{Markup, html};

use super::{download, filtered};
use crate::filters::{Chosen, Filters};
use crate::finder::{Finder, Source, WORK};
use crate::layout::{Screen, row, table};
use crate::links::link;
use crate::standing::BatchStanding;
use crate::text::{number, words};
use crate::{Rendered, Request, layout};

const FILTERS: Filters<Stage> = Filters {
    stages: &[
        Stage::InTransit,
        Stage::Finished,
        Stage::Failed,
        Stage::Passed,
        Stage::Recorded,
        Stage::Certified,
        Stage::Revoked,
    ],
    own: &[],
};

fn finder<'a>(request: &'a Request<'a>) -> Rendered<Finder<'a, MassIdRecord>> {
    let Chosen { stage, symbol, vintage, participant } = FILTERS.read(request)?;
    let mut indexes = Vec::new();
    indexes.extend(stage.map(|stage| vec![Index::MassIdsByStage.span(&stage)]));
    indexes.extend(participant.as_ref().map(|ids| ids.iter().map(|id| Index::MassIdsByParticipant.span(id)).collect()));
    indexes.extend(vintage.map(|vintage| vec![Index::MassIdsByVintage.span(&vintage)]));
    let is_by_one_index = indexes.len() == 1;
    let size = |spans: &Vec<_>| spans.iter().flat_map(|span| request.state().scan(span)).take(WORK / 2).count();
    let finder = match indexes.into_iter().min_by_key(size) {
        Some(spans) => Finder::new(request, Source::Spans(spans)),
        None => Finder::new(request, Index::MassIdsBySubmission.span(&())).numbered_by(Series::Submission),
    };
    let finder = finder.filter(symbol, |record, symbol| is_certified_as(request, record, symbol));
    if is_by_one_index {
        return Ok(finder);
    }
    Ok(finder
        .filter(stage, |record, stage| Ok(record.stage() == *stage))
        .filter(vintage, |record, vintage| Ok(record.batch.vintage() == Some(*vintage)))
        .filter(participant, |record, ids| Ok(record.batch.participants.iter().any(|party| ids.contains(&party.id)))))
}

fn is_certified_as(request: &Request, record: &MassIdRecord, symbol: &Symbol) -> Rendered<bool> {
    for id in record.audits.iter().filter_map(|audit| audit.certificate) {
        if request.expect::<Certificate>(&id)?.symbol == *symbol {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn ticket(request: &Request, record: &MassIdRecord) -> Rendered<Option<Reference>> {
    Ok(request.record::<Story>(&record.batch.id)?.and_then(|story| story.ticket))
}

pub fn picked_up(record: &MassIdRecord) -> String {
    or_blank(record.batch.events.first().map(|event| event.at.date()))
}

pub fn page(request: &Request) -> Rendered {
    let list = filtered(request, &FILTERS.form(request)?, &finder(request)?, |records| draw(request, records))?;
    Ok(Screen::new("Batches of waste", "MassIDs", list))
}

pub fn draw(request: &Request, records: &[MassIdRecord]) -> Rendered<Markup> {
    let rows = records.iter().map(|it| {
        let ticket = layout::or_blank(ticket(request, it)?.map(words));
        let weight = html! { (number(it.batch.weight_kg)) };
        Ok(row![
            link(it.batch.id),
            ticket,
            picked_up(it),
            words(&it.batch.subtype),
            weight,
            BatchStanding::of(request, it)?
        ])
    });
    Ok(table(["MassID", "Ticket", "Picked up", "Waste", "#Kilograms", "Stage"], rows.collect::<Rendered<Vec<_>>>()?))
}

pub fn csv(request: &Request) -> Rendered<Page> {
    #[rustfmt::skip]
    let header = [
        "massid", "number", "ticket", "picked_up", "vintage", "waste", "kg", "origin", "generator", "hauler", "recycler",
        "stage", "certificates", "trouble",
    ];
    download(&finder(request)?, "massids.csv", header, |it| {
        let batch = &it.batch;
        Ok(cells![
            batch.id,
            or_blank(it.recording.as_ref().map(|recording| recording.number)),
            or_blank(ticket(request, it)?),
            picked_up(it),
            or_blank(batch.vintage()),
            batch.subtype,
            batch.weight_kg,
            batch.place(),
            listed(batch.parties(PartyRole::Generator)),
            listed(batch.parties(PartyRole::Hauler)),
            listed(batch.parties(PartyRole::Recycler)),
            it.stage(),
            listed(it.audits.iter().filter_map(|audit| audit.certificate)),
            BatchStanding::of(request, it)?.reasons.join("; "),
        ])
    })
}
