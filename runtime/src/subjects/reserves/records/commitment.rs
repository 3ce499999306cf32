//! A custodian's commitment.

use macro_rules_attribute::apply;

use super::SumNode;
use crate::names::{ReservesId, Table};
use crate::state::Record;
use crate::value::{Address, Symbol, Timestamp};

/// It says what was so at one moment, and locks nothing.
#[apply(data)]
pub struct Reserves {
    /// Counted from 1, in the order that they were committed.
    pub id: ReservesId,
    /// The account that committed to it, and that then held at least the total.
    pub custodian: Address,
    /// The kind of credit that it owes its clients.
    pub symbol: Symbol,
    /// The root of the tree of the clients' balances, whose sum is their total.
    pub root: SumNode,
    /// The block in which its holdings were checked.
    pub height: u64,
    /// The time of that block.
    pub at: Timestamp,
}

impl Record for Reserves {
    const TABLE: Table = Table::Reserves;
    type Key = ReservesId;

    fn key(&self) -> ReservesId {
        self.id
    }
}
