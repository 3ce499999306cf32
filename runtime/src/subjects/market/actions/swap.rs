//! Buying and selling shares.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Holder, PoolName};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Movement;
use crate::subjects::market::records::{Market, Side};
use crate::subjects::pool::actions::RedeemShares;
use crate::subjects::pool::records::Pool;
use crate::subjects::retirement::records::Dedication;
use crate::value::{Address, Amount};

impl Market {
    /// A pool's market, if it has been opened. It is refused unless each share is a whole tonne.
    pub(super) fn trading(ledger: &Ledger, pool: PoolName) -> Outcome<Option<Self>> {
        ledger.load_shared::<Pool>(&pool)?.check_whole()?;
        ledger.get(&pool)
    }

    /// The same, refusing one that was never opened, or that everyone has left.
    fn swapping(ledger: &Ledger, pool: PoolName) -> Outcome<Self> {
        Ok(Self::trading(ledger, pool)?.filter(Self::has_owners).ok_or(Refusal::NoMarket { pool })?)
    }

    fn swap(self, ledger: &mut Ledger, account: Address, side: Side, shares: Amount, usdc: Amount) -> Outcome {
        let market = match side {
            Side::Buy => Self { shares: self.shares.minus(shares)?, usdc: self.usdc.plus(usdc)?, ..self },
            Side::Sell => Self { shares: self.shares.plus(shares)?, usdc: self.usdc.minus(usdc)?, ..self },
        };
        let trader = Holder::from(account);
        let (seller, buyer) = if side == Side::Buy { (self.holder(), trader) } else { (trader, self.holder()) };
        Movement::new(buyer, seller, Asset::Usdc, usdc).make(ledger)?;
        Movement::new(seller, buyer, Asset::Shares(self.pool), shares).make(ledger)?;
        ledger.put(&market)?;
        ledger.emit(Event::Swapped { account, side, shares, usdc, market })
    }
}

/// Buys a pool's shares from its market. It is refused while the pool is short, so each share is a tonne.
#[apply(input)]
pub struct BuyShares {
    /// The pool's name.
    pub pool: PoolName,
    /// How many to buy.
    pub shares: Amount,
    /// The most USDC to pay.
    pub max_cost: Amount,
    /// If present, they are redeemed and their credits are retired at once, for this.
    pub retire: Option<Dedication>,
}

impl BuyShares {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { pool, shares, max_cost, .. } = self;
        let market = Market::swapping(ledger, pool)?;
        let cost = market.cost_of(shares)?;
        require!(cost <= max_cost, Refusal::CostTooHigh { cost, max_cost });

        market.swap(ledger, sender.address, Side::Buy, shares, cost)?;
        if self.retire.is_some() {
            RedeemShares { pool, shares, min_amount: shares, retire: self.retire.clone() }.execute(ledger, sender)?;
        }
        Ok(())
    }
}

/// Sells the sender's shares to their pool's market. It is refused while the pool is short.
#[apply(input)]
pub struct SellShares {
    /// The pool's name.
    pub pool: PoolName,
    /// How many to sell.
    pub shares: Amount,
    /// The least USDC to accept.
    pub min_proceeds: Amount,
}

impl SellShares {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { pool, shares, min_proceeds } = self;
        let market = Market::swapping(ledger, pool)?;
        let proceeds = market.proceeds_of(shares)?;
        require!(proceeds >= min_proceeds, Refusal::ProceedsTooLow { proceeds, min_proceeds });

        market.swap(ledger, sender.address, Side::Sell, shares, proceeds)
    }
}
