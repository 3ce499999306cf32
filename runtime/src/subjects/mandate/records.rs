//! Mandates, and each use of one.

use macro_rules_attribute::apply;

use crate::names::{MandateId, RetirementId, Table};
use crate::state::Record;
use crate::value::{Address, Amount, Reference, Symbol, Timestamp};

/// It sets nothing aside: the holder's credits stay free until the agent retires them.
#[apply(data)]
pub struct Mandate {
    pub id: MandateId,
    pub holder: Address,
    pub agent: Address,
    pub symbol: Symbol,
    pub limit: Amount,
    pub used: Amount,
    pub expires_at: Option<Timestamp>,
    pub ended: bool,
}

impl Record for Mandate {
    const TABLE: Table = Table::Mandate;
    type Key = MandateId;

    fn key(&self) -> MandateId {
        self.id
    }
}

impl Mandate {
    pub fn is_open(&self, now: Timestamp) -> bool {
        !self.ended && self.expires_at.is_none_or(|expires_at| now < expires_at)
    }
}

#[apply(data)]
pub struct MandateUse {
    pub mandate: MandateId,
    pub reference: Reference,
    pub retirement: RetirementId,
}

impl Record for MandateUse {
    const TABLE: Table = Table::MandateUse;
    type Key = (MandateId, Reference);

    fn key(&self) -> Self::Key {
        (self.mandate, self.reference.clone())
    }
}
