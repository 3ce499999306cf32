//! The treasury, deposits and withdrawals.

use macro_rules_attribute::apply;

use crate::names::{Table, WithdrawalId};
use crate::state::Record;
use crate::value::{Address, Amount, Name, Reference, Timestamp};

/// The treasurer owes the difference between these two.
#[apply(data)]
#[derive(Default)]
pub struct Treasury {
    pub deposited: Amount,
    pub paid_out: Amount,
}

impl Record for Treasury {
    const TABLE: Table = Table::Treasury;
    type Key = ();

    fn key(&self) {}
}

#[apply(data)]
pub struct Deposit {
    pub reference: Reference,
    pub account: Address,
    pub amount: Amount,
    pub at: Timestamp,
}

impl Record for Deposit {
    const TABLE: Table = Table::Deposit;
    type Key = Reference;

    fn key(&self) -> Reference {
        self.reference.clone()
    }
}

#[apply(word)]
pub enum WithdrawalStatus {
    Pending = 1,
    Settled = 2,
    Returned = 3,
}

#[apply(data)]
pub struct Withdrawal {
    pub id: WithdrawalId,
    pub account: Address,
    pub amount: Amount,
    pub destination: Name,
    pub requested_at: Timestamp,
    pub status: WithdrawalStatus,
}

impl Record for Withdrawal {
    const TABLE: Table = Table::Withdrawal;
    type Key = WithdrawalId;

    fn key(&self) -> WithdrawalId {
        self.id
    }
}
