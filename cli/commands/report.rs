//! `report`.

use std::collections::BTreeMap;

use anyhow::Context;
use daucus_client::NameList;
use daucus_client::reports::{self, Paper, ReportLine, Total, Undertakings};
use daucus_rpc::api::{GetStatus, ListRetirements};
use daucus_runtime::retirement::RetirementId;
use daucus_runtime::reward::RewardRole;
use daucus_runtime::value::{Amount, Name, Period};
use futures::future::OptionFuture;
use serde_json::json;

use super::{books, receipt};
use crate::app::App;
use crate::arguments;
use crate::output::{Form, Output, UTF_8_MARK};
use crate::printout::{Facts, Printout, cells, or_blank, table};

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
        /// The time that they are for, whenever they were retired. One that names no time is for the day it was made
        #[arg(long = "for", alias = "consumed", value_name = "PERIOD", value_parser = arguments::period)]
        consumed: Option<Period>,
        /// When they were retired, in UTC: 2026, 2026-Q4 or 2026-01-01..2026-06-30 [default: ever]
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
    #[command(flatten)]
    Books(books::Verb),
}

/// What a report's lines are of.
enum Scope {
    Holdings(Option<Undertakings>),
    Retirements { made: Option<Period>, consumed: Option<Period> },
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
                write(app, &output, reports::held_by(&app.client, holder).await?, Scope::Holdings(undertakings)).await
            }
            Self::Retirements { account, beneficiary, consumed, period, output } => {
                let (from, until) = period.map(|period| (period.from, period.until)).unzip();
                let account = app.optional_address(account)?;
                let list = ListRetirements { account, beneficiary, from, until, ..Default::default() };
                let lines = match consumed {
                    Some(consumed) => reports::retired_for(&app.client, &app.console, list, consumed).await?,
                    None => reports::retired(&app.client, list).await?,
                };
                if period.is_some() && consumed.is_none() {
                    app.notice(
                        "--period goes by the day of retiring; --for goes by the time that a retirement is for.",
                    );
                }
                write(app, &output, lines, Scope::Retirements { made: period, consumed }).await
            }
            Self::Receipt { retirement, options } => receipt::write(app, retirement, options).await,
            Self::Books(verb) => verb.run(app).await,
        }
    }
}

async fn write(app: &App, output: &Output, mut lines: Vec<ReportLine>, scope: Scope) -> anyhow::Result<Printout> {
    let form = output.form(app)?;
    let names = output.names.read(app).await?;
    lines.iter_mut().for_each(|line| line.name_from(&names));
    let status = app.client.call(&GetStatus {}).await?;
    let as_of = format!("block {}, at {}", status.height, status.time);
    let totals = reports::totals(&lines)?;
    let (paper, undertakings, made, consumed) = match scope {
        Scope::Holdings(undertakings) => (None, undertakings, None, None),
        Scope::Retirements { made, consumed } => {
            (Some(reports::retirements_paper(&lines, &totals, made, consumed, &as_of)), None, made, consumed)
        }
    };

    let text = if form == Form::Csv {
        reports::lines_as_csv(&lines)?
    } else {
        let heading = or_blank(paper.as_ref().map(heading));
        let totals: String = totals.iter().map(|total| split(total) + "\n\n").collect();
        let annex = summary(&lines) + &participants(&lines, &names);
        app.with_names(format_args!("{heading}{totals}{annex}\n\n{}As of {as_of}.\n", or_blank(undertakings.as_ref())))
    };
    let fields = json!({
        "height": status.height, "time": status.time, "period": made, "for": consumed, "totals": totals,
        "replacements": reports::replacements(&lines), "lines": lines, "undertakings": undertakings,
    });
    let report = Printout::new(&fields, text);
    let Some(path) = &output.out else { return Ok(report) };

    match form {
        Form::Text => daucus_keys::write_atomically(path, report.text.as_bytes())?,
        Form::Csv => daucus_keys::write_atomically(path, format!("{UTF_8_MARK}{}", report.text).as_bytes())?,
        Form::Json => daucus_keys::write_atomically(path, report.json.as_bytes())?,
        Form::Pdf => {
            output.write(app, path, form, &fields, paper.context("a report of holdings is text, CSV or JSON")?)?
        }
    }
    let written = json!({ "file": path.display().to_string(), "totals": totals });
    Ok(Printout::new(&written, format_args!("Wrote {}.", path.display())))
}

/// Its title and its facts, but for the block, which ends the report.
fn heading(paper: &Paper) -> String {
    let facts = paper.facts.iter().filter(|(label, _)| *label != "As of");
    let facts = facts.fold(Facts::default(), |facts, (label, value)| facts.with(label, value));
    format!("{}\n{}\n\n{facts}\n", paper.title, paper.subtitle)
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
