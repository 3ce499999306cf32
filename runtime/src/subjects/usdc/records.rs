//! The treasury, deposits and withdrawals.

use macro_rules_attribute::apply;

use crate::names::{Table, WithdrawalId};
use crate::state::Record;
use crate::value::{Address, Amount, Name, Reference, Timestamp};

/// The treasurer owes the difference between these two.
#[apply(data)]
#[derive(Default)]
pub struct Treasury {
    /// All the USDC that has ever been credited to accounts.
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
    /// In USDC.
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
}
