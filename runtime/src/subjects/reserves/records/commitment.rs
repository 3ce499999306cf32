//! A custodian's commitment.

use macro_rules_attribute::apply;

use super::SumNode;
use crate::names::{Index, ReservesId, Table};
use crate::state::{IndexEntries, Record};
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

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::ReservesByCustodian, (self.custodian, &self.symbol));
    }
}

/// The one commitment that claims a custodian's holdings of a symbol now. Each supersedes the one before it.
#[apply(data)]
pub struct CurrentReserves {
    /// The account that holds the credits.
    pub custodian: Address,
    /// The kind of credit.
    pub symbol: Symbol,
    /// Its latest commitment for that symbol.
    pub reserves: ReservesId,
    /// The commitment that it superseded. Absent if it is the first.
    pub previous: Option<Reserves>,
}

impl Record for CurrentReserves {
    const TABLE: Table = Table::CurrentReserves;
    type Key = (Address, Symbol);

    fn key(&self) -> Self::Key {
        (self.custodian, self.symbol.clone())
    }
}
