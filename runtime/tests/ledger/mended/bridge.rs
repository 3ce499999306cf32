//! Serials that are neither stranded nor counted twice.

use daucus_runtime::bridge::{Bridged, Outbound, OutboundId};
use daucus_runtime::certificate::CertificateId;
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

/// The buyer holds serials 100 to 109, as certificate 1.
fn deposit(r: &mut Registry) {
    r.ok("bridge", bridge_in(&verra(100, 109), 10));
}

fn reissue(tonnes: &str) -> Value {
    json!({ "type": "reissue", "certificate": 1, "holders": [{ "holder": "@buyer", "amount": tonnes }] })
}

fn ending(kind: &str, outbound: u64) -> Value {
    json!({ "type": kind, "outbound": outbound, "evidence": [EVIDENCE] })
}

fn cancel(tonnes: &str) -> Value {
    json!({ "type": "cancel_credits", "symbol": "X-VCU", "amount": tonnes, "reason": "R" })
}

fn serials(r: &Registry, certificate: u64) -> (u64, u64) {
    let range = r.record::<Bridged>(&CertificateId(certificate)).unwrap().range;
    (range.first, range.last)
}

#[test]
fn a_bridged_certificate_is_its_own_bridges_alone() {
    let outcomes = both(|r| {
        deposit(r);
        r.grant("hauler", "bridge");
        let relabel = json!({ "type": "set_labels", "certificate": 1, "labels": ["L"] });
        [r.outcome("hauler", relabel), r.outcome("operator", revoke(1))]
    });
    assert_eq!(outcomes, [["ok", "ok"], ["not_owner", "missing_role"]]);
}

#[test]
fn one_spent_serial_strands_no_other_even_if_protocol_1_revoked_them() {
    for mut r in [Registry::pinned(), Registry::new()] {
        deposit(&mut r);
        r.ok("bridge", report_spent(&verra(104, 104)));
        if r.tip.header.protocol == 1 {
            r.refused("buyer", bridge_out(1, "1"), "certificate_revoked");
            r.upgrade();
        }
        r.refused("bridge", reissue("6"), "too_few_serials");
        r.ok("bridge", json!([reissue("5"), reissue("4")]));
        r.refused("bridge", reissue("1"), "too_few_serials");

        assert_eq!([serials(&r, 2), serials(&r, 3)], [(105, 109), (100, 103)]);
        assert_eq!(r.certificate(1).shortfall, amount("1"));
        r.ok("buyer", bridge_out(2, "5"));
    }
}

#[test]
fn what_the_source_has_retired_is_no_shortfall() {
    let shortfalls = both(|r| {
        deposit(r);
        r.ok("buyer", with(retire("3"), "symbol", json!("X-VCU")));
        r.ok("bridge", json!({ "type": "confirm_retired", "certificate": 1, "total": "3", "evidence": [EVIDENCE] }));
        r.ok("bridge", report_spent(&verra(109, 109)));
        r.certificate(1).shortfall
    });
    assert_eq!(shortfalls, [amount("10"), amount("7")]);
}

#[test]
fn cancelled_tonnes_can_be_cancelled_at_the_source_with_no_harm_to_the_rest() {
    let is_revoked = both(|r| {
        deposit(r);
        r.ok("buyer", cancel("2"));
        r.ok("bridge", report_spent(&verra(108, 109)));
        r.certificate(1).revocation.is_some()
    });
    assert_eq!(is_revoked, [true, false]);
}

#[test]
fn withdrawals_pass_over_the_serials_of_cancelled_credits_once() {
    let mut r = Registry::new();
    deposit(&mut r);
    r.ok("buyer", json!([cancel("2"), bridge_out(1, "1"), bridge_out(1, "7")]));
    let sent = [1, 2].map(|id| r.record::<Outbound>(&OutboundId(id)).unwrap().serials).map(|it| (it.first, it.last));
    assert_eq!(sent, [(107, 107), (100, 106)]);
}

#[test]
fn a_reissue_does_not_revive_the_serials_of_cancelled_credits() {
    let mut r = Registry::new();
    deposit(&mut r);
    r.ok("buyer", cancel("2"));
    r.ok("bridge", report_spent(&verra(100, 100)));
    r.refused("bridge", reissue("8"), "too_few_serials");
    r.ok("bridge", reissue("7"));
    assert_eq!(serials(&r, 2), (101, 107));
}

#[test]
fn a_bridge_cannot_undo_governances_revocation_but_another_can_reissue() {
    let mut r = Registry::new();
    deposit(&mut r);
    r.govern(json!([{ "type": "revoke_certificate", "certificate": 1, "reason": "Never locked" }]));
    r.refused("bridge", reissue("10"), "own_work");
    r.grant("hauler", "bridge");
    r.ok("hauler", reissue("10"));
}

#[test]
fn serials_that_are_owed_at_the_source_come_in_for_nobody_else() {
    let outcomes = both(|r| {
        deposit(r);
        r.ok("buyer", bridge_out(1, "5"));
        r.ok("bridge", bridge_in(&verra(105, 109), 5));
        r.ok("buyer", with(transfer("buyer2", "X-VCU", "5"), "certificates", json!([2])));
        r.ok("buyer2", bridge_out(2, "5"));
        r.outcome("bridge", bridge_in(&verra(105, 109), 5))
    });
    assert_eq!(outcomes, ["ok", "serials_owed"]);
}

#[test]
fn a_withdrawal_is_delivered_or_returned_once() {
    let mut r = Registry::new();
    deposit(&mut r);
    r.ok("buyer", json!([bridge_out(1, "2"), bridge_out(1, "3")]));
    r.govern(json!([{ "type": "retire_symbol", "symbol": "X-VCU" }]));
    r.ok("bridge", json!([ending("return_outbound", 1), ending("confirm_delivered", 2)]));
    assert_eq!((r.holds(address("buyer"), "certificate:2"), serials(&r, 2)), (amount("2"), (108, 109)));
    for (kind, outbound) in [("return_outbound", 1), ("confirm_delivered", 1), ("return_outbound", 2)] {
        r.refused("bridge", ending(kind, outbound), "closed");
    }
}

#[test]
fn delivered_serials_come_in_for_any_depositor() {
    let mut r = Registry::new();
    deposit(&mut r);
    r.ok("buyer", bridge_out(1, "2"));
    let for_another = with(bridge_in(&verra(108, 109), 2), "to", json!("@buyer2"));
    r.ok("bridge", json!([ending("confirm_delivered", 1), for_another]));
}

#[test]
fn a_bridged_symbol_cannot_be_given_a_benefit_that_shuts_its_registry_out() {
    let wrong = json!({ "type": "add_symbol", "symbol": "X-VCU", "benefit": "removal", "floor_price": "0" });
    assert_eq!(both(|r| r.outcome("council1", propose(wrong.clone()))), ["ok", "wrong_benefit"]);

    let mut r = Registry::pinned();
    r.govern(json!([wrong]));
    r.refused("bridge", bridge_in(&verra(1, 1), 1), "wrong_benefit");
    r.upgrade();
    deposit(&mut r);
}

#[test]
fn gold_standards_two_spellings_of_a_range_clash_and_its_international_projects_come_in() {
    let outcomes = both(|r| {
        ["GS1-1-KE-GS10-16-2020-7-1-10", "GS1-1-KE-10-16-2020-7-6-15", "GS1-1-XZ-GS10-16-2020-8-1-10"]
            .map(|serial| r.outcome("bridge", bridge_in(serial, 10)))
    });
    assert_eq!(outcomes, [["ok", "unreadable_serial", "unreadable_serial"], ["ok", "serials_live", "ok"]]);
}
