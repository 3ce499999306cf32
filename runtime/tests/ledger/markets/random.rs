//! What must hold of any market and any pool, tried on seeded ones of every size.

use daucus_runtime::market::Stake;
use daucus_runtime::pool::{PoolLimits, PoolTerms};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const TRIES: u64 = 20_000;

/// As likely to have few digits as many.
fn up_to(rng: &mut ChaCha8Rng, most: Amount) -> Amount {
    let most = most.0.min(10_u64.pow(rng.random_range(0..=15)));
    Amount(rng.random_range(1..=most))
}

/// Runs `check` on a market and an amount of shares from each seed. It must find something to check in many.
fn for_any_market(check: impl Fn(Market, Amount, &mut ChaCha8Rng) -> Option<bool>) {
    let mut checked = 0;
    for seed in 0..TRIES {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let [shares, usdc] = [(); 2].map(|()| up_to(rng, Amount::MAX));
        let Ok(Stake { liquidity, .. }) = Market::opening(shares, usdc) else { continue };
        let market =
            Market { pool: "P".parse().unwrap(), shares, usdc, liquidity: Amount(liquidity.0 + Market::LOCKED.0) };
        let traded = up_to(rng, shares);
        let verdict = check(market, traded, rng);
        assert_ne!(verdict, Some(false), "seed {seed}: {traded} with {market:?}");
        checked += u64::from(verdict.is_some());
    }
    assert!(checked > TRIES / 4, "only {checked} could be checked");
}

fn bought(market: Market, shares: Amount) -> Option<(Market, u64)> {
    let cost = market.cost_of(shares).ok()?.0;
    Some((Market { shares: Amount(market.shares.0 - shares.0), usdc: Amount(market.usdc.0 + cost), ..market }, cost))
}

fn sold(market: Market, shares: Amount) -> Option<(Market, u64)> {
    let proceeds = market.proceeds_of(shares).ok()?.0;
    Some((
        Market { shares: Amount(market.shares.0 + shares.0), usdc: Amount(market.usdc.0 - proceeds), ..market },
        proceeds,
    ))
}

#[test]
fn no_swap_lowers_the_product_or_takes_a_reserve_out_of_range() {
    let product = |market: Market| u128::from(market.shares.0) * u128::from(market.usdc.0);
    for swap in [bought, sold] {
        for_any_market(|before, shares, _| {
            let (after, _) = swap(before, shares)?;
            Some(product(after) > product(before) && after.shares.in_range().is_ok() && after.usdc.in_range().is_ok())
        });
    }
}

#[test]
fn no_round_trip_gains() {
    for_any_market(|market, shares, _| {
        let (market, cost) = bought(market, shares)?;
        Some(sold(market, shares)?.1 < cost)
    });
    for_any_market(|market, shares, _| {
        let (market, proceeds) = sold(market, shares)?;
        Some(bought(market, shares)?.1 > proceeds)
    });
}

#[test]
fn no_split_trade_gains() {
    let in_two = |swap: fn(Market, Amount) -> Option<(Market, u64)>, market, shares: Amount, rng: &mut ChaCha8Rng| {
        let first = Amount(rng.random_range(0..shares.0));
        let (between, one) = swap(market, first)?;
        Some((one + swap(between, shares.beyond(first))?.1, swap(market, shares)?.1))
    };
    for_any_market(|market, shares, rng| in_two(bought, market, shares, rng).map(|(split, whole)| split >= whole));
    for_any_market(|market, shares, rng| in_two(sold, market, shares, rng).map(|(split, whole)| split <= whole));
}

#[test]
fn adding_liquidity_and_removing_it_gains_nothing_and_takes_nothing_from_others() {
    for_any_market(|before, offered, _| {
        let Stake { liquidity, shares, usdc } = before.adding(offered).ok()?;
        let after = Market {
            shares: Amount(before.shares.0 + shares.0),
            usdc: Amount(before.usdc.0 + usdc.0),
            liquidity: Amount(before.liquidity.0 + liquidity.0),
            ..before
        };
        let back = after.worth(liquidity);
        let others = after.worth(before.liquidity);
        let is_in_range = after.shares <= Amount::MAX && after.usdc <= Amount::MAX;
        let others_keep_theirs = others.shares >= before.shares && others.usdc >= before.usdc;
        Some(shares <= offered && back.shares <= shares && back.usdc <= usdc && others_keep_theirs && is_in_range)
    });
}

#[test]
fn no_redemption_dilutes_those_who_stay() {
    let terms: PoolTerms = serde_json::from_value(add_pool("P")["terms"].clone()).unwrap();
    for seed in 0..TRIES {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let shares = up_to(rng, Amount::MAX);
        let [backing, redeemed] = [(); 2].map(|()| up_to(rng, shares));
        let before = Pool { terms: terms.clone(), limits: PoolLimits::default(), shares, backing };
        let left = shares.beyond(redeemed);
        let after = Pool { shares: left, backing: Amount(backing.0 - before.worth(redeemed).0), ..before.clone() };
        assert!(after.backing <= after.shares && after.backing >= before.worth(left), "seed {seed}");
    }
}
