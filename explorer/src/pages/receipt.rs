//! The receipts of purchases and retirements, each drawn back to its batches.

use daucus_rpc::Concern;
use daucus_rpc::api::{GetTrace, Subject, Trace};
use daucus_rpc::server::{Trail, registry};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::custody::Mandate;
use daucus_runtime::event::Event;
use daucus_runtime::purchase::{Fill, Purchase};
use daucus_runtime::retirement::Retirement;
use daucus_runtime::value::{Amount, Symbol};
use maud::{Markup, html};

use super::certificate;
use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, revoked, row, table};
use crate::links::{Link, holder, link};
use crate::lists::{ROWS, part_of};
use crate::standing::ReceiptStanding;
use crate::text::{amount, label, number, period, prose, time, words};
use crate::{Rendered, Request};

pub fn retirement(request: &Request, it: &Retirement) -> Rendered {
    let trace = registry::trace(request.view, GetTrace { subject: Subject::Retirement(it.id) })?;
    let lines = it.lines.iter().map(|line| {
        let serials = html! {
            @if trace.mirror(line.certificate).is_some() { "Serials " (trace.serials(line)) }
            @else { "Serials " (number(line.first_serial)) " to " (number(line.last_serial)) }
            @if let Some(state) = trace.at_source(line) { "; " (state) }
        };
        (line.certificate, line.amount, serials)
    });
    let dedication = &it.dedication;
    let root = html! { "Retired for " strong { (words(&it.dedication.beneficiary)) } };
    let body = html! {
        (headline(request, &trace, "Retired for good", it.amount, &it.symbol)?)
        (card("Keep it, and check it", html! {
            p.actions {
                a.button.main href={ "/retirement/" (it.id) "/certificate.pdf" } { "Download the certificate (PDF)" } " "
                a.button href={ "/retirement/" (it.id) "/proof.json" } { "Download the proof" } " "
                a.button href="/verify" { "Check a receipt" }
            }
            p.muted { "The certificate carries its proof. Anyone can check either file in a browser, even offline." }
        }))
        (card("Receipt", html! { dl {
            (fact("Status", ReceiptStanding::of(request, it)?))
            (fact("Beneficiary", words(&dedication.beneficiary)))
            (optional_fact("Identifier", dedication.identifier.as_ref().map(words)))
            (fact("Purpose", label(dedication.purpose)))
            (optional_fact("Consumed in", dedication.country.map(|country| country.name())))
            (optional_fact("Consumed during", dedication.period.map(period)))
            (optional_fact("Note", dedication.note.as_ref().map(words)))
            (fact("Retired at", time(it.at)))
            @if let Some(linked) = trace.linked_receipt.as_ref().filter(|it| it.is_home) { (fact("Asked for over", link(linked.link))) }
            @else { (fact("From the account", link(it.account))) }
            (provenance(request, it)?)
            (optional_fact("Bought in", it.purchase.map(link)))
            (fact("Document", link(it.document)))
            } }))
        (way_back(request, &trace, &root, lines)?)
    };
    Ok(Screen::new(format_args!("Retirement {}, on behalf of", it.id), &dedication.beneficiary, body))
}

/// The transaction that made it, and any agent that sent that for the holder.
fn provenance(request: &Request, it: &Retirement) -> Rendered<Markup> {
    let Some((_, receipt)) = request.latest(Trail::Retirement(it.id))? else { return Ok(html! {}) };
    let used = receipt.events.iter().find_map(|event| match event {
        Event::MandateUsed { mandate, reference, retirement } if *retirement == it.id => Some((*mandate, reference)),
        _ => None,
    });
    Ok(html! {
        @if let Some((mandate, reference)) = used {
            (fact("By its agent", link(request.expect::<Mandate>(&mandate)?.agent)))
            (fact("Under", html! { (link(mandate)) ", with the reference " (words(reference)) }))
        }
        (fact("Transaction", Link::transaction(receipt.transaction)))
    })
}

pub fn purchase(request: &Request, it: &Purchase) -> Rendered {
    let trace = registry::trace(request.view, GetTrace { subject: Subject::Purchase(it.id) })?;
    let is_for_cover = it.buyer == Purchase::FOR_COVER;
    let offer = |fill: &Fill| {
        if is_for_cover {
            html! { "the vault, at governance’s price" }
        } else {
            html! { (link(fill.offer)) }
        }
    };
    let buyer = if is_for_cover {
        html! { "the buffer, to make good revoked credits" }
    } else {
        html! { (link(it.buyer)) }
    };
    let lines = it.fills.iter().flat_map(|fill| {
        fill.lines.iter().map(move |line| (line.certificate, line.amount, html! { "From " (offer(fill)) }))
    });
    let fills =
        it.fills.iter().map(|fill| row![offer(fill), holder(fill.seller), number(fill.price), number(fill.cost)]);
    let body = html! {
        (headline(request, &trace, "Bought", it.amount, &it.symbol)?)
        (way_back(request, &trace, &html! { "Bought by " (buyer) }, lines)?)
        .columns {
            (card("Receipt", html! { dl {
                (fact("Cost", amount(it.cost, "USDC")))
                (fact("Bought at", time(it.at)))
                (optional_fact("Retired in", it.retirement.map(link)))
                (fact("Document", link(it.document)))
            } }))
            (card("Offers taken", table(["Offer", "Seller", "#USDC a tonne", "#Cost in USDC"], fills)))
        }
    };
    Ok(Screen::new("Receipt", format_args!("Purchase {}", it.id), body))
}

fn headline(request: &Request, trace: &Trace, what: &str, amount: Amount, symbol: &Symbol) -> Rendered<Markup> {
    let unit = request.expect::<CreditSymbol>(symbol)?.benefit.unit();
    Ok(html! {
        @for it in trace.certificates.iter().filter(|it| !trace.is_made_good(it)) { (revoked(link(it.id), trace.revocation(it))) }
        @for loss in trace.losses() { p.alert[!loss.open().is_zero()].notice[loss.open().is_zero()] role="status" { (prose(loss)) "." } }
        @for concern in trace.concerns() {
            @if matches!(concern, Concern::MassIdRejected { .. } | Concern::ProjectWithdrawn { .. } | Concern::RefusedAtHome { .. }) {
                p.alert role="alert" { "Not in good standing: " (words(concern)) }
            }
        }
        (super::link::trust(request, trace))
        .figures {
            (figure(what, amount, &format!("{unit}, as {symbol}")))
            (figure("Certificates", trace.certificates.len(), "each issued once"))
            @if !trace.mass_ids.is_empty() { (figure("Batches of waste", trace.mass_ids.len(), "weighed and audited")) }
        }
    })
}

/// A tree, from the receipt through each certificate to its origin.
fn way_back(
    request: &Request,
    trace: &Trace,
    root: &Markup,
    lines: impl Iterator<Item = (CertificateId, Amount, Markup)>,
) -> Rendered<Markup> {
    let lines: Vec<_> = lines.collect();
    let (shown, rest) = part_of(request, "skip", &lines, ROWS)?;
    let lines = shown.iter().filter_map(|(id, amount, detail)| Some((trace.certificate(*id)?, amount, detail)));
    Ok(card(
        "The way back",
        html! {
            .tree {
                .node.root { (root) }
                ol {
                    @for (it, amount, detail) in lines {
                        li {
                            .node {
                                strong { (number(amount)) } " of " (link(it.id)) " "
                                @if trace.is_made_good(it) { (badge("revoked, and made good", Tone::Past)) }
                                @else if trace.revocation(it).is_some() { (badge("revoked", Tone::Bad)) }
                                @else { (badge("valid", Tone::Good)) }
                                @if let Some(revocation) = trace.revocation(it) { p.muted { (words(&revocation.reason)) } }
                                p.muted { (words(it.origin.standard())) ", vintage " (it.vintage) }
                                p.muted { (detail) }
                            }
                            .node.origin { (certificate::origin(trace, it)) }
                        }
                    }
                }
            }
            (rest)
        },
    ))
}
