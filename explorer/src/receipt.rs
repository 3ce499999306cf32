//! The receipts of purchases and retirements, each drawn back to its batches.

use daucus_rpc::Concern;
use daucus_rpc::api::{GetTrace, Subject, Trace};
use daucus_rpc::server::registry;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::purchase::Purchase;
use daucus_runtime::retirement::Retirement;
use daucus_runtime::value::{Amount, Symbol};
use maud::{Markup, Render, html};

use crate::layout::{
    Screen, badge, card, code, fact, figure, label, number, optional_fact, revoked, row, table, time, words,
};
use crate::links::{holder, link};
use crate::lists::standing;
use crate::{Rendered, Request, certificate};

pub fn retirement(request: &Request, it: &Retirement) -> Rendered {
    let trace = registry::trace(request.view, GetTrace { subject: Subject::Retirement(it.id) })?;
    let lines = it.lines.iter().map(|line| {
        let serials = html! {
            "Serials " (number(line.first_serial)) " to " (number(line.last_serial))
            @if let Some(state) = trace.at_source(line) { "; " (state) }
        };
        (line.certificate, line.amount, serials)
    });
    let dedication = &it.dedication;
    let root = html! { "Retired for " strong { (words(&it.dedication.beneficiary)) } };
    let body = html! {
        (headline(request, &trace, "Retired for good", it.amount, &it.symbol)?)
        (way_back(&trace, &root, lines))
        (card("Receipt", html! { dl {
            (fact("Beneficiary", words(&dedication.beneficiary)))
            (optional_fact("Identifier", dedication.identifier.as_ref().map(words)))
            (fact("Purpose", label(dedication.purpose)))
            (optional_fact("Consumed in", dedication.country.map(|country| country.name())))
            (optional_fact("Consumed during", dedication.period.map(|period| period.to_string())))
            (optional_fact("Note", dedication.note.as_ref().map(words)))
            (fact("Retired at", time(it.at)))
            (fact("Retired by", link(it.account)))
            (optional_fact("Bought in", it.purchase.map(link)))
            (fact("Document", link(it.document)))
            (fact("To check it offline", code(format_args!("daucus proof export retirement {} --out proof.json", it.id))))
        } }))
    };
    Ok(Screen::new(format_args!("Retirement {}, on behalf of", it.id), &dedication.beneficiary, body))
}

pub fn purchase(request: &Request, it: &Purchase) -> Rendered {
    let trace = registry::trace(request.view, GetTrace { subject: Subject::Purchase(it.id) })?;
    let lines = it.fills.iter().flat_map(|fill| {
        fill.lines.iter().map(|line| (line.certificate, line.amount, html! { "From " (link(fill.offer)) }))
    });
    let fills =
        it.fills.iter().map(|fill| row![link(fill.offer), holder(fill.seller), number(fill.price), number(fill.cost)]);
    let body = html! {
        (headline(request, &trace, "Bought", it.amount, &it.symbol)?)
        (way_back(&trace, &html! { "Bought by " (link(it.buyer).render()) }, lines))
        .columns {
            (card("Receipt", html! { dl {
                (fact("Cost", html! { (number(it.cost)) " USDC" }))
                (fact("Bought at", time(it.at)))
                (optional_fact("Retired in", it.retirement.map(link)))
                (fact("Document", link(it.document)))
            } }))
            (card("Offers taken", table(["Offer", "Seller", "#USDC a tonne", "#Cost"], fills)))
        }
    };
    Ok(Screen::new("Receipt", format_args!("Purchase {}", it.id), body))
}

fn headline(request: &Request, trace: &Trace, what: &str, amount: Amount, symbol: &Symbol) -> Rendered<Markup> {
    let unit = request.expect::<CreditSymbol>(symbol)?.benefit.unit();
    Ok(html! {
        @for it in trace.certificates.iter().filter(|it| !trace.is_made_good(it)) { (revoked(link(it.id), trace.revocation(it))) }
        @for loss in trace.losses() { p.alert role="status" { (words(loss)) "." } }
        @for concern in trace.concerns() {
            @if matches!(concern, Concern::MassIdRejected { .. } | Concern::ProjectWithdrawn { .. }) {
                p.alert role="alert" { "Not in good standing: " (words(concern)) }
            }
        }
        .figures {
            (figure(what, amount, &format!("{unit}, as {symbol}")))
            (figure("Certificates", trace.certificates.len(), "each issued once"))
            @if !trace.mass_ids.is_empty() { (figure("Batches of waste", trace.mass_ids.len(), "weighed and audited")) }
        }
    })
}

/// A tree, from the receipt through each certificate to its origin.
fn way_back(trace: &Trace, root: &Markup, lines: impl Iterator<Item = (CertificateId, Amount, Markup)>) -> Markup {
    let lines = lines.filter_map(|(id, amount, detail)| Some((trace.certificate(id)?, amount, detail)));
    card(
        "The way back",
        html! {
            .tree {
                .node.root { (root) }
                ol {
                    @for (it, amount, detail) in lines {
                        li {
                            .node {
                                strong { (number(amount)) } " of " (link(it.id)) " "
                                @if trace.is_retired_at_source(it) { (badge("valid", true)) } @else { (standing(it)) }
                                p.muted { (words(it.origin.standard())) ", vintage " (it.vintage) }
                                p.muted { (detail) }
                            }
                            .node.origin { (certificate::origin(trace, it)) }
                        }
                    }
                }
            }
        },
    )
}
