//! Each purchase's allocations, and the claims on them.

use macro_rules_attribute::apply;

use crate::merkle;
use crate::names::{CertificateId, PurchaseId, Table};
use crate::state::Record;
use crate::subjects::methodology::records::{Payee, RewardRole};
use crate::value::{Address, Amount, Hash};

/// The USDC that one purchase owes one payee in one role.
#[apply(input)]
#[derive(Copy)]
pub struct Allocation {
    /// What the payee is paid for.
    pub role: RewardRole,
    /// A participant, or the account of an integrator.
    pub payee: Payee,
    /// In USDC, summed over all the purchase's certificates.
    pub amount: Amount,
}

/// What the chain keeps of one purchase's allocations: enough to check a claim on any of them.
#[apply(data)]
pub struct Rewards {
    /// The purchase whose cost they share out.
    pub purchase: PurchaseId,
    /// The Merkle root of the allocations.
    pub root: Hash,
    /// How many allocations there are.
    pub leaves: u32,
    /// The USDC allocated, claimed or not: the cost of what the vault sold.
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
    /// The purchase whose cost paid it.
    pub purchase: PurchaseId,
    /// Its place among that purchase's allocations, counted from 0.
    pub index: u32,
    /// Who was owed how much, less any forfeit, and in what role.
    pub allocation: Allocation,
    /// Where the USDC went.
    pub account: Address,
}

impl Record for Claim {
    const TABLE: Table = Table::Claim;
    type Key = (PurchaseId, u32);

    fn key(&self) -> Self::Key {
        (self.purchase, self.index)
    }
}

/// One allocation, with the proof that its purchase made it.
#[apply(input)]
pub struct Entitlement {
    /// The purchase whose cost pays it.
    pub purchase: PurchaseId,
    /// Its place among that purchase's allocations, counted from 0.
    pub index: u32,
    /// Exactly as the purchase's `rewards_fixed` event gives it.
    pub allocation: Allocation,
    /// The Merkle path from the allocation up to the root of the purchase's rewards.
    pub proof: merkle::Path,
}

/// What governance has taken from an allocation, since revoked certificates earned it.
#[apply(data)]
pub struct Forfeit {
    /// The purchase whose cost it was part of.
    pub purchase: PurchaseId,
    /// The allocation's place, counted from 0.
    pub index: u32,
    /// Those whose part has been taken.
    pub certificates: Vec<CertificateId>,
    /// In USDC, for them all. A claim pays what is left.
    pub amount: Amount,
}

impl Record for Forfeit {
    const TABLE: Table = Table::Forfeit;
    type Key = (PurchaseId, u32);

    fn key(&self) -> Self::Key {
        (self.purchase, self.index)
    }
}
