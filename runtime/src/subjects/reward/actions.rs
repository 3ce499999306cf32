//! Fixing a purchase's rewards, and claiming them.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::merkle;
use crate::names::{Asset, Escrow, Holder, PurchaseId, Table};
use crate::refusal::{Flaw, Refusal};
use crate::state::missing;
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::Movement;
use crate::subjects::methodology::records::{Payee, RewardRole, Share};
use crate::subjects::participant::records::Participant;
use crate::subjects::purchase::records::{Fill, Purchase};
use crate::subjects::reward::records::{Allocation, Claim, Entitlement, Forfeit, Rewards};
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
    fn check(
        ledger: &Ledger,
        purchase: PurchaseId,
        index: u32,
        allocation: &Allocation,
        proof: &merkle::Path,
    ) -> Outcome {
        let Self { root, leaves, .. } = ledger.load(&purchase)?;
        require!(
            merkle::proves(&root, leaves, index, &allocation.leaf(purchase), proof),
            Refusal::WrongProof { purchase }
        );
        Ok(())
    }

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
        Rewards::check(ledger, purchase, index, &allocation, &self.proof)?;
        require!(ledger.get::<Claim>(&(purchase, index))?.is_none(), Refusal::AlreadyClaimed { purchase, index });
        let forfeit = if ledger.rules.cover_is_followed { ledger.get::<Forfeit>(&(purchase, index))? } else { None };
        let amount = allocation.amount.minus(forfeit.map_or(Amount::ZERO, |forfeit| forfeit.amount))?;
        let account = match allocation.payee {
            Payee::Participant(id) => {
                let id = Participant::meant_by(ledger, id)?;
                if !amount.is_zero() {
                    Participant::settle_link(ledger, &id)?;
                }
                Participant::payout_account(ledger, &id)?
            }
            Payee::Account(address) => address,
        };
        let allocation = Allocation { amount, ..allocation };
        ledger.put(&Claim { purchase, index, allocation, account })?;
        Movement::new(Escrow::Rewards(purchase), account, Asset::Usdc, allocation.amount).make(ledger)?;
        ledger.emit(Event::RewardClaimed { purchase, index, allocation, account })
    }
}

impl Entitlement {
    /// Moves what a revoked certificate earned of this allocation to the buffer. One that has been claimed or taken since
    /// the vote is passed over, or a payee could defeat the whole proposal.
    pub(crate) fn forfeit(&self, ledger: &mut Ledger, certificate: &Certificate) -> Outcome {
        let &Self { purchase, index, allocation: Allocation { role, payee, .. }, .. } = self;
        Rewards::check(ledger, purchase, index, &self.allocation, &self.proof)?;
        let nothing = Forfeit { purchase, index, certificates: Vec::new(), amount: Amount::ZERO };
        let mut forfeit = ledger.get(&(purchase, index))?.unwrap_or(nothing);
        if ledger.get::<Claim>(&(purchase, index))?.is_some() || forfeit.certificates.contains(&certificate.id) {
            return Ok(());
        }
        let amount = ledger.load::<Purchase>(&purchase)?.earned(certificate, role, payee)?;
        require!(!amount.is_zero(), Flaw::NoChange);

        forfeit.certificates.push(certificate.id);
        forfeit.amount = forfeit.amount.plus(amount)?;
        ledger.put(&forfeit)?;
        Movement::new(Escrow::Rewards(purchase), Holder::Buffer, Asset::Usdc, amount).make(ledger)?;
        let allocation = Allocation { role, payee, amount };
        ledger.emit(Event::RewardForfeited { purchase, index, certificate: certificate.id, allocation })
    }
}
