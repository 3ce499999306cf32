//! Rewards: the price of a credit, split among those who did the work.
//!
//! A purchase keeps only the Merkle root of its allocations, so its cost in state does not grow with the number of
//! people it pays. Each claims later, by proof.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use macro_rules_attribute::apply;

use crate::account::Account;
use crate::certificate::Certificate;
use crate::chain::merkle;
use crate::credit::{Asset, Escrow, Movement};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::participant::{Participant, ParticipantId};
use crate::purchase::{Fill, PurchaseId};
use crate::refusal::Refusal;
use crate::state::{KeyPart, Record, Table};
use crate::value::{Address, Amount, BadValue, Hash, Ratio, encode};

#[apply(word)]
pub enum RewardRole {
    Generator = 1,
    BinCustodian = 2,
    Hauler = 3,
    Processor = 4,
    Recycler = 5,
    Pool = 6,
    Integrator = 7,
    Author = 8,
    Developer = 9,
    Network = 10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Payee {
    /// Paid through whichever account it is linked to when the claim is made.
    Participant(ParticipantId) = 1,
    Account(Address) = 2,
}

impl fmt::Display for Payee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Participant(id) => id.fmt(f),
            Self::Account(address) => address.fmt(f),
        }
    }
}

impl FromStr for Payee {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let either = text.parse().map(Self::Participant).or_else(|_| text.parse().map(Self::Account));
        either.map_err(|_| BadValue::expected(text, "a participant id or an address"))
    }
}

impl KeyPart for Payee {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(encode(self));
    }
}

json_string!(Payee, "A participant id, or an account's address");

/// A part of the price, fixed when a certificate is issued.
#[apply(data)]
#[derive(Copy)]
pub struct Share {
    pub role: RewardRole,
    pub payee: Payee,
    pub share: Ratio,
}

/// The USDC that one purchase owes one payee in one role.
#[apply(input)]
#[derive(Copy)]
pub struct Allocation {
    pub role: RewardRole,
    pub payee: Payee,
    pub amount: Amount,
}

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
    pub fn new(purchase: PurchaseId, allocations: &'a [Allocation]) -> Self {
        let tree = merkle::Tree::new(allocations.iter().map(|allocation| allocation.leaf(purchase)));
        Self { purchase, allocations, tree }
    }

    pub fn claim(&self, index: u32) -> Option<ClaimReward> {
        let (allocation, proof) = (*self.allocations.get(index as usize)?, self.tree.path(index as usize)?);
        Some(ClaimReward { purchase: self.purchase, index, allocation, proof })
    }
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
            let (mut left, mut network) = (fill.cost, None);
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
            pay(&network.ok_or_else(|| crate::state::missing(Table::Certificate))?, left)?;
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

/// Pays one allocation, once, to its payee's account. Anyone may send it.
#[apply(input)]
pub struct ClaimReward {
    pub purchase: PurchaseId,
    pub index: u32,
    pub allocation: Allocation,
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
