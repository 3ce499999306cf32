//! The price of a swap, and a part of a market.

use daucus_runtime::market::{Liquidity, Stake};
use daucus_runtime::refusal::Refusal;

use super::*;

/// A market of 1,000 t and 50,000 USDC, which the buyer opened. It keeps 200 shares.
fn open() -> Registry {
    let mut r = Registry::with_pool(&[300, 900]);
    r.ok("buyer", json!([deposit("1200"), add_liquidity("1000", "50000")]));
    r
}

fn swapped(r: &mut Registry, action: Value) -> Amount {
    r.told("buyer2", action, "swapped", "usdc")
}

fn liquidity_of(r: &Registry, name: &str) -> String {
    r.record::<Liquidity>(&("P-BIOW".parse().unwrap(), address(name))).unwrap().amount.to_string()
}

#[test]
fn the_worked_figures_hold_and_a_limit_is_answered_with_the_quote() {
    let mut r = open();
    assert_eq!((r.market().liquidity, liquidity_of(&r, "buyer")), (amount("7071.067811"), "7071.066811".into()));
    let capped = with(buy_shares("10"), "max_cost", json!("506.570215"));
    assert_eq!(r.refused("buyer2", capped, "cost_too_high")["cost"], "506.570216");
    assert_eq!(swapped(&mut r, with(buy_shares("10"), "max_cost", json!("506.570216"))), amount("506.570216"));
    let floored = with(sell_shares("10"), "min_proceeds", json!("503.565613"));
    assert_eq!(r.refused("buyer2", floored, "proceeds_too_low")["proceeds"], "503.565612");
    assert_eq!(swapped(&mut r, sell_shares("10")), amount("503.565612"));
    assert_eq!(r.holds(address("buyer2"), "USDC"), amount("999996.995396"));
}

#[test]
fn buying_and_retiring_is_one_step_that_leaves_the_buyer_nothing_but_a_receipt() {
    let mut r = open();
    assert_eq!(r.told("buyer2", with(buy_shares("10"), "retire", town()), "retired", "amount"), amount("10"));
    let held = [SHARES, "certificate:1"].map(|asset| r.holds(address("buyer2"), asset));
    assert_eq!((held, r.pool().0), ([Amount::ZERO; 2], amount("1190")));
}

#[test]
fn a_swap_does_the_same_work_however_many_certificates_the_pool_holds() {
    let work = |tonnes: &[u64]| {
        let mut r = Registry::with_pool(tonnes);
        r.ok("buyer", json!([deposit("60"), add_liquidity("50", "500")]));
        [buy_shares("1"), sell_shares("1")].map(|swap| r.send("buyer2", swap)).map(|it| (it.failure, it.work))
    };
    assert_eq!(work(&[60]), work(&[1; 60]));
}

#[test]
fn the_whole_reserve_cannot_be_bought_and_the_refusal_says_what_can() {
    let mut r = open();
    let most = r.refused("buyer2", buy_shares("1000"), "too_much_for_market")["most"].clone();
    let most = amount(most.as_str().unwrap());
    let market = r.market();
    assert!(market.usdc.0 + market.cost_of(most).unwrap().0 <= Amount::MAX.0);
    assert_eq!(market.cost_of(Amount(most.0 + 1)), Err(Refusal::TooMuchForMarket { pool: market.pool, most }));
    r.refused("buyer2", buy_shares("0"), "amount_out_of_range");
}

#[test]
fn the_largest_amounts_are_quoted_exactly_and_no_reserve_passes_a_billion() {
    let pool = "P-BIOW".parse().unwrap();
    let half = Amount(Amount::MAX.0 / 2);
    let full = Market { pool, shares: Amount::MAX, usdc: Amount::MAX, liquidity: Amount::MAX };
    assert_eq!(Market::opening(Amount::MAX, Amount::MAX).unwrap().liquidity, Amount::MAX.beyond(Market::LOCKED));
    let no_room = Refusal::TooMuchForMarket { pool, most: Amount::ZERO };
    assert_eq!([full.cost_of(Amount(1)), full.proceeds_of(Amount(1))], [Err(no_room.clone()), Err(no_room.clone())]);
    assert_eq!(full.adding(Amount(1)), Err(no_room));

    assert_eq!(Market { shares: half, ..full }.proceeds_of(half), Ok(Amount(499_248_873_309_964)));
    assert_eq!(Market { usdc: half, ..full }.cost_of(Amount(Amount::MAX.0 / 4)), Ok(Amount(167_168_171_180_208)));
    let halved = Market { pool, shares: half, usdc: half, liquidity: half };
    assert_eq!(halved.adding(half), Ok(Stake { liquidity: half, shares: half, usdc: half }));
}

#[test]
fn what_rounds_to_nothing_is_refused_with_the_least_that_does_not() {
    let mut r = Registry::with_pool(&[2_000]);
    r.ok("buyer", deposit("2000"));
    r.refused("buyer", sell_shares("1"), "no_market");
    r.refused("buyer", add_liquidity("0.001", "0.001"), "comes_to_nothing");
    r.ok("buyer", add_liquidity("1000", "1"));
    for action in [sell_shares("0.000001"), add_liquidity("0.000001", "1")] {
        let least = amount(r.refused("buyer", action.clone(), "comes_to_nothing")["least"].as_str().unwrap());
        r.refused("buyer", with(action.clone(), "shares", json!(Amount(least.0 - 1))), "comes_to_nothing");
        r.ok("buyer", with(action, "shares", json!(least)));
    }
    r.refused("buyer", remove_liquidity("0"), "comes_to_nothing");
}

#[test]
fn liquidity_goes_in_and_out_at_the_price_and_within_its_limits() {
    let mut r = open();
    r.ok("buyer", transfer("buyer2", "P-BIOW", "100"));
    let moved = r.refused("buyer2", add_liquidity("100", "4999"), "market_moved");
    assert_eq!((&moved["shares"], &moved["usdc"]), (&json!("100.000000"), &json!("5000.000000")));
    r.refused("buyer2", with(add_liquidity("100", "6000"), "min_cost", json!("5001")), "market_moved");
    r.ok("buyer2", add_liquidity("100", "6000"));
    assert_eq!(liquidity_of(&r, "buyer2"), "707.106781");

    r.refused("buyer2", remove_liquidity("707.106782"), "too_little_liquidity");
    r.refused("buyer2", with(remove_liquidity("707.106781"), "min_shares", json!("100")), "market_moved");
    r.ok("buyer2", remove_liquidity("707.106781"));
    let held = [SHARES, "USDC"].map(|asset| r.holds(address("buyer2"), asset));
    assert_eq!(held, [amount("99.999999"), amount("999999.999999")]);
}

#[test]
fn an_emptied_market_keeps_its_price_and_can_be_filled_again() {
    let mut r = open();
    r.ok("buyer", remove_liquidity(&liquidity_of(&r, "buyer")));
    let left = r.market();
    assert_eq!((left.liquidity, left.shares, left.usdc), (Market::LOCKED, Amount(142), Amount(7_072)));
    r.refused("buyer", sell_shares("10"), "no_market");
    r.ok("buyer", add_liquidity("1000", "50000"));
    assert!((amount("49.8")..amount("50")).contains(&r.market().price()));
    assert!(swapped(&mut r, buy_shares("10")) < amount("510"));
}

#[test]
fn a_short_pool_stops_swaps_and_new_liquidity_but_lets_owners_leave() {
    let mut r = open();
    r.ok("operator", revoke(1));
    for action in [buy_shares("1"), sell_shares("1"), add_liquidity("1", ANY_COST)] {
        assert_eq!(r.refused("buyer", action, "pool_short")["missing"], "300.000000");
    }
    r.ok("buyer", json!([remove_liquidity("7000"), redeem("1000")]));
}

#[test]
fn a_barred_holder_can_sell_and_leave_the_market_but_not_buy_or_join() {
    let mut r = open();
    r.govern(bar_brazil());
    for action in [buy_shares("1"), with(buy_shares("1"), "retire", town()), add_liquidity("1", ANY_COST)] {
        r.refused("buyer", action, "country_barred");
    }
    r.ok("buyer", json!([sell_shares("1"), remove_liquidity("1")]));
}
