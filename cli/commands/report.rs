//! `report`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use daucus_client::NameList;
use daucus_client::reports::{self, ReportLine, Total, Undertakings};
use daucus_rpc::api::{GetStatus, ListRetirements};
use daucus_runtime::retirement::RetirementId;
use daucus_runtime::reward::RewardRole;
use daucus_runtime::value::{Amount, Name, Period};
use futures::future::OptionFuture;
use serde_json::json;

use super::receipt;
use crate::app::App;
use crate::arguments;
use crate::names::NameOptions;
use crate::printout::{Printout, cells, or_blank, table};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// What an account holds, split as ESRS E1-7 asks
    Holdings {
        /// A key's name, an address, vault or buffer
        account: String,
        #[command(flatten)]
        output: Output,
    },
    /// What was retired in a period, split as ESRS E1-7 asks
    Retirements {
        /// Only those of this account's credits
        account: Option<String>,
        /// Only those for this name or identifier
        #[arg(long)]
        beneficiary: Option<Name>,
        /// When they were retired, in UTC: a year, or 2026-01-01..2026-06-30 [default: ever]
        #[arg(long, value_parser = arguments::period)]
        period: Option<Period>,
        #[command(flatten)]
        output: Output,
    },
    /// Write a retirement's certificate as a PDF, with its proof attached
    #[command(alias = "certificate")]
    Receipt {
        retirement: RetirementId,
        #[command(flatten)]
        options: receipt::Options,
    },
}

#[derive(clap::Args)]
pub struct Output {
    /// Print the lines as CSV, without totals
    #[arg(long)]
    csv: bool,
    /// Write to this file; a name that ends in .csv or .json picks that form
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    names: NameOptions,
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Holdings { account, output } => {
                let holder = app.holder(&account).await?;
                let undertakings =
                    OptionFuture::from(holder.account().map(|account| Undertakings::of(&app.client, account)))
                        .await
                        .transpose()?;
                output.write(app, reports::held_by(&app.client, holder).await?, None, undertakings).await
            }
            Self::Retirements { account, beneficiary, period, output } => {
                anyhow::ensure!(period.is_none_or(|it| it.from < it.until), "a period must end after it starts");
                let (from, until) = period.map(|period| (period.from, period.until)).unzip();
                let account = app.optional_address(account)?;
                let list = ListRetirements { account, beneficiary, from, until, ..Default::default() };
                output.write(app, reports::retired(&app.client, list).await?, period, None).await
            }
            Self::Receipt { retirement, options } => receipt::write(app, retirement, options).await,
        }
    }
}

impl Output {
    async fn write(
        self,
        app: &App,
        mut lines: Vec<ReportLine>,
        period: Option<Period>,
        undertakings: Option<Undertakings>,
    ) -> anyhow::Result<Printout> {
        let ends_in = |extension| {
            self.out.as_ref().and_then(|path| path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(extension))
        };
        anyhow::ensure!(!(self.csv && (app.as_json || ends_in("json"))), "a report is CSV or JSON, not both");
        anyhow::ensure!(
            !["xlsx", "xls", "ods", "pdf"].into_iter().any(ends_in),
            "a report is text, CSV or JSON; a spreadsheet opens a .csv file"
        );
        let names = self.names.read(app).await?;
        lines.iter_mut().for_each(|line| line.name_from(&names));
        let lines = &lines[..];
        let status = app.client.call(&GetStatus {}).await?;
        let totals = reports::totals(lines)?;
        let text = if self.csv || ends_in("csv") {
            reports::lines_as_csv(lines)?
        } else {
            let totals: String = totals.iter().map(|total| split(total) + "\n\n").collect();
            let summary = summary(lines) + &participants(lines, &names);
            let also = or_blank(undertakings.as_ref());
            app.with_names(format_args!(
                "{summary}\n\n{totals}{also}As of block {}, at {}.\n",
                status.height, status.time
            ))
        };
        let fields = json!({
            "height": status.height,
            "time": status.time,
            "period": period,
            "totals": totals,
            "lines": lines,
            "undertakings": undertakings,
        });
        let report = Printout::new(&fields, text);
        let Some(path) = &self.out else { return Ok(report) };
        let contents = if self.csv || ends_in("csv") {
            // The mark tells a spreadsheet that the file is UTF-8.
            format!("\u{feff}{}", report.text)
        } else if app.as_json || ends_in("json") {
            report.json
        } else {
            report.text
        };
        daucus_keys::write_atomically(path, contents.as_bytes())?;
        let written = json!({ "file": path.display().to_string(), "totals": totals });
        Ok(Printout::new(&written, format_args!("Wrote {}.", path.display())))
    }
}

fn summary(lines: &[ReportLine]) -> String {
    let rows = lines.iter().map(|it| {
        let whose = match it.retirement.zip(it.beneficiary.as_ref()) {
            Some((id, beneficiary)) => format!("retirement {id} on {}, for {beneficiary}", or_blank(it.date.as_ref())),
            None => it.holder.to_string(),
        };
        cells![it.certificate, it.amount, it.symbol, it.vintage, it.standard, it.country, it.status(), whose]
    });
    let header = ["certificate", "amount", "symbol", "vintage", "standard", "origin", "status", "where"];
    if lines.is_empty() { "There are none.".into() } else { table(header, rows) }
}

/// Who did the work behind each certificate, for a user who knows their names.
fn participants(lines: &[ReportLine], names: &NameList) -> String {
    let of_batches = lines.iter().filter(|line| !line.participants.is_empty());
    let certificates: BTreeMap<_, _> = of_batches.map(|line| (line.certificate, line)).collect();
    if names.is_empty() || certificates.is_empty() {
        return String::new();
    }
    let rows = certificates.into_iter().map(|(id, line)| {
        let roles = [RewardRole::Generator, RewardRole::Hauler, RewardRole::Processor, RewardRole::Recycler];
        let [generator, hauler, processor, recycler] = roles.map(|role| line.who(role));
        cells![id, generator, hauler, processor, recycler]
    });
    format!("\n\n{}", table(["certificate", "generator", "hauler", "processor", "recycler"], rows))
}

fn split(total: &Total) -> String {
    let percentage = |part: Amount| {
        let whole = u128::from(total.amount.0);
        let tenths = (u128::from(part.0) * 1_000 + whole / 2) / whole.max(1);
        format!("{}.{}", tenths / 10, tenths % 10)
    };
    let rows =
        total.parts().map(|(aspect, value, part)| cells![aspect.replace('_', " "), value, part, percentage(part)]);
    let heading = if total.revoked { "REVOKED, and in no total above" } else { "Total" };
    format!("{heading}: {} {}\n{}", total.amount, total.unit, table(["by", "", "tonnes", "%"], rows))
}
