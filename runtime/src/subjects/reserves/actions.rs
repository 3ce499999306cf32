//! Committing to reserves.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, MeteredIndex, ReservesId, Series};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Selection;
use crate::subjects::credit::records::{Balance, CreditSymbol};
use crate::subjects::pool::records::Pool;
use crate::subjects::reserves::records::{CurrentReserves, Reserves, SumNode};
use crate::value::Symbol;

/// Commits to what the sender owes its clients. It is refused if the total is more than the sender's unrevoked holdings,
/// escrows left out. It supersedes the sender's last commitment for that symbol.
#[apply(input)]
pub struct CommitReserves {
    /// The kind of credit, or the pool's shares, that the sender holds for its clients. Neither counts as the other.
    pub symbol: Symbol,
    /// The root of the sum tree of the clients' balances. Its sum is the total, in tonnes.
    pub root: SumNode,
}

impl CommitReserves {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let symbol = self.symbol.clone();
        let custodian = sender.address;
        let needed = self.root.sum;
        let available = if let Some(pool) = Pool::named(ledger, &symbol)? {
            Balance::of(ledger, custodian, Asset::Shares(pool.terms.name))?.amount.min(needed.in_range()?)
        } else {
            ledger.load::<CreditSymbol>(&symbol)?;
            Selection { holder: custodian.into(), symbol: &symbol, amount: needed.in_range()? }.available(ledger)?
        };
        require!(available == needed, Refusal::Insufficient { symbol, available, needed });

        let id = ReservesId(ledger.next_number(Series::Reserves)?);
        if ledger.rules.reserves_supersede {
            let earlier = MeteredIndex::ReservesByCustodian.span(&(custodian, &symbol)).reversed();
            let previous = ledger.scan::<Reserves>(&earlier).next().transpose()?;
            // Two in one block would each have been current at the same moment.
            let is_too_soon = previous.as_ref().is_some_and(|previous| previous.height == ledger.height);
            require!(!is_too_soon, Refusal::TooEarly { not_before: ledger.now.plus_ms(1) });
            ledger.put(&CurrentReserves { custodian, symbol: symbol.clone(), reserves: id, previous })?;
        }
        let reserves = Reserves { id, custodian, symbol, root: self.root, height: ledger.height, at: ledger.now };
        ledger.put(&reserves)?;
        ledger.emit(Event::ReservesCommitted { reserves })
    }
}
