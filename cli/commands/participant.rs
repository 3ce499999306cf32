//! `participant`.

use std::path::PathBuf;

use anyhow::Context;
use daucus_client::plan::Register;
use daucus_client::{lookup, waste_code};
use daucus_rpc::api::{GetParticipant, ListAccreditations, ListAnalyses, ListCeilings, ListParticipants, ListTallies};
use daucus_runtime::account::Role;
use daucus_runtime::mass_id::PartyRole;
use daucus_runtime::participant::{
    Accredit, Baseline, BusinessSize, DeclareAlias, MoveLink, ParticipantId, RecordAnalysis, RecyclerTerms,
    RegisterParticipant, SetCeiling, WithdrawAccreditation,
};
use daucus_runtime::value::{Address, Grams, Period, Ratio, Reference, Timestamp, listed};
use futures::future::OptionFuture;
use serde_json::json;

use super::onboarding::{self, Step};
use crate::app::App;
use crate::arguments;
use crate::arguments::given;
use crate::conventions::TableOptions;
use crate::names::{NameOptions, Named};
use crate::printout::{Facts, Printout, cells, or_blank};
use crate::sending::Signing;

/// A participant is named by its name, its tax number or its id. Names are hashed before they leave this machine.
#[derive(clap::Subcommand)]
pub enum Verb {
    /// Note a business's size, and the account that its rewards go to (registrar)
    Register {
        #[arg(required_unless_present = "file")]
        participant: Option<String>,
        /// small or large
        #[arg(long, required_unless_present = "file")]
        size: Option<BusinessSize>,
        #[arg(long)]
        account: Option<String>,
        /// A table with the columns participant and size, and perhaps account, or keys and country to open one
        #[arg(long, conflicts_with_all = ["participant", "size", "account"])]
        file: Option<PathBuf>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Have its rewards paid to another account (its present account)
    Link {
        #[arg(required_unless_present = "file")]
        participant: Option<String>,
        #[arg(required_unless_present = "file")]
        account: Option<String>,
        /// A table with the columns participant and account. With it, a registrar links those that have no account
        #[arg(long, conflicts_with_all = ["participant", "account"])]
        file: Option<PathBuf>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Have another spelling of a participant's name paid, and sized, as that participant (registrar)
    Alias {
        /// The spelling that some batches have. It must not be registered itself
        alias: String,
        /// The registered participant that was meant
        #[arg(required_unless_present = "withdraw")]
        participant: Option<String>,
        /// Take the alias back
        #[arg(long, conflicts_with = "participant")]
        withdraw: bool,
    },
    /// Accredit a facility (endorser)
    Accredit {
        #[arg(required_unless_present = "file")]
        participant: Option<String>,
        /// processor or recycler
        #[arg(long, required_unless_present = "file")]
        role: Option<PartyRole>,
        /// A year, or 2026-01-01..2027-12-31
        #[arg(long, value_parser = arguments::period, required_unless_present = "file")]
        period: Option<Period>,
        /// A recycler's: landfill-with-flaring, landfill-without-flaring or open-dump
        #[arg(long, requires = "emissions")]
        baseline: Option<Baseline>,
        /// The tonnes CO2e that a recycler emits for a tonne of waste
        #[arg(long, requires = "baseline")]
        emissions: Option<Ratio>,
        /// The fraction of a load that a recycler's sorting deducts
        #[arg(long, requires = "baseline")]
        sorting_factor: Option<Ratio>,
        /// A table with the columns participant, role and period, and a recycler's terms as the options name them
        #[arg(long, conflicts_with_all = ["participant", "role", "period", "baseline"])]
        file: Option<PathBuf>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Say the most that a recycler can take in a month, or that a generator produces (endorser)
    Ceiling {
        participant: String,
        /// recycler or generator
        #[arg(long)]
        role: PartyRole,
        /// Kilograms in a calendar month
        #[arg(long, value_name = "KG", required_unless_present = "lift")]
        monthly_kg: Option<Grams>,
        /// Take the ceiling away
        #[arg(long, conflicts_with = "monthly_kg")]
        lift: bool,
    },
    /// Vouch for a laboratory's analysis of a generator's waste (endorser)
    Analysis {
        generator: String,
        /// The code that its batches of that waste state
        #[arg(long, value_name = "CODE", value_parser = waste_code)]
        waste_code: Reference,
        /// Degradable organic carbon, as a fraction of the wet weight, such as 0.15
        #[arg(long, value_name = "FRACTION")]
        carbon_fraction: Ratio,
        /// When the sample was analysed
        #[arg(long)]
        date: Timestamp,
    },
    /// Withdraw an accreditation that you gave, or whose endorser has lost the role (endorser)
    Withdraw {
        participant: String,
        #[arg(long)]
        role: PartyRole,
    },
    /// Show a participant's id, account, accreditations and limits
    Show { participant: String },
    /// List the registered participants
    List(NameOptions),
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Register { file: Some(file), table, .. } => {
                onboarding::run(app, signing, Step::Register, &file, &table).await
            }
            Self::Link { file: Some(file), table, .. } => {
                onboarding::run(app, signing, Step::Link, &file, &table).await
            }
            Self::Accredit { file: Some(file), table, .. } => {
                onboarding::run(app, signing, Step::Accredit, &file, &table).await
            }
            Self::Register { participant, size, account, .. } => {
                let participant = app.participant(&given(participant)?).await?;
                let account = app.optional_address(account)?;
                if let Some(account) = account {
                    warn_if_shared(app, participant, account).await?;
                }
                signing.send(app, RegisterParticipant { participant, size: given(size)?, account }).await
            }
            Self::Link { participant, account, .. } => {
                let participant = app.participant(&given(participant)?).await?;
                let account = app.address(&given(account)?)?;
                warn_if_shared(app, participant, account).await?;
                signing.send(app, MoveLink { participant, account }).await
            }
            Self::Alias { alias, participant, .. } => {
                let participant =
                    OptionFuture::from(participant.as_deref().map(|name| app.participant(name))).await.transpose()?;
                signing.send(app, DeclareAlias { alias: app.participant(&alias).await?, participant }).await
            }
            Self::Accredit { participant, role, period, baseline, emissions, sorting_factor, .. } => {
                let participant = app.participant(&given(participant)?).await?;
                let terms = baseline.zip(emissions).map(|(baseline, emissions)| RecyclerTerms {
                    baseline,
                    emissions,
                    sorting_factor,
                });
                signing.send(app, Accredit { participant, role: given(role)?, period: given(period)?, terms }).await
            }
            Self::Ceiling { participant, role, monthly_kg, .. } => {
                signing
                    .send(app, SetCeiling { participant: app.participant(&participant).await?, role, monthly_kg })
                    .await
            }
            Self::Analysis { generator, waste_code, carbon_fraction, date } => {
                let generator = app.participant(&generator).await?;
                signing.send(app, RecordAnalysis { generator, waste_code, carbon_fraction, at: date }).await
            }
            Self::Withdraw { participant, role } => {
                signing
                    .send(app, WithdrawAccreditation { participant: app.participant(&participant).await?, role })
                    .await
            }
            Self::Show { participant } => show(app, &participant).await,
            Self::List(names) => {
                let names = names.read(app).await?;
                let participants = app.client.list(ListParticipants::default()).await?;
                let named: Vec<_> =
                    participants.iter().map(|record| Named { name: names.name_of(&record.id), record }).collect();
                Ok(Printout::list(&named, ["participant", "size", "account"], |Named { record, .. }| {
                    cells![names.called(&record.id), record.size, app.with_names(or_blank(record.account))]
                }))
            }
        }
    }
}

/// One account may serve several participants, but more often that is a slip.
async fn warn_if_shared(app: &App, participant: ParticipantId, account: Address) -> anyhow::Result<()> {
    let linked = app.client.list(ListParticipants { account: Some(account), ..Default::default() }).await?;
    let others = listed(linked.iter().map(|other| other.id).filter(|id| *id != participant));
    if !others.is_empty() {
        app.warn(format_args!("{} is already paid for another participant: {others}", app.with_names(account)));
    }
    Ok(())
}

async fn show(app: &App, name: &str) -> anyhow::Result<Printout> {
    let spellings = Register::fetch(&app.client).await?.spellings(app.participant(name).await?);
    let (&id, aliases) = spellings.split_first().context("a participant has a spelling")?;
    let (size, account) = app.client.get(GetParticipant { id }).await?.map(|it| (it.size, it.account)).unzip();
    let accreditations = app.client.list(ListAccreditations { participant: Some(id), ..Default::default() }).await?;
    let in_force = app.in_force().await?;
    let mut ceilings = in_force.list(&app.client, ListCeilings { participant: Some(id), ..Default::default() }).await?;
    ceilings.retain(|ceiling| ceiling.monthly_kg.is_some());
    let analyses = in_force.list(&app.client, ListAnalyses { generator: Some(id), ..Default::default() }).await?;
    let tallies = in_force.list(&app.client, ListTallies { participant: Some(id), ..Default::default() }).await?;
    let endorsers = lookup::holders_of(&app.client, Role::Endorser).await?;
    let lapse = |endorser| {
        if in_force.is_first() || endorsers.contains(&endorser) { "" } else { " (its endorser has lost the role)" }
    };
    let accredited = accreditations.iter().map(|it| {
        let terms =
            or_blank(it.terms.map(|terms| format!(", against {}, emitting {}", terms.baseline, terms.emissions)));
        format!("{}, {}{terms}{}", it.role, it.period, if it.withdrawn { " (withdrawn)" } else { lapse(it.endorser) })
    });
    let analysed = analyses.iter().map(|it| {
        format!("{}: {} carbon, on {}{}", it.waste_code, it.carbon_fraction, it.at.date(), lapse(it.endorser))
    });
    let facts = Facts::default()
        .with("Id", id)
        .with_each("Aliases", aliases)
        .with("Size", size.map_or("not registered".into(), |size| size.to_string()))
        .with("Paid through", app.with_names(or_blank(account.flatten())))
        .with_each("Accredited", accredited)
        .with_each(
            "Ceiling",
            ceilings.iter().map(|it| format!("{} kg a month, as a {}", or_blank(it.monthly_kg), it.role)),
        )
        .with_each("Analysed", analysed)
        .with_each("Tallies", &tallies);
    let fields = json!({
        "id": id, "size": size, "account": account, "accreditations": accreditations,
        "ceilings": ceilings, "analyses": analyses, "tallies": tallies, "aliases": aliases,
    });
    Ok(Printout::new(&fields, facts))
}
