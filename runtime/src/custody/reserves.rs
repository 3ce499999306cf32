//! Proof of reserves: a custodian commits to what it owes its clients, and the chain checks that it holds as much.

use macro_rules_attribute::apply;

use super::SumNode;
use crate::account::Account;
use crate::chain::Series;
use crate::credit::{CreditSymbol, Selection};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::Refusal;
use crate::state::{Record, Table};
use crate::value::{Address, Symbol, Timestamp};

serial_id!(ReservesId);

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

/// It is refused if the total is more than the sender's unrevoked holdings, escrows left out.
#[apply(input)]
pub struct CommitReserves {
    pub symbol: Symbol,
    pub root: SumNode,
}

impl CommitReserves {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let CreditSymbol { symbol, .. } = ledger.load(&self.symbol)?;
        let (custodian, needed) = (sender.address, self.root.sum.in_range()?);
        let available = Selection { holder: custodian.into(), symbol: &symbol, amount: needed }.available(ledger)?;
        require!(available == needed, Refusal::Insufficient { symbol, available, needed });

        let id = ReservesId(ledger.next_number(Series::Reserves)?);
        let reserves = Reserves { id, custodian, symbol, root: self.root, height: ledger.height, at: ledger.now };
        ledger.put(&reserves)?;
        ledger.emit(Event::ReservesCommitted { reserves })
    }
}
