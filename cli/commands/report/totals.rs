//! A report's totals. Each is of one unit, and revoked credits have totals of their own.

use std::collections::BTreeMap;
use std::fmt;

use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::Amount;
use serde::Serialize;

use super::lines::Line;
use crate::report::{cells, table};

type Aspect = (&'static str, fn(&Line) -> String);

/// The ways that ESRS E1-7 asks for credits to be split, and two more.
const ASPECTS: [Aspect; 7] = [
    ("benefit", |line| line.sink.iter().fold(line.benefit.to_string(), |benefit, sink| format!("{benefit} ({sink})"))),
    ("standard", |line| line.standard.clone()),
    ("country", |line| line.country.to_string()),
    ("region", |line| if line.in_eu { "EU" } else { "outside the EU" }.into()),
    ("corresponding_adjustment", |line| if line.corresponding_adjustment { "yes" } else { "no" }.into()),
    ("pending_at_source", |line| if line.pending_at_source { "yes" } else { "no" }.into()),
    ("vintage", |line| line.vintage.to_string()),
];

#[derive(Serialize)]
pub struct Total {
    unit: &'static str,
    revoked: bool,
    amount: Amount,
    /// Each aspect's parts add up to `amount`.
    by: BTreeMap<&'static str, BTreeMap<String, Amount>>,
}

pub fn of(lines: &[Line]) -> Result<Vec<Total>, Refusal> {
    let mut totals = BTreeMap::new();
    for line @ &Line { unit, revoked, amount, .. } in lines {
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

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: Amount| {
            let tenths =
                (u128::from(part.0) * 1_000 + u128::from(self.amount.0 / 2)) / u128::from(self.amount.0.max(1));
            format!("{}.{}", tenths / 10, tenths % 10)
        };
        let rows = ASPECTS.iter().flat_map(|(aspect, _)| {
            let parts = self.by.get(aspect).into_iter().flatten();
            parts.map(|(value, part)| cells![aspect.replace('_', " "), value, part, share(*part)])
        });
        let heading = if self.revoked { "REVOKED, and in no total above" } else { "Total" };
        write!(f, "{heading}: {} {}\n{}", self.amount, self.unit, table(["by", "", "tonnes", "%"], rows))
    }
}
