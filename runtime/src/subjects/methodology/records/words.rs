//! A methodology in plain words, whole, for those who vote on it. The wording is no part of consensus.

use super::{CarbonLine, EmissionFactor, Formula, Methodology, Payload, RewardTable, Rule};
use crate::value::listed;

impl Methodology {
    /// All that it says, a sentence to a line.
    pub fn terms(&self) -> Vec<String> {
        let Self { id, symbol, kind, collides_with, rules, formula, rewards } = self;
        let mut lines = vec![format!("{id} issues {symbol} on {} certificates.", kind.title())];
        if !collides_with.is_empty() {
            lines.push(format!("It certifies no MassID that these have: {}.", listed(collides_with)));
        }
        for rule in rules {
            lines.extend(rule.terms().into_iter().map(|term| format!("Rule {}: {term}.", rule.name())));
        }
        lines.extend(formula.terms());
        lines.extend(rewards.terms());
        lines
    }
}

/// For lists whose items have commas of their own.
fn quoted(items: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let items = listed(items.into_iter().map(|item| format!("\"{item}\"")));
    if items.is_empty() { "none".into() } else { items }
}

impl Rule {
    fn terms(&self) -> Vec<String> {
        match self {
            Self::Material { material, subtypes } => vec![format!("{material}, of the subtypes {}", quoted(subtypes))],
            Self::WasteCode { codes, exempt_subtypes } => {
                let coded = codes.iter().map(|row| format!("\"{}\" has the codes {}", row.subtype, listed(&row.codes)));
                coded.chain([format!("subtypes that need no code: {}", quoted(exempt_subtypes))]).collect()
            }
            Self::Participants { exactly_one, at_most_one, haulerless_vehicles } => vec![format!(
                "exactly one of each of {}; at most one of each of {}; vehicles that need no hauler: {}",
                quoted(exactly_one),
                quoted(at_most_one),
                quoted(haulerless_vehicles)
            )],
            Self::Custody => vec!["picked up, dropped off at the recycler, and recycled".into()],
            Self::Weights { tolerance_kg } => vec![format!("the weights agree, within {tolerance_kg} kg")],
            Self::CompostingTime { min_hours, max_hours } => {
                vec![format!("{min_hours} to {max_hours} hours from drop-off to recycling")]
            }
            Self::ProjectPeriod { years_back } => vec![format!("recycled this year, or up to {years_back} before")],
            Self::Accreditation { roles } => vec![format!("accredited in the roles {}", quoted(roles))],
            Self::Unique => vec!["its load is claimed once".into()],
            Self::Attested { .. } => vec!["the verifier decides it".into()],
            Self::Payload { vehicles, otherwise } => {
                let known = vehicles.iter().map(|row| format!("\"{}\" {}", row.vehicle, row.payload.terms()));
                known.chain([format!("any other vehicle {}", otherwise.terms())]).collect()
            }
            Self::AnnualLimit { most } => vec![format!("at most {most} tonnes for a recycler in 12 months")],
            Self::Capacity { margin } => {
                vec![format!("a recycler may pass its month's ceiling by {}", margin.as_percent())]
            }
            Self::AccreditedThen { roles } => vec![format!("accredited when it handled the load: {}", listed(roles))],
            Self::Ceiling { margin } => {
                vec![format!("a generator may pass its month's ceiling by {}", margin.as_percent())]
            }
        }
    }
}

impl Payload {
    fn terms(self) -> String {
        format!("carries at most {} kg{}", self.most_kg, if self.needs_tare { ", and needs a tare" } else { "" })
    }
}

fn by_baseline(figures: [String; 3]) -> String {
    let [flaring, no_flaring, dump] = figures;
    format!("{flaring} in a landfill with flaring, {no_flaring} in one without, and {dump} in an open dump")
}

impl Formula {
    fn terms(&self) -> Vec<String> {
        let (factors, analysed) = match self {
            Self::Weight => return vec!["Formula: one credit for a tonne of final weight.".into()],
            Self::AvoidedEmissions { factors } => (factors, None),
            Self::AvoidedEmissionsOrAnalysis { factors, analysed } => (factors, Some(analysed)),
        };
        let mut lines = vec!["Formula: the final weight, times a factor less the recycler's own emissions.".into()];
        for EmissionFactor { subtype, waste_code, landfill_with_flaring, landfill_without_flaring, open_dump } in
            factors
        {
            let code = waste_code.as_ref().map(|code| format!(", code {code}")).unwrap_or_default();
            let figures = [landfill_with_flaring, landfill_without_flaring, open_dump].map(ToString::to_string);
            lines.push(format!("Factor of \"{subtype}\"{code}: {}.", by_baseline(figures)));
        }
        if let Some(model) = analysed {
            let figures = [model.landfill_with_flaring, model.landfill_without_flaring, model.open_dump]
                .map(|CarbonLine { slope, offset }| format!("{slope} x carbon - {offset}"));
            let subtypes = quoted(&model.subtypes);
            let days = model.valid_days;
            lines.push(format!("Factor of {subtypes} by an analysis up to {days} days old: {}.", by_baseline(figures)));
        }
        lines
    }
}

impl RewardTable {
    fn terms(&self) -> Vec<String> {
        let Self { split, by_subtype, author, developer, network, pool } = self;
        let mut lines = vec![format!("It pays {split}.")];
        lines.extend(by_subtype.iter().map(|row| format!("For {} it pays {}.", quoted(&row.subtypes), row.split)));
        for (role, payee) in [("author", author), ("developer", developer), ("network", network), ("pool", pool)] {
            lines.push(format!("The {role} is participant {payee}."));
        }
        lines
    }
}
