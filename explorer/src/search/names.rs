//! Finding credits, projects, bundles and collections by name.

use daucus_rpc::api::GetSupply;
use daucus_rpc::server::registry;
use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::collection::Collection;
use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::custody::Bundle;
use daucus_runtime::project::Project;
use daucus_runtime::state::{Phrase, Record};
use daucus_runtime::value::Name;

use super::hits::{Hits, MATCHES};
use crate::finder::{Finder, Source};
use crate::layout::{or_blank, row};
use crate::links::{Link, filtered};
use crate::text::{amount, label, words};
use crate::{Rendered, Request};

pub fn find(hits: &mut Hits, query: &str) -> Rendered<()> {
    let request = hits.request;
    let symbol = query.to_uppercase().parse().ok().map(|symbol| request.record::<CreditSymbol>(&symbol)).transpose()?;
    if let Some(CreditSymbol { symbol, .. }) = symbol.flatten() {
        let supply = registry::supply(request.view, GetSupply { symbol })?;
        let link = Link::named("Credit", &supply.symbol, filtered("certificates", "symbol", &supply.symbol));
        hits.add(link, row![label(supply.benefit), amount(supply.totals.issued, supply.unit + " issued"), "", ""]);
    }

    let Some(phrase) = Phrase::of(query) else { return Ok(()) };
    for Collection { name, description } in named(request, &phrase, |it: &Collection| Some(&it.name))? {
        let link = Link::named("Collection", &name, filtered("certificates", "collection", &name));
        hits.add(link, row![or_blank(description.map(words)), "", "", ""]);
    }
    named(request, &phrase, |it: &Project| Some(&it.terms.name))?.iter().try_for_each(|it| hits.add_record(it))?;
    named(request, &phrase, |it: &Bundle| Some(&it.name))?.iter().try_for_each(|it| hits.add_record(it))?;
    let bridged = named(request, &phrase, |it: &Bridged| it.facts.project_name.as_ref())?;
    bridged.iter().try_for_each(|it| hits.keyed::<Certificate>(Some(it.certificate)))
}

fn named<R: Record>(request: &Request, phrase: &Phrase, name: fn(&R) -> Option<&Name>) -> Rendered<Vec<R>> {
    let source = Source::named(request, R::TABLE, phrase)?.unwrap_or(R::TABLE.span(&()).into());
    let finder = Finder::new(request, source).keeping(|it| Ok(name(it).is_some_and(|name| phrase.is_in(name))));
    Ok(finder.page(None, MATCHES)?.0)
}
