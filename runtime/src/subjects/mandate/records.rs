//! Mandates, and each use of one.

use macro_rules_attribute::apply;

use crate::names::{Index, MandateId, RetirementId, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Amount, Reference, Symbol, Timestamp};

/// An agent's leave to retire. It sets nothing aside: the holder's credits stay free until the agent retires them.
#[apply(data)]
pub struct Mandate {
    /// Counted from 1, in the order that they were granted.
    pub id: MandateId,
    /// The account that granted it, and whose credits are retired.
    pub holder: Address,
    /// The account that may retire them.
    pub agent: Address,
    /// The one kind of credit that the agent may retire.
    pub symbol: Symbol,
    /// The most that the agent may retire in all, in tonnes.
    pub limit: Amount,
    /// The tonnes retired under it so far.
    pub used: Amount,
    /// It cannot be used from this time on. Absent if it lasts until it is ended.
    pub expires_at: Option<Timestamp>,
    /// Whether the holder or the agent has ended it. Expiry does not set this.
    pub ended: bool,
}

impl Record for Mandate {
    const TABLE: Table = Table::Mandate;
    type Key = MandateId;

    fn key(&self) -> MandateId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::MandatesByParties, self.parties());
        entries.add(Index::MandatesByAgent, self.agent);
    }
}

impl Mandate {
    /// What it shares with the mandates that it renews, or that renew it.
    pub(super) fn parties(&self) -> (Address, Address, &Symbol) {
        (self.holder, self.agent, &self.symbol)
    }

    /// Whether it has neither ended nor expired, however much of its limit is left.
    pub fn is_open(&self, now: Timestamp) -> bool {
        !self.ended && self.expires_at.is_none_or(|expires_at| now < expires_at)
    }
}

/// One retirement under a mandate, kept so that its reference cannot be used again.
#[apply(data)]
pub struct MandateUse {
    /// The mandate that it counts against.
    pub mandate: MandateId,
    /// The agent's name for the sale that it answers for.
    pub reference: Reference,
    /// The receipt that it made.
    pub retirement: RetirementId,
}

impl Record for MandateUse {
    const TABLE: Table = Table::MandateUse;
    type Key = (MandateId, Reference);

    fn key(&self) -> Self::Key {
        (self.mandate, self.reference.clone())
    }
}
