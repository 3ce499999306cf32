//! Credits in others' hands.

use daucus_runtime::credit::Escrow;
use daucus_runtime::custody::{CurrentReserves, VestingId};
use daucus_runtime::value::Hash;
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

/// The buyer holds all of certificates 1 and 2, of ten tonnes each.
fn hold(r: &mut Registry) {
    r.certify(&[r.batch_of(1, 10_000), r.batch_of(2, 10_000)]);
    r.ok("buyer", buy(1, "20"));
}

fn donate() -> Value {
    json!({ "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": "5", "certificates": [2] })
}

#[test]
fn a_sale_is_retired_once_though_its_mandate_is_renewed() {
    let outcomes = both(|r| {
        hold(r);
        r.ok("buyer", json!([grant_mandate("1"), grant_mandate("5")]));
        r.ok("hauler", use_mandate(1, "0.1", "sale-1"));
        ["sale-1", "sale-2"].map(|sale| r.outcome("hauler", use_mandate(2, "0.1", sale)))
    });
    assert_eq!(outcomes, [["ok", "ok"], ["already_retired", "ok"]]);
}

#[test]
fn a_vesting_that_could_never_be_released_is_refused() {
    let outcomes = both(|r| {
        hold(r);
        r.ok("registrar", freeze("buyer2"));
        r.outcome("buyer", vest(Value::Null))
    });
    assert_eq!(outcomes, ["ok", "frozen"]);
}

#[test]
fn cover_reaches_a_frozen_holder_and_an_escrow() {
    let outcomes = both(|r| {
        hold(r);
        r.ok("buyer", donate());
        r.ok("operator", revoke(1));
        r.ok("registrar", freeze("buyer"));
        r.outcome("council1", propose(json!({ "type": "cover", "certificate": 1, "amount": "1", "holder": "@buyer" })))
    });
    assert_eq!(outcomes, ["frozen", "ok"]);

    let mut r = Registry::new();
    hold(&mut r);
    r.ok("buyer", json!([vest(Value::Null), donate()]));
    r.ok("operator", revoke(1));
    r.govern(json!([{ "type": "cover_escrow", "certificate": 1, "amount": "3", "escrow": "vesting:1" }]));
    assert_eq!(r.holds(Escrow::Vesting(VestingId(1)), "certificate:2"), amount("3"));
    r.ok("verifier", release(1, 2));
    assert_eq!(r.holds(address("buyer2"), "certificate:2"), amount("2"));
}

#[test]
fn only_one_commitment_to_the_same_holdings_is_current_at_any_time() {
    let commit = json!({ "type": "commit_reserves", "symbol": "C-BIOW", "root": { "hash": Hash::ZERO, "sum": "20" } });
    let outcomes = both(|r| {
        hold(r);
        r.outcome("buyer", json!([commit, commit]))
    });
    assert_eq!(outcomes, ["ok", "too_early"]);

    let mut r = Registry::pinned();
    hold(&mut r);
    r.ok("buyer", commit.clone());
    r.upgrade();
    r.ok("buyer", commit);
    let current: CurrentReserves = r.record(&(address("buyer"), "C-BIOW".parse().unwrap())).unwrap();
    assert_eq!((current.reserves.0, current.previous.unwrap().id.0), (2, 1));
}
