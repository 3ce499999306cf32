//! A market's reserves, the quotes that follow from them, and whose they are.

use macro_rules_attribute::apply;

use crate::checked::{down, narrow, quotient, up};
use crate::names::{Escrow, Holder, Index, PoolName, Table};
use crate::refusal::Refusal;
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Amount};

/// Of each 10,000 that a trader puts in, this much counts. The other 0.3% stays with those who gave the liquidity.
const AFTER_FEE: u128 = 9_970;
const WHOLE: u128 = 10_000;

/// Which way a trader's shares went.
#[apply(word)]
pub enum Side {
    /// From the market, for USDC.
    Buy = 1,
    /// To the market, for USDC.
    Sell = 2,
}

/// The reserves that a pool's shares are swapped against. Neither is ever zero, or over a billion.
#[apply(data)]
#[derive(Copy)]
pub struct Market {
    /// The pool whose shares it trades.
    pub pool: PoolName,
    /// The shares that it holds.
    pub shares: Amount,
    /// The USDC that it holds.
    pub usdc: Amount,
    /// The parts that the reserves are owned in, the locked ones included.
    pub liquidity: Amount,
}

impl Record for Market {
    const TABLE: Table = Table::Market;
    type Key = PoolName;

    fn key(&self) -> PoolName {
        self.pool
    }
}

/// Some liquidity, and the reserves that it is had for.
#[apply(data)]
#[derive(Copy)]
pub struct Stake {
    /// The parts of the market.
    pub liquidity: Amount,
    /// The shares that go in, or come out.
    pub shares: Amount,
    /// The USDC that goes in, or comes out.
    pub usdc: Amount,
}

fn wide(amount: Amount) -> u128 {
    amount.0.into()
}

impl Market {
    /// Of the first liquidity, this much belongs to nobody, so that a market never empties and always has a price.
    pub const LOCKED: Amount = Amount(1_000);

    /// Who holds its reserves.
    pub fn holder(&self) -> Holder {
        Escrow::Market(self.pool).into()
    }

    /// Without any, it keeps its price and makes no swaps, since its few grams would give almost nothing for them.
    pub fn has_owners(&self) -> bool {
        self.liquidity > Self::LOCKED
    }

    /// The USDC for one share that its reserves stand at, before the fee and before a trade moves them.
    pub fn price(&self) -> Amount {
        self.usdc.price_for(self.shares).unwrap_or(Amount(u64::MAX))
    }

    fn check_room(&self, shares: Amount, most: Amount) -> Result<(), Refusal> {
        if shares.in_range()? <= most { Ok(()) } else { Err(Refusal::TooMuchForMarket { pool: self.pool, most }) }
    }

    /// The USDC that buys these shares.
    pub fn cost_of(&self, shares: Amount) -> Result<Amount, Refusal> {
        // What the most USDC that fits would buy. That is always less than the whole reserve.
        let room = AFTER_FEE * wide(Amount::MAX.beyond(self.usdc));
        self.check_room(shares, quotient(room, wide(self.shares), WHOLE * wide(self.usdc) + room)?)?;
        let left = AFTER_FEE * wide(self.shares.minus(shares)?);
        let value =
            (WHOLE * wide(shares)).checked_mul(wide(self.usdc)).filter(|_| left > 0).ok_or(Refusal::Overflow)?;
        narrow(value.div_ceil(left)).map(Amount)
    }

    /// The USDC that selling these shares brings.
    pub fn proceeds_of(&self, shares: Amount) -> Result<Amount, Refusal> {
        self.check_room(shares, Amount::MAX.beyond(self.shares))?;
        let sold = AFTER_FEE * wide(shares);
        let proceeds = quotient(sold, wide(self.usdc), WHOLE * wide(self.shares) + sold)?;
        if proceeds.is_zero() {
            let for_each = AFTER_FEE * wide(self.usdc.beyond(Amount(1)));
            let least = (for_each > 0).then(|| (WHOLE * wide(self.shares)).div_ceil(for_each));
            return Err(Refusal::ComesToNothing { least: least.map(narrow).transpose()?.map(Amount) });
        }
        Ok(proceeds)
    }

    /// What opens a market with these reserves. The locked part is not in the stake.
    pub fn opening(shares: Amount, usdc: Amount) -> Result<Stake, Refusal> {
        let whole = Amount(narrow((wide(shares.in_range()?) * wide(usdc.in_range()?)).isqrt())?);
        let liquidity = whole.beyond(Self::LOCKED);
        if liquidity.is_zero() {
            let smallest = Amount(Self::LOCKED.0 + 1);
            return Err(Refusal::ComesToNothing { least: Some(up(smallest, smallest, usdc)?) });
        }
        Ok(Stake { liquidity, shares, usdc })
    }

    /// What adding up to this many shares gives and takes.
    pub fn adding(&self, shares: Amount) -> Result<Stake, Refusal> {
        let fits_in = |reserve| down(Amount::MAX.beyond(reserve), self.shares, reserve).unwrap_or(Amount::MAX);
        self.check_room(shares, fits_in(self.shares).min(fits_in(self.usdc)))?;
        let liquidity = down(shares, self.liquidity, self.shares)?;
        if liquidity.is_zero() {
            return Err(Refusal::ComesToNothing { least: Some(up(Amount(1), self.shares, self.liquidity)?) });
        }
        let part_of = |reserve| up(liquidity, reserve, self.liquidity);
        Ok(Stake { liquidity, shares: part_of(self.shares)?, usdc: part_of(self.usdc)? })
    }

    /// The reserves that some of its liquidity stands for now.
    pub fn worth(&self, liquidity: Amount) -> Stake {
        let part_of = |reserve| down(liquidity, reserve, self.liquidity).unwrap_or_default();
        Stake { liquidity, shares: part_of(self.shares), usdc: part_of(self.usdc) }
    }

    /// One of the two may be zero, or a market that had been all but bought out would hold its owners' USDC fast.
    pub(crate) fn removing(&self, liquidity: Amount) -> Result<Stake, Refusal> {
        let stake = self.worth(liquidity);
        if stake.shares.is_zero() && stake.usdc.is_zero() {
            let least = up(Amount(1), self.liquidity, self.shares.max(self.usdc))?;
            return Err(Refusal::ComesToNothing { least: Some(least) });
        }
        Ok(stake)
    }
}

/// One account's part of a market.
#[apply(data)]
#[derive(Copy)]
pub struct Liquidity {
    /// The market's pool.
    pub pool: PoolName,
    /// Who added it, and alone can remove it.
    pub account: Address,
    /// Of the market's `liquidity`.
    pub amount: Amount,
}

impl Record for Liquidity {
    const TABLE: Table = Table::Liquidity;
    type Key = (PoolName, Address);

    fn key(&self) -> Self::Key {
        (self.pool, self.account)
    }

    fn index(&self, entries: &mut IndexEntries) {
        if !self.amount.is_zero() {
            entries.add(Index::LiquidityByAccount, self.account);
        }
    }
}
