//! Vestings and their terms.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{Escrow, Table, VestingId};
use crate::state::{IndexEntries, Record};
use crate::subjects::retirement::records::Dedication;
use crate::value::{Address, Amount, List, Name, Symbol, Timestamp};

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

#[apply(input)]
pub struct Tranche {
    pub amount: Amount,
    pub condition: Condition,
}

#[apply(input)]
pub struct VestingTerms {
    pub recipient: Address,
    pub symbol: Symbol,
    pub tranches: List<Tranche, { limits::TRANCHES_PER_VESTING }>,
    /// Set if each tranche is retired, on a receipt of the funder's, instead of being delivered.
    pub retire: Option<Dedication>,
    /// From then on, the funder may take back what is unreleased.
    pub reclaimable_at: Timestamp,
}

#[apply(data)]
pub struct Vesting {
    pub id: VestingId,
    pub funder: Address,
    pub terms: VestingTerms,
    /// What each tranche has yet to release. All are zero once the rest has gone back to the funder.
    pub unreleased: Vec<Amount>,
    pub returned: Amount,
}

impl Record for Vesting {
    const TABLE: Table = Table::Vesting;
    type Key = VestingId;

    fn key(&self) -> VestingId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        if self.is_open() {
            Escrow::index(entries, self.funder, Self::TABLE);
        }
    }
}

impl Vesting {
    pub fn is_open(&self) -> bool {
        self.unreleased.iter().any(|amount| !amount.is_zero())
    }

    /// What its escrow holds.
    pub fn left(&self) -> Amount {
        Amount(self.unreleased.iter().fold(0, |sum, amount| sum.saturating_add(amount.0)))
    }
}
