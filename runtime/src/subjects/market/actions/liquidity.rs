//! Adding to a market's reserves, and taking a part of them back.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, PoolName};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Movement;
use crate::subjects::market::records::{Liquidity, Market, Stake};
use crate::subjects::pool::records::Pool;
use crate::value::{Address, Amount};

impl Liquidity {
    fn of(ledger: &Ledger, pool: PoolName, account: Address) -> Outcome<Self> {
        Ok(ledger.get(&(pool, account))?.unwrap_or(Self { pool, account, amount: Amount::ZERO }))
    }
}

/// Puts shares and USDC in a pool's market, at its price, for a part of its reserves and fees. The first to do so opens
/// the market with all of `max_cost`, and so sets the price.
#[apply(input)]
pub struct AddLiquidity {
    /// The pool's name. It must not be short.
    pub pool: PoolName,
    /// The most shares to put in. Rounding may leave a little.
    pub shares: Amount,
    /// The least USDC to put in with them, since a price that is too low loses as surely as one that is too high.
    pub min_cost: Amount,
    /// The most USDC to put in with them.
    pub max_cost: Amount,
}

impl AddLiquidity {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let pool = self.pool;
        let account = sender.address;
        let open = Market::trading(ledger, pool)?;
        // A market buys shares for its owners whenever someone sells.
        sender.must_be_admitted(ledger, &ledger.load_shared::<Pool>(&pool)?.terms.symbol)?;
        let stake = open.map_or_else(|| Market::opening(self.shares, self.max_cost), |it| it.adding(self.shares))?;
        let Stake { liquidity, shares, usdc } = stake;
        require!((self.min_cost..=self.max_cost).contains(&usdc), Refusal::MarketMoved { shares, usdc });

        let before =
            open.unwrap_or(Market { pool, shares: Amount::ZERO, usdc: Amount::ZERO, liquidity: Market::LOCKED });
        let market = Market {
            pool,
            shares: before.shares.plus(shares)?,
            usdc: before.usdc.plus(usdc)?,
            liquidity: before.liquidity.plus(liquidity)?,
        };
        Movement::new(account, market.holder(), Asset::Shares(pool), shares).make(ledger)?;
        Movement::new(account, market.holder(), Asset::Usdc, usdc).make(ledger)?;
        ledger.put(&market)?;
        let own = Liquidity::of(ledger, pool, account)?;
        ledger.put(&Liquidity { amount: own.amount.plus(liquidity)?, ..own })?;
        ledger.emit(Event::LiquidityAdded { account, stake, market })
    }
}

/// Takes the sender's part of a market's reserves back. It works while the pool is short, and whatever the country rule.
#[apply(input)]
pub struct RemoveLiquidity {
    /// The pool's name.
    pub pool: PoolName,
    /// How much of the sender's liquidity to give up.
    pub liquidity: Amount,
    /// The fewest shares to accept.
    pub min_shares: Amount,
    /// The least USDC to accept.
    pub min_proceeds: Amount,
}

impl RemoveLiquidity {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let pool = self.pool;
        let account = sender.address;
        let before: Market = ledger.get(&pool)?.ok_or(Refusal::NoMarket { pool })?;
        let own = Liquidity::of(ledger, pool, account)?;
        require!(self.liquidity <= own.amount, Refusal::TooLittleLiquidity { pool, available: own.amount });
        let stake @ Stake { liquidity, shares, usdc } = before.removing(self.liquidity)?;
        require!(shares >= self.min_shares && usdc >= self.min_proceeds, Refusal::MarketMoved { shares, usdc });

        let market = Market {
            pool,
            shares: before.shares.minus(shares)?,
            usdc: before.usdc.minus(usdc)?,
            liquidity: before.liquidity.minus(liquidity)?,
        };
        Movement::refund(Escrow::Market(pool), account, Asset::Shares(pool), shares).make(ledger)?;
        Movement::refund(Escrow::Market(pool), account, Asset::Usdc, usdc).make(ledger)?;
        ledger.put(&market)?;
        ledger.put(&Liquidity { amount: own.amount.beyond(liquidity), ..own })?;
        ledger.emit(Event::LiquidityRemoved { account, stake, market })
    }
}
