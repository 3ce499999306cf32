//! Retiring for many beneficiaries, from a table with a row for each.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::ensure;
use daucus_rpc::Client;
use daucus_runtime::action::Action;
use daucus_runtime::credit::{Certificates, Portion};
use daucus_runtime::event::Event;
use daucus_runtime::retirement::{Dedication, Purpose, Retire};
use daucus_runtime::value::{Address, Amount, Country, Hash, Note, Period, Symbol, listed};

use super::{Divisible, check_holds};
use crate::plan::Part;
use crate::table::Kind::{Number, Text};
use crate::table::Presence::{Optional, Required};
use crate::table::{BadFile, Column, Conventions, Problem, Row, Sheet, means_total};

const COLUMNS: &[Column] = &[
    Column("beneficiary", Text, Required),
    Column("amount", Number, Required),
    Column("symbol", Text, Optional),
    Column("identifier", Text, Optional),
    Column("purpose", Text, Optional),
    Column("country", Text, Optional),
    Column("period", Text, Optional),
    Column("note", Text, Optional),
];

const ROWS_PER_TRANSACTION: u64 = 200;

/// No company is called any of these, as one is called Total.
const SUMS: [&str; 3] = ["subtotal", "grand total", "total geral"];

/// Refuses the rows that only add others up. "Total" is one only if it is last, and is the sum of the rest.
fn check_not_summed(path: &Path, rows: &[(usize, Retire)]) -> Result<(), BadFile> {
    let is_sum = |row: &Retire| {
        SUMS.iter().any(|word| word.eq_ignore_ascii_case(row.dedication.beneficiary.trim_end_matches(':')))
    };
    let mut lines: Vec<_> = rows.iter().filter(|(_, row)| is_sum(row)).map(|(line, _)| *line).collect();
    if let Some(((line, last), others)) = rows.split_last()
        && means_total(&last.dedication.beneficiary)
        && Amount::total(others.iter().map(|(_, row)| row.amount)) == Ok(last.amount)
    {
        lines.push(*line);
    }
    lines.dedup();
    let message = "it looks like a row of totals; delete it, or give the full name";
    BadFile::unless_none(
        path.display(),
        lines.into_iter().map(|line| Problem::of_cell(line, "beneficiary", message)).collect(),
    )
}

/// What holds for each row that does not say otherwise.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RetirementDefaults {
    /// Absent if every row must name its own.
    pub symbol: Option<Symbol>,
    /// The certificates to take from, in order. With none, the oldest go first.
    pub certificates: Certificates,
    /// What the credits are retired for.
    pub purpose: Purpose,
    /// Where the consumption took place.
    pub country: Option<Country>,
    /// When it took place.
    pub period: Option<Period>,
    /// For the receipt.
    pub note: Option<Note>,
}

impl RetirementDefaults {
    /// Reads one retirement a row. A receipt can never be corrected, so a column that would be left off it is an error.
    pub fn read(&self, path: &Path, conventions: &Conventions) -> anyhow::Result<Vec<Retire>> {
        let table = Sheet::open(path, COLUMNS, conventions)?;
        ensure!(
            table.unknown_columns.is_empty(),
            "a receipt has no place for {}; remove that, or rename it to one of {}",
            listed(&table.unknown_columns),
            listed(COLUMNS.iter().map(|column| column.0)),
        );
        let rows = table.each(|row| Some((row.line, self.read_row(row)?)))?;
        check_not_summed(path, &rows)?;
        ensure!(!rows.is_empty(), "the file has no rows");
        Ok(rows.into_iter().map(|(_, row)| row).collect())
    }

    fn read_row(&self, row: &Row) -> Option<Retire> {
        let beneficiary = row.text("beneficiary").required();
        let amount = row.number::<Amount>("amount").required();
        let amount =
            amount.and_then(|amount| amount.in_range().map_or_else(|refusal| row.refuse("amount", refusal), Some));
        let symbol = row.parsed("symbol", |text| text.to_uppercase().parse()).optional();
        let symbol = symbol.and_then(|stated| {
            stated.or(self.symbol.clone()).or_else(|| row.refuse("symbol", "it is empty, and the command names none"))
        });
        let identifier = row.text("identifier").optional();
        let purpose = row.text("purpose").optional();
        let country = row.text("country").optional();
        let period = row.parsed("period", crate::period::read).optional();
        let note = row.note("note").optional();
        let dedication = Dedication {
            beneficiary: beneficiary?,
            identifier: identifier?,
            purpose: purpose?.unwrap_or(self.purpose),
            country: country?.or(self.country),
            period: period?.or(self.period),
            note: note?.or(self.note.clone()),
        };
        Some(Retire { symbol: symbol?, amount: amount?, certificates: self.certificates.clone(), dedication })
    }
}

/// Retirements from one account, which are made in order.
pub struct Retirements {
    sender: Address,
    rows: Vec<Retire>,
}

impl Retirements {
    /// Each row is one unit of the order.
    pub fn new(sender: Address, rows: Vec<Retire>) -> Self {
        Self { sender, rows }
    }

    fn rows_after(&self, earlier: &[Event]) -> &[Retire] {
        let done = earlier.iter().filter(|event| matches!(event, Event::Retired { .. })).count();
        self.rows.get(done..).unwrap_or_default()
    }
}

impl Divisible for Retirements {
    fn units(&self) -> u64 {
        self.rows.len() as u64
    }

    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &self.rows)
    }

    fn check_part(&self, part: &Part, earlier: &[Event]) -> Result<(), String> {
        let done = self.rows.len() - self.rows_after(earlier).len();
        for (place, action) in (done..).zip(&part.actions) {
            let Action::Retire(made) = action else { return Err("it did something else".into()) };
            let is_same = |row: &Retire| Retire { certificates: made.certificates.clone(), ..row.clone() } == *made;
            if !self.rows.get(place).is_some_and(is_same) {
                let Retire { amount, symbol, dedication, .. } = made;
                return Err(format!(
                    "it retired {amount} {symbol} for {:?} as row {}, and that row or its options have changed since",
                    &*dedication.beneficiary,
                    place + 1
                ));
            }
        }
        Ok(())
    }

    fn done(&self, events: &[Event]) -> u64 {
        (self.rows.len() - self.rows_after(events).len()) as u64
    }

    async fn actions(&self, _: &Client, units: u64, earlier: &[Event]) -> anyhow::Result<Vec<Action>> {
        Ok(self.rows_after(earlier).iter().take(units.try_into()?).cloned().map(Into::into).collect())
    }

    async fn check_whole(&self, client: &Client, earlier: &[Event]) -> anyhow::Result<()> {
        let mut needs = BTreeMap::<_, Amount>::new();
        for row in self.rows_after(earlier) {
            let needed = needs.entry((&row.symbol, &row.certificates[..])).or_default();
            *needed = needed.plus(row.amount)?;
        }
        for ((symbol, certificates), amount) in needs {
            let portion = Portion { symbol: symbol.clone(), amount, certificates: certificates.to_vec().try_into()? };
            check_holds(client, self.sender, portion).await?;
        }
        Ok(())
    }

    async fn largest_part(&self, _: &Client, units: u64) -> u64 {
        units.min(ROWS_PER_TRANSACTION)
    }
}
