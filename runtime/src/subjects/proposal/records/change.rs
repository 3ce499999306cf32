//! What a proposal can change, and how to say it in plain words.

use std::collections::BTreeSet;
use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{
    CertificateId, Holder, LinkName, MassId, Matter, MethodologyId, Parameter, ParticipantId, PartyRole, PoolName,
    ProjectId, ReportId, Role,
};
use crate::subjects::account::records::Authority;
use crate::subjects::credit::records::{Benefit, CountryRule};
use crate::subjects::link::records::{Anchor, LinkLimits, LinkTerms};
use crate::subjects::methodology::records::Methodology;
use crate::subjects::pool::records::{PoolLimits, PoolTerms};
use crate::subjects::reward::records::Entitlement;
use crate::subjects::settings::records::Upgrade;
use crate::subjects::validator::records::{Candidate, Member};
use crate::value::{Address, Amount, List, Name, Note, PublicKey, Symbol, listed};

/// One thing that a proposal can do.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Change {
    /// Gives an account a role. No account can be both verifier and operator.
    GrantRole { account: Address, role: Role } = 1,
    /// Takes a role from an account that has it.
    RevokeRole { account: Address, role: Role } = 2,
    /// Gives new keys to an account that has lost its own.
    RecoverAccount { account: Address, authority: Authority } = 3,
    /// Has a registered participant's rewards paid to `account`, whichever account it had.
    MoveLink { participant: ParticipantId, account: Address } = 4,
    /// Defines a kind of credit, which any country may receive. `floor_price` is USDC for one tonne.
    AddSymbol { symbol: Symbol, benefit: Benefit, floor_price: Amount } = 5,
    /// Stops a symbol from being issued. What exists can still be sold and retired.
    RetireSymbol { symbol: Symbol } = 6,
    /// Sets the least USDC that the vault sells a tonne for. It binds open offers too.
    SetFloorPrice { symbol: Symbol, floor_price: Amount } = 7,
    /// Sets which countries' accounts may receive a symbol. What they hold already stays.
    SetCountryRule { symbol: Symbol, rule: CountryRule } = 8,
    /// Adds a methodology, or a new version of one. Earlier versions stay in use until they are retired.
    AddMethodology { methodology: Box<Methodology> } = 9,
    /// Stops all audits and certificates under one version.
    RetireMethodology { methodology: MethodologyId } = 10,
    /// Stops a removal project from issuing. What it has issued stands.
    RevokeProject { project: ProjectId, reason: Note } = 11,
    /// Reduces a revoked certificate's shortfall from the buffer: by replacing what `holder` has frozen or, with no
    /// holder, by cancelling good credits against the retired ones.
    Cover { certificate: CertificateId, amount: Amount, holder: Option<Address> } = 12,
    /// Admits a validator from the next height. `power` is the weight of its vote.
    AddValidator { candidate: Box<Candidate>, power: u64 } = 13,
    /// Dismisses the validator with this consensus key, from the next height. The last one cannot go.
    RemoveValidator { validator: PublicKey } = 14,
    /// Gives a parameter a new value, within its bounds.
    SetParameter { parameter: Parameter, value: u64 } = 15,
    /// Pauses the registry until governance resumes it.
    Pause { reason: Note } = 16,
    /// Ends a pause, governance's or a pauser's, that began before it was proposed.
    Resume = 17,
    /// Sets the height at which a later protocol takes over, in place of any upgrade still to come.
    ScheduleUpgrade { upgrade: Upgrade } = 18,
    /// Drops the upgrade that is still to come.
    CancelUpgrade = 19,
    /// The way out when a registrar has frozen every registrar.
    UnfreezeAccount { account: Address } = 20,
    /// Keeps out, or lets in again, another registry's credits of this methodology.
    BlockMethodology { methodology: Name, blocked: bool } = 21,
    /// Revokes a certificate of any kind, even during a pause. A bridged one loses its bridge's confirmations too.
    RevokeCertificate { certificate: CertificateId, reason: Note } = 22,
    /// Revokes a MassID and its certificates, even during a pause.
    RevokeMassId { mass_id: MassId, reason: Note } = 23,
    /// As `cover`, for the revoked credits that an escrow holds, such as `vesting:1` or `pool:P-BIOW`.
    CoverEscrow { certificate: CertificateId, amount: Amount, escrow: Holder } = 24,
    /// Frees the period and the cap of a report that has no certificate, or a revoked one.
    WithdrawReport { report: ReportId, reason: Note } = 25,
    /// Has another endorser answer for a project.
    MoveProject { project: ProjectId, endorser: Address } = 26,
    /// Ends an accreditation, whoever gave it.
    WithdrawAccreditation { participant: ParticipantId, role: PartyRole } = 27,
    /// As `cover`, with the vault's unsold credits. The buffer's USDC pays their participants `price` a tonne.
    CoverFromVault { certificate: CertificateId, amount: Amount, holder: Option<Holder>, price: Amount } = 28,
    /// Moves what a revoked certificate earned of these allocations to the buffer, unless they have been claimed.
    ForfeitRewards { certificate: CertificateId, entitlements: List<Entitlement, { limits::ALLOCATIONS_PER_FORFEIT }> } =
        29,
    /// Makes a pool, which starts empty. A symbol may have eight.
    AddPool {
        terms: PoolTerms,
        #[serde(default)]
        limits: PoolLimits,
    } = 30,
    /// Replaces a pool's cap and its smallest deposit. What it holds already stays.
    SetPoolLimits { pool: PoolName, limits: PoolLimits } = 31,
    /// Opens this network's end of a link, on the word that `anchor` has the far network's validators.
    OpenLink { terms: LinkTerms, limits: LinkLimits, anchor: Anchor } = 32,
    /// Replaces what may cross a link, its cap and its trusting period. What has crossed already stays.
    SetLinkLimits { link: LinkName, limits: LinkLimits } = 33,
    /// Stops a link from carrying anything, until it is thawed.
    FreezeLink { link: LinkName, reason: Note } = 34,
    /// Ends the freeze or the lapse of a link's `era`, and trusts the validators of `anchor` afresh.
    ThawLink { link: LinkName, era: u32, anchor: Anchor } = 35,
}

impl Change {
    /// What its one sentence leaves out, a line each: all that a methodology says, or whom a link would trust.
    pub fn terms(&self) -> Vec<String> {
        match self {
            Self::AddMethodology { methodology } => methodology.terms(),
            Self::OpenLink { anchor, .. } | Self::ThawLink { anchor, .. } => anchor.in_words(),
            _ => Vec::new(),
        }
    }

    /// What it ends or replaces, if that could have become something else since it was proposed.
    pub(crate) fn rests_on(&self) -> Option<Matter> {
        match *self {
            Self::Resume => Some(Matter::Pause),
            Self::ScheduleUpgrade { .. } | Self::CancelUpgrade => Some(Matter::Upgrade),
            Self::UnfreezeAccount { account } => Some(Matter::Freeze { account }),
            _ => None,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GrantRole { account, role } => write!(f, "Grant the {role} role to {account}."),
            Self::RevokeRole { account, role } => write!(f, "Take the {role} role from {account}."),
            Self::RecoverAccount { account, authority } => write!(f, "Hand control of {account} to {authority}."),
            Self::MoveLink { participant, account } => {
                write!(f, "Pay the rewards of participant {participant} to {account}.")
            }
            Self::AddSymbol { symbol, benefit, floor_price } => {
                write!(
                    f,
                    "Add the {benefit} credit {symbol}, in {}, with a floor of {floor_price} USDC.",
                    benefit.unit()
                )
            }
            Self::RetireSymbol { symbol } => write!(f, "Issue no more {symbol}."),
            Self::SetFloorPrice { symbol, floor_price } => {
                write!(f, "Let the vault sell {symbol} for no less than {floor_price} USDC a tonne.")
            }
            Self::SetCountryRule { symbol, rule } => write!(f, "Let accounts receive {symbol} {rule}."),
            Self::AddMethodology { methodology } => {
                let Methodology { id, symbol, kind, rules, rewards, .. } = &**methodology;
                let rules = listed(rules.iter().map(|rule| rule.name()));
                write!(f, "Add the methodology {id}, which issues {symbol} on {} certificates ", kind.title())?;
                write!(f, "under the rules {rules}, and pays {}.", rewards.split)
            }
            Self::RetireMethodology { methodology } => write!(f, "Audit and certify no more under {methodology}."),
            Self::RevokeProject { project, reason } => write!(f, "Stop project {project} from issuing: {reason}"),
            Self::Cover { certificate, amount, holder: Some(holder) } => {
                write!(
                    f,
                    "Replace {amount} revoked credits of certificate {certificate} that {holder} holds, from the \
                     buffer."
                )
            }
            Self::Cover { certificate, amount, holder: None } => {
                write!(f, "Cancel {amount} of the buffer's credits against the shortfall of certificate {certificate}.")
            }
            Self::AddValidator { candidate, power } => {
                let Member { name, consensus_key, address, .. } = &candidate.member;
                write!(f, "Make {name} a validator with power {power}, at {address}, with key {consensus_key}.")
            }
            Self::RemoveValidator { validator } => write!(f, "Remove the validator with key {validator}."),
            Self::SetParameter { parameter, value } => write!(f, "Set {}.", parameter.set_to(*value)),
            Self::Pause { reason } => write!(f, "Pause the registry until governance resumes it: {reason}"),
            Self::Resume => write!(f, "End any pause."),
            Self::ScheduleUpgrade { upgrade: Upgrade { version, height, release } } => {
                write!(f, "Move to protocol {version} at height {height}. Nodes without release {release} stop there.")
            }
            Self::UnfreezeAccount { account } => write!(f, "Unfreeze {account}."),
            Self::BlockMethodology { methodology, blocked: true } => {
                write!(f, "Bridge no more credits of {methodology}.")
            }
            Self::BlockMethodology { methodology, blocked: false } => {
                write!(f, "Bridge credits of {methodology} again.")
            }
            Self::RevokeCertificate { certificate, reason } => write!(f, "Revoke certificate {certificate}: {reason}"),
            Self::RevokeMassId { mass_id, reason } => {
                write!(f, "Revoke MassID {mass_id} and its certificates: {reason}")
            }
            Self::CoverEscrow { certificate, amount, escrow } => {
                write!(f, "Replace {amount} revoked credits of certificate {certificate} in {escrow}, from the buffer.")
            }
            Self::CoverFromVault { certificate, amount, holder, price } => {
                let whose = holder.map_or("that are retired or cancelled".into(), |holder| format!("of {holder}"));
                write!(f, "Replace {amount} revoked credits of certificate {certificate} {whose}, from the vault. ")?;
                write!(f, "Their participants get {price} USDC a tonne, from the buffer.")
            }
            Self::ForfeitRewards { certificate, entitlements } => {
                let payees: BTreeSet<_> = entitlements.iter().map(|it| it.allocation.payee).collect();
                write!(
                    f,
                    "Move to the buffer what certificate {certificate} earned, and is unclaimed, of {}.",
                    listed(payees)
                )
            }
            Self::WithdrawReport { report, reason } => {
                write!(f, "Withdraw report {report}, and free its period: {reason}")
            }
            Self::MoveProject { project, endorser } => write!(f, "Make {endorser} the endorser of project {project}."),
            Self::WithdrawAccreditation { participant, role } => {
                write!(f, "Withdraw the accreditation of {participant} as a {role}.")
            }
            Self::AddPool { terms, limits } => write!(f, "Add the pool {}, for {terms}, {limits}.", terms.name),
            Self::SetPoolLimits { pool, limits } => write!(f, "Let pool {pool} take credits {limits}."),
            Self::OpenLink { terms, limits, anchor } => {
                write!(f, "Open {terms}, for {limits}, trusting its validators as of its block {}.", anchor.height)
            }
            Self::SetLinkLimits { link, limits } => write!(f, "Let link {link} carry {limits}."),
            Self::FreezeLink { link, reason } => write!(f, "Freeze link {link}: {reason}"),
            Self::ThawLink { link, anchor, .. } => {
                write!(f, "Thaw link {link}, trusting the far validators as of their block {}.", anchor.height)
            }
            Self::CancelUpgrade => write!(f, "Cancel the scheduled upgrade."),
        }
    }
}
