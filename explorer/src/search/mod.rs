//! Finding pages from whatever someone has typed.

mod hits;
mod ids;
mod names;

use daucus_rpc::server::Page;
use daucus_runtime::state::Phrase;
use daucus_runtime::value::Hash;
use hits::Hits;
use maud::html;

use crate::layout::{Screen, card};
use crate::lists::{ROWS, paged, retirements};
use crate::{Rendered, Request, links};

pub fn page(request: &Request) -> Rendered<Page> {
    let query = request.text("q").unwrap_or_default();
    let mut hits = Hits::new(request);
    ids::find(&mut hits, &query)?;
    let is_an_id = !hits.is_empty();
    names::find(&mut hits, &query)?;

    let mut retired = None;
    if let Some(phrase) = Phrase::of(&query) {
        let finder = retirements::named(request, phrase)?;
        if let Some(list) = paged(request, ("cursor", ROWS), &finder, |records| retirements::draw(request, records))? {
            let narrower = links::filtered("retirements", "beneficiary", &query);
            retired = Some(html! {
                (retirements::totals(request, &finder)?)
                (card("Retirements", html! { (list) " " a.button href=(narrower) { "Filter or download these" } }))
            });
        }
    }
    if let Some(only) = hits.only().filter(|href| is_an_id && retired.is_none() && !href.starts_with("/bridge")) {
        return Ok(Page::redirect(only));
    }
    let body = html! {
        @if !hits.is_empty() { (card("Records", hits.draw()?)) }
        @if let Some(retired) = retired { (retired) } @else if hits.is_empty() {
            section.card {
                p { "Nothing matches that." }
                @if let Err(gap) = request.view.height_of(&Hash::ZERO) { p { "This node could not search everything: " (gap) "." } }
                p.muted {
                    "Search takes some words of a beneficiary’s, project’s, bundle’s or collection’s name, a tax number, "
                    "a ticket, a credit or a pool such as C-BIOW, a number such as “receipt 2”, a serial, a document’s CID, a key, "
                    "or the first six characters of any id or address. Participants are known only by their ids."
                }
            }
        }
    };
    Ok(request.show(&Screen::new("Search for", if query.is_empty() { "Anything" } else { &query }, body)))
}
