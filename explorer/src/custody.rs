//! Offers, vestings, mandates, bundles and reserves.

use daucus_rpc::api::ListMandateUses;
use daucus_runtime::credit::{Escrow, Holder};
use daucus_runtime::custody::{Bundle, Condition, CurrentReserves, Mandate, Reserves, Tranche, Vesting};
use daucus_runtime::offer::Offer;
use maud::{Markup, html};

use crate::layout::{Screen, badge, card, code, fact, figure, number, optional_fact, row, table, time, words};
use crate::links::{Link, holder, link};
use crate::lists::{openness, section};
use crate::{Rendered, Request, account};

fn in_escrow(request: &Request, escrow: impl Into<Holder>) -> Rendered<Markup> {
    Ok(card("In escrow", account::holdings(request, escrow.into())?))
}

pub fn offer(request: &Request, it: &Offer) -> Rendered {
    let body = html! {
        .figures {
            (figure("Price", it.price, "USDC a tonne"))
            @if let Some(left) = it.remaining { (figure("Unsold", left, it.symbol.as_str())) }
        }
        (card("Offer", html! { dl {
            (fact("Status", openness(it.is_open(request.view.now()))))
            (fact("Credit", it.symbol.as_str()))
            (fact("Seller", holder(it.seller)))
            (optional_fact("Collection", it.collection.as_ref().map(words)))
            (optional_fact("Only for", it.buyer.map(link)))
            (optional_fact("Ends", it.expires_at.map(time)))
        } }))
        @if it.seller != Holder::Vault { (in_escrow(request, it.stock())?) }
    };
    Ok(Screen::new("For sale", format_args!("Offer {}", it.id), body))
}

pub fn vesting(request: &Request, it: &Vesting) -> Rendered {
    let tranches = it.terms.tranches.iter().zip(&it.unreleased).map(|(Tranche { amount, condition }, unreleased)| {
        let when = match condition {
            Condition::Milestone { name, approver } => html! { (words(name)) ", once approved by " (link(*approver)) },
            dated => words(dated),
        };
        row![when, number(amount), number(unreleased)]
    });
    let body = html! {
        .figures { (figure("Unreleased", it.left(), it.terms.symbol.as_str())) }
        (card("Terms", html! { dl {
            (fact("Status", openness(it.is_open())))
            (fact("Funder", link(it.funder)))
            (fact("Recipient", link(it.terms.recipient)))
            (optional_fact("Retired on release, for", it.terms.retire.as_ref().map(|it| words(&it.beneficiary))))
            (fact("Reclaimable from", time(it.terms.reclaimable_at)))
            (optional_fact("Returned", (!it.returned.is_zero()).then(|| number(it.returned))))
        } }))
        (card("Tranches", table(["Released", "#Amount", "#Unreleased"], tranches)))
        (in_escrow(request, Escrow::Vesting(it.id))?)
    };
    Ok(Screen::new("Custody", format_args!("Vesting {}", it.id), body))
}

pub fn mandate(request: &Request, it: &Mandate) -> Rendered {
    let uses = ListMandateUses { mandate: Some(it.id), ..Default::default() };
    let body = html! {
        .figures { (figure("Retired", it.used, it.symbol.as_str())) (figure("Limit", it.limit, it.symbol.as_str())) }
        (card("Mandate", html! { dl {
            (fact("Status", openness(it.is_open(request.view.now()))))
            (fact("Holder", link(it.holder)))
            (fact("Agent", link(it.agent)))
            (optional_fact("Ends", it.expires_at.map(time)))
        } }))
        (section(request, "Uses", uses, ["Reference", "Receipt"], |it| row![words(&it.reference), link(it.retirement)])?)
    };
    Ok(Screen::new("Custody", format_args!("Mandate {}", it.id), body))
}

pub fn bundle(request: &Request, it: &Bundle) -> Rendered {
    let body = html! {
        (account::totals(request, Escrow::Bundle(it.id).into())?)
        (card("Bundle", html! { dl {
            (fact("Status", badge(it.status, true)))
            (fact("Owner", link(it.owner)))
            @for retirement in &it.retirements { (fact("Receipt", link(*retirement))) }
        } }))
        (in_escrow(request, Escrow::Bundle(it.id))?)
    };
    Ok(Screen::new(format_args!("Bundle {}", it.id), &it.name, body))
}

pub fn reserves(request: &Request, it: &Reserves) -> Rendered {
    let current = request.view.state().record::<CurrentReserves>(&(it.custodian, it.symbol.clone()))?;
    let body = html! {
        @if let Some(later) = current.filter(|current| current.reserves != it.id) {
            p.alert role="alert" { "It is superseded by " (link(later.reserves)) ", which claims the same holdings." }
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
