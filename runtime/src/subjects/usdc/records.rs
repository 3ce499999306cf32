//! The treasury, deposits and withdrawals.

use macro_rules_attribute::apply;

use crate::names::{Index, Table, WithdrawalId};
use crate::state::{IndexEntries, Record};
use crate::value::folding::reference_key;
use crate::value::{Address, Amount, Hash, Name, Reference, Timestamp};

/// The treasurer owes the difference between these two.
#[apply(data)]
#[derive(Default)]
pub struct Treasury {
    /// All the USDC that has ever been credited to accounts, less what has been reversed.
    pub deposited: Amount,
    /// All the USDC of settled withdrawals.
    pub paid_out: Amount,
}

impl Record for Treasury {
    const TABLE: Table = Table::Treasury;
    type Key = ();

    fn key(&self) {}
}

/// A payment that a treasurer has credited, kept so that it cannot be credited twice.
#[apply(data)]
pub struct Deposit {
    /// The treasurer's name for the payment. No two deposits share one.
    pub reference: Reference,
    /// Who got the USDC.
    pub account: Address,
    /// In USDC, less what has been reversed.
    pub amount: Amount,
    /// The time of the block that credited it.
    pub at: Timestamp,
}

impl Record for Deposit {
    const TABLE: Table = Table::Deposit;
    type Key = Reference;

    fn key(&self) -> Reference {
        self.reference.clone()
    }

    fn index(&self, entries: &mut IndexEntries) {
        if !self.amount.is_zero() {
            entries.add(Index::DepositsByReference, reference_key(&self.reference));
        }
    }
}

/// What the treasurer has done about a withdrawal.
#[apply(word)]
pub enum WithdrawalStatus {
    /// Its USDC is in escrow, waiting for a treasurer.
    Pending = 1,
    /// A treasurer has paid it out.
    Settled = 2,
    /// A treasurer has given its USDC back to the account.
    Returned = 3,
    /// A treasurer is paying it, so no other should. Its USDC is still in escrow.
    Accepted = 4,
}

impl WithdrawalStatus {
    /// Whether it is yet to be settled or returned.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Accepted)
    }
}

/// A request to be paid USDC outside the chain.
#[apply(data)]
pub struct Withdrawal {
    /// Counted from 1, in the order that they were requested.
    pub id: WithdrawalId,
    /// Who asked, and who gets the USDC back if it is returned.
    pub account: Address,
    /// In USDC.
    pub amount: Amount,
    /// Where the treasurer should pay.
    pub destination: Name,
    /// The time of the block that took the request.
    pub requested_at: Timestamp,
    /// Whether it is still waiting and, if not, how it ended.
    pub status: WithdrawalStatus,
}

impl Record for Withdrawal {
    const TABLE: Table = Table::Withdrawal;
    type Key = WithdrawalId;

    fn key(&self) -> WithdrawalId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::WithdrawalsByAccount, self.account);
    }
}

/// A treasurer's word that it is paying a withdrawal out.
#[apply(data)]
pub struct Acceptance {
    /// The withdrawal that it took on.
    pub withdrawal: WithdrawalId,
    /// Only it may settle or return the withdrawal, while it has the role.
    pub treasurer: Address,
}

impl Record for Acceptance {
    const TABLE: Table = Table::Acceptance;
    type Key = WithdrawalId;

    fn key(&self) -> WithdrawalId {
        self.withdrawal
    }
}

/// A payment that has settled a withdrawal, kept so that it cannot settle another.
#[apply(data)]
pub struct Payout {
    /// The treasurer's name for the payment.
    pub reference: Reference,
    /// The withdrawal that it paid.
    pub withdrawal: WithdrawalId,
    /// The time of the block that settled it.
    pub at: Timestamp,
}

impl Payout {
    /// What a payment is kept under, whatever the case of its reference and the spaces around it.
    pub fn key_of(reference: &Reference) -> Hash {
        reference_key(reference)
    }
}

impl Record for Payout {
    const TABLE: Table = Table::Payout;
    type Key = Hash;

    fn key(&self) -> Hash {
        Self::key_of(&self.reference)
    }
}

/// An account's leave for a treasurer to pay all its USDC out.
#[apply(data)]
pub struct StandingOrder {
    /// Whose it is.
    pub account: Address,
    /// Where the treasurer should pay. Absent once it has been ended.
    pub destination: Option<Name>,
}

impl Record for StandingOrder {
    const TABLE: Table = Table::StandingOrder;
    type Key = Address;

    fn key(&self) -> Address {
        self.account
    }
}
