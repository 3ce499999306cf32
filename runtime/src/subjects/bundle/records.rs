//! Bundles.

use macro_rules_attribute::apply;

use crate::names::{BundleId, Escrow, RetirementId, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Name};

#[apply(word)]
pub enum BundleStatus {
    Packed = 1,
    Retired = 2,
    Unpacked = 3,
}

/// What it holds are the balances of its escrow.
#[apply(data)]
pub struct Bundle {
    pub id: BundleId,
    pub name: Name,
    pub owner: Address,
    pub status: BundleStatus,
    /// One for each symbol, once it is retired.
    pub retirements: Vec<RetirementId>,
}

impl Record for Bundle {
    const TABLE: Table = Table::Bundle;
    type Key = BundleId;

    fn key(&self) -> BundleId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        if self.status == BundleStatus::Packed {
            Escrow::index(entries, self.owner, Self::TABLE);
        }
    }
}
