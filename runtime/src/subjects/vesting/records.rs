//! Vestings and their terms.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{Escrow, Index, Table, VestingId};
use crate::state::{IndexEntries, Record};
use crate::subjects::retirement::records::Dedication;
use crate::value::{Address, Amount, List, Name, Symbol, Timestamp};

/// What a tranche waits for.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    /// From then on, anyone may release it.
    Date { at: Timestamp } = 1,
    /// The approver releases it.
    Milestone { name: Name, approver: Address } = 2,
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Date { at } => write!(f, "from {at}"),
            Self::Milestone { name, approver } => write!(f, "when {approver} approves \"{name}\""),
        }
    }
}

/// A part of a vesting that is released on a condition of its own.
#[apply(input)]
pub struct Tranche {
    /// In tonnes.
    pub amount: Amount,
    /// The date or the approval that it waits for.
    pub condition: Condition,
}

/// Who gets a vesting's credits, and when.
#[apply(input)]
pub struct VestingTerms {
    /// The account that gets each tranche, unless they are retired. It may be the funder.
    pub recipient: Address,
    /// The kind of credit that vests.
    pub symbol: Symbol,
    /// At least one. They may be released in any order, and every date must be before `reclaimable_at`.
    pub tranches: List<Tranche, { limits::TRANCHES_PER_VESTING }>,
    /// Set if each tranche is retired, on a receipt of the funder's, instead of being delivered.
    pub retire: Option<Dedication>,
    /// From then on, the funder may take back what is unreleased.
    pub reclaimable_at: Timestamp,
}

/// Credits in escrow for a recipient, and how much of them is still to be released.
#[apply(data)]
pub struct Vesting {
    /// Counted from 1, in the order that they were made.
    pub id: VestingId,
    /// The account that put the credits in, and that gets back what is not released.
    pub funder: Address,
    /// As the funder set them. They never change.
    pub terms: VestingTerms,
    /// What each tranche has yet to release. All are zero once the rest has gone back to the funder.
    pub unreleased: Vec<Amount>,
    /// The tonnes that went back to the funder unreleased.
    pub returned: Amount,
}

impl Record for Vesting {
    const TABLE: Table = Table::Vesting;
    type Key = VestingId;

    fn key(&self) -> VestingId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::VestingsByRecipient, self.terms.recipient);
        if self.is_open() {
            Escrow::index(entries, self.funder, Self::TABLE);
        }
    }
}

impl Vesting {
    /// Whether any tranche has something left to release.
    pub fn is_open(&self) -> bool {
        self.unreleased.iter().any(|amount| !amount.is_zero())
    }

    /// What its escrow holds.
    pub fn left(&self) -> Amount {
        Amount(self.unreleased.iter().fold(0, |sum, amount| sum.saturating_add(amount.0)))
    }
}
