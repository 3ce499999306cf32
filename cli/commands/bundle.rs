//! `bundle`.

use daucus_client::lookup::holdings;
use daucus_rpc::api::{GetBundle, GetCertificate, ListBundles};
use daucus_runtime::credit::{Certificates, Escrow, Portion};
use daucus_runtime::custody::{BundleId, CreateBundle, RetireBundle, TransferBundle, UnpackBundle};
use daucus_runtime::value::{Amount, BadValue, Name, listed};
use serde_json::{Value, json};

use super::dedication::Dedicated;
use crate::app::App;
use crate::arguments;
use crate::printout::{Facts, Printout, cells};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Pack some of your credits
    Create {
        name: Name,
        /// Each is SYMBOL=TONNES, for the oldest of a symbol, or CERTIFICATE=TONNES
        #[arg(required = true, value_parser = tonnes_of)]
        credits: Vec<(String, Amount)>,
    },
    /// Hand a bundle to another account
    Transfer { bundle: BundleId, to: String },
    /// Retire all of a bundle, with a receipt for each symbol
    Retire {
        bundle: BundleId,
        #[command(flatten)]
        dedicated: Box<Dedicated>,
    },
    /// Put a bundle's credits back in your balance
    Unpack { bundle: BundleId },
    /// Show a bundle, and what it holds
    Show { bundle: BundleId },
    /// List the bundles
    List {
        #[arg(long)]
        owner: Option<String>,
    },
}

fn tonnes_of(text: &str) -> Result<(String, Amount), BadValue> {
    let (what, tonnes) = text.split_once('=').ok_or_else(|| BadValue::expected(text, "like C-BIOW=2.5, or 7=2.5"))?;
    Ok((what.into(), arguments::amount(tonnes)?))
}

async fn portion(app: &App, what: &str, amount: Amount) -> anyhow::Result<Portion> {
    Ok(match what.parse() {
        Ok(id) => Portion { symbol: app.fetch(GetCertificate { id }).await?.symbol, amount, certificates: [id].into() },
        Err(_) => Portion { symbol: what.parse()?, amount, certificates: Certificates::default() },
    })
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Create { name, credits } => {
                let portions = credits.iter().map(|(what, amount)| portion(app, what, *amount));
                let credits = futures::future::try_join_all(portions).await?.try_into()?;
                signing.send_once(app, CreateBundle { name, credits }).await
            }
            Self::Transfer { bundle, to } => {
                signing.send_once(app, TransferBundle { bundle, to: app.address(&to)? }).await
            }
            Self::Retire { bundle, dedicated } => {
                signing.send_once(app, RetireBundle { bundle, dedication: dedicated.dedication() }).await
            }
            Self::Unpack { bundle } => signing.send_once(app, UnpackBundle { bundle }).await,
            Self::Show { bundle } => show(app, bundle).await,
            Self::List { owner } => {
                let list = ListBundles { owner: app.optional_address(owner)?, ..Default::default() };
                Ok(Printout::list(&app.client.list(list).await?, ["id", "name", "owner", "status"], |it| {
                    cells![it.id, it.name, app.with_names(it.owner), it.status]
                }))
            }
        }
    }
}

async fn show(app: &App, id: BundleId) -> anyhow::Result<Printout> {
    let bundle = app.fetch(GetBundle { id }).await?;
    let held = holdings(&app.client, Escrow::Bundle(id).into()).await?;
    let lines = held.iter().map(|(balance, it)| {
        format!(
            "{} {} of certificate {}{}",
            balance.amount,
            it.symbol,
            it.id,
            if it.revocation.is_some() { ", REVOKED" } else { "" }
        )
    });
    let facts = Facts::default()
        .with("Bundle", format_args!("{id}: {}", bundle.name))
        .with("Owner", bundle.owner)
        .with("Status", bundle.status)
        .with_each("Holds", lines)
        .with("Retirements", listed(&bundle.retirements));
    let mut fields = json!(bundle);
    fields["lines"] = held
        .iter()
        .map(|(held, it)| json!({ "certificate": it.id, "symbol": it.symbol, "amount": held.amount }))
        .collect::<Value>();
    Ok(Printout::new(&fields, app.with_names(facts)))
}
