//! Each purchase's allocations, and the claims on them.

use macro_rules_attribute::apply;

use crate::names::{PurchaseId, Table};
use crate::state::Record;
use crate::subjects::methodology::records::{Payee, RewardRole};
use crate::value::{Address, Amount, Hash};

/// The USDC that one purchase owes one payee in one role.
#[apply(input)]
#[derive(Copy)]
pub struct Allocation {
    pub role: RewardRole,
    pub payee: Payee,
    pub amount: Amount,
}

#[apply(data)]
pub struct Rewards {
    pub purchase: PurchaseId,
    pub root: Hash,
    pub leaves: u32,
    pub total: Amount,
}

impl Record for Rewards {
    const TABLE: Table = Table::Rewards;
    type Key = PurchaseId;

    fn key(&self) -> PurchaseId {
        self.purchase
    }
}

/// An allocation that has been paid.
#[apply(data)]
pub struct Claim {
    pub purchase: PurchaseId,
    pub index: u32,
    pub allocation: Allocation,
    pub account: Address,
}

impl Record for Claim {
    const TABLE: Table = Table::Claim;
    type Key = (PurchaseId, u32);

    fn key(&self) -> Self::Key {
        (self.purchase, self.index)
    }
}
