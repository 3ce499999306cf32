//! The frame of every page, and the parts that pages are built from.

use std::fmt::Display;

use daucus_runtime::chain::Charter;
use daucus_runtime::revocation::Revocation;

use maud::{DOCTYPE, Markup, Render, html};

use crate::Request;
use crate::text::{label, number, time, words};

const SECTIONS: [(&str, &str); 12] = [
    ("/retirements", "Retirements"),
    ("/certificates", "Certificates"),
    ("/massids", "MassIDs"),
    ("/offers", "Offers"),
    ("/pools", "Pools"),
    ("/loans", "Loans"),
    ("/custody", "Custody"),
    ("/bridge", "Bridge"),
    ("/links", "Links"),
    ("/proposals", "Governance"),
    ("/blocks", "Blocks"),
    ("/verify", "Check a receipt"),
];

pub struct Screen {
    /// What kind of thing the page shows.
    kind: String,
    title: String,
    body: Markup,
}

impl Screen {
    pub fn new(kind: impl Display, title: impl Display, body: Markup) -> Self {
        Self { kind: kind.to_string(), title: title.to_string(), body }
    }
}

pub fn document(request: &Request, Screen { kind, title, body }: &Screen) -> Markup {
    let &Request { view, staleness, .. } = request;
    let tip = view.tip();
    let charter = view.state().expect::<Charter>(&());
    let network = charter.as_ref().map_or("Daucus", |charter| &charter.name);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (kind) }
                link rel="stylesheet" href="/style.css";
                link rel="icon" href="/icon.svg";
            }
            body {
                header {
                    .bar {
                        a.brand href="/" { img src="/icon.svg" alt="" width="28" height="28"; bdi { (network) } }
                        nav { @for (href, name) in SECTIONS { a href=(href) { (name) } } }
                        form action="/search" role="search" {
                            input type="search" name="q" maxlength="200" aria-label="Search"
                                value=[request.text("q")] placeholder="Search by name, ticket, id or address";
                        }
                    }
                    .hero { p.kind { (kind) } h1 { bdi { (title) } } }
                }
                main {
                    @if let Some(why) = staleness {
                        section.card.stale role="alert" {
                            "This page may be out of date. It is as of block " (tip.height) ", and the node says that "
                            (why) "."
                        }
                    }
                    (body)
                }
                footer {
                    "As of block " (tip.height) ", " (time(tip.time)) ". This page is one node’s word; "
                    a href="/verify" { "checking a receipt" } " needs no trust. Chain " code { (tip.chain) }
                }
            }
        }
    }
}

pub fn card(title: &str, body: Markup) -> Markup {
    html! { section.card { h2 { (title) } (body) } }
}

/// One entry of a `dl`.
pub fn fact(label: &str, value: impl Render) -> Markup {
    html! { div { dt { (label) } dd { (value) } } }
}

/// An entry that is left out if there is nothing to say.
pub fn optional_fact(label: &str, value: Option<impl Render>) -> Markup {
    html! { @if let Some(value) = value { (fact(label, value)) } }
}

/// A headline figure.
pub fn figure(label: &str, value: impl Display, unit: &str) -> Markup {
    let is_long = value.to_string().len() > 13;
    html! { .figure.long[is_long] { span { (label) } strong { (number(value)) } small { (unit) } } }
}

/// On a phone each row becomes a block, whose cells are labelled. A heading that starts with `#` is set flush right.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [Markup; N]>) -> Markup {
    let rows: Vec<_> = rows.into_iter().collect();
    let header = header.map(|heading| (heading.trim_start_matches('#'), heading.starts_with('#')));
    html! {
        @if rows.is_empty() { p.muted { "There are none." } } @else {
            table {
                thead { tr { @for (heading, is_number) in header { th.right[is_number] { (heading) } } } }
                tbody { @for row in rows { tr {
                    @for (cell, (heading, is_number)) in row.iter().zip(header) {
                        td.right[is_number] data-label=(heading) { div { (cell) } }
                    }
                } } }
            }
        }
    }
}

/// A row of cells from values of any kinds.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { [$(maud::html! { ($cell) }),+] };
}

pub(crate) use row;

/// Nothing for an absent value.
pub fn or_blank(value: Option<impl Render>) -> Markup {
    html! { @if let Some(value) = value { (value) } }
}

/// What a badge's colour says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Waiting,
    /// Over, with nothing wrong.
    Past,
    Bad,
}

pub fn badge(word: impl Display, tone: Tone) -> Markup {
    html! { span.badge.waiting[tone == Tone::Waiting].past[tone == Tone::Past].bad[tone == Tone::Bad] { (label(word)) } }
}

pub fn revoked(what: impl Render, revocation: Option<&Revocation>) -> Markup {
    html! {
        @if let Some(it) = revocation {
            p.alert role="alert" { strong { (what) " was revoked on " (it.at.date()) ". " } (words(&it.reason)) }
        }
    }
}
