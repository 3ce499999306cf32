//! Part of the first promise: a market holds the reserves that it quotes from, and all its liquidity has an owner.

use crate::breach::{Sums, Upheld, promise};
use crate::names::Asset;
use crate::state::State;
use crate::subjects::credit::records::Balance;
use crate::subjects::market::records::{Liquidity, Market};
use crate::value::Amount;

pub(crate) fn markets_hold_their_reserves(state: &dyn State) -> Upheld {
    let mut unowned = Sums::default();
    for market in state.all::<Market>() {
        let market @ Market { pool, shares, usdc, liquidity } = market?;
        for (asset, reserve) in [(Asset::Shares(pool), shares), (Asset::Usdc, usdc)] {
            let held = state.record::<Balance>(&(market.holder(), asset))?.map(|balance| balance.amount);
            promise!(1, held == Some(reserve), "the market of {pool} does not hold its {reserve} of {asset}");
            promise!(1, (Amount(1)..=Amount::MAX).contains(&reserve), "the market of {pool} has {reserve} of {asset}");
        }
        let product = u128::from(shares.0) * u128::from(usdc.0);
        promise!(1, u128::from(liquidity.0).pow(2) <= product, "the market of {pool} has less than was put in it");
        unowned.add(pool, i128::from(liquidity.0) - i128::from(Market::LOCKED.0));
    }
    for part in state.all::<Liquidity>() {
        let Liquidity { pool, amount, .. } = part?;
        unowned.add(pool, -i128::from(amount.0));
    }
    promise!(1, unowned.0.is_empty(), "a market's liquidity is not the sum of its owners' and the locked part");
    Ok(())
}
