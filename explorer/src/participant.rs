//! A participant: what it is owed, and what it has been paid.

use daucus_rpc::ApiError;
use daucus_rpc::api::{ListAccreditations, ListAnalyses, ListCeilings};
use daucus_rpc::server::Topic;
use daucus_rpc::server::lists::page as page_of;
use daucus_runtime::event::Event;
use daucus_runtime::participant::{Alias, Analysis, Ceiling, Participant, ParticipantId};
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::reward::{Allocation, Claim, Forfeit, Payee};
use daucus_runtime::value::Amount;
use maud::html;

use crate::layout::{Screen, badge, card, code, fact, figure, label, number, optional_fact, row, table, words};
use crate::links::link;
use crate::{Rendered, Request};

const REWARDS_SHOWN: usize = 100;
/// The page stops adding up once it has read this many events.
const EVENTS_READ: usize = 200_000;

struct Reward {
    purchase: PurchaseId,
    allocation: Allocation,
    is_paid: bool,
}

/// A payee's rewards, the latest first, and whether those are all.
fn rewards(request: &Request, payee: Payee) -> Rendered<(Vec<Reward>, bool)> {
    let view = request.view;
    let mut rewards = Vec::new();
    let mut read = 0;
    for at in view.history(Topic::Payee(payee), None, true) {
        if read >= EVENTS_READ {
            return Ok((rewards, false));
        }
        for event in view.receipt(at?)?.events.into_iter().rev() {
            read += 1;
            let Event::RewardsFixed { purchase, allocations } = event else { continue };
            for (allocation, index) in allocations.into_iter().zip(0..).filter(|(it, _)| it.payee == payee) {
                let is_paid = view.state().record::<Claim>(&(purchase, index))?.is_some();
                let forfeited =
                    view.state().record::<Forfeit>(&(purchase, index))?.map_or(Amount::ZERO, |it| it.amount);
                let allocation = Allocation { amount: allocation.amount.beyond(forfeited), ..allocation };
                rewards.push(Reward { purchase, allocation, is_paid });
            }
        }
    }
    Ok((rewards, true))
}

pub fn page(request: &Request, id: ParticipantId) -> Rendered {
    let registered = request.view.state().record::<Participant>(&id)?;
    let meant = request.view.state().record::<Alias>(&id)?.and_then(|alias| alias.participant);
    let accreditations =
        page_of(request.view, ListAccreditations { participant: Some(id), ..Default::default() })?.items;
    let ceilings = page_of(request.view, ListCeilings { participant: Some(id), ..Default::default() })?.items;
    let analyses = page_of(request.view, ListAnalyses { generator: Some(id), ..Default::default() })?.items;
    let (rewards, is_whole) = rewards(request, Payee::Participant(id))?;
    let total = |is_paid| {
        Amount::total(rewards.iter().filter(|it| it.is_paid == is_paid).map(|it| it.allocation.amount))
            .map_err(ApiError::internal)
    };
    let rows = rewards.iter().take(REWARDS_SHOWN).map(|Reward { purchase, allocation, is_paid }| {
        row![
            link(*purchase),
            label(allocation.role),
            number(allocation.amount),
            badge(if *is_paid { "paid" } else { "owed" }, true)
        ]
    });
    let body = html! {
        .figures { (figure("Owed", total(false)?, "USDC")) (figure("Paid", total(true)?, "USDC")) }
        @if !is_whole {
            p.alert { "These totals are of the latest " (number(rewards.len())) " rewards. " code { "daucus rewards list" } " adds up all." }
        }
        (card("Participant", html! { dl {
            (fact("Id", code(id)))
            (optional_fact("An alias of", meant.map(link)))
            (fact("Size", registered.as_ref().map_or("Not registered, so its rewards wait".into(), |it| label(it.size))))
            (optional_fact("Paid through", registered.as_ref().and_then(|it| it.account).map(link)))
            @for it in &accreditations {
                (fact("Accredited", html! {
                    (label(it.role)) ", " (it.period) @if it.withdrawn { " " (badge("withdrawn", false)) }
                }))
            }
            @for Ceiling { monthly_kg, role, .. } in &ceilings {
                (optional_fact("Ceiling", monthly_kg.map(|most| html! { (number(most)) " kg a month, as a " (label(role)) })))
            }
            @for Analysis { waste_code, carbon_fraction, at, .. } in &analyses {
                (fact("Analysed", html! { (words(waste_code)) ": " (carbon_fraction.as_percent()) " carbon, on " (at.date()) }))
            }
        } }))
        (card("Latest rewards", table(["Purchase", "Role", "#USDC", "Status"], rows)))
    };
    Ok(Screen::new("Known by a hash, never by name", "Participant", body))
}
