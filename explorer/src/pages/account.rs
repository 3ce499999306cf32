//! An account: all that it holds, is owed and has undertaken, and its history.

use daucus_rpc::api::{ListHistory, ListWithdrawals};
use daucus_rpc::server::registry;
use daucus_runtime::account::Account;
use daucus_runtime::bridge::{Delivery, Outbound};
use daucus_runtime::credit::{Asset, Balance};
use daucus_runtime::custody::Reserves;
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Index, Table};
use daucus_runtime::usdc::{Withdrawal, WithdrawalStatus};
use daucus_runtime::value::{Address, listed};
use maud::{Markup, html};

use super::earnings::{Earners, participants_of};
use super::holdings::{self, Holdings};
use super::{bridge, chain, custody, loan, offer, pool};
use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, row, table};
use crate::links::{Link, filtered, link};
use crate::lists::{FEW_ROWS, more, paged, part_of, retirements, section};
use crate::standing::ReceiptStanding;
use crate::text::{code, label, number, time};
use crate::{Rendered, Request};

pub fn page(request: &Request, account: &Account) -> Rendered {
    let address = account.address;
    let participants = participants_of(request, address)?;
    let earners =
        Earners::of(request, participants.iter().copied().map(Payee::Participant).chain([Payee::Account(address)]))?;
    let held = Holdings::of(request, address.into())?;
    let (linked, more_linked) = part_of(request, "participants", &participants, FEW_ROWS)?;
    let linked = (!participants.is_empty()).then(|| html! { @for id in linked { (link(*id)) " " } (more_linked) });
    let body = html! {
        @if account.frozen { p.alert { "This account is frozen." } }
        (held.figures(request, &money(request, address)?)?)
        @if earners.have_earned() { (earners.figures()) }
        (card("Account", html! { dl {
            (fact("Address", code(address)))
            (fact("Country", account.country.name()))
            (optional_fact("Roles", (!account.roles.is_empty()).then(|| listed(account.roles.iter().map(label)))))
            (fact("Signed for by", code(&account.authority)))
            (optional_fact("Is paid for", linked))
        } }))
        @if let Some(breakdown) = held.breakdown() { (card("Where its credits are", breakdown)) }
        (card("Credits in the account", holdings::list(request, address.into())?))
        (pool::of_account(request, address)?)
        (undertakings(request, address)?)
        (pending(request, address)?)
        (retired(request, address)?)
        @if earners.have_earned() { (earners.rewards(request)?) }
        (history(request, address)?)
    };
    Ok(Screen::new("Account", address, body))
}

fn money(request: &Request, address: Address) -> Rendered<Markup> {
    Ok(html! {
        @for (name, asset) in [("USDC", Asset::Usdc), ("GOV", Asset::Gov)] {
            @if let Some(it) = request.record::<Balance>(&(address.into(), asset))?.filter(|it| !it.amount.is_zero()) {
                (figure(name, it.amount, "in the account"))
            }
        }
    })
}

fn undertakings(request: &Request, address: Address) -> Rendered<Markup> {
    let escrows = |table: Table| Index::EscrowsByOwner.span(&(address, table));

    let reserves = Finder::<Reserves>::new(request, Index::ReservesByCustodian.span(&address));

    Ok(html! {
        (offer::section(request, "Its offers", &Finder::new(request, escrows(Table::Offer)))?)
        (custody::vestings(request, "Vestings that it funds", &Finder::new(request, escrows(Table::Vesting)))?)
        (custody::vestings(request, "Vestings to it", &Finder::new(request, Index::VestingsByRecipient.span(&address)))?)
        (custody::bundles(request, "Its bundles", &Finder::new(request, escrows(Table::Bundle)))?)
        (loan::loans(request, "Its loans", &Finder::new(request, Index::LoansByParty.span(&address)))?)
        (custody::mandates(request, "Mandates that it gave", &Finder::new(request, Index::MandatesByParties.span(&address)))?)
        (custody::mandates(request, "Mandates that it acts under", &Finder::new(request, Index::MandatesByAgent.span(&address)))?)
        (custody::commitments(request, "Held for clients", &reserves)?)
    })
}

/// What waits for a source registry, or for the treasurer.
fn pending(request: &Request, address: Address) -> Rendered<Markup> {
    let retirements = Finder::new(request, Index::RetirementsByAccount.span(&address))
        .keeping(|it| Ok(retirements::is_bridged(it) && ReceiptStanding::of(request, it)?.is_at("pending")));
    let sent = Finder::new(request, Index::OutboundByAccount.span(&address))
        .keeping(|it: &Outbound| Ok(request.record::<Delivery>(&it.id)?.is_none()));
    let withdrawals = Finder::of(request, ListWithdrawals { account: Some(address), ..Default::default() });
    let withdrawal = |it: &Withdrawal| {
        let tone = if it.status.is_open() {
            Tone::Waiting
        } else if it.status == WithdrawalStatus::Settled {
            Tone::Good
        } else {
            Tone::Past
        };
        Ok(row![it.id, time(it.requested_at), number(it.amount), badge(it.status, tone)])
    };
    let (waiting, _) = retirements.page(None, FEW_ROWS)?;
    Ok(html! {
        @if !waiting.is_empty() {
            (card("Retirements pending at a source registry", html! {
                (retirements::draw(request, &waiting)?)
                a.button href={ (filtered("retirements", "account", address)) "&stage=pending" } { "All that are pending" }
            }))
        }
        (bridge::sent_back(request, "Sent back, and pending at a source registry", &sent)?)
        (section(request, "Withdrawals of USDC", &withdrawals, ["Withdrawal", "Asked for", "#USDC", "Status"], withdrawal)?)
    })
}

fn retired(request: &Request, address: Address) -> Rendered<Markup> {
    let finder = Finder::new(request, Index::RetirementsByAccount.span(&address));
    Ok(html! {
        @if let Some(list) = paged(request, ("retirements", FEW_ROWS), &finder, |records| retirements::draw(request, records))? {
            (card("Retirements", html! {
                (list) " " a.button href=(filtered("retirements", "account", address)) { "Totals, filters and CSV" }
            }))
        }
    })
}

fn history(request: &Request, address: Address) -> Rendered<Markup> {
    let list = ListHistory {
        account: Some(address),
        cursor: request.place("history")?,
        limit: Some(FEW_ROWS),
        descending: true,
    };
    let history = registry::history(request.view, list)?;
    let rows = history
        .items
        .iter()
        .map(|it| row![Link::block(it.height), Link::transaction(it.receipt.transaction), chain::gist(&it.receipt)]);
    Ok(card(
        "History",
        html! { (table(["Block", "Transaction", "What happened"], rows)) (more(request, "history", history.next.as_ref())) },
    ))
}
