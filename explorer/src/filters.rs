//! The filters of a list: reading them from its address, and the form that sets them.

use std::fmt::Display;

use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::state::Table;
use daucus_runtime::value::{Symbol, listed};
use maud::{Markup, html};

use crate::pages::earnings::spellings;
use crate::request::invalid;
use crate::text::{label, words};
use crate::{Rendered, Request};

const SYMBOLS_OFFERED: usize = 500;

/// Those that a list takes besides `stage`, `symbol`, `vintage` and `participant`, and its stages.
pub struct Filters<S: 'static> {
    pub stages: &'static [S],
    pub own: &'static [&'static str],
}

/// The filters that every list has.
pub struct Chosen<S> {
    pub stage: Option<S>,
    pub symbol: Option<Symbol>,
    pub vintage: Option<u16>,
    /// The participant, and its aliases.
    pub participant: Option<Vec<ParticipantId>>,
}

impl<S: Copy + Display> Filters<S> {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        ["stage", "symbol", "vintage", "participant"].into_iter().chain(self.own.iter().copied())
    }

    pub fn read(&self, request: &Request) -> Rendered<Chosen<S>> {
        refuse_strangers(request, &self.names().collect::<Vec<_>>())?;
        let not_an_id = |_| invalid("give a participant’s id, which `daucus participant show NAME` prints");
        Ok(Chosen {
            stage: request.text("stage").map(|typed| self.stage(&typed)).transpose()?,
            symbol: request.text("symbol").map(|typed| symbol(request, &typed)).transpose()?,
            vintage: request.parameter("vintage")?,
            participant: request
                .parameter("participant")
                .map_err(not_an_id)?
                .map(|id| spellings(request, id))
                .transpose()?,
        })
    }

    fn stage(&self, typed: &str) -> Rendered<S> {
        let word = typed.to_lowercase().replace([' ', '-'], "_");
        let found = self.stages.iter().copied().find(|stage| stage.to_string() == word);
        found.ok_or_else(|| invalid(format_args!("“{typed}” is not a stage here; try {}", listed(self.stages))))
    }

    /// The form, and a line that says which filters are in force.
    pub fn form(&self, request: &Request) -> Rendered<Markup> {
        let Chosen { stage, symbol, .. } = self.read(request)?;
        let symbols = request.records::<CreditSymbol>(&Table::Symbol.span(&()), SYMBOLS_OFFERED)?;
        let in_force: Vec<_> = self.names().filter_map(|name| Some((name, request.text(name)?))).collect();
        Ok(html! {
            form.filters aria-label="Filters" {
                label { "Stage" select name="stage" {
                    option value="" { "Any" }
                    @for it in self.stages {
                        option value=(it) selected[stage.is_some_and(|stage| stage.to_string() == it.to_string())] { (label(it)) }
                    }
                } }
                label { "Credit" select name="symbol" {
                    option value="" { "Any" }
                    @for it in &symbols { option selected[symbol.as_ref() == Some(&it.symbol)] { (it.symbol) } }
                } }
                @for name in self.names().skip(2) {
                    label { (label(name)) input name=(name) maxlength="200" value=[request.text(name)]; }
                }
                button { "Filter" }
            }
            @if !in_force.is_empty() {
                p.applied {
                    "Only " @for (place, (name, value)) in in_force.iter().enumerate() {
                        @if place > 0 { ", " } (name) " " strong { (words(value)) }
                    }
                    ". " a href=(request.uri.path()) { "Show all" }
                }
            }
        })
    }
}

/// A filter that is misspelt, or given twice, must not seem to have been applied.
pub fn refuse_strangers(request: &Request, known: &[&str]) -> Rendered<()> {
    for (name, _) in request.pairs().filter(|(name, _)| !["cursor", "totals"].contains(&name.as_str())) {
        if !known.contains(&name.as_str()) {
            let others = if known.is_empty() { "none".into() } else { listed(known) };
            return Err(invalid(format_args!("this list has no filter “{name}”; it has {others}")));
        }
        if request.pairs().filter(|(given, _)| *given == name).count() > 1 {
            return Err(invalid(format_args!("the filter “{name}” takes one value")));
        }
    }
    Ok(())
}

pub fn symbol(request: &Request, typed: &str) -> Rendered<Symbol> {
    let known = typed.to_uppercase().parse().ok().map(|symbol| request.record::<CreditSymbol>(&symbol)).transpose()?;
    known.flatten().map(|it| it.symbol).ok_or_else(|| invalid(format_args!("this registry has no credit “{typed}”")))
}
