//! Offers, and what can really be bought from them.

use daucus_rpc::api::{Availability, OfferStatus};
use daucus_rpc::server::stock;
use daucus_runtime::chain::Series;
use daucus_runtime::credit::{Escrow, Holder};
use daucus_runtime::offer::Offer;
use maud::{Markup, html};

use super::holdings;
use crate::filters::{self, refuse_strangers};
use crate::finder::{Finder, Source};
use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, row, table};
use crate::links::{holder, link};
use crate::lists::{FEW_ROWS, ROWS, or_none, paged};
use crate::text::{number, time, unit, words};
use crate::{Rendered, Request};
use daucus_runtime::state::Index;

pub fn status(status: OfferStatus) -> Markup {
    let tone = match status {
        OfferStatus::Open => Tone::Good,
        OfferStatus::Closed | OfferStatus::SoldOut | OfferStatus::Expired => Tone::Past,
        OfferStatus::Revoked => Tone::Bad,
        _ => Tone::Waiting,
    };
    badge(status, tone)
}

fn draw(request: &Request, offers: &[Offer]) -> Rendered<Markup> {
    let offers = offers.iter().map(|offer| stock::of(request.view, offer.clone())).collect::<Rendered<Vec<_>>>()?;
    let rows = offers.iter().map(|Availability { offer, status: now, available, or_more, .. }| {
        let terms = html! {
            (status(*now))
            @if *now == OfferStatus::Expired && offer.seller != Holder::Vault { p.muted { "Its seller can close it, to get back what is unsold" } }
            @if let Some(collection) = &offer.collection { p.muted { "From " (words(collection)) } }
            @if let Some(buyer) = offer.buyer { p.muted { "Only for " (link(buyer)) } }
            @if let Some(end) = offer.expires_at { p.muted { "Until " (time(end)) } }
        };
        let available = html! { (number(available)) @if *or_more { " or more" } };
        row![link(offer.id), offer.symbol, holder(offer.seller), number(offer.price), available, terms]
    });
    Ok(table(["Offer", "Credit", "Seller", "#USDC a tonne", "#Tonnes on sale", "Status"], rows))
}

/// A card of the offers that `finder` finds, if it finds any.
pub fn section(request: &Request, title: &str, finder: &Finder<Offer>) -> Rendered<Markup> {
    let rows = |offers: &[Offer]| draw(request, offers);
    Ok(html! { @if let Some(list) = paged(request, (title, FEW_ROWS), finder, rows)? { (card(title, list)) } })
}

/// Those that are not closed, less the vault's expired ones, which hold nothing. Or, with `all`, every one.
pub fn list(request: &Request) -> Rendered {
    refuse_strangers(request, &["symbol", "all"])?;
    let symbol = request.text("symbol").map(|typed| filters::symbol(request, &typed)).transpose()?;
    let is_whole = request.text("all").is_some();
    let now = request.view.now();
    let finder = match &symbol {
        _ if is_whole => {
            Finder::all(request, Series::Offer).filter(symbol.clone(), |it: &Offer, symbol| Ok(it.symbol == *symbol))
        }
        only => {
            let span =
                only.as_ref().map_or(Index::OpenOffersBySymbol.span(&()), |it| Index::OpenOffersBySymbol.span(it));
            Finder::new(request, Source::Ascending(span))
                .keeping(|it: &Offer| Ok(it.is_open(now) || it.seller != Holder::Vault))
        }
    };
    let body = html! {
        section.card {
            @if let Some(symbol) = &symbol { p.applied { "Only symbol " strong { (symbol) } ". " a href="/offers" { "Show all" } } }
            (or_none(paged(request, ("cursor", ROWS), &finder, |offers| draw(request, offers))?))
            p.muted {
                "The vault’s offers of one credit share their stock. "
                @if !is_whole { a href="/offers?all=yes" { "Show the closed offers too" } }
            }
        }
    };
    Ok(Screen::new(
        if is_whole { "Open or closed, the latest first" } else { "By credit, the cheapest first" },
        "Offers",
        body,
    ))
}

pub fn page(request: &Request, offer: Offer) -> Rendered {
    let Availability { offer: it, status: now, available, or_more, .. } = stock::of(request.view, offer)?;
    let counted = format!("{}{}", unit(request, &it.symbol)?, if or_more { ", or more" } else { "" });
    let body = html! {
        .figures { (figure("Price", it.price, "USDC a tonne")) (figure("Can be bought", available, &counted)) }
        (card("Offer", html! { dl {
            (fact("Status", status(now)))
            (fact("Credit", it.symbol.as_str()))
            (fact("Seller", holder(it.seller)))
            (optional_fact("Collection", it.collection.as_ref().map(words)))
            (optional_fact("Only for", it.buyer.map(link)))
            (optional_fact(if now == OfferStatus::Expired { "Ended" } else { "Ends" }, it.expires_at.map(time)))
        } }))
        @if it.seller != Holder::Vault && !it.closed {
            (card("The seller’s credits in it", holdings::list(request, it.stock())?))
        } @else if it.seller != Holder::Vault && now == OfferStatus::Closed {
            @if let Some(returned) = holdings::at_closing(request, "Returned to the seller", Escrow::Offer(it.id))? { (returned) }
        }
    };
    let kind = if now == OfferStatus::Open { "For sale" } else { "Not for sale" };
    Ok(Screen::new(kind, format_args!("Offer {}", it.id), body))
}
