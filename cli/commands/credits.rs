//! `transfer`, `cancel`, `donate`, `sweep`, `balance` and `supply`.

use daucus_rpc::api::{GetCertificate, GetSupply, ListHoldings};
use daucus_runtime::action::Action;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{self, Asset, CancelCredits, Certificates, Holder, Portion};
use daucus_runtime::revocation::{DonateToBuffer, SweepRevoked};
use daucus_runtime::value::{Amount, Note, Symbol};
use serde_json::{Value, json};

use crate::app::App;
use crate::report::{Report, cells, or_blank, table};
use crate::sending::{Signing, Tonnes};

/// Some of the sender's balance.
#[derive(clap::Args)]
pub struct Credits {
    symbol: Symbol,
    #[arg(value_parser = super::amount, allow_negative_numbers = true)]
    amount: Amount,
    /// Take from these certificates, in this order [default: the oldest]
    #[arg(long, alias = "certificate", value_delimiter = ',')]
    certificates: Vec<CertificateId>,
}

impl Credits {
    pub fn portion(self) -> anyhow::Result<Portion> {
        Ok(Portion { symbol: self.symbol, amount: self.amount, certificates: self.certificates.try_into()? })
    }
}

/// Credits to send somewhere, in as many parts as it takes.
#[derive(clap::Args)]
struct Consignment {
    #[command(flatten)]
    credits: Credits,
    #[command(flatten)]
    signing: Signing,
}

impl Consignment {
    async fn send<A: Into<Action>>(
        self,
        app: &App,
        action: impl Fn(Symbol, Amount, Certificates) -> A,
    ) -> anyhow::Result<Report> {
        let Portion { symbol, amount, certificates } = self.credits.portion()?;
        let session = self.signing.open(app).await?.moving_value()?;
        let action = |amount| action(symbol.clone(), amount, certificates.clone()).into();
        let order = Tonnes { app, sender: session.address(), symbol: &symbol, amount, action };
        Ok(session.send_in_parts(&order).await?.report())
    }
}

#[derive(clap::Args)]
pub struct Transfer {
    /// A key's name, or an address
    to: String,
    #[command(flatten)]
    consignment: Consignment,
}

impl Transfer {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let to = app.address(&self.to)?;
        self.consignment
            .send(app, |symbol, amount, certificates| credit::Transfer { to, symbol, amount, certificates })
            .await
    }
}

#[derive(clap::Args)]
pub struct Cancel {
    #[arg(long)]
    reason: Note,
    #[command(flatten)]
    consignment: Consignment,
}

impl Cancel {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        self.consignment
            .send(app, |symbol, amount, certificates| CancelCredits {
                symbol,
                amount,
                certificates,
                reason: self.reason.clone(),
            })
            .await
    }
}

#[derive(clap::Args)]
pub struct Donate {
    #[command(flatten)]
    consignment: Consignment,
}

impl Donate {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        self.consignment.send(app, |symbol, amount, certificates| DonateToBuffer { symbol, amount, certificates }).await
    }
}

/// A holder's credits, certificate by certificate.
pub async fn holdings(app: &App, holder: Holder) -> anyhow::Result<Vec<(credit::Balance, Certificate)>> {
    let mut found = Vec::new();
    for balance in app.client.list(ListHoldings { holder: Some(holder), ..Default::default() }).await? {
        if let Asset::Credits(id) = balance.asset {
            found.push((balance, app.fetch(GetCertificate { id }).await?));
        }
    }
    Ok(found)
}

pub async fn sweep(app: &App, signing: Signing) -> anyhow::Result<Report> {
    let session = signing.open(app).await?;
    let mut in_the_way = holdings(app, session.address().into()).await?;
    in_the_way.retain(|(balance, certificate)| balance.shelf.is_some() && certificate.revocation.is_some());
    let bulk = session
        .send_each("Sweeping", in_the_way.iter().map(|(_, it)| SweepRevoked { certificates: [it.id].into() }))
        .await?;
    let text =
        if in_the_way.is_empty() { "No revoked credits are in the way.".into() } else { bulk.outcome.in_words() };
    Ok(bulk.conclude(bulk.outcome.report_with(json!({ "swept": bulk.outcome.events.len() }), text), |place| {
        in_the_way[place].1.id
    }))
}

#[derive(clap::Args)]
pub struct Balance {
    /// A key's name, an address, vault, buffer, or an escrow such as bundle:1
    holder: String,
    /// List its credits certificate by certificate
    #[arg(long)]
    by_certificate: bool,
}

impl Balance {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let holder = app.holder(&self.holder).await?;
        if self.by_certificate {
            let held = holdings(app, holder).await?;
            let fields = held.iter().map(|(balance, it)| {
                json!({
                    "certificate": it.id,
                    "symbol": it.symbol,
                    "vintage": it.vintage,
                    "amount": balance.amount,
                    "revoked": it.revocation.is_some(),
                })
            });
            let rows = held.iter().map(|(balance, it)| {
                cells![
                    it.id,
                    it.symbol,
                    it.vintage,
                    balance.amount,
                    or_blank(it.revocation.as_ref().map(|it| it.at.date()))
                ]
            });
            return Ok(Report::new(
                &fields.collect::<Value>(),
                table(["certificate", "symbol", "vintage", "amount", "revoked"], rows),
            ));
        }
        let held = app.client.balances(holder).await?;
        let revoked = held
            .revoked
            .iter()
            .map(|(symbol, amount)| format!("\nIt also holds {amount} revoked {symbol}, which cannot be used."));
        let text = table(["symbol", "amount"], held.balances.iter().map(|(symbol, amount)| cells![symbol, amount]))
            + &revoked.collect::<String>();
        Ok(Report::new(&held.balances, text))
    }
}

#[derive(clap::Args)]
pub struct Supply {
    symbol: Symbol,
}

impl Supply {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let supply = app.client.call(&GetSupply { symbol: self.symbol }).await?;
        let credit::Totals { issued, available, held, buffer, retired, cancelled, withdrawn, shortfall } =
            supply.totals;
        let rows = [
            cells!["issued", issued],
            cells!["  available", available],
            cells!["  held", held],
            cells!["  buffer", buffer],
            cells!["  retired", retired],
            cells!["  cancelled", cancelled],
            cells!["  withdrawn", withdrawn],
            cells!["shortfall", shortfall],
        ];
        Ok(Report::new(&supply, table([supply.symbol.as_str(), &supply.unit], rows)))
    }
}
