use daucus_runtime::credit::{Escrow, Holder};
use daucus_runtime::custody::{Bundle, BundleId, VestingId};
use daucus_runtime::event::Event;
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::value::Hash;
use serde_json::{Value, json};

use crate::registry::*;

/// The buyer holds all 10 tonnes of certificate 1, and one gram of certificate 2.
fn holding() -> Registry {
    let mut r = Registry::with_stock(10);
    r.certify(&[r.batch_of(2, 5_000)]);
    r.ok("buyer", buy(1, "10.000001"));
    r
}

#[test]
fn a_resale_fills_in_parts_pays_the_seller_alone_and_returns_the_rest() {
    let mut r = holding();
    r.govern(json!([{ "type": "set_floor_price", "symbol": "C-BIOW", "floor_price": "50" }]));
    let before = r.holds(address("buyer"), "USDC");
    r.ok("buyer", resell("6", "7.5"));
    r.refused("buyer", retire("5"), "insufficient");
    r.refused("buyer", buy(3, "1"), "sent_to_self");
    assert!(!r.ok("buyer2", buy(3, "2")).iter().any(|event| matches!(event, Event::RewardsFixed { .. })));
    r.ok("buyer2", with(buy(3, "1"), "orders", json!([{ "offer": 3, "amount": "1" }, { "offer": 1, "amount": "1" }])));
    assert_eq!(r.holds(address("buyer"), "USDC"), before.plus(amount("22.5")).unwrap());
    assert_eq!(r.holds(Escrow::Rewards(PurchaseId(3)), "USDC"), amount("50"));
    assert_eq!(r.refused("buyer2", buy(3, "3.000001"), "insufficient")["available"], "3.000000");

    let close = json!({ "type": "close_offer", "offer": 3 });
    r.refused("operator", close.clone(), "not_owner");
    r.ok("buyer", close);
    assert_eq!(r.holds(address("buyer"), "certificate:1"), amount("7"));
    r.refused("buyer2", buy(3, "1"), "closed");
}

#[test]
fn an_expired_resale_sells_nothing_and_anyone_can_send_it_home() {
    let mut r = holding();
    r.ok("buyer", with(resell("6", "7.5"), "expires_at", json!("2026-07-02")));
    r.now = "2026-07-02".parse().unwrap();
    r.refused("buyer2", buy(3, "1"), "closed");
    r.ok("hauler", json!({ "type": "close_offer", "offer": 3 }));
    assert_eq!(r.holds(address("buyer"), "certificate:1"), amount("10"));
}

#[test]
fn a_tranche_is_released_once_and_only_on_its_condition() {
    let mut r = holding();
    let reclaim = json!({ "type": "return_vesting", "vesting": 1 });
    r.ok("buyer", vest(Value::Null));
    r.refused("buyer2", release(1, 1), "too_early");
    r.refused("buyer2", release(1, 2), "not_owner");
    r.refused("buyer2", release(1, 3), "nothing_to_release");
    r.now = "2026-08-01".parse().unwrap();
    r.ok("buyer2", release(1, 1));
    r.refused("buyer2", release(1, 1), "nothing_to_release");
    r.refused("buyer", reclaim.clone(), "too_early");

    r.now = "2027-01-01".parse().unwrap();
    r.refused("hauler", reclaim.clone(), "not_owner");
    r.ok("buyer", reclaim);
    assert_eq!(["buyer", "buyer2"].map(|name| r.holds(address(name), "certificate:1")), [amount("9"), amount("1")]);
    r.refused("verifier", release(1, 2), "closed");
}

#[test]
fn a_revoked_gram_does_not_hold_up_the_rest_of_a_tranche() {
    let mut r = holding();
    r.ok("buyer", with(vest(town()), "certificates", json!([2, 1])));
    r.ok("operator", revoke(2));
    r.now = "2026-08-01".parse().unwrap();
    r.ok("verifier", json!([release(1, 1), release(1, 2)]));
    let receipt: Retirement = r.record(&RetirementId(2)).unwrap();
    assert_eq!((receipt.account, receipt.amount), (address("buyer"), amount("1.999999")));
    assert_eq!(r.holds(Escrow::Vesting(VestingId(1)), "certificate:2"), amount("0.000001"));
}

#[test]
fn a_mandate_retires_once_per_reference_and_up_to_its_limit() {
    let mut r = holding();
    r.ok("buyer", grant_mandate("3"));
    r.refused("buyer2", use_mandate(1, "1", "Sale 1"), "not_owner");
    r.ok("hauler", use_mandate(1, "2", "Sale 1"));
    assert_eq!(r.record::<Retirement>(&RetirementId(1)).unwrap().account, address("buyer"));
    assert_eq!(r.refused("hauler", use_mandate(1, "0.5", "Sale 1"), "already_retired")["retirement"], 1);
    assert_eq!(r.refused("hauler", use_mandate(1, "1.000001", "Sale 2"), "over_mandate")["left"], "1.000000");
    r.ok("buyer", json!({ "type": "end_mandate", "mandate": 1 }));
    r.refused("hauler", use_mandate(1, "1", "Sale 2"), "closed");
}

#[test]
fn a_bundle_changes_hands_whole_and_is_retired_with_a_receipt_for_each_symbol() {
    let mut r = holding();
    r.ok("bridge", bridge_in(&verra(1, 10), 10));
    let credits = json!([{ "symbol": "X-VCU", "amount": "4" }, { "symbol": "C-BIOW", "amount": "10.000001" }]);
    r.ok(
        "buyer",
        json!([with(pack("1"), "credits", credits), { "type": "transfer_bundle", "bundle": 1, "to": "@buyer2" }]),
    );
    r.refused("buyer", json!({ "type": "unpack_bundle", "bundle": 1 }), "not_owner");
    r.ok("buyer2", json!({ "type": "retire_bundle", "bundle": 1, "dedication": town() }));

    let receipts = r.record::<Bundle>(&BundleId(1)).unwrap().retirements;
    let receipts =
        receipts.iter().map(|id| r.record::<Retirement>(id).unwrap()).map(|it| format!("{} {}", it.amount, it.symbol));
    assert_eq!(receipts.collect::<Vec<_>>(), ["10.000001 C-BIOW", "4.000000 X-VCU"]);
    r.refused("buyer2", json!({ "type": "unpack_bundle", "bundle": 1 }), "closed");
}

#[test]
fn a_bundle_that_holds_one_revoked_gram_can_still_be_unpacked() {
    let mut r = holding();
    r.ok("buyer", pack("10.000001"));
    r.ok("operator", revoke(2));
    r.refused("buyer", json!({ "type": "transfer_bundle", "bundle": 1, "to": "@buyer2" }), "certificate_revoked");
    r.ok("buyer", json!({ "type": "unpack_bundle", "bundle": 1 }));
    assert_eq!(
        [1, 2].map(|id| r.holds(address("buyer"), &format!("certificate:{id}"))),
        [amount("10"), amount("0.000001")]
    );
}

#[test]
fn a_bundle_of_a_thousand_certificates_fits_every_limit_on_its_way() {
    let mut r = Registry::new();
    for first in [1, 501] {
        r.certify(&(first..first + 500).map(|ticket| r.batch_of(ticket, 1_000)).collect::<Vec<_>>());
    }
    r.ok("buyer", json!([buy(1, "1000"), pack("1000")]));
    r.ok("buyer", json!({ "type": "transfer_bundle", "bundle": 1, "to": "@buyer2" }));
    r.ok("buyer2", json!({ "type": "retire_bundle", "bundle": 1, "dedication": town() }));
    assert_eq!(r.holds(Holder::from(Escrow::Bundle(BundleId(1))), "certificate:1000"), amount("0"));
}

#[test]
fn reserves_count_neither_revoked_credits_nor_those_in_escrow() {
    let mut r = holding();
    let commit =
        |sum| json!({ "type": "commit_reserves", "symbol": "C-BIOW", "root": { "hash": Hash::ZERO, "sum": sum } });
    r.ok("buyer", json!([commit("10.000001"), pack("1")]));
    r.ok("operator", revoke(2));
    assert_eq!(r.refused("buyer", commit("9.000001"), "insufficient")["available"], "9.000000");
    r.ok("buyer", commit("9"));
}
