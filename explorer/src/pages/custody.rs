//! Vestings, mandates, bundles and reserves.

use daucus_rpc::api::ListMandateUses;
use daucus_runtime::chain::Series;
use daucus_runtime::credit::Escrow;
use daucus_runtime::custody::{Bundle, BundleStatus, Condition, CurrentReserves, Mandate, Reserves, Tranche, Vesting};
use maud::{Markup, html};

use super::holdings::{self, Holdings};
use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, or_blank, row, table};
use crate::links::{Link, link};
use crate::lists::section;
use crate::text::{amount, code, number, time, words};
use crate::{Rendered, Request};

pub fn list(request: &Request) -> Rendered {
    let sections = html! {
        (vestings(request, "Vestings", &Finder::all(request, Series::Vesting))?)
        (mandates(request, "Mandates", &Finder::all(request, Series::Mandate))?)
        (bundles(request, "Bundles", &Finder::all(request, Series::Bundle))?)
        (commitments(request, "Reserves", &Finder::all(request, Series::Reserves))?)
    };
    let body = html! {
        (sections)
        @if sections.0.is_empty() { section.card { p.muted { "There are no vestings, mandates, bundles or reserves yet." } } }
    };
    Ok(Screen::new("Credits held for others", "Custody", body))
}

pub fn openness(is_open: bool) -> Markup {
    if is_open { badge("open", Tone::Good) } else { badge("closed", Tone::Past) }
}

pub fn packing(status: BundleStatus) -> Markup {
    badge(status, if status == BundleStatus::Unpacked { Tone::Past } else { Tone::Good })
}

pub fn vestings(request: &Request, title: &str, finder: &Finder<Vesting>) -> Rendered<Markup> {
    section(request, title, finder, ["Vesting", "Funder", "Recipient", "#Unreleased", "Status"], |it| {
        let left = amount(it.left(), &it.terms.symbol);
        Ok(row![link(it.id), link(it.funder), link(it.terms.recipient), left, openness(it.is_open())])
    })
}

pub fn mandates(request: &Request, title: &str, finder: &Finder<Mandate>) -> Rendered<Markup> {
    section(request, title, finder, ["Mandate", "Holder", "Agent", "#Used", "#Limit", "Status"], |it| {
        let status = openness(it.is_open(request.view.now()));
        Ok(row![link(it.id), link(it.holder), link(it.agent), number(it.used), amount(it.limit, &it.symbol), status])
    })
}

pub fn bundles(request: &Request, title: &str, finder: &Finder<Bundle>) -> Rendered<Markup> {
    section(request, title, finder, ["Bundle", "Name", "Owner", "Status"], |it| {
        Ok(row![link(it.id), words(&it.name), link(it.owner), packing(it.status)])
    })
}

pub fn commitments(request: &Request, title: &str, finder: &Finder<Reserves>) -> Rendered<Markup> {
    section(request, title, finder, ["Commitment", "Custodian", "#Total", "Time", "Status"], |it| {
        let status = if successor(request, it)?.is_some() {
            badge("superseded", Tone::Past)
        } else {
            badge("stands", Tone::Good)
        };
        Ok(row![link(it.id), link(it.custodian), amount(it.root.sum, &it.symbol), time(it.at), status])
    })
}

fn successor(request: &Request, it: &Reserves) -> Rendered<Option<Link>> {
    let current = request.record::<CurrentReserves>(&(it.custodian, it.symbol.clone()))?;
    Ok(current.filter(|current| current.reserves > it.id).map(|later| link(later.reserves)))
}

pub fn vesting(request: &Request, it: &Vesting) -> Rendered {
    let tranches = it.terms.tranches.iter().zip(&it.unreleased).map(|(Tranche { amount, condition }, unreleased)| {
        let (due, is_due) = match condition {
            Condition::Milestone { name, approver } => {
                (html! { (words(name)) ", once approved by " (link(*approver)) }, false)
            }
            Condition::Date { at } => (time(*at), *at <= request.view.now()),
            other => (words(other), false),
        };
        let status = match (unreleased.is_zero(), it.returned.is_zero()) {
            (true, true) => badge("released", Tone::Good),
            (true, false) => badge("released or returned", Tone::Past),
            (false, _) => badge(if is_due { "due, not yet released" } else { "not yet due" }, Tone::Waiting),
        };
        row![due, number(amount), number(unreleased), status]
    });
    let body = html! {
        .figures { (figure("Unreleased", it.left(), it.terms.symbol.as_str())) }
        (card("Terms", html! { dl {
            (fact("Status", openness(it.is_open())))
            (fact("Funder", link(it.funder)))
            (fact("Recipient", link(it.terms.recipient)))
            (optional_fact("Retired on release, for", it.terms.retire.as_ref().map(|it| words(&it.beneficiary))))
            (fact("Reclaimable from", time(it.terms.reclaimable_at)))
            (optional_fact("Returned", (!it.returned.is_zero()).then(|| amount(it.returned, &it.terms.symbol))))
        } }))
        (card("Tranches", table(["Due", "#Tonnes", "#Unreleased", "Status"], tranches)))
        @if it.is_open() { (card("In escrow", holdings::list(request, Escrow::Vesting(it.id).into())?)) }
    };
    Ok(Screen::new("Custody", format_args!("Vesting {}", it.id), body))
}

pub fn mandate(request: &Request, it: &Mandate) -> Rendered {
    let uses = Finder::of(request, ListMandateUses { mandate: Some(it.id), ..Default::default() });
    let body = html! {
        .figures { (figure("Retired", it.used, it.symbol.as_str())) (figure("Limit", it.limit, it.symbol.as_str())) }
        (card("Mandate", html! { dl {
            (fact("Status", openness(it.is_open(request.view.now()))))
            (fact("Holder", link(it.holder)))
            (fact("Agent", link(it.agent)))
            (optional_fact("Ends", it.expires_at.map(time)))
        } }))
        (section(request, "Uses", &uses, ["Reference", "Receipt"], |it| Ok(row![words(&it.reference), link(it.retirement)]))?)
    };
    Ok(Screen::new("Custody", format_args!("Mandate {}", it.id), body))
}

pub fn bundle(request: &Request, it: &Bundle) -> Rendered {
    let escrow = Escrow::Bundle(it.id);
    let body = html! {
        (Holdings::of(request, escrow.into())?.figures(request, &html! {})?)
        (card("Bundle", html! { dl {
            (fact("Status", packing(it.status)))
            (fact("Owner", link(it.owner)))
            @for retirement in &it.retirements { (fact("Receipt", link(*retirement))) }
        } }))
        @if it.status == BundleStatus::Packed { (card("What it holds", holdings::list(request, escrow.into())?)) }
        (or_blank(holdings::at_closing(request, "What it held", escrow)?))
    };
    Ok(Screen::new(format_args!("Bundle {}", it.id), &it.name, body))
}

pub fn reserves(request: &Request, it: &Reserves) -> Rendered {
    let body = html! {
        @if let Some(later) = successor(request, it)? {
            p.alert role="alert" { "It is superseded by " (later) ", which claims the same holdings." }
        }
        .figures { (figure("Owed to clients, and held", it.root.sum, it.symbol.as_str())) }
        (card("Commitment", html! { dl {
            (fact("Custodian", link(it.custodian)))
            (fact("As of", html! { (time(it.at)) ", " (Link::block(it.height)) }))
            (fact("Root", code(it.root.hash)))
            (fact("To check your balance", code("daucus reserves verify FILE --genesis genesis.json")))
        } }))
    };
    Ok(Screen::new("Proof of reserves", format_args!("Reserves {}", it.id), body))
}
