//! The bridge: what has come in from other registries, and what has gone back.

use daucus_rpc::api::{ListBridged, ListOutbound, ListSpent};
use daucus_runtime::bridge::{Blocklist, Bridged, Delivery, DeliveryOutcome, Outbound};
use daucus_runtime::value::listed;
use maud::{Markup, html};

use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, optional_fact, or_blank, row};
use crate::links::link;
use crate::lists::section;
use crate::text::{code, label, number, time, words};
use crate::{Rendered, Request};

pub fn sent_back(request: &Request, title: &str, finder: &Finder<Outbound>) -> Rendered<Markup> {
    section(request, title, finder, ["From", "Serials", "#Tonnes", "To", "Time", "Status"], |it| {
        let status = match request.record::<Delivery>(&it.id)?.map(|delivery| delivery.outcome) {
            None => badge("pending", Tone::Waiting),
            Some(DeliveryOutcome::Delivered) => badge("delivered", Tone::Good),
            Some(outcome) => badge(outcome, Tone::Past),
        };
        let serials = words(label(it.serials));
        Ok(row![
            link(it.certificate),
            serials,
            number(it.serials.tonnes()),
            words(&it.destination),
            time(it.at),
            status
        ])
    })
}

pub fn page(request: &Request) -> Rendered {
    let blocked = request.record::<Blocklist>(&())?.unwrap_or_default().methodologies;
    let header = ["Certificate", "Project", "Serial", "#Tonnes"];
    let brought = section(request, "Brought in", &Finder::of(request, ListBridged::default()), header, |it| {
        let project = or_blank(it.facts.project_name.as_ref().map(words));
        Ok(row![link(it.certificate), project, code(&it.serial), number(it.range.tonnes())])
    })?;
    let sent = sent_back(request, "Sent back", &Finder::of(request, ListOutbound::default()))?;
    let spent = Finder::of(request, ListSpent::default());
    let spent = section(request, "Spent at the source", &spent, ["Serials", "#Tonnes"], |it| {
        Ok(row![words(label(it.range)), number(it.range.tonnes())])
    })?;
    let body = html! {
        @if brought.0.is_empty() { section.card { p.muted { "No credits have been brought in yet." } } }
        (brought) (sent) (spent)
        @if !blocked.is_empty() { (card("Blocked methodologies", html! { p { (words(listed(&blocked))) } })) }
    };
    Ok(Screen::new("Verra and Gold Standard", "Bridge", body))
}

/// The card on a bridged certificate's page.
pub fn source(it: &Bridged) -> Markup {
    card(
        "At its source",
        html! {
            dl {
                (optional_fact("Project", it.facts.project_name.as_ref().map(words)))
                @for methodology in &it.facts.methodologies { (fact("Methodology", words(methodology))) }
                @for label in &it.facts.labels { (fact("Label", words(label))) }
                (fact("Tonnes retired there", number(it.confirmed_tonnes)))
                (fact("Tonnes sent back, set aside or reissued", number(it.withdrawn_tonnes)))
                @for cid in &it.evidence { (fact("Evidence", code(cid))) }
            }
            p.muted { "These are the bridge operator’s word. The chain cannot see the other registry." }
        },
    )
}
