//! Deposits, redemptions, and who bears a revocation.

use daucus_runtime::event::Event;
use daucus_runtime::pool::PoolStock;
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::state::State;
use daucus_runtime::value::Hash;

use super::*;

/// A pool of 20 t of certificate 1 and 80 t of 2, whose shares the buyers have half each. The buyer keeps 50 t of 3.
fn pooled() -> Registry {
    let mut r = Registry::with_pool(&[20, 80, 50]);
    r.ok("buyer", json!([deposit("100"), transfer("buyer2", "P-BIOW", "50")]));
    r
}

fn redeemed(r: &mut Registry, from: &str, shares: &str) -> Amount {
    r.told(from, redeem(shares), "redeemed", "amount")
}

fn whole(shares: u32, backing: u32) -> (Amount, Amount) {
    (Amount::whole(shares), Amount::whole(backing))
}

fn cover(certificate: u64, tonnes: &str) -> Value {
    json!({ "type": "cover_escrow", "certificate": certificate, "amount": tonnes, "escrow": "pool:P-BIOW" })
}

fn donate(tonnes: &str) -> Value {
    json!({ "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": tonnes })
}

#[test]
fn a_share_is_a_tonne_and_the_oldest_credits_leave_first() {
    let mut r = pooled();
    assert_eq!(r.pool(), whole(100, 100));
    r.ok("buyer2", with(redeem("25"), "retire", town()));
    let receipt: Retirement = r.record(&RetirementId(1)).unwrap();
    let lines: Vec<_> = receipt.lines.iter().map(|line| (line.certificate.0, line.amount)).collect();
    assert_eq!((receipt.account, lines), (address("buyer2"), vec![(1, amount("20")), (2, amount("5"))]));
    assert_eq!(r.pool(), whole(75, 75));
    assert_eq!(r.refused("buyer2", redeem("26"), "insufficient")["available"], "25.000000");
}

#[test]
fn with_a_fifth_revoked_ten_shares_give_eight_tonnes_and_eighteen_restore_the_pool() {
    let mut r = pooled();
    r.ok("operator", revoke(1));
    assert_eq!(r.pool(), whole(100, 80));
    let hoped = with(redeem("10"), "min_amount", json!("10"));
    assert_eq!(r.refused("buyer2", hoped, "redeems_too_little")["amount"], "8.000000");
    assert_eq!(redeemed(&mut r, "buyer2", "10"), amount("8"));
    assert_eq!(r.refused("buyer", deposit("1"), "pool_short")["missing"], "18.000000");
    assert_eq!(r.refused("buyer", top_up("18.000001"), "pool_full")["room"], "18.000000");
    r.ok("buyer", top_up("18"));
    assert_eq!((r.pool(), r.holds(address("buyer"), SHARES)), (whole(90, 90), amount("50")));
    r.ok("buyer", deposit("1"));
    r.refused("buyer", top_up("0.000001"), "pool_full");
}

#[test]
fn a_redemption_before_a_revocation_takes_the_credits_as_they_are_and_one_after_it_takes_its_part_of_the_loss() {
    let mut before = pooled();
    assert_eq!(redeemed(&mut before, "buyer2", "10"), amount("10"));
    before.ok("operator", revoke(1));
    assert_eq!((before.pool(), before.holds(address("buyer2"), "certificate:1")), (whole(90, 80), amount("10")));

    let mut after = pooled();
    after.ok("operator", revoke(1));
    assert_eq!([redeemed(&mut after, "buyer2", "50"), redeemed(&mut after, "buyer", "50")], [amount("40"); 2]);
}

#[test]
fn a_revocation_counts_at_once_for_a_redemption_in_the_same_block() {
    let mut r = pooled();
    r.grant("buyer2", "operator");
    let events = r.ok("buyer2", json!([redeem("10"), revoke(2), redeem("9")]));
    let amounts =
        events.iter().filter_map(|it| if let Event::Redeemed { amount, .. } = it { Some(*amount) } else { None });
    assert_eq!(amounts.collect::<Vec<_>>(), [amount("10"), amount("1")]);
}

#[test]
fn nobody_can_deposit_just_before_a_cover_and_a_cover_adds_no_more_than_is_missing() {
    let mut r = pooled();
    r.ok("buyer", donate("30"));
    r.ok("operator", revoke(1));
    let execute = r.pass(json!([cover(1, "20")]));
    r.ok("buyer2", redeem("10"));
    r.wait_ms(r.tip.parameters.timelock_ms);
    r.refused("buyer", deposit("10"), "pool_short");
    r.ok("council3", execute);
    assert_eq!((r.pool(), r.certificate(1).shortfall), (whole(90, 90), amount("2")));
    r.refused("council1", propose(cover(1, "2")), "pool_full");
}

#[test]
fn a_wholly_revoked_pool_gives_nothing_and_keeps_its_shares_until_it_is_topped_up() {
    let mut r = pooled();
    r.ok("operator", json!([revoke(1), revoke(2)]));
    assert_eq!(r.refused("buyer2", redeem("50"), "comes_to_nothing")["least"], Value::Null);
    r.ok("buyer2", transfer("buyer", "P-BIOW", "1"));
    r.ok("buyer", top_up("1"));
    assert_eq!(r.refused("buyer2", redeem("0.000099"), "comes_to_nothing")["least"], "0.000100");
    assert_eq!(redeemed(&mut r, "buyer2", "0.0001"), Amount(1));
}

#[test]
fn the_last_redeemer_takes_what_rounding_left_and_the_pool_starts_afresh() {
    let mut r = Registry::with_pool(&[1, 2, 5]);
    r.ok("buyer", deposit("3"));
    r.ok("operator", revoke(1));
    let parts = ["1", "1", "1"].map(|shares| redeemed(&mut r, "buyer", shares));
    assert_eq!((parts, r.pool()), ([Amount(666_666), Amount(666_667), Amount(666_667)], whole(0, 0)));
    r.ok("buyer", deposit("5"));
    assert_eq!(r.pool(), whole(5, 5));
}

#[test]
fn over_a_thousand_tiny_or_revoked_certificates_at_the_front_block_nobody() {
    let mut r = Registry::new();
    r.govern(json!([{ "type": "add_symbol", "symbol": "X-VCU", "benefit": "reduction", "floor_price": "0" }]));
    r.govern(json!([{ "type": "add_pool", "terms": { "name": "P-BIOW", "symbol": "X-VCU" } }]));
    let ids: Vec<_> = (1..=1_100).collect();
    for some in ids.chunks(550) {
        r.ok("bridge", some.iter().map(|id| bridge_in(&verra(*id, *id), 1)).collect());
        r.ok("buyer", some.iter().map(|id| with(deposit("0.000001"), "certificates", json!([id]))).collect());
    }
    r.ok("bridge", bridge_in(&verra(2_001, 2_010), 10));
    r.ok("buyer", with(deposit("10"), "certificates", json!([1_101])));

    let mut tiny = r.clone();
    assert_eq!(tiny.refused("buyer", redeem("1"), "redeems_too_many")["most"], "0.001000");
    tiny.ok("buyer", with(redeem("0.001"), "retire", town()));
    tiny.ok("buyer", redeem("10.0001"));

    let work_of_one = |r: &Registry| r.clone().send("buyer", redeem("0.000002")).work;
    let among_good_ones = work_of_one(&r);
    for some in ids.chunks(550) {
        r.ok("bridge", some.iter().copied().map(revoke).collect());
    }
    assert!(work_of_one(&r) <= among_good_ones);
    assert_eq!(redeemed(&mut r, "buyer", "10.0011"), amount("10"));
}

#[test]
fn the_most_that_can_be_redeemed_is_exact_in_a_pool_that_is_short() {
    let mut r = Registry::new();
    r.ok("bridge", bridge_in(&verra(2_001, 2_700), 700));
    r.govern(json!([{ "type": "add_pool", "terms": { "name": "P-BIOW", "symbol": "X-VCU" } }]));
    for some in (1..=1_002).collect::<Vec<_>>().chunks(501) {
        r.ok("bridge", some.iter().map(|id| bridge_in(&verra(*id, *id), 1)).collect());
    }
    for tonnes in ["1000", "702"] {
        r.ok("buyer", deposit(tonnes));
    }
    r.ok("bridge", revoke(1));
    let most = amount(r.refused("buyer", redeem("1702"), "redeems_too_many")["most"].as_str().unwrap());
    r.refused("buyer", redeem(&Amount(most.0 + 1).to_string()), "redeems_too_many");
    assert_eq!(redeemed(&mut r, "buyer", &most.to_string()), amount("1000"));
}

#[test]
fn a_barred_holder_keeps_its_shares_and_can_retire_them_but_receives_nothing() {
    let mut r = pooled();
    r.govern(bar_brazil());
    for action in [deposit("1"), redeem("1"), transfer("buyer2", "P-BIOW", "1")] {
        r.refused("buyer", action, "country_barred");
    }
    r.ok("buyer", with(redeem("1"), "retire", town()));
    r.ok("registrar", freeze("buyer"));
    r.refused("buyer", with(redeem("1"), "retire", town()), "frozen");
}

#[test]
fn a_pool_takes_only_what_its_terms_and_limits_allow() {
    let mut r = Registry::new().stocked(10);
    let pool = |name, terms: Value| {
        let terms = with(with(terms, "name", json!(name)), "symbol", json!("C-BIOW"));
        json!({ "type": "add_pool", "terms": terms, "limits": { "cap": "5", "smallest_deposit": "2" } })
    };
    r.govern(json!([
        pool("P-BIOW", json!({ "vintages": [2026], "methodologies": ["bold-recycling"] })),
        pool("P-OLD", json!({ "vintages": [2025] })),
        pool("P-NEW", json!({ "methodologies": ["bold-recycling@9"] })),
    ]));
    r.ok("buyer", buy(1, "10"));
    for name in ["P-OLD", "P-NEW"] {
        let other = with(deposit("2"), "pool", json!(name));
        r.refused("buyer", other.clone(), "too_few_poolable");
        r.refused("buyer", with(other, "certificates", json!([1])), "not_poolable");
    }
    assert_eq!(r.refused("buyer", deposit("1"), "deposit_too_small")["least"], "2.000000");
    r.ok("buyer", deposit("2"));
    assert_eq!(r.refused("buyer", deposit("4"), "pool_full")["room"], "3.000000");
    let limits = json!({ "cap": "1", "smallest_deposit": "2" });
    r.refused(
        "council1",
        propose(json!({ "type": "set_pool_limits", "pool": "P-BIOW", "limits": limits })),
        "no_deposit_fits",
    );
    r.govern(json!([{ "type": "set_pool_limits", "pool": "P-BIOW", "limits": {} }]));
    r.ok("buyer", deposit("4"));
}

#[test]
fn a_pool_of_bridged_credits_goes_by_all_their_methodologies_and_is_made_whole_by_a_reissue() {
    let mut r = Registry::new();
    for (first, stated) in
        [(1, json!(["VM0007, AM0001"])), (11, json!([])), (21, json!(["vm-0007 REDD+ Framework, v1.6;"]))]
    {
        r.ok("bridge", with(bridge_in(&verra(first, first + 9), 10), "facts", json!({ "methodologies": stated })));
    }
    r.govern(
        json!([{ "type": "add_pool", "terms": { "name": "P-BIOW", "symbol": "X-VCU", "methodologies": ["VM0007"] } }]),
    );
    assert_eq!(r.refused("buyer", deposit("11"), "too_few_poolable")["available"], "10.000000");
    r.ok("buyer", deposit("10"));
    r.ok("bridge", revoke(3));
    let mut topped_up = r.clone();
    r.ok(
        "bridge",
        json!({ "type": "reissue", "certificate": 3, "holders": [{ "holder": "pool:P-BIOW", "amount": "10" }] }),
    );
    let stock: Vec<PoolStock> = (&r.state as &dyn State).all().map(Result::unwrap).collect();
    assert_eq!((r.pool(), stock.len(), stock[0].amount), (whole(10, 10), 1, amount("10")));

    topped_up.ok("bridge", with(bridge_in(&verra(31, 34), 4), "facts", json!({ "methodologies": ["VM0007"] })));
    topped_up.ok("buyer", top_up("4"));
    let halves = vec![json!({ "holder": "pool:P-BIOW", "amount": "5" }); 2];
    topped_up.ok("bridge", json!({ "type": "reissue", "certificate": 3, "holders": halves }));
    assert_eq!((topped_up.pool(), topped_up.holds(Holder::Buffer, "certificate:5")), (whole(10, 10), amount("4")));
}

#[test]
fn credits_under_an_inquiry_cannot_be_left_to_the_other_holders() {
    let mut r = Registry::with_pool(&[20, 80]);
    let on = json!({ "type": "mass_id", "mass_id": r.batch(1).id });
    r.ok("operator", json!({ "type": "place_hold", "on": on, "reason": "R" }));
    r.refused("buyer", with(deposit("1"), "certificates", json!([1])), "on_hold");
    r.ok("buyer", deposit("80"));
    assert_eq!(r.holds(holder("pool:P-BIOW"), "certificate:1"), Amount::ZERO);
}

#[test]
fn a_symbol_has_eight_pools_at_most_and_a_revocation_reaches_them_all() {
    let mut r = Registry::with_pool(&[8]);
    let names: Vec<_> = (2..=8).map(|number| format!("P-{number}")).collect();
    r.govern(names.iter().map(|name| add_pool(name)).collect());
    r.refused("council1", propose(add_pool("P-9")), "list_full");
    r.ok("buyer", names.iter().map(|name| with(deposit("1"), "pool", json!(name))).chain([deposit("1")]).collect());
    let events = r.ok("operator", revoke(1));
    assert_eq!(events.iter().filter(|event| matches!(event, Event::PoolWrittenDown { .. })).count(), 8);
}

#[test]
fn shares_are_not_credits_and_no_name_is_both() {
    let mut r = pooled();
    for (name, refusal) in [("C-BIOW", "already_exists"), ("USDC", "already_exists"), ("X-GS", "bridged_symbol")] {
        r.refused("council1", propose(add_pool(name)), refusal);
    }
    let symbol = json!({ "type": "add_symbol", "symbol": "P-BIOW", "benefit": "removal", "floor_price": "0" });
    r.refused("council1", propose(symbol), "already_exists");
    r.refused("buyer2", with(retire("1"), "symbol", json!("P-BIOW")), "are_shares");
    r.refused("buyer2", with(grant_mandate("1"), "symbol", json!("P-BIOW")), "are_shares");

    let commit = |symbol, sum| json!({ "type": "commit_reserves", "symbol": symbol, "root": { "hash": Hash::ZERO, "sum": sum } });
    assert_eq!(r.refused("buyer", commit("C-BIOW", "51"), "insufficient")["available"], "50.000000");
    assert_eq!(r.refused("buyer", commit("P-BIOW", "51"), "insufficient")["available"], "50.000000");
    r.ok("buyer2", commit("P-BIOW", "50"));
}

#[test]
fn a_deposit_pays_nothing_to_pass_over_other_vintages() {
    let work = |older: u64| {
        let mut r = Registry::new();
        r.ok("bridge", with(bridge_in(&verra(1, 1).replace("2020", "2021"), 1), "vintage", json!(2021)));
        r.ok("bridge", (0..older).map(|number| bridge_in(&verra(10 + number, 10 + number), 1)).collect());
        r.govern(
            json!([{ "type": "add_pool", "terms": { "name": "P-BIOW", "symbol": "X-VCU", "vintages": [2022, 2021] } }]),
        );
        let receipt = r.send("buyer", deposit("1"));
        (receipt.failure, receipt.work)
    };
    assert_eq!(work(1), (None, work(50).1));
}
