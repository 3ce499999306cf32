//! `participant`.

use daucus_rpc::api::{GetParticipant, ListAccreditations, ListParticipants};
use daucus_runtime::mass_id::PartyRole;
use daucus_runtime::participant::{
    Accredit, Baseline, BusinessSize, MoveLink, RecyclerTerms, RegisterParticipant, WithdrawAccreditation,
};
use daucus_runtime::value::{Period, Ratio};
use serde_json::json;

use crate::app::App;
use crate::arguments;
use crate::printout::{Facts, Printout, cells, or_blank};
use crate::sending::Signing;

/// A participant is named by its name, its tax number or its id. Names are hashed before they leave this machine.
#[derive(clap::Subcommand)]
pub enum Verb {
    /// Note a business's size, and the account that its rewards go to (registrar)
    Register {
        participant: String,
        /// small or large
        #[arg(long)]
        size: BusinessSize,
        #[arg(long)]
        account: Option<String>,
    },
    /// Have its rewards paid to another account (its present account)
    Link { participant: String, account: String },
    /// Accredit a facility (endorser)
    Accredit {
        participant: String,
        /// processor or recycler
        #[arg(long)]
        role: PartyRole,
        /// A year, or 2026-01-01..2027-12-31
        #[arg(long, value_parser = arguments::period)]
        period: Period,
        /// A recycler's: landfill-with-flaring, landfill-without-flaring or open-dump
        #[arg(long, requires = "emissions")]
        baseline: Option<Baseline>,
        /// The tonnes CO2e that a recycler emits for a tonne of waste
        #[arg(long, requires = "baseline")]
        emissions: Option<Ratio>,
        /// The fraction of a load that a recycler's sorting deducts
        #[arg(long, requires = "baseline")]
        sorting_factor: Option<Ratio>,
    },
    /// Withdraw an accreditation that you gave (endorser)
    Withdraw {
        participant: String,
        #[arg(long)]
        role: PartyRole,
    },
    /// Show a participant's id, account and accreditations
    Show { participant: String },
    /// List the registered participants
    List,
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Register { participant, size, account } => {
                let participant = app.participant(&participant).await?;
                let account = app.optional_address(account)?;
                signing.send(app, RegisterParticipant { participant, size, account }).await
            }
            Self::Link { participant, account } => {
                signing
                    .send(
                        app,
                        MoveLink { participant: app.participant(&participant).await?, account: app.address(&account)? },
                    )
                    .await
            }
            Self::Accredit { participant, role, period, baseline, emissions, sorting_factor } => {
                let terms = baseline.zip(emissions).map(|(baseline, emissions)| RecyclerTerms {
                    baseline,
                    emissions,
                    sorting_factor,
                });
                signing
                    .send(app, Accredit { participant: app.participant(&participant).await?, role, period, terms })
                    .await
            }
            Self::Withdraw { participant, role } => {
                signing
                    .send(app, WithdrawAccreditation { participant: app.participant(&participant).await?, role })
                    .await
            }
            Self::Show { participant } => show(app, &participant).await,
            Self::List => Ok(Printout::list(
                &app.client.list(ListParticipants::default()).await?,
                ["id", "size", "account"],
                |it| cells![it.id, it.size, app.with_names(or_blank(it.account))],
            )),
        }
    }
}

async fn show(app: &App, name: &str) -> anyhow::Result<Printout> {
    let id = app.participant(name).await?;
    let (size, account) = app.client.get(GetParticipant { id }).await?.map(|it| (it.size, it.account)).unzip();
    let accreditations = app.client.list(ListAccreditations { participant: Some(id), ..Default::default() }).await?;
    let in_words = accreditations.iter().map(|it| {
        let terms =
            or_blank(it.terms.map(|terms| format!(", against {}, emitting {}", terms.baseline, terms.emissions)));
        format!("{}, {}{terms}{}", it.role, it.period, if it.withdrawn { " (withdrawn)" } else { "" })
    });
    let facts =
        Facts::default().with("Id", id).with("Size", size.map_or("not registered".into(), |size| size.to_string()));
    let facts =
        facts.with("Paid through", app.with_names(or_blank(account.flatten()))).with_each("Accredited", in_words);
    Ok(Printout::new(&json!({ "id": id, "size": size, "account": account, "accreditations": accreditations }), facts))
}
