//! A certificate: where its credits are, and where they came from.

use daucus_rpc::api::{GetTrace, Subject, Trace};
use daucus_rpc::server::registry;
use daucus_runtime::certificate::{Certificate, Origin};
use daucus_runtime::credit::{Asset, Balance, CreditSymbol, Holder, Totals};
use daucus_runtime::revocation::{Cover, Hold};
use daucus_runtime::value::listed;
use maud::{Markup, Render, html};

use super::{bridge, chart, link as linked};
use crate::layout::{Screen, card, fact, figure, optional_fact, revoked, row, table};
use crate::links::link;
use crate::text::{amount, code, label, number, prose, sum, time, words};
use crate::{Rendered, Request};

pub fn page(request: &Request, it: &Certificate) -> Rendered {
    let unit = request.expect::<CreditSymbol>(&it.symbol)?.benefit.unit();
    let trace = registry::trace(request.view, GetTrace { subject: Subject::Certificate(it.id) })?;
    let parts = chart::parts(&totals(request, it)?);
    let shares = it.shares.iter().map(|share| row![label(share.role), link(share.payee), share.share.as_percent()]);
    let is_mirror = !trace.mirrors.is_empty();
    let body = html! {
        (revoked("This certificate", it.revocation.as_ref()))
        (linked::trust(request, &trace))
        @for held in it.holdable() {
            @if let Some(hold) = request.record::<Hold>(&held)?.filter(|hold| !hold.lifted) {
                p.alert role="alert" { strong { "Its unsold credits are on hold, and cannot be bought. " } (words(&hold.reason)) }
            }
        }
        @if let Some(cover) = request.record::<Cover>(&it.id)? {
            p.notice { "Governance has made good " (amount(sum(cover.lines.iter().map(|line| line.amount)), "t")) " of what was retired from it." }
        }
        .figures {
            (figure("Issued", it.amount, unit)) (figure("Retired", it.retired, unit))
            @if it.revocation.is_some() { (figure("Not yet made good", it.shortfall, unit)) }
        }
        (card("Where its credits are", html! { (chart::bar(&parts, it.amount)) (chart::legend(&parts)) }))
        .columns {
            (card("Certificate", html! { dl {
                (fact("Credit", it.symbol.to_string()))
                (fact("Vintage", it.vintage))
                (fact("Country", it.country.name()))
                (fact("Standard", words(it.origin.standard())))
                (fact(it.kind.voucher(), if is_mirror { code(it.verifier) } else { link(it.verifier).render() }))
                (fact("Issued at", time(it.issued_at)))
                (optional_fact("Collections", (!it.collections.is_empty()).then(|| words(listed(&it.collections)))))
                @if is_mirror { (fact("Document, at home", code(it.document))) } @else { (fact("Document", link(it.document))) }
                (fact("Rests on", origin(&trace, it)))
            } }))
            @for bridged in &trace.bridged { (bridge::source(bridged)) }
            @if !it.shares.is_empty() { (card("Who a sale pays", table(["Role", "Payee", "#Share"], shares))) }
        }
    };
    Ok(Screen::new(format_args!("{} certificate", it.kind.title()), format_args!("Certificate {}", it.id), body))
}

fn totals(request: &Request, it: &Certificate) -> Rendered<Totals> {
    let held_by = |holder| {
        let balance = request.record::<Balance>(&(holder, Asset::Credits(it.id)))?;
        Rendered::Ok(balance.map(|balance| balance.amount).unwrap_or_default())
    };
    let available = held_by(Holder::Vault)?;
    let buffer = held_by(Holder::Buffer)?;
    let &Certificate { amount: issued, retired, cancelled, withdrawn, shortfall, .. } = it;
    let held = it.outstanding().beyond(available).beyond(buffer);
    Ok(Totals { issued, available, held, buffer, retired, cancelled, withdrawn, shortfall })
}

/// What a certificate rests on, in a few lines.
pub fn origin(trace: &Trace, certificate: &Certificate) -> Markup {
    let batch = match certificate.origin {
        Origin::MassId { mass_id, .. } => trace.mass_id(mass_id).map(|record| &record.batch),
        _ => None,
    };
    html! {
        @if let Some(at_home) = linked::origin(trace, certificate) {
            (at_home)
        } @else if let Some(batch) = batch {
            strong { (number(batch.weight_kg)) " kg" } " of " (words(&batch.subtype))
            p.muted {
                (batch.country.name()) " (" (batch.place()) ")"
                @if let Some(at) = batch.recycled_at() { ", recycled on " (at.date()) }
            }
            p { "MassID " (link(batch.id)) @if let Some(ticket) = trace.ticket_of(certificate) { ", ticket " (words(ticket)) } }
        } @else {
            @if let Some(project) = trace.project_of(certificate) { strong { (words(project)) } }
            p.muted { (prose(label(&certificate.origin))) }
            @if let Origin::Project { project, .. } = certificate.origin { p { (link(project)) } }
        }
    }
}
