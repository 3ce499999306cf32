//! What a proposal can change, and how to say it in plain words.

use std::fmt;

use macro_rules_attribute::apply;

use crate::names::{CertificateId, MethodologyId, Parameter, ParticipantId, ProjectId, Role};
use crate::subjects::account::records::Authority;
use crate::subjects::credit::records::{Benefit, CountryRule};
use crate::subjects::methodology::records::Methodology;
use crate::subjects::settings::records::Upgrade;
use crate::subjects::validator::records::{Candidate, Member};
use crate::value::{Address, Amount, Name, Note, PublicKey, Symbol, listed};

#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Change {
    GrantRole {
        account: Address,
        role: Role,
    } = 1,
    RevokeRole {
        account: Address,
        role: Role,
    } = 2,
    /// Gives new keys to an account that has lost its own.
    RecoverAccount {
        account: Address,
        authority: Authority,
    } = 3,
    MoveLink {
        participant: ParticipantId,
        account: Address,
    } = 4,
    AddSymbol {
        symbol: Symbol,
        benefit: Benefit,
        floor_price: Amount,
    } = 5,
    RetireSymbol {
        symbol: Symbol,
    } = 6,
    SetFloorPrice {
        symbol: Symbol,
        floor_price: Amount,
    } = 7,
    SetCountryRule {
        symbol: Symbol,
        rule: CountryRule,
    } = 8,
    AddMethodology {
        methodology: Box<Methodology>,
    } = 9,
    RetireMethodology {
        methodology: MethodologyId,
    } = 10,
    RevokeProject {
        project: ProjectId,
        reason: Note,
    } = 11,
    /// Reduces a revoked certificate's shortfall from the buffer: by replacing what `holder` has frozen or, with no
    /// holder, by cancelling good credits against the retired ones.
    Cover {
        certificate: CertificateId,
        amount: Amount,
        holder: Option<Address>,
    } = 12,
    AddValidator {
        candidate: Box<Candidate>,
        power: u64,
    } = 13,
    RemoveValidator {
        validator: PublicKey,
    } = 14,
    SetParameter {
        parameter: Parameter,
        value: u64,
    } = 15,
    Pause {
        reason: Note,
    } = 16,
    Resume = 17,
    ScheduleUpgrade {
        upgrade: Upgrade,
    } = 18,
    CancelUpgrade = 19,
    /// The way out when a registrar has frozen every registrar.
    UnfreezeAccount {
        account: Address,
    } = 20,
    /// Keeps out, or lets in again, another registry's credits of this methodology.
    BlockMethodology {
        methodology: Name,
        blocked: bool,
    } = 21,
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
            Self::SetParameter { parameter, value } => write!(f, "Set {parameter} to {value}."),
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
            Self::CancelUpgrade => write!(f, "Cancel the scheduled upgrade."),
        }
    }
}
