//! Bundles.

use macro_rules_attribute::apply;

use crate::names::{BundleId, Escrow, RetirementId, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Name};

/// Whether a bundle still holds its credits and, if not, where they went.
#[apply(word)]
pub enum BundleStatus {
    /// Its credits are in escrow, and its owner may transfer, retire or unpack it.
    Packed = 1,
    /// All its credits have been retired.
    Retired = 2,
    /// Its credits have gone to its owner's balance.
    Unpacked = 3,
}

/// What it holds are the balances of its escrow.
#[apply(data)]
pub struct Bundle {
    /// Counted from 1, in the order that they were packed.
    pub id: BundleId,
    /// Given by whoever packed it. It need not be unique.
    pub name: Name,
    /// The only account that may transfer, retire or unpack it.
    pub owner: Address,
    /// Whether it is still packed and, if not, how it ended.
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
        entries.add_name(Self::TABLE, &self.name);
        if self.status == BundleStatus::Packed {
            Escrow::index(entries, self.owner, Self::TABLE);
        }
    }
}
