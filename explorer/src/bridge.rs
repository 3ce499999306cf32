//! The bridge: what has come in from other registries, and what has gone back.

use daucus_rpc::api::{ListBridged, ListOutbound, ListSpent};
use daucus_runtime::bridge::{Blocklist, Bridged};
use daucus_runtime::value::listed;
use maud::{Markup, html};

use crate::layout::{Screen, card, code, fact, label, number, optional_fact, or_blank, row, time, words};
use crate::links::link;
use crate::lists::section;
use crate::{Rendered, Request};

pub fn page(request: &Request) -> Rendered {
    let blocked = request.view.state().record::<Blocklist>(&())?.unwrap_or_default().methodologies;
    let brought = section(
        request,
        "Brought in",
        ListBridged::default(),
        ["Certificate", "Project", "Serial", "#Tonnes"],
        |it| {
            row![
                link(it.certificate),
                or_blank(it.facts.project_name.as_ref().map(words)),
                code(&it.serial),
                number(it.range.tonnes())
            ]
        },
    )?;
    let sent = section(request, "Sent back", ListOutbound::default(), ["From", "Serials", "To", "Time"], |it| {
        row![link(it.certificate), label(it.serials), words(&it.destination), time(it.at)]
    })?;
    let spent = section(request, "Spent at the source", ListSpent::default(), ["Serials", "#Tonnes"], |it| {
        row![label(it.range), number(it.range.tonnes())]
    })?;
    let body = html! {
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
