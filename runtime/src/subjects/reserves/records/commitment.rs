//! A custodian's commitment.

use macro_rules_attribute::apply;

use super::SumNode;
use crate::names::{ReservesId, Table};
use crate::state::Record;
use crate::value::{Address, Symbol, Timestamp};

/// It says what was so at one moment, and locks nothing.
#[apply(data)]
pub struct Reserves {
    pub id: ReservesId,
    pub custodian: Address,
    pub symbol: Symbol,
    /// The root of the tree of the clients' balances, whose sum is their total.
    pub root: SumNode,
    pub height: u64,
    pub at: Timestamp,
}

impl Record for Reserves {
    const TABLE: Table = Table::Reserves;
    type Key = ReservesId;

    fn key(&self) -> ReservesId {
        self.id
    }
}
