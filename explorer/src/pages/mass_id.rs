//! A MassID: its custody, and how it fared under each rule.

use daucus_rpc::ApiError;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::mass_id::{Audit, Batch, MassIdRecord, Story};
use daucus_runtime::revocation::{Held, Hold};
use daucus_runtime::state::Index;
use maud::{Markup, html};

use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, revoked, row, table};
use crate::links::link;
use crate::lists::{ROWS, certificates};
use crate::standing::BatchStanding;
use crate::text::{amount, code, label, prose, time, words};
use crate::{Rendered, Request};

/// By its id, or by the number that it was given when it was recorded.
pub fn named(request: &Request, name: &str) -> Rendered<MassIdRecord> {
    let Ok(number) = name.parse::<u64>() else { return request.named(name) };
    let found = request.records(&Index::MassIdsByNumber.span(&number), 1)?.pop();
    found.ok_or_else(|| ApiError::not_found(format_args!("MassID {number}")))
}

pub fn page(request: &Request, record: &MassIdRecord) -> Rendered {
    let batch = &record.batch;
    let recording = record.recording.as_ref();
    let issued = request.records::<Certificate>(&Index::CertificatesByMassId.span(&batch.id), ROWS)?;
    let story = request.record::<Story>(&batch.id)?;
    let hold = request.record::<Hold>(&Held::MassId { mass_id: batch.id })?.filter(|hold| !hold.lifted);
    let body = html! {
        (revoked("This MassID", record.revocation.as_ref()))
        @if let Some(hold) = hold { p.alert role="alert" { strong { "Its credits are on hold. " } (words(&hold.reason)) } }
        .figures {
            (figure("Final weight", batch.weight_kg, "kilograms"))
            @for certificate in issued.iter().filter(|it| it.revocation.is_none()) {
                (figure("Certified as", certificate.amount, certificate.symbol.as_str()))
            }
        }
        .columns {
            (card("Batch", html! { dl {
                (fact("Stage", BatchStanding::of(request, record)?))
                (fact("Id", code(batch.id)))
                @if let Some(story) = &story {
                    (optional_fact("Ticket", story.ticket.as_ref().map(words)))
                    (optional_fact("Replaces", story.replaces.map(link)))
                    (optional_fact("Replaced by", story.replaced_by.map(link)))
                    @for chapter in &story.chapters { (fact("History", prose(chapter))) }
                }
                (fact("Material", words(&batch.material)))
                (optional_fact("Waste code", batch.waste_code.as_ref().map(words)))
                (optional_fact("Share of its load", batch.share_kg.map(|share| amount(share, "kg"))))
                (fact("Origin", html! { (batch.country.name()) " (" (batch.place()) ")" }))
                (fact("Submitted by", link(record.submitter)))
                @for party in &batch.participants { (fact(&label(party.role), link(party.id))) }
                (optional_fact("Transport manifest", batch.transport_manifest.as_ref().map(words)))
                (optional_fact("Recycling manifest", batch.recycling_manifest.as_ref().map(words)))
                @for cid in &batch.evidence { (fact("Evidence", code(cid))) }
                (optional_fact("Document", recording.map(|it| link(it.document))))
            } }))
            (card("Chain of custody", timeline(batch)))
        }
        .columns { @for it in &record.audits { (audit(it)) } }
        (card("Certificates", certificates::draw(request, &issued)?))
    };
    let kind = recording.map_or("MassID".into(), |recording| format!("MassID {}", recording.number));
    Ok(Screen::new(kind, &batch.subtype, body))
}

fn timeline(batch: &Batch) -> Markup {
    html! {
        ol.timeline {
            @for event in &batch.events {
                li {
                    strong { (event.step.title()) } " " (prose(event.step.details()))
                    p.muted { (time(event.at)) ", by " (link(event.participant)) }
                }
            }
        }
    }
}

fn audit(audit: &Audit) -> Markup {
    let rules = audit.results.iter().map(|it| {
        row![words(&it.rule), html! { span.verdict.bad[!it.verdict.is_pass()] { (prose(label(&it.verdict))) } }]
    });
    html! {
        section.card {
            h2 { (words(&audit.methodology)) (if audit.passed() { badge("passed", Tone::Good) } else { badge("failed", Tone::Bad) }) }
            p.muted { "Audited by " (link(audit.verifier)) " on " (audit.at.date()) }
            (table(["Rule", "Result"], rules))
        }
    }
}
