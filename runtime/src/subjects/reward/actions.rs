//! Fixing a purchase's rewards, and claiming them.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::merkle;
use crate::names::{Asset, Escrow, PurchaseId, Table};
use crate::refusal::Refusal;
use crate::state::missing;
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::Movement;
use crate::subjects::methodology::records::{Payee, RewardRole, Share};
use crate::subjects::participant::records::Participant;
use crate::subjects::purchase::records::Fill;
use crate::subjects::reward::records::{Allocation, Claim, Rewards};
use crate::value::{Amount, Hash};

impl Allocation {
    fn leaf(&self, purchase: PurchaseId) -> [u8; 32] {
        Hash::of("daucus/reward", &(purchase, self)).0
    }
}

/// The tree over one purchase's allocations, from which claims are made.
pub struct RewardTree<'a> {
    purchase: PurchaseId,
    allocations: &'a [Allocation],
    tree: merkle::Tree<[u8; 32]>,
}

impl<'a> RewardTree<'a> {
    /// Builds it from all of a purchase's allocations, in the order that its event lists them.
    pub fn new(purchase: PurchaseId, allocations: &'a [Allocation]) -> Self {
        let tree = merkle::Tree::new(allocations.iter().map(|allocation| allocation.leaf(purchase)));
        Self { purchase, allocations, tree }
    }

    /// The action that claims the allocation at `index`, counted from 0. Absent if there is none.
    pub fn claim(&self, index: u32) -> Option<ClaimReward> {
        let allocation = *self.allocations.get(index as usize)?;
        let proof = self.tree.path(index as usize)?;
        Some(ClaimReward { purchase: self.purchase, index, allocation, proof })
    }
}

impl Rewards {
    /// Allocates the whole cost of what the vault sold.
    pub(crate) fn fix(ledger: &mut Ledger, purchase: PurchaseId, fills: &[&Fill]) -> Outcome {
        let mut owed = BTreeMap::<(RewardRole, Payee), Amount>::new();
        let mut pay = |share: &Share, amount| -> Result<(), Refusal> {
            let sum = owed.entry((share.role, share.payee)).or_default();
            *sum = sum.plus(amount)?;
            Ok(())
        };
        for fill in fills {
            let mut left = fill.cost;
            let mut network = None;
            for line in &fill.lines {
                let Certificate { shares, .. } = ledger.load(&line.certificate)?;
                for share in &shares {
                    let amount = line.amount.share_at(fill.price, share.share)?;
                    left = left.minus(amount)?;
                    pay(share, amount)?;
                }
                network = network.or(shares.last().copied());
            }
            // What rounding leaves goes to the network, whose share every certificate in the vault lists last.
            pay(&network.ok_or_else(|| missing(Table::Certificate))?, left)?;
        }

        let paid = owed.into_iter().filter(|(_, amount)| !amount.is_zero());
        let allocations: Vec<_> = paid.map(|((role, payee), amount)| Allocation { role, payee, amount }).collect();
        ledger.put(&Rewards {
            purchase,
            root: RewardTree::new(purchase, &allocations).tree.root(),
            leaves: allocations.len().try_into().map_err(|_| Refusal::Overflow)?,
            total: Amount::total(allocations.iter().map(|allocation| allocation.amount))?,
        })?;
        ledger.emit(Event::RewardsFixed { purchase, allocations })
    }
}

/// Pays one allocation, once, to its payee's account. Anyone may send it.
#[apply(input)]
pub struct ClaimReward {
    /// The purchase whose cost pays it.
    pub purchase: PurchaseId,
    /// The allocation's place, counted from 0, in the list that the purchase's `rewards_fixed` event gives.
    pub index: u32,
    /// Exactly as that event gives it.
    pub allocation: Allocation,
    /// The Merkle path from the allocation up to the root of the purchase's rewards.
    pub proof: merkle::Path,
}

impl ClaimReward {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let &Self { purchase, index, allocation, .. } = self;
        let Rewards { root, leaves, .. } = ledger.load(&purchase)?;
        let proven = merkle::proves(&root, leaves, index, &allocation.leaf(purchase), &self.proof);
        require!(proven, Refusal::WrongProof { purchase });
        require!(ledger.get::<Claim>(&(purchase, index))?.is_none(), Refusal::AlreadyClaimed { purchase, index });
        let account = match allocation.payee {
            Payee::Participant(id) => Participant::payout_account(ledger, &id)?,
            Payee::Account(address) => address,
        };

        ledger.put(&Claim { purchase, index, allocation, account })?;
        Movement::new(Escrow::Rewards(purchase), account, Asset::Usdc, allocation.amount).make(ledger)?;
        ledger.emit(Event::RewardClaimed { purchase, index, allocation, account })
    }
}
