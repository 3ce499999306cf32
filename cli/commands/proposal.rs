//! `gov propose`: each change that governance can make.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daucus_client::table::read_text;
use daucus_genesis::bold;
use daucus_node::MemberFile;
use daucus_rpc::api::{GetNetwork, ListMethodologies};
use daucus_runtime::account::Role;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{Benefit, CountryRule};
use daucus_runtime::governance::{Change, Parameter, Upgrade};
use daucus_runtime::link::LinkName;
use daucus_runtime::mass_id::PartyRole;
use daucus_runtime::project::{ProjectId, ReportId};
use daucus_runtime::value::{Amount, Country, Name, Note, Symbol};
use serde::de::DeserializeOwned;

use super::account::Keys;
use super::link::governing;
use super::{cover, pool};
use crate::app::App;

#[derive(clap::Subcommand)]
pub enum What {
    /// Several changes at once, from a JSON list
    File { file: PathBuf },
    /// Give an account a role
    GrantRole { account: String, role: Role },
    /// Take a role away
    RevokeRole { account: String, role: Role },
    /// Give new keys to an account that has lost its own
    RecoverAccount {
        account: String,
        #[command(flatten)]
        keys: Keys,
    },
    /// Unfreeze an account that no registrar will
    UnfreezeAccount { account: String },
    /// Pay a participant's rewards to another account
    MoveLink { participant: String, account: String },
    /// Define a kind of credit
    AddSymbol {
        symbol: Symbol,
        /// recycling, reduction or removal
        #[arg(long)]
        benefit: Benefit,
        #[arg(long, default_value = "0")]
        floor_price: Amount,
    },
    /// Issue no more of a symbol
    RetireSymbol { symbol: Symbol },
    /// Set the least that the vault sells a tonne for
    SetFloorPrice { symbol: Symbol, floor_price: Amount },
    /// Say which countries' accounts may receive a symbol; with neither list, all may
    SetCountryRule {
        symbol: Symbol,
        #[arg(long, value_delimiter = ',', conflicts_with = "deny")]
        allow: Vec<Country>,
        #[arg(long, value_delimiter = ',')]
        deny: Vec<Country>,
    },
    /// Make a pool for one kind of credit. Which credits it takes can never change
    AddPool(pool::NewPool),
    /// Change a pool's cap or its smallest deposit; the one that is not given stays
    SetPoolLimits(pool::NewLimits),
    /// Open this network's end of a link to another, whose own governance opens the other end
    OpenLink(governing::Open),
    /// Change what may cross a link, its cap or its trusting period; those that are not given stay
    SetLinkLimits(governing::NewLimits),
    /// Stop a link from carrying anything
    FreezeLink {
        link: LinkName,
        #[arg(long)]
        reason: Note,
    },
    /// Open a frozen or lapsed link again, trusting the validators that the far node has now
    ThawLink(governing::Thaw),
    /// Add a methodology, from a JSON file
    AddMethodology { file: PathBuf },
    /// Replace the BOLD methodologies with versions that hold weights to what could be true
    AdoptBold,
    /// Audit and certify no more under a methodology version
    RetireMethodology { methodology: String },
    /// Bridge no more credits of another registry's methodology, such as AM0001
    BlockMethodology { methodology: Name },
    /// Bridge credits of a blocked methodology again
    UnblockMethodology { methodology: Name },
    /// Stop a removal project from issuing
    RevokeProject {
        project: ProjectId,
        #[arg(long)]
        reason: Note,
    },
    /// Have another endorser answer for a project
    MoveProject { project: ProjectId, endorser: String },
    /// Free the period and the cap of a report that has no certificate, or a revoked one
    WithdrawReport {
        report: ReportId,
        #[arg(long)]
        reason: Note,
    },
    /// End an accreditation, whoever gave it
    WithdrawAccreditation {
        participant: String,
        #[arg(long)]
        role: PartyRole,
    },
    /// Revoke a certificate of any kind, even during a pause
    RevokeCertificate {
        certificate: CertificateId,
        #[arg(long)]
        reason: Note,
    },
    /// Revoke a MassID and its certificates, even during a pause
    RevokeMassid {
        id: String,
        #[arg(long)]
        reason: Note,
    },
    /// Make good a revoked certificate's shortfall, from the buffer or the vault
    Cover(cover::Cover),
    /// Move a revoked certificate's unclaimed rewards to the buffer, to pay for a cover
    ForfeitRewards(cover::Forfeit),
    /// Admit a validator, from its member file
    AddValidator {
        file: PathBuf,
        #[arg(long, default_value_t = 1)]
        power: u64,
    },
    /// Remove a validator, by name or consensus key
    RemoveValidator { validator: String },
    /// Set a parameter; `daucus gov parameters` lists them
    SetParameter { parameter: Parameter, value: u64 },
    /// Pause the registry until governance resumes it
    Pause {
        #[arg(long)]
        reason: Note,
    },
    /// End the pause that is in force
    Resume,
    /// Move to a new protocol version at a height
    ScheduleUpgrade {
        protocol: u32,
        #[arg(long)]
        height: u64,
        /// The release that operators need
        #[arg(long)]
        release: Name,
    },
    /// Cancel the scheduled upgrade
    CancelUpgrade,
}

fn read_json<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    serde_json::from_str(&read_text(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// Adds the version with limits where there is none, and retires each version that lacks them.
async fn adopt_bold(app: &App) -> anyhow::Result<Vec<Change>> {
    let known = app.client.list(ListMethodologies::default()).await?;
    let mut added = Vec::new();
    let mut retired = Vec::new();
    for record in known.iter().filter(|record| !record.retired) {
        let Some(mut next) = bold::with_limits(&record.methodology)? else { continue };
        let namesakes = || known.iter().filter(|other| other.methodology.id.name == next.id.name);
        if namesakes().rfind(|other| !other.retired) == Some(record) {
            next.id.version =
                namesakes().map(|other| other.methodology.id.version).max().unwrap_or_default().saturating_add(1);
            added.push(Change::AddMethodology { methodology: Box::new(next) });
        }
        retired.push(Change::RetireMethodology { methodology: record.methodology.id.clone() });
    }
    ensure!(!retired.is_empty(), "no BOLD methodology that is in use lacks those limits");
    Ok([added, retired].concat())
}

impl What {
    pub async fn changes(self, app: &App) -> anyhow::Result<Vec<Change>> {
        Ok(vec![match self {
            Self::File { file } => return read_json(&file),
            Self::GrantRole { account, role } => Change::GrantRole { account: app.address(&account)?, role },
            Self::RevokeRole { account, role } => Change::RevokeRole { account: app.address(&account)?, role },
            Self::RecoverAccount { account, keys } => {
                Change::RecoverAccount { account: app.address(&account)?, authority: keys.authority(app)? }
            }
            Self::MoveLink { participant, account } => {
                Change::MoveLink { participant: app.participant(&participant).await?, account: app.address(&account)? }
            }
            Self::AddSymbol { symbol, benefit, floor_price } => Change::AddSymbol { symbol, benefit, floor_price },
            Self::RetireSymbol { symbol } => Change::RetireSymbol { symbol },
            Self::SetFloorPrice { symbol, floor_price } => Change::SetFloorPrice { symbol, floor_price },
            Self::SetCountryRule { symbol, allow, deny } => {
                let rule = match (allow.is_empty(), deny.is_empty()) {
                    (false, _) => CountryRule::Allow { countries: allow.try_into()? },
                    (_, false) => CountryRule::Deny { countries: deny.try_into()? },
                    _ => CountryRule::Anywhere,
                };
                Change::SetCountryRule { symbol, rule }
            }
            Self::AddPool(pool) => pool.change(app).await?,
            Self::SetPoolLimits(limits) => limits.change(app).await?,
            Self::OpenLink(open) => open.change(app).await?,
            Self::SetLinkLimits(limits) => limits.change(app).await?,
            Self::FreezeLink { link, reason } => Change::FreezeLink { link, reason },
            Self::ThawLink(thaw) => thaw.change(app).await?,
            Self::AddMethodology { file } => Change::AddMethodology { methodology: read_json(&file)? },
            Self::RetireMethodology { methodology } => {
                Change::RetireMethodology { methodology: app.methodology(&methodology).await?.id }
            }
            Self::RevokeProject { project, reason } => Change::RevokeProject { project, reason },
            Self::AdoptBold => return adopt_bold(app).await,
            Self::MoveProject { project, endorser } => {
                Change::MoveProject { project, endorser: app.address(&endorser)? }
            }
            Self::WithdrawReport { report, reason } => Change::WithdrawReport { report, reason },
            Self::WithdrawAccreditation { participant, role } => {
                Change::WithdrawAccreditation { participant: app.participant(&participant).await?, role }
            }
            Self::RevokeCertificate { certificate, reason } => Change::RevokeCertificate { certificate, reason },
            Self::RevokeMassid { id, reason } => Change::RevokeMassId { mass_id: app.mass_id(&id).await?, reason },
            Self::Cover(cover) => return cover.changes(app).await,
            Self::ForfeitRewards(forfeit) => forfeit.change(app).await?.0,
            Self::AddValidator { file, power } => {
                Change::AddValidator { candidate: Box::new(MemberFile::read(&file)?.candidate), power }
            }
            Self::RemoveValidator { validator } => {
                let set = app.client.call(&GetNetwork {}).await?.validators;
                let members = set.validators.iter().map(|it| &it.member);
                let named: Vec<_> =
                    members.filter(|it| *it.name == validator || it.consensus_key.to_string() == validator).collect();
                ensure!(
                    named.len() == 1,
                    "{} validators go by {validator:?}; `daucus gov validators` shows their keys",
                    named.len()
                );
                Change::RemoveValidator { validator: named[0].consensus_key }
            }
            Self::SetParameter { parameter, value } => Change::SetParameter { parameter, value },
            Self::Pause { reason } => Change::Pause { reason },
            Self::UnfreezeAccount { account } => Change::UnfreezeAccount { account: app.address(&account)? },
            Self::BlockMethodology { methodology } => Change::BlockMethodology { methodology, blocked: true },
            Self::UnblockMethodology { methodology } => Change::BlockMethodology { methodology, blocked: false },
            Self::Resume => Change::Resume,
            Self::ScheduleUpgrade { protocol, height, release } => {
                Change::ScheduleUpgrade { upgrade: Upgrade { version: protocol, height, release } }
            }
            Self::CancelUpgrade => Change::CancelUpgrade,
        }])
    }
}
