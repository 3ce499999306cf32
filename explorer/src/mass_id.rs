//! A MassID: its custody, and how it fared under each rule.

use daucus_rpc::api::ListCertificates;
use daucus_rpc::server::lists::page as page_of;
use daucus_runtime::mass_id::{Audit, Batch, MassIdRecord, Story};
use daucus_runtime::revocation::{Held, Hold};
use maud::{Markup, html};

use crate::layout::{
    Screen, badge, card, code, fact, figure, label, number, optional_fact, revoked, row, table, time, words,
};
use crate::links::link;
use crate::lists::{certificate_table, stage};
use crate::{Rendered, Request};

pub fn page(request: &Request, record: &MassIdRecord) -> Rendered {
    let batch = &record.batch;
    let recording = record.recording.as_ref();
    let certificates = page_of(request.view, ListCertificates { mass_id: Some(batch.id), ..Default::default() })?.items;
    let story = request.view.state().record::<Story>(&batch.id)?;
    let hold = request.view.state().record::<Hold>(&Held::MassId { mass_id: batch.id })?.filter(|hold| !hold.lifted);
    let body = html! {
        (revoked("This MassID", record.revocation.as_ref()))
        @if let Some(hold) = hold { p.alert role="alert" { strong { "Its credits are on hold. " } (words(&hold.reason)) } }
        .figures {
            (figure("Final weight", batch.weight_kg, "kilograms"))
            @for certificate in certificates.iter().filter(|it| it.revocation.is_none()) {
                (figure("Certified as", certificate.amount, certificate.symbol.as_str()))
            }
        }
        .columns {
            (card("Batch", html! { dl {
                (fact("Stage", stage(record.stage())))
                (fact("Id", code(batch.id)))
                @if let Some(story) = &story {
                    (optional_fact("Ticket", story.ticket.as_ref().map(words)))
                    (optional_fact("Replaces", story.replaces.map(link)))
                    (optional_fact("Replaced by", story.replaced_by.map(link)))
                    @for chapter in &story.chapters { (fact("History", words(chapter))) }
                }
                (fact("Material", words(&batch.material)))
                (optional_fact("Waste code", batch.waste_code.as_ref().map(words)))
                (optional_fact("Share of its load, kg", batch.share_kg.map(number)))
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
        (card("Certificates", certificate_table(&certificates)))
    };
    let kind = recording.map_or("MassID".into(), |recording| format!("MassID {}", recording.number));
    Ok(Screen::new(kind, &batch.subtype, body))
}

fn timeline(batch: &Batch) -> Markup {
    html! {
        ol.timeline {
            @for event in &batch.events {
                li {
                    strong { (event.step.title()) } " " (words(event.step.details()))
                    p.muted { (time(event.at)) ", by " (link(event.participant)) }
                }
            }
        }
    }
}

fn audit(audit: &Audit) -> Markup {
    let rules = audit.results.iter().map(|it| {
        row![words(&it.rule), html! { span.verdict.bad[!it.verdict.is_pass()] { (words(label(&it.verdict))) } }]
    });
    html! {
        section.card {
            h2 { (words(&audit.methodology)) (badge(if audit.passed() { "passed" } else { "failed" }, audit.passed())) }
            p.muted { "Audited by " (link(audit.verifier)) " on " (audit.at.date()) }
            (table(["Rule", "Result"], rules))
        }
    }
}
