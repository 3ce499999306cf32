//! The things that someone else can change between a decision and its arrival.

use std::fmt;

use macro_rules_attribute::apply;

use super::{MassId, ParticipantId};
use crate::names::CertificateId;
use crate::value::{Address, KeyPart, encode};

/// Something that a decision rests on, and that others can change.
#[apply(tagged)]
#[derive(Copy)]
#[serde(deny_unknown_fields)]
pub enum Matter {
    /// Stands for every matter that has no stamp of its own: what happened before stamps were kept is unknown.
    Protocol = 1,
    /// The latest pause, a pauser's or governance's.
    Pause = 2,
    /// The upgrade that is scheduled.
    Upgrade = 3,
    /// The latest freeze of an account.
    Freeze { account: Address } = 4,
    /// The latest rejection of a MassID.
    Rejection { mass_id: MassId } = 5,
    /// The figures of a participant's that the amount of credits depends on.
    Terms { participant: ParticipantId } = 6,
    /// The latest override of `unique`, of this MassID or against it.
    Override { mass_id: MassId } = 7,
    /// Governance's revocation of a bridged certificate, after which its own bridge has no say in it.
    Overruling { certificate: CertificateId } = 8,
    /// The hold that a decision would lift.
    Hold = 9,
}

impl KeyPart for Matter {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(encode(self));
    }
}

impl fmt::Display for Matter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Protocol => f.write_str("the protocol was upgraded"),
            Self::Hold => f.write_str("the hold was placed"),
            Self::Pause => f.write_str("the registry was paused"),
            Self::Upgrade => f.write_str("the scheduled upgrade was changed"),
            Self::Freeze { account } => write!(f, "account {account} was frozen"),
            Self::Rejection { mass_id } => write!(f, "MassID {mass_id} was rejected"),
            Self::Terms { participant } => write!(f, "the terms of participant {participant} were changed"),
            Self::Override { mass_id } => write!(f, "another load like that of MassID {mass_id} was passed"),
            Self::Overruling { certificate } => write!(f, "governance revoked certificate {certificate}"),
        }
    }
}
