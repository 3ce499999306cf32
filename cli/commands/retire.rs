//! `retire` and `retirements`.

use std::path::{Path, PathBuf};

use daucus_rpc::api::{ListCertificates, ListRetirements};
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::Certificates;
use daucus_runtime::event::Event;
use daucus_runtime::retirement::{self, Dedication};
use daucus_runtime::value::{Address, Amount, BadValue, Hash, Name, Symbol, listed};
use serde_json::json;

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::report::{Report, cells};
use crate::sending::{Divisible, Outcome, Signing, Tonnes};
use crate::table::Kind::{Number, Text};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Conventions, Row, Table, means_total};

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

#[derive(clap::Args)]
pub struct Retire {
    #[arg(required_unless_present = "file")]
    symbol: Option<Symbol>,
    /// Tonnes
    #[arg(value_parser = arguments::amount, allow_negative_numbers = true, required_unless_present = "file")]
    amount: Option<Amount>,
    /// Whom they are retired for
    #[arg(long, value_name = "NAME", required_unless_present = "file")]
    beneficiary: Option<Name>,
    /// Take from these certificates, in this order [default: the oldest]
    #[arg(long, alias = "certificate", value_delimiter = ',')]
    certificates: Vec<CertificateId>,
    /// Retire for many, from a table with the columns beneficiary and amount, hidden rows included; the options fill in
    /// what it leaves out
    #[arg(long, conflicts_with_all = ["amount", "beneficiary", "identifier"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    dedication: DedicationOptions,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    signing: Signing,
}

impl Retire {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let certificates = Certificates::try_from(self.certificates.clone())?;
        let rows = self.file.as_ref().map(|path| self.read_file(path, &certificates));
        let (rows, session) = (rows.transpose()?, self.signing.clone().open(app).await?.moving_value()?);
        let sender = session.address();
        let outcome = match (rows, &self.symbol, self.amount, self.beneficiary) {
            (None, Some(symbol), Some(amount), Some(beneficiary)) => {
                let dedication = self.dedication.to(beneficiary);
                let action = |amount| {
                    retirement::Retire {
                        symbol: symbol.clone(),
                        amount,
                        certificates: certificates.clone(),
                        dedication: dedication.clone(),
                    }
                    .into()
                };
                session.send_in_parts(&Tonnes { app, sender, symbol, amount, action }).await?
            }
            (Some(rows), ..) if !rows.is_empty() => session.send_in_parts(&Many { app, sender, rows }).await?,
            _ => anyhow::bail!("the file has no rows"),
        };
        Ok(report(&outcome))
    }

    /// A receipt can never be corrected, so a column that would be left off it is an error here.
    fn read_file(&self, path: &Path, certificates: &Certificates) -> anyhow::Result<Vec<retirement::Retire>> {
        let table = Table::open(path, COLUMNS, &self.conventions)?;
        let (unknown, known) = (listed(&table.unknown_columns), listed(COLUMNS.iter().map(|column| column.0)));
        anyhow::ensure!(
            unknown.is_empty(),
            "a receipt has no place for {unknown}; remove that, or rename it to one of {known}"
        );
        Ok(table.each(|row| self.read(row, certificates))?)
    }

    fn read(&self, row: &Row, certificates: &Certificates) -> Option<retirement::Retire> {
        let (beneficiary, amount) =
            (row.parsed("beneficiary", beneficiary).required(), row.number::<Amount>("amount").required());
        let amount =
            amount.and_then(|amount| amount.in_range().map_or_else(|refusal| row.refuse("amount", refusal), Some));
        let symbol = row.parsed("symbol", |text| text.to_uppercase().parse()).optional();
        let symbol = symbol.and_then(|it| {
            it.or(self.symbol.clone()).or_else(|| row.refuse("symbol", "it is empty, and the command names none"))
        });
        let (identifier, purpose, country) =
            (row.text("identifier").optional(), row.text("purpose").optional(), row.text("country").optional());
        let (period, note) = (row.parsed("period", arguments::period).optional(), row.note("note").optional());
        let usual = self.dedication.to(beneficiary?);
        let dedication = Dedication {
            identifier: identifier?,
            purpose: purpose?.unwrap_or(usual.purpose),
            country: country?.or(usual.country),
            period: period?.or(usual.period),
            note: note?.or(usual.note),
            beneficiary: usual.beneficiary,
        };
        Some(retirement::Retire { symbol: symbol?, amount: amount?, certificates: certificates.clone(), dedication })
    }
}

fn beneficiary(text: &str) -> Result<Name, BadValue> {
    if means_total(text) {
        Err(BadValue::new("it looks like a row of totals; delete it, or give the full name"))
    } else {
        text.parse()
    }
}

fn report(outcome: &Outcome) -> Report {
    let (mut ids, mut lines) = (Vec::new(), Vec::<&retirement::RetiredLine>::new());
    for event in &outcome.events {
        if let Event::Retired { retirement, lines: its_lines, .. } = event {
            ids.push(*retirement);
            lines.extend(its_lines);
        }
    }
    let serials = lines.iter().filter(|_| ids.len() == 1).take(10);
    let serials: String = serials
        .map(|it| format!("\n  certificate {}, serials {} to {}", it.certificate, it.first_serial, it.last_serial))
        .collect();
    outcome.report_with(json!({ "id": ids.first(), "lines": lines, "retirements": ids }), outcome.in_words() + &serials)
}

/// One retirement a row.
struct Many<'a> {
    app: &'a App,
    sender: Address,
    rows: Vec<retirement::Retire>,
}

impl Many<'_> {
    fn rows_after(&self, earlier: &[Event]) -> impl Iterator<Item = &retirement::Retire> {
        self.rows.iter().skip(earlier.iter().filter(|event| matches!(event, Event::Retired { .. })).count())
    }
}

impl Divisible for Many<'_> {
    fn units(&self) -> u64 {
        self.rows.len() as u64
    }

    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &self.rows)
    }

    fn done(&self, events: &[Event]) -> u64 {
        (self.rows.len() - self.rows_after(events).count()) as u64
    }

    async fn actions(&self, units: u64, earlier: &[Event]) -> anyhow::Result<Vec<Action>> {
        Ok(self.rows_after(earlier).take(units.try_into()?).cloned().map(Into::into).collect())
    }

    async fn check_whole(&self, earlier: &[Event]) -> anyhow::Result<()> {
        for symbol in self.rows.iter().map(|row| &row.symbol).collect::<std::collections::BTreeSet<_>>() {
            let needed =
                Amount::total(self.rows_after(earlier).filter(|row| row.symbol == *symbol).map(|row| row.amount))?;
            self.app.check_holds(self.sender, symbol, needed).await?;
        }
        Ok(())
    }

    async fn largest_part(&self, units: u64) -> u64 {
        units.min(ROWS_PER_TRANSACTION)
    }
}

#[derive(clap::Args)]
pub struct List {
    /// Only those of this account's credits
    #[arg(long)]
    account: Option<String>,
    /// Only those for this name or identifier
    #[arg(long)]
    beneficiary: Option<Name>,
}

impl List {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let list = ListRetirements {
            account: app.optional_address(self.account)?,
            beneficiary: self.beneficiary,
            ..Default::default()
        };
        let revoked = app.client.list(ListCertificates { revoked: Some(true), ..Default::default() }).await?;
        Ok(Report::list(
            &app.client.list(list).await?,
            ["id", "date", "amount", "symbol", "beneficiary", "by", "revoked"],
            |it| {
                let lost = listed(
                    revoked
                        .iter()
                        .map(|it| it.id)
                        .filter(|id| it.lines.iter().any(|line| line.certificate == *id))
                        .map(|id| format!("certificate {id}")),
                );
                cells![
                    it.id,
                    it.at.date(),
                    it.amount,
                    it.symbol,
                    it.dedication.beneficiary,
                    app.with_names(it.account),
                    lost
                ]
            },
        ))
    }
}
