//! What governance and revocation do to pools.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, MeteredIndex, PoolName, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::recount_pool;
use crate::subjects::credit::records::{Balance, CreditSymbol, SYMBOL_PREFIX};
use crate::subjects::pool::records::{Pool, PoolLimits, PoolTerms};
use crate::value::{Amount, Symbol};

impl Pool {
    fn of_symbol(ledger: &Ledger, symbol: &Symbol) -> Outcome<Vec<Self>> {
        ledger.scan(&MeteredIndex::PoolsBySymbol.span(symbol)).collect()
    }

    pub(crate) fn add(ledger: &mut Ledger, terms: &PoolTerms, limits: PoolLimits) -> Outcome {
        let name = terms.name.symbol();
        let is_taken = name == Symbol::usdc() || name == Symbol::gov() || ledger.get::<CreditSymbol>(&name)?.is_some();
        require!(!is_taken, Refusal::AlreadyExists { table: Table::Symbol, id: name.to_string() });
        require!(!name.as_str().starts_with(SYMBOL_PREFIX), Flaw::BridgedSymbol);
        CreditSymbol::must_not_mirror(ledger, &name)?;
        require!(!terms.vintages.repeats(|year| year) && !terms.methodologies.repeats(|name| name), Flaw::Repeats);
        ledger.load::<CreditSymbol>(&terms.symbol)?;
        let limit = limits::POOLS_PER_SYMBOL;
        require!(Self::of_symbol(ledger, &terms.symbol)?.len() < limit, Refusal::ListFull { limit: limit as u64 });

        limits.check()?;
        ledger.create(&Self { terms: terms.clone(), limits, shares: Amount::ZERO, backing: Amount::ZERO })?;
        ledger.emit(Event::PoolSet { terms: terms.clone(), limits })
    }

    pub(crate) fn set_limits(ledger: &mut Ledger, name: PoolName, limits: PoolLimits) -> Outcome {
        limits.check()?;
        let pool = Self { limits, ..ledger.load(&name)? };
        ledger.put(&pool)?;
        ledger.emit(Event::PoolSet { terms: pool.terms, limits })
    }

    /// Takes a certificate that is being revoked out of the backing of every pool that holds some.
    pub(crate) fn write_down(ledger: &mut Ledger, certificate: &Certificate) -> Outcome {
        for pool in Self::of_symbol(ledger, &certificate.symbol)? {
            let held @ Balance { amount, .. } = Balance::of(ledger, pool.holder(), Asset::Credits(certificate.id))?;
            if amount.is_zero() {
                continue;
            }
            let pool = pool.terms.name;
            recount_pool(ledger, pool, certificate, |tonnes| tonnes.minus(amount))?;
            // Off the shelf, so that no redemption pays to step over them.
            ledger.put(&Balance { shelf: None, ..held })?;
            ledger.emit(Event::PoolWrittenDown { pool, certificate: certificate.id, amount })?;
        }
        Ok(())
    }
}
