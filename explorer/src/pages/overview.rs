//! The front page.

use daucus_rpc::ApiError;
use daucus_rpc::api::{GetSupply, SymbolSupply};
use daucus_rpc::server::registry;
use daucus_runtime::chain::{Charter, Counter, Series, ValidatorSet};
use daucus_runtime::credit::{Benefit, CountryRule, CreditSymbol, Supply, Totals};
use daucus_runtime::governance::Pause;
use daucus_runtime::state::Table;
use daucus_runtime::value::Amount;
use maud::{Markup, html};

use super::{chain, chart};
use crate::finder::Finder;
use crate::layout::{Screen, card, figure, row, table};
use crate::lists::retirements;
use crate::text::{label, number, prose, words};
use crate::{Rendered, Request};

const LATEST: usize = 5;

pub fn page(request: &Request) -> Rendered {
    let view = request.view;
    let state = request.view.state();
    let supplies = state.all::<CreditSymbol>().map(|it| registry::supply(view, GetSupply { symbol: it?.symbol }));
    let mut supplies = supplies.collect::<Rendered<Vec<_>>>()?;
    supplies.retain(|supply| !supply.totals.issued.is_zero());
    let retired = |title, benefit: Benefit| {
        let in_that_unit =
            || supplies.iter().filter(|supply| supply.unit == benefit.unit()).map(|supply| supply.totals);
        let caveat = if in_that_unit().all(|it| it.shortfall.is_zero()) { "" } else { ", including any revoked since" };
        let amount = Amount::total(in_that_unit().map(|it| it.retired)).map_err(ApiError::internal)?;
        Rendered::Ok(figure(title, amount, &format!("{}{caveat}", benefit.unit())))
    };
    let count = |series| Rendered::Ok(state.record::<Counter>(&series)?.map_or(0, |counter| counter.last));
    let (latest, _) = Finder::all(request, Series::Retirement).page(None, LATEST)?;
    let ValidatorSet { validators } = request.expect(&())?;
    let validators = validators.iter().map(|it| row![words(&it.member.name), number(it.power), number(it.since)]);

    let body = html! {
        @if let Err(pause) = request.expect::<Pause>(&())?.check(view.now()) { p.alert.sentence { (prose(pause)) "." } }
        .figures {
            (retired("Carbon retired", Benefit::Reduction)?)
            (retired("Recycling retired", Benefit::Recycling)?)
            (figure("Batches of waste", count(Series::RecordedMassId)?, "audited and recorded"))
            (figure("Retirements", count(Series::Retirement)?, "permanent receipts"))
        }
        .columns { @for supply in &supplies { (symbol(request, supply)?) } }
        (card("Latest retirements", retirements::draw(request, &latest)?))
        .columns {
            (card("Latest blocks", chain::block_table(request, view.tip().height, LATEST)?))
            (card("Validators", table(["Name", "#Power", "#Since block"], validators)))
        }
    };
    Ok(Screen::new("Recycling and carbon credits, traced to the truckload", request.expect::<Charter>(&())?.name, body))
}

fn symbol(request: &Request, SymbolSupply { symbol, benefit, unit, totals, .. }: &SymbolSupply) -> Rendered<Markup> {
    let vintages =
        request.view.state().records::<Supply>(&Table::Supply.span(symbol)).collect::<Result<Vec<_>, _>>()?;
    let largest = vintages.iter().map(|(_, it)| it.totals.issued).max().unwrap_or_default();
    let Totals { issued, shortfall, .. } = totals;
    let CreditSymbol { countries, .. } = request.expect(symbol)?;
    Ok(html! {
        section.card {
            h2 { a href={ "/certificates?symbol=" (symbol) } { (symbol) } span.badge { (label(benefit)) } }
            p.muted { (number(issued)) " " (unit) " issued, by vintage" }
            .vintages {
                @for (_, Supply { vintage, totals, .. }) in &vintages {
                    span { (vintage) } (chart::bar(&chart::parts(totals), largest)) (number(totals.issued))
                }
            }
            (chart::legend(&chart::parts(totals)))
            @if countries != CountryRule::Anywhere { p.muted { "It can be received " (countries) "." } }
            @if !shortfall.is_zero() { p.alert { (number(shortfall)) " t revoked after sale, and not yet made good." } }
        }
    })
}
