//! Pools: what each holds, what its shares trade at, and whose its market is.

use daucus_rpc::api::{ListLiquidity, ListPoolStocks, ListSwaps};
use daucus_rpc::server::markets;
use daucus_runtime::credit::{Asset, Balance};
use daucus_runtime::market::{Liquidity, Market, Side};
use daucus_runtime::pool::{Pool, PoolName, PoolStock, Provenance};
use daucus_runtime::state::Table;
use daucus_runtime::value::{Address, Amount};
use maud::{Markup, Render, html};

use super::{holdings, prices};
use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, figure, or_blank, row, table};
use crate::links::{Link, filtered, link};
use crate::lists::{FEW_ROWS, ROWS, more, or_none, paged, section};
use crate::text::{number, time, unit, words};
use crate::{Rendered, Request};

pub fn status(pool: &Pool) -> Markup {
    if pool.missing().is_zero() { badge("fully backed", Tone::Good) } else { badge("short", Tone::Bad) }
}

pub fn list(request: &Request) -> Rendered {
    let draw = |pools: &[Pool]| {
        let rows = pools.iter().map(|it| {
            let price = request.record::<Market>(&it.terms.name)?.map(|market| number(market.price()));
            Ok(row![
                link(it.terms.name),
                words(&it.terms),
                number(it.shares),
                number(it.backing),
                or_blank(price),
                status(it)
            ])
        });
        let header = ["Pool", "Takes", "#Shares", "#Tonnes behind them", "#USDC a share", "Status"];
        Ok(table(header, rows.collect::<Rendered<Vec<_>>>()?))
    };
    let pools = paged(request, ("cursor", ROWS), &Finder::new(request, Table::Pool.span(&())), draw)?;
    Ok(Screen::new("Like credits, held together against shares", "Pools", html! { section.card { (or_none(pools)) } }))
}

pub fn page(request: &Request, it: &Pool) -> Rendered {
    let name = it.terms.name;
    let market = request.record::<Market>(&name)?;
    let stock = Finder::of(request, ListPoolStocks { pool: Some(name), ..Default::default() });
    let part = |it: &PoolStock| Ok(row![it.vintage, it.country.name(), provenance(&it.provenance), number(it.amount)]);
    let body = html! {
        @if !it.missing().is_zero() {
            p.alert role="alert" {
                strong { "Revocations have left this pool " (number(it.missing())) " t short. " }
                "Each share redeems " (number(it.worth(Amount::whole(1)))) " t. Until it is topped up or covered, it takes no "
                "deposits and its shares cannot be swapped."
            }
        }
        .figures {
            (figure("Shares", it.shares, "in accounts and its market"))
            (figure("Backing", it.backing, unit(request, &it.terms.symbol)?))
            @if let Some(market) = &market { (figure("Price", market.price(), "USDC a share, before the fee")) }
        }
        (card("Pool", html! { dl {
            (fact("Status", status(it)))
            (fact("Takes", html! { a href=(filtered("certificates", "symbol", &it.terms.symbol)) { (words(&it.terms)) } }))
            (fact("Accepts credits", it.limits.to_string()))
            (fact("Market", match market {
                Some(market) => html! { (number(market.shares)) " shares and " (number(market.usdc)) " USDC" @if !market.has_owners() { ". Everyone has left it, so it makes no swaps" } },
                None => html! { "Not opened yet" },
            }))
        } }))
        @if let Some(market) = &market { (card("Price", prices::chart(request, market)?)) }
        (section(request, "What it holds, by vintage and origin", &stock, ["Vintage", "Country", "Origin", "#Tonnes"], part)?)
        (card("Its credits, the newest first; a redemption takes the oldest", holdings::list(request, it.holder())?))
        @if market.is_some() {
            (swaps(request, name)?)
            (liquidity(request, "Liquidity", ListLiquidity { pool: Some(name), ..Default::default() })?)
        }
    };
    Ok(Screen::new("Pool", name, body))
}

fn provenance(it: &Provenance) -> Markup {
    if let Provenance::Project { project } = it { link(*project).render() } else { words(it) }
}

fn swaps(request: &Request, pool: PoolName) -> Rendered<Markup> {
    let list = ListSwaps { pool: Some(pool), cursor: request.place("swaps")?, limit: Some(FEW_ROWS), descending: true };
    let page = markets::swaps(request.view, list)?;
    let rows = page.items.iter().map(|it| {
        let side = if it.side == Side::Buy { "Bought" } else { "Sold" };
        row![time(it.at), Link::block(it.height), link(it.account), side, number(it.shares), number(it.usdc)]
    });
    let listed = table(["Time", "Block", "Account", "Side", "#Shares", "#USDC"], rows);
    Ok(card("Swaps", html! { (listed) (more(request, "swaps", page.next.as_ref())) }))
}

fn liquidity(request: &Request, title: &str, list: ListLiquidity) -> Rendered<Markup> {
    let part = |it: &Liquidity| {
        let stake = request.expect::<Market>(&it.pool)?.worth(it.amount);
        Ok(row![link(it.pool), link(it.account), number(stake.shares), number(stake.usdc)])
    };
    section(request, title, &Finder::of(request, list), ["Market", "Account", "#Shares now", "#USDC now"], part)
}

/// An account's shares and liquidity. Neither is among its credits.
pub fn of_account(request: &Request, account: Address) -> Rendered<Markup> {
    let pools = Finder::new(request, Table::Pool.span(&()));
    let held = move |pool: &Pool| {
        let held = request.record::<Balance>(&(account.into(), Asset::Shares(pool.terms.name)))?;
        Rendered::Ok(held.map(|held| held.amount).unwrap_or_default())
    };
    let holding = |pool: &Pool| {
        let shares = held(pool)?;
        Ok(row![link(pool.terms.name), number(shares), pool.terms.symbol, number(pool.worth(shares)), status(pool)])
    };
    let header = ["Pool", "#Shares", "Credit", "#Tonnes they redeem", "Status"];
    Ok(html! {
        (section(request, "Shares of pools", &pools.keeping(move |pool| Ok(!held(pool)?.is_zero())), header, holding)?)
        (liquidity(request, "Its liquidity", ListLiquidity { account: Some(account), ..Default::default() })?)
    })
}
