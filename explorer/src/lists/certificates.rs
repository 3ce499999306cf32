//! The list of certificates.

use daucus_client::words::{cells, or_blank};
use daucus_rpc::server::Page;
use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::{Certificate, Origin};
use daucus_runtime::chain::Series;
use daucus_runtime::credit::Supply;
use daucus_runtime::link::Link;
use daucus_runtime::mass_id::MassIdRecord;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::project::Project;
use daucus_runtime::state::{Index, Span, Table};
use daucus_runtime::value::{Name, Symbol};
use maud::{Markup, html};

use super::{download, filtered};
use crate::filters::{Chosen, Filters};
use crate::finder::{Finder, Source, WORK};
use crate::layout::{Screen, row, table};
use crate::links::link;
use crate::text::{number, unit, words};
use crate::{Rendered, Request, standing};

const FILTERS: Filters<&str> = Filters { stages: &["valid", "revoked"], own: &["collection"] };

/// The index entries of the certificates of a symbol, a vintage or both.
pub fn by_vintage(request: &Request, symbol: Option<&Symbol>, vintage: Option<u16>) -> Rendered<Vec<Span>> {
    let Some(symbol) = symbol else {
        return Ok(vintage.iter().map(|it| Index::CertificatesByVintage.span(it)).collect());
    };
    let supplies = request.records::<Supply>(&Table::Supply.span(symbol), WORK)?;
    let vintages = supplies.iter().map(|supply| supply.vintage).filter(|it| vintage.is_none_or(|only| only == *it));
    Ok(vintages.map(|vintage| Index::CertificatesByVintage.span(&(vintage, symbol))).collect())
}

/// Whether it rests on a batch that lists one of `participants`.
pub fn involves(request: &Request, certificate: &Certificate, participants: &[ParticipantId]) -> Rendered<bool> {
    let Origin::MassId { mass_id, .. } = &certificate.origin else { return Ok(false) };
    Ok(request.expect::<MassIdRecord>(mass_id)?.batch.participants.iter().any(|party| participants.contains(&party.id)))
}

fn finder<'a>(request: &'a Request<'a>) -> Rendered<Finder<'a, Certificate>> {
    let Chosen { mut stage, mut symbol, mut vintage, mut participant } = FILTERS.read(request)?;
    let mut collection: Option<Name> = request.parameter("collection")?;
    // The filter that chooses the index is taken, since the records need no test for it.
    let finder = if stage.take_if(|stage| *stage == "revoked").is_some() {
        Finder::new(request, Index::RevokedCertificates.span(&()))
    } else if let Some(ids) = participant.take() {
        Finder::new(
            request,
            Source::CertificatesOf(ids.iter().map(|id| Index::MassIdsByParticipant.span(id)).collect()),
        )
    } else if let Some(name) = collection.take() {
        Finder::new(request, Index::CertificatesByCollection.span(&name))
    } else if symbol.is_some() || vintage.is_some() {
        Finder::new(request, Source::Spans(by_vintage(request, symbol.take().as_ref(), vintage.take())?))
    } else {
        Finder::all(request, Series::Certificate)
    };
    Ok(finder
        .filter(stage, |it: &Certificate, _| Ok(it.revocation.is_none()))
        .filter(symbol, |it, symbol| Ok(it.symbol == *symbol))
        .filter(vintage, |it, vintage| Ok(it.vintage == *vintage))
        .filter(collection, |it, name| Ok(it.collections.contains(name)))
        .filter(participant, |it, ids| involves(request, it, ids)))
}

/// The name of the project behind a bridged or a removal certificate, or of a mirror's home.
pub fn project(request: &Request, certificate: &Certificate) -> Rendered<Option<String>> {
    Ok(match &certificate.origin {
        Origin::Project { project, .. } => Some(request.expect::<Project>(project)?.terms.name.to_string()),
        Origin::Bridged { range, .. } => {
            let name = request.expect::<Bridged>(&certificate.id)?.facts.project_name;
            let numbered = format!("{} project {}", range.numbering.standard(), range.numbering.project());
            Some(name.map_or(numbered, |name| name.to_string()))
        }
        Origin::Mirror { link, .. } => Some(format!("From {}", request.expect::<Link>(link)?.terms.network)),
        _ => None,
    })
}

/// Its country, and any project.
pub fn origin(request: &Request, it: &Certificate) -> Rendered<Markup> {
    Ok(html! { (it.country) @if let Some(project) = project(request, it)? { ", " (words(project)) } })
}

pub fn page(request: &Request) -> Rendered {
    let list = filtered(request, &FILTERS.form(request)?, &finder(request)?, |records| draw(request, records))?;
    Ok(Screen::new("Credits, as they were issued", "Certificates", list))
}

pub fn draw(request: &Request, certificates: &[Certificate]) -> Rendered<Markup> {
    let rows = certificates.iter().map(|it| {
        let status = standing::of_certificate(it);
        Ok(row![
            link(it.id),
            it.symbol,
            it.vintage,
            origin(request, it)?,
            number(it.amount),
            number(it.retired),
            status
        ])
    });
    let header = ["Certificate", "Credit", "Vintage", "Origin", "#Tonnes issued", "#Tonnes retired", "Status"];
    Ok(table(header, rows.collect::<Rendered<Vec<_>>>()?))
}

pub fn csv(request: &Request) -> Rendered<Page> {
    #[rustfmt::skip]
    let header = [
        "certificate", "symbol", "unit", "vintage", "country", "project", "rests_on", "issued_on", "issued", "retired",
        "revoked_on", "reason", "shortfall",
    ];
    download(&finder(request)?, "certificates.csv", header, |it| {
        let revocation = it.revocation.as_ref();
        Ok(cells![
            it.id,
            it.symbol,
            unit(request, &it.symbol)?,
            it.vintage,
            it.country,
            or_blank(project(request, it)?),
            it.origin,
            it.issued_at.date(),
            it.amount,
            it.retired,
            or_blank(revocation.map(|revocation| revocation.at.date())),
            or_blank(revocation.map(|revocation| &revocation.reason)),
            it.shortfall,
        ])
    })
}
