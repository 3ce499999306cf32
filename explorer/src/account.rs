//! An account: its portfolio and its history.

use daucus_rpc::api::{GetBalances, ListEscrows, ListHistory, ListHoldings, ListParticipants, ListRetirements};
use daucus_rpc::limits;
use daucus_rpc::server::lists::page as page_of;
use daucus_rpc::server::registry;
use daucus_runtime::account::Account;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::credit::{CreditSymbol, Holder};
use daucus_runtime::value::listed;
use maud::{Markup, html};

use crate::layout::{Screen, card, code, fact, figure, label, more, number, optional_fact, row, table};
use crate::links::{Link, holder, link};
use crate::lists::{ROWS, retirement_table, standing};
use crate::{Rendered, Request, chain};

const LATEST: usize = 5;

pub fn page(request: &Request, account: &Account) -> Rendered {
    let view = request.view;
    let address = Some(account.address);
    let linked = page_of(view, ListParticipants { account: address, ..Default::default() })?.items;
    let linked = (!linked.is_empty()).then(|| html! { @for participant in &linked { (link(participant.id)) " " } });
    let retired = page_of(
        view,
        ListRetirements { account: address, limit: Some(LATEST), descending: true, ..Default::default() },
    )?;
    let cursor = request.parameter("history")?;
    let history =
        registry::history(view, ListHistory { account: address, cursor, limit: Some(ROWS), descending: true })?;
    let rows = history
        .items
        .iter()
        .map(|it| row![Link::block(it.height), Link::transaction(it.receipt.transaction), chain::gist(&it.receipt)]);

    let cursor = request.parameter("escrows")?;
    let escrows = registry::escrows(view, ListEscrows { owner: address, cursor, limit: Some(ROWS), descending: true })?;

    let body = html! {
        @if account.frozen { p.alert { "This account is frozen." } }
        (totals(request, account.address.into())?)
        (card("Account", html! { dl {
            (fact("Address", code(account.address)))
            (fact("Country", account.country.name()))
            (optional_fact("Roles", (!account.roles.is_empty()).then(|| listed(account.roles.iter().map(label)))))
            (fact("Signed for by", code(&account.authority)))
            (optional_fact("Is paid for", linked))
        } }))
        (card("Portfolio", holdings(request, account.address.into())?))
        @if !escrows.items.is_empty() {
            (card("In escrow, and not counted above", html! {
                ul.plain { @for escrow in &escrows.items { li { (holder(*escrow)) } } }
                (more(request, "escrows", escrows.next))
            }))
        }
        @if !retired.items.is_empty() {
            (card("Latest retirements", html! {
                (retirement_table(request, &retired.items)?)
                @if retired.next.is_some() {
                    a.button href={ "/retirements?account=" (account.address) } { "All of them" }
                }
            }))
        }
        (card("History", html! {
            (table(["Block", "Transaction", "What happened"], rows)) (more(request, "history", history.next))
        }))
    };
    Ok(Screen::new("Account", account.address, body))
}

pub fn totals(request: &Request, holder: Holder) -> Rendered<Markup> {
    let held = registry::balances(request.view, GetBalances { holder, cursor: None })?;
    Ok(html! {
        .figures {
            @for (symbol, amount) in held.balances.iter().filter(|(_, amount)| !amount.is_zero()) {
                @let unit = request.view.state().record::<CreditSymbol>(symbol)?.map(|it| it.benefit.unit());
                (figure(symbol.as_str(), amount, unit.unwrap_or_default()))
            }
            @for (symbol, amount) in &held.revoked { (figure(symbol.as_str(), amount, "revoked, and cannot be used")) }
        }
        @if held.next.is_some() {
            p.alert { "These totals are of the first " (number(limits::PAGE_SCAN)) " holdings. " code { "daucus balance" } " adds up all." }
        }
    })
}

/// A holder's credits, certificate by certificate.
pub fn holdings(request: &Request, holder: Holder) -> Rendered<Markup> {
    let cursor = request.parameter("holdings")?;
    let held =
        page_of(request.view, ListHoldings { holder: Some(holder), cursor, limit: Some(ROWS), ..Default::default() })?;
    let rows = held.items.iter().filter_map(|it| Some((it.asset.certificate()?, it.amount))).map(|(id, amount)| {
        let it: Certificate = request.expect(&id)?;
        Ok(row![link(id), it.symbol, it.vintage, it.country, number(amount), standing(&it)])
    });
    let rows =
        table(["Certificate", "Credit", "Vintage", "Origin", "#Amount", "Status"], rows.collect::<Rendered<Vec<_>>>()?);
    Ok(html! { (rows) (more(request, "holdings", held.next)) })
}
