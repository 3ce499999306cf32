//! `rewards`.

use daucus_client::lookup::{payees_of, rewards};
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::reward::Payee;
use daucus_runtime::value::Amount;
use serde_json::json;

use crate::app::App;
use crate::names::{NameOptions, Named};
use crate::printout::{Printout, cells, counted, table};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Show what is owed to a participant or an account, even one that is not registered yet
    List {
        /// A key's name, an address, or a participant's name, tax number or id [default: --from]
        who: Option<String>,
        /// Also show what has been paid
        #[arg(long)]
        paid: bool,
        #[command(flatten)]
        names: NameOptions,
    },
    /// Claim everything owed. It is paid to the payee's own account, whoever sends this
    Claim {
        /// Claim for someone else [default: the sender]
        who: Option<String>,
    },
}

/// A key's name may be an account, a participant, or both.
async fn payees(app: &App, who: &str) -> anyhow::Result<Vec<Payee>> {
    let participant = app.participant(who).await.map(Payee::Participant);
    match app.address(who) {
        Ok(account) => Ok(payees_of(&app.client, account).await?.into_iter().chain(participant).collect()),
        Err(_) => Ok(vec![participant?]),
    }
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::List { who, paid, names } => {
                let names = names.read(app).await?;
                let name_of = |payee| if let Payee::Participant(id) = payee { names.name_of(&id) } else { None };
                let payees = payees(app, who.as_deref().map_or_else(|| signing.sender(), Ok)?).await?;
                let rewards = rewards(&app.client, payees, (!paid).then_some(false)).await?;
                let owed = Amount::total(rewards.iter().filter(|it| !it.claimed).map(|it| it.claim.allocation.amount))?;
                let rows = rewards.iter().map(|it| {
                    let payee = it.claim.allocation.payee;
                    cells![
                        it.claim.purchase,
                        name_of(payee).map_or_else(|| app.with_names(payee), ToString::to_string),
                        it.claim.allocation.role,
                        it.claim.allocation.amount,
                        if it.claimed { "paid" } else { "owed" }
                    ]
                });
                let text =
                    format!("{}\nOwed: {owed} USDC", table(["purchase", "payee", "role", "usdc", "status"], rows));
                let named: Vec<_> = rewards
                    .iter()
                    .map(|record| Named { record, name: name_of(record.claim.allocation.payee) })
                    .collect();
                Ok(Printout::new(&json!({ "amount": owed, "rewards": named }), text))
            }
            Self::Claim { who } => {
                let session = signing.open(app).await?;
                let payees = match who {
                    Some(who) => payees(app, &who).await?,
                    None => payees_of(&app.client, session.address()).await?,
                };
                let owed = rewards(&app.client, payees, Some(false)).await?;
                let mut bulk = session.send_each("Claiming", owed.iter().map(|it| it.claim.clone())).await?;
                bulk.excuse(|why| matches!(why, Refusal::AlreadyClaimed { .. }));
                let paid = bulk.outcome.events.iter().filter_map(|event| {
                    if let Event::RewardClaimed { allocation, .. } = event { Some(allocation.amount) } else { None }
                });
                let claims = paid.clone().count();
                let amount = Amount::total(paid)?;
                let text = format!("Claimed {amount} USDC, in {}.", counted(claims, "reward"));
                let report = bulk.outcome.report_with(json!({ "amount": amount, "claims": claims }), text);
                Ok(bulk.conclude(report, |place| format!("purchase {}", owed[place].claim.purchase)))
            }
        }
    }
}
