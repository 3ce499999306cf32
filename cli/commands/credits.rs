//! `transfer`, `cancel`, `donate` and `sweep`.

use daucus_client::lookup::holdings;
use daucus_client::plan::Tonnes;
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{self, CancelCredits, Portion};
use daucus_runtime::refusal::Flaw;
use daucus_runtime::revocation::{DonateToBuffer, SweepRevoked};
use daucus_runtime::value::{Amount, Note, Symbol};
use serde_json::json;

use crate::app::App;
use crate::arguments;
use crate::printout::Printout;
use crate::sending::Signing;

/// Some of the sender's balance.
#[derive(clap::Args)]
pub struct Credits {
    symbol: Symbol,
    #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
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
    async fn send<A: Into<Action>>(self, app: &App, action: impl Fn(Portion) -> A + Sync) -> anyhow::Result<Printout> {
        let whole = self.credits.portion()?;
        let session = self.signing.open(app).await?.moving_value()?;
        let order = Tonnes::new(session.address(), whole, |part| action(part).into());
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
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let to = app.address(&self.to)?;
        self.consignment
            .send(app, |Portion { symbol, amount, certificates }| credit::Transfer { to, symbol, amount, certificates })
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
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        self.consignment
            .send(app, |Portion { symbol, amount, certificates }| CancelCredits {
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
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        self.consignment
            .send(app, |Portion { symbol, amount, certificates }| DonateToBuffer { symbol, amount, certificates })
            .await
    }
}

pub async fn sweep(app: &App, signing: Signing) -> anyhow::Result<Printout> {
    let session = signing.open(app).await?;
    let mut in_the_way = holdings(&app.client, session.address().into()).await?;
    in_the_way.retain(|(balance, certificate)| balance.shelf.is_some() && certificate.revocation.is_some());
    let mut bulk = session
        .send_each("Sweeping", in_the_way.iter().map(|(_, it)| SweepRevoked { certificates: [it.id].into() }))
        .await?;
    bulk.excuse(|why| *why == Flaw::NoChange.into());
    let text =
        if in_the_way.is_empty() { "No revoked credits are in the way.".into() } else { bulk.outcome.in_words() };
    Ok(bulk.conclude(bulk.outcome.report_with(json!({ "swept": bulk.outcome.events.len() }), text), |place| {
        in_the_way[place].1.id
    }))
}
