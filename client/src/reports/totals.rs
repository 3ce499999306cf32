//! A report's totals. Each is of one unit, and revoked credits have totals of their own.

use std::collections::BTreeMap;

use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::Amount;
use serde::Serialize;

use super::lines::ReportLine;

type Aspect = (&'static str, fn(&ReportLine) -> String);

/// The ways that ESRS E1-7 asks for credits to be split, and three more.
const ASPECTS: [Aspect; 8] = [
    ("benefit", |line| line.sink.iter().fold(line.benefit.to_string(), |benefit, sink| format!("{benefit} ({sink})"))),
    ("standard", |line| line.standard.clone()),
    ("country", |line| line.country.to_string()),
    ("region", |line| if line.in_eu { "EU" } else { "outside the EU" }.into()),
    ("corresponding_adjustment", |line| if line.corresponding_adjustment { "yes" } else { "no" }.into()),
    ("corsia_eligible", |line| if line.corsia_eligible { "yes" } else { "no" }.into()),
    ("pending_at_source", |line| if line.pending_at_source { "yes" } else { "no" }.into()),
    ("vintage", |line| line.vintage.to_string()),
];

/// The sum of some lines, and the ways that it splits.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Total {
    /// What a tonne of them is a tonne of.
    pub unit: &'static str,
    /// Whether these are the revoked ones.
    pub revoked: bool,
    /// In tonnes.
    pub amount: Amount,
    /// Each aspect's parts add up to `amount`.
    by: BTreeMap<&'static str, BTreeMap<String, Amount>>,
}

/// One for each unit, and then one for the revoked credits of each.
pub fn totals(lines: &[ReportLine]) -> Result<Vec<Total>, Refusal> {
    let mut totals = BTreeMap::new();
    for line @ &ReportLine { unit, revoked, amount, .. } in lines {
        let empty = || Total { unit, revoked, amount: Amount::ZERO, by: BTreeMap::new() };
        let total = totals.entry((revoked, unit)).or_insert_with(empty);
        total.amount = total.amount.plus(amount)?;
        for (aspect, value) in ASPECTS {
            let part = total.by.entry(aspect).or_default().entry(value(line)).or_default();
            *part = part.plus(amount)?;
        }
    }
    Ok(totals.into_values().collect())
}

impl Total {
    /// Each aspect, in the order that a report gives them, with each of its values and the amount that has it.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &str, Amount)> {
        ASPECTS.iter().flat_map(|(aspect, _)| {
            self.by.get(aspect).into_iter().flatten().map(|(value, amount)| (*aspect, value.as_str(), *amount))
        })
    }
}
