//! A payment counts once, and a wrong one can be taken back.

use serde_json::{Value, json};

use super::both;
use crate::registry::*;

fn deposit(usdc: &str, reference: &str) -> Value {
    json!({ "type": "deposit_usdc", "account": "@hauler", "amount": usdc, "reference": reference })
}

fn reverse(reference: &str, keep: &str) -> Value {
    json!({ "type": "reverse_deposit", "reference": reference, "keep": keep, "reason": "A slip" })
}

fn request(r: &mut Registry) {
    r.ok("buyer", json!({ "type": "request_withdrawal", "amount": "5", "destination": "A bank" }));
}

fn settle(withdrawal: u64, reference: &str) -> Value {
    json!({ "type": "settle_withdrawal", "withdrawal": withdrawal, "reference": reference })
}

#[test]
fn a_payment_counts_once_however_its_reference_is_typed() {
    let held = both(|r| {
        for reference in ["wire-1", "WIRE-1", "wire-1 "] {
            r.send("treasurer", deposit("500", reference));
        }
        r.holds(address("hauler"), "USDC")
    });
    assert_eq!(held, [amount("1500"), amount("500")]);

    let outcomes = both(|r| {
        request(r);
        request(r);
        r.ok("treasurer", settle(1, "pay-1"));
        r.outcome("treasurer", settle(2, "PAY-1"))
    });
    assert_eq!(outcomes, ["ok", "payment_counted"]);
}

#[test]
fn a_wrong_deposit_is_taken_back_up_to_the_balance_and_its_reference_is_freed() {
    let mut r = Registry::new();
    r.ok("treasurer", json!([deposit("5000", "wire-1"), reverse("WIRE-1", "500")]));
    r.refused("treasurer", reverse("wire-1", "500"), "no_change");
    r.refused("treasurer", deposit("1", "wire-1"), "already_exists");

    r.ok("hauler", transfer("buyer", "USDC", "1"));
    r.refused("treasurer", reverse("wire-1", "0"), "insufficient");
    r.ok("buyer", transfer("hauler", "USDC", "1"));
    r.ok("treasurer", json!([reverse("wire-1", "0"), deposit("50", "wire-1")]));
    assert_eq!(r.holds(address("hauler"), "USDC"), amount("50"));
}

#[test]
fn a_reversal_that_is_sent_twice_leaves_the_other_spelling_alone() {
    let mut r = Registry::pinned();
    r.ok("treasurer", json!([deposit("500", "wire-1"), deposit("500", "WIRE-1")]));
    r.upgrade();
    r.ok("treasurer", reverse("WIRE-1", "0"));
    r.refused("treasurer", reverse("WIRE-1", "0"), "no_change");
    r.refused("treasurer", deposit("500", "WIRE-1"), "already_exists");
    assert_eq!(r.holds(address("hauler"), "USDC"), amount("500"));
}

#[test]
fn an_accepted_withdrawal_is_one_treasurers_and_is_settled_whatever_is_frozen() {
    let unaccepted = both(|r| {
        request(r);
        r.ok("registrar", freeze("buyer"));
        r.outcome("treasurer", settle(1, "pay-1"))
    });
    assert_eq!(unaccepted, ["frozen"; 2]);

    let mut r = Registry::new();
    let accept = |withdrawal: u64| json!({ "type": "accept_withdrawal", "withdrawal": withdrawal });
    r.grant("hauler", "treasurer");
    (0..3).for_each(|_| request(&mut r));
    r.ok("treasurer", json!([accept(1), accept(2)]));
    r.refused("hauler", accept(1), "closed");
    r.refused("hauler", json!({ "type": "return_withdrawal", "withdrawal": 1, "reason": "R" }), "not_owner");

    r.ok("registrar", freeze("buyer"));
    r.refused("treasurer", accept(3), "frozen");
    r.ok("treasurer", settle(1, "pay-1"));
    r.dismiss("treasurer", "treasurer");
    r.ok("hauler", settle(2, "pay-2"));
}
