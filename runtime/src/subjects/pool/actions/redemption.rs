//! Turning shares back into credits.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Abort, Ledger, Outcome, require};
use crate::names::{Asset, Escrow, Place, PoolName};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Balance, Certificates};
use crate::subjects::pool::records::Pool;
use crate::subjects::retirement::records::Dedication;
use crate::value::Amount;

/// Gives up shares for their part of a pool's unrevoked credits. The oldest go first, and nobody can choose.
#[apply(input)]
pub struct RedeemShares {
    /// The pool's name.
    pub pool: PoolName,
    /// From the sender's balance.
    pub shares: Amount,
    /// The fewest tonnes to accept. A revocation lowers what a share gives.
    pub min_amount: Amount,
    /// If present, the credits are retired at once, for this.
    pub retire: Option<Dedication>,
}

impl RedeemShares {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { pool: name, shares, min_amount, .. } = self;
        let account = sender.address;
        let pool: Pool = ledger.load(&name)?;
        let symbol = &pool.terms.symbol;
        let available = Balance::of(ledger, account, Asset::Shares(name))?.amount;
        require!(
            shares.in_range()? <= available,
            Refusal::Insufficient { symbol: name.symbol(), available, needed: shares }
        );
        let amount = pool.worth(shares);
        require!(!amount.is_zero(), Refusal::ComesToNothing { least: pool.shares_for(Amount(1)) });
        require!(amount >= min_amount, Refusal::RedeemsTooLittle { amount, min_amount });

        let oldest = Selection { holder: pool.holder(), symbol, amount }.take(ledger, &Certificates::default());
        let lines = oldest.map_err(|abort| match abort.refusal() {
            Some(&Refusal::SpansTooMany { limit, would_fit }) => {
                let too_many = pool.shares_for(Amount(would_fit.0 + 1)).unwrap_or_default();
                Abort::from(Refusal::RedeemsTooMany { limit, most: too_many.beyond(Amount(1)) })
            }
            _ => abort,
        })?;
        // As with credits, a holder whose country has since been barred can still retire what it has.
        let retirement = match &self.retire {
            Some(dedication) => Some(Escrow::Pool(name).retire(ledger, account, symbol, &lines, dedication)?),
            None => Movement::make_all(ledger, pool.holder(), account, &lines).map(|()| None)?,
        };
        Movement::new(account, Place::Issued, Asset::Shares(name), shares).make(ledger)?;
        ledger.emit(Event::Redeemed { pool: name, account, shares, amount, retirement })
    }
}
