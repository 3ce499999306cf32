//! `rewards`.

use std::collections::{BTreeMap, BTreeSet};

use daucus_client::NameList;
use daucus_client::books::Journal;
use daucus_client::lookup::{payees_of, rewards, spellings_of};
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::reward::{ClaimReward, Payee};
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
        /// Claim for every payee that has an account
        #[arg(long, conflicts_with = "who")]
        all: bool,
        #[command(flatten)]
        names: NameOptions,
    },
}

/// A key's name may be an account, a participant, or both.
async fn payees(app: &App, who: &str) -> anyhow::Result<Vec<Payee>> {
    let participant = app.participant(who).await;
    match app.address(who) {
        Ok(account) => {
            Ok(payees_of(&app.client, account).await?.into_iter().chain(participant.map(Payee::Participant)).collect())
        }
        Err(_) => Ok(spellings_of(&app.client, participant?).await?.into_iter().map(Payee::Participant).collect()),
    }
}

/// The claims of every payee that can be paid. It says what is left for the others.
async fn claimable(app: &App) -> anyhow::Result<Vec<ClaimReward>> {
    let journal = Journal::fetch(&app.client, &app.console).await?;
    let mut waiting = journal.payables(Journal::ever())?.payees;
    waiting.retain(|payable| payable.account.is_none() && !payable.balances.closing.is_zero());
    if !waiting.is_empty() {
        let usdc = Amount::total(waiting.iter().map(|payable| payable.balances.closing))?;
        app.warn(format_args!(
            "{usdc} USDC waits for {} with no account, which `daucus report payables` lists",
            counted(waiting.len(), "payee")
        ));
    }
    Ok(journal.unclaimed(|_, allocation| journal.account_of(allocation.payee).is_some()))
}

async fn claim(
    app: &App,
    signing: Signing,
    who: Option<String>,
    all: bool,
    names: &NameList,
) -> anyhow::Result<Printout> {
    let session = signing.open(app).await?;
    let claims = if all {
        claimable(app).await?
    } else {
        let payees = match who {
            Some(who) => payees(app, &who).await?,
            None => payees_of(&app.client, session.address()).await?,
        };
        rewards(&app.client, payees, Some(false)).await?.into_iter().map(|reward| reward.claim).collect()
    };
    let mut bulk = session.send_each("Claiming", claims.iter().cloned()).await?;
    bulk.excuse(|why| matches!(why, Refusal::AlreadyClaimed { .. }));
    let frozen = bulk.refused.extract_if(.., |(_, why)| all && matches!(why, Refusal::Frozen { .. }));
    for why in frozen.map(|(_, why)| app.with_names(why)).collect::<BTreeSet<_>>() {
        app.warn(format_args!("held back: {why}"));
    }

    let mut paid = BTreeMap::<_, Amount>::new();
    let mut count = 0;
    for event in &bulk.outcome.events {
        if let Event::RewardClaimed { allocation, account, .. } = event {
            let sum = paid.entry((allocation.payee, *account)).or_default();
            *sum = sum.plus(allocation.amount)?;
            count += 1;
        }
    }
    let amount = Amount::total(paid.values().copied())?;
    let lines: String = paid
        .iter()
        .map(|((payee, account), usdc)| {
            format!("\n  {usdc} for {}, into {}", names.payee(payee), names.account(account))
        })
        .collect();
    let paid: Vec<_> = paid
        .iter()
        .map(|((payee, account), usdc)| json!({ "payee": payee, "account": account, "amount": usdc }))
        .collect();
    let text = format!("Claimed {amount} USDC, in {}.{lines}", counted(count, "reward"));
    let report = bulk.outcome.report_with(json!({ "amount": amount, "claims": count, "paid": paid }), text);
    Ok(bulk.conclude(report, |place| format!("purchase {}", claims[place].purchase)))
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::List { who, paid, names } => {
                let names = names.read(app).await?;
                let name_of = |payee| if let Payee::Participant(id) = payee { names.name_of(&id) } else { None };
                let payees = payees(app, who.as_deref().map_or_else(|| signing.sender(), Ok)?).await?;
                let rewards = rewards(&app.client, payees, (!paid).then_some(false)).await?;
                let owed = Amount::total(
                    rewards.iter().filter(|it| !it.claimed).map(|it| it.claim.allocation.amount.beyond(it.forfeited)),
                )?;
                let rows = rewards.iter().map(|it| {
                    let payee = it.claim.allocation.payee;
                    cells![
                        it.claim.purchase,
                        name_of(payee).map_or_else(|| app.with_names(payee), ToString::to_string),
                        it.claim.allocation.role,
                        it.claim.allocation.amount.beyond(it.forfeited),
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
            Self::Claim { who, all, names } => claim(app, signing, who, all, &names.read(app).await?).await,
        }
    }
}
