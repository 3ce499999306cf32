//! `retire` and `retirements`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use daucus_client::plan::{Retirements, Tonnes};
use daucus_rpc::Loss;
use daucus_rpc::api::{GetTrace, ListCertificates, ListRetirements, Subject};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{Certificates, Portion};
use daucus_runtime::event::Event;
use daucus_runtime::retirement::{self};
use daucus_runtime::value::{Amount, Name, Symbol};
use serde_json::json;

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::conventions::TableOptions;
use crate::exit::Usage;
use crate::printout::{Printout, cells};
use crate::sending::{Signing, Told};

const SERIALS_SHOWN: usize = 10;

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
    table: TableOptions,
    #[command(flatten)]
    signing: Signing,
}

impl Retire {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let certificates = Certificates::try_from(self.certificates)?;
        if let Some(path) = &self.file {
            let mut defaults = self.dedication.for_each_row();
            defaults.symbol = self.symbol;
            defaults.certificates = certificates;
            let rows = defaults.read(path, &self.table.conventions())?;
            let session = self.signing.open(app).await?.moving_value()?;
            return Ok(report(&session.send_in_parts(&Retirements::new(session.address(), rows)).await?));
        }
        let (Some(symbol), Some(amount), Some(beneficiary)) = (self.symbol, self.amount, self.beneficiary) else {
            return Err(Usage("give a symbol, an amount and --beneficiary, or else --file".into()).into());
        };
        let dedication = self.dedication.to(beneficiary);
        let session = self.signing.open(app).await?.moving_value()?;
        let retire = |Portion { symbol, amount, certificates }| {
            retirement::Retire { symbol, amount, certificates, dedication: dedication.clone() }.into()
        };
        let order = Tonnes::new(session.address(), Portion { symbol, amount, certificates }, retire);
        Ok(report(&session.send_in_parts(&order).await?))
    }
}

fn report(outcome: &Told) -> Printout {
    let mut ids = Vec::new();
    let mut lines = Vec::<&retirement::RetiredLine>::new();
    for event in &outcome.events {
        if let Event::Retired { retirement, lines: its_lines, .. } = event {
            ids.push(*retirement);
            lines.extend(its_lines);
        }
    }
    let mut serials = String::new();
    if outcome.events.iter().any(|event| matches!(event, Event::PacketSent { .. })) {
        lines.clear();
        serials += "\nIt is pending until the credits' home has retired them, and given their serials. `daucus trace` says when.";
    } else if let [id] = ids[..] {
        let shown = lines.iter().take(SERIALS_SHOWN);
        serials.extend(shown.map(|it| {
            format!("\n  certificate {}, serials {} to {}", it.certificate, it.first_serial, it.last_serial)
        }));
        if lines.len() > SERIALS_SHOWN {
            serials += &format!("\n  ... and {} more, which `daucus trace {id}` lists", lines.len() - SERIALS_SHOWN);
        }
    }
    outcome.report_with(json!({ "id": ids.first(), "lines": lines, "retirements": ids }), outcome.in_words() + &serials)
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

#[derive(serde::Serialize)]
struct Listed {
    #[serde(flatten)]
    retirement: retirement::Retirement,
    losses: Vec<Loss>,
}

impl List {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let list = ListRetirements {
            account: app.optional_address(self.account)?,
            beneficiary: self.beneficiary,
            ..Default::default()
        };
        let revoked = app.client.list(ListCertificates { revoked: Some(true), ..Default::default() }).await?;
        let revoked: BTreeSet<_> = revoked.iter().map(|certificate| certificate.id).collect();
        let mut listed = Vec::new();
        for retirement in app.client.list(list).await? {
            let mut losses = Vec::new();
            if retirement.lines.iter().any(|line| revoked.contains(&line.certificate)) {
                losses = app.client.call(&GetTrace { subject: Subject::Retirement(retirement.id) }).await?.losses();
            }
            listed.push(Listed { retirement, losses });
        }
        let header = ["id", "date", "amount", "symbol", "beneficiary", "by", "revoked"];
        Ok(Printout::list(&listed, header, |Listed { retirement: it, losses }| {
            let lost = losses.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
            cells![
                it.id,
                it.at.date(),
                it.amount,
                it.symbol,
                it.dedication.beneficiary,
                if it.account == retirement::Retirement::FROM_AFAR {
                    "another network".into()
                } else {
                    app.with_names(it.account)
                },
                lost
            ]
        }))
    }
}
