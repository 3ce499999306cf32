//! `retire` and `retirements`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use daucus_client::plan::{Retirements, Tonnes};
use daucus_rpc::api::{GetBridged, ListCertificates, ListRetirements};
use daucus_runtime::certificate::{CertificateId, CertificateKind};
use daucus_runtime::credit::{Certificates, Portion};
use daucus_runtime::event::Event;
use daucus_runtime::retirement::{self};
use daucus_runtime::value::{Amount, Name, Symbol, listed};
use serde_json::json;

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::conventions::TableOptions;
use crate::exit::Usage;
use crate::printout::{Printout, cells};
use crate::sending::{Signing, Told};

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
    let serials = lines.iter().filter(|_| ids.len() == 1).take(10);
    let serials: String = serials
        .map(|it| format!("\n  certificate {}, serials {} to {}", it.certificate, it.first_serial, it.last_serial))
        .collect();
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

impl List {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let list = ListRetirements {
            account: app.optional_address(self.account)?,
            beneficiary: self.beneficiary,
            ..Default::default()
        };
        let revoked = app.client.list(ListCertificates { revoked: Some(true), ..Default::default() }).await?;
        let mut bridged = BTreeMap::new();
        for certificate in revoked.iter().filter(|certificate| certificate.kind == CertificateKind::Bridged) {
            bridged.insert(certificate.id, app.fetch(GetBridged { certificate: certificate.id }).await?);
        }
        let revoked: BTreeSet<_> = revoked.iter().map(|certificate| certificate.id).collect();
        let is_lost = |line: &&retirement::RetiredLine| {
            revoked.contains(&line.certificate)
                && bridged.get(&line.certificate).is_none_or(|source| source.is_pending(line))
        };
        let header = ["id", "date", "amount", "symbol", "beneficiary", "by", "revoked"];
        Ok(Printout::list(&app.client.list(list).await?, header, |it| {
            let lost: BTreeSet<_> = it.lines.iter().filter(is_lost).map(|line| line.certificate).collect();
            let lost = listed(lost.iter().map(|id| format!("certificate {id}")));
            cells![
                it.id,
                it.at.date(),
                it.amount,
                it.symbol,
                it.dedication.beneficiary,
                app.with_names(it.account),
                lost
            ]
        }))
    }
}
