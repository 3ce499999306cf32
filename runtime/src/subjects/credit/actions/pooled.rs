//! Keeping a pool's totals in step with its balances.

use crate::ledger::{Ledger, Outcome, require};
use crate::names::PoolName;
use crate::refusal::Refusal;
use crate::state::Record;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::pool::records::{Pool, PoolStock};
use crate::value::{Amount, Symbol};

impl Pool {
    /// The pool whose shares go by `symbol`, if there is one.
    pub(crate) fn named(ledger: &Ledger, symbol: &Symbol) -> Outcome<Option<Self>> {
        if ledger.rules.symbols_may_be_pools { ledger.get(&symbol.into()) } else { Ok(None) }
    }
}

/// Changes a pool's backing, and the stock that `certificate` counts in. However credits come to a pool, it never has
/// more than its shares, so no share is ever worth over a tonne.
pub(crate) fn recount_pool(
    ledger: &mut Ledger,
    name: PoolName,
    certificate: &Certificate,
    change: impl Fn(Amount) -> Result<Amount, Refusal>,
) -> Outcome {
    let pool: Pool = ledger.load(&name)?;
    let backing = change(pool.backing)?;
    require!(backing <= pool.shares, Refusal::PoolFull { pool: name, room: pool.missing() });
    ledger.put(&Pool { backing, ..pool })?;

    let empty = PoolStock::of(name, certificate);
    let stock = ledger.get(&empty.key())?.unwrap_or(empty);
    ledger.put(&PoolStock { amount: change(stock.amount)?, ..stock })
}
