//! One period of one project, once.

use serde_json::{Value, json};

use super::both;
use crate::registry::*;

fn endorse(name: &str) -> Value {
    let terms = json!({
        "name": name, "account": "@buyer", "symbol": "C-CHAR", "country": "BR", "sink": "biochar",
        "durability_years": 100, "cap": "1000",
    });
    json!({ "type": "endorse_project", "terms": terms })
}

pub fn approve(project: u64, year: u16, tonnes: &str) -> Value {
    let period = json!({ "from": format!("{year}-01-01"), "until": format!("{}-01-01", year + 1) });
    json!({ "type": "approve_report", "project": project, "period": period, "amount": tonnes })
}

fn certify(report: u64) -> Value {
    json!({ "type": "issue_removal", "report": report })
}

fn withdraw_report(report: u64) -> Value {
    json!({ "type": "withdraw_report", "report": report, "reason": "It is 80" })
}

/// Project 1, whose report 1 is for 800 tonnes in 2025.
pub fn approved(r: &mut Registry) {
    r.govern(json!([{ "type": "add_symbol", "symbol": "C-CHAR", "benefit": "removal", "floor_price": "0" }]));
    r.ok("endorser", endorse("Forno São João"));
    r.ok("verifier", with(approve(1, 2025, "800"), "evidence", json!([EVIDENCE])));
}

#[test]
fn a_project_keeps_its_periods_and_cap_however_often_it_is_endorsed() {
    let while_endorsed = both(|r| {
        approved(r);
        r.outcome("endorser", endorse("FORNO SAO-JOAO"))
    });
    assert_eq!(while_endorsed, ["ok", "already_endorsed"]);

    let afresh = both(|r| {
        approved(r);
        r.ok("endorser", json!({ "type": "withdraw_endorsement", "project": 1, "reason": "R" }));
        r.ok("endorser", endorse("Forno Sao Joao"));
        [approve(2, 2025, "1"), approve(2, 2024, "201"), approve(2, 2023, "200")].map(|it| r.outcome("verifier", it))
    });
    assert_eq!(afresh, [["ok"; 3], ["period_overlaps", "over_cap", "ok"]]);
}

#[test]
fn a_new_name_does_not_get_the_same_evidence_approved_again() {
    let outcomes = both(|r| {
        approved(r);
        r.ok("endorser", endorse("The old kiln"));
        r.outcome("verifier", with(approve(2, 2025, "800"), "evidence", json!([EVIDENCE])))
    });
    assert_eq!(outcomes, ["ok", "evidence_used"]);
}

#[test]
fn a_period_that_protocol_1_approved_twice_is_issued_once() {
    let mut r = Registry::pinned();
    approved(&mut r);
    r.ok("endorser", endorse("Forno São João"));
    r.ok("verifier", approve(2, 2025, "800"));
    r.upgrade();
    r.refused("buyer", certify(2), "period_overlaps");
    r.ok("verifier", withdraw_report(1));
    r.ok("buyer", certify(2));
    r.refused("buyer", certify(1), "closed");
}

#[test]
fn a_wrong_report_is_withdrawn_and_its_period_approved_again() {
    let mut r = Registry::new();
    approved(&mut r);
    r.ok("verifier", json!([withdraw_report(1), approve(1, 2025, "80")]));
    r.refused("buyer", certify(1), "closed");
    r.ok("buyer", certify(2));
    r.refused("verifier", withdraw_report(2), "already_certified");
    r.refused("council1", propose(withdraw_report(2)), "not_revoked");
}

#[test]
fn a_revoked_removal_frees_its_period_once_its_credits_are_all_cancelled() {
    let outcomes = both(|r| {
        approved(r);
        r.ok("buyer", certify(1));
        r.ok("operator", revoke(1));
        let while_held = r.outcome("verifier", approve(1, 2025, "80"));
        let cancel = json!({ "type": "cancel_credits", "symbol": "C-CHAR", "amount": "720", "certificates": [1], "reason": "R" });
        r.ok("buyer", cancel);
        [while_held, r.outcome("verifier", approve(1, 2025, "80"))]
    });
    assert_eq!(outcomes, [["period_overlaps"; 2], ["period_overlaps", "ok"]]);
}

#[test]
fn a_report_lapses_with_its_verifiers_role() {
    let outcomes = both(|r| {
        approved(r);
        r.dismiss("verifier", "verifier");
        r.outcome("buyer", certify(1))
    });
    assert_eq!(outcomes, ["ok", "missing_role"]);
}

#[test]
fn a_project_changes_endorser_with_its_reports() {
    let mut r = Registry::new();
    approved(&mut r);
    r.grant("buyer2", "endorser");
    let adopt = json!({ "type": "adopt_project", "project": 1 });
    r.refused("buyer2", adopt.clone(), "not_owner");
    r.clone().govern(json!([{ "type": "move_project", "project": 1, "endorser": "@buyer2" }]));

    r.dismiss("endorser", "endorser");
    r.refused("buyer", certify(1), "not_endorsed");
    r.ok("buyer2", adopt);
    r.ok("buyer", certify(1));
}

#[test]
fn nobody_vouches_for_itself_and_a_report_is_of_one_vintage_that_lasts() {
    let changed =
        |field, value| with(endorse("Another"), "terms", with(endorse("Another")["terms"].clone(), field, value));
    let outcomes = both(|r| {
        approved(r);
        r.grant("endorser", "verifier");
        let decades = json!({ "from": "2000-01-01", "until": "2020-01-01" });
        [
            r.outcome("endorser", changed("account", json!("@endorser"))),
            r.outcome("endorser", approve(1, 2024, "1")),
            r.outcome("endorser", changed("durability_years", json!(0))),
            r.outcome("verifier", with(approve(1, 2000, "1"), "period", decades)),
        ]
    });
    assert_eq!(outcomes, [["ok"; 4], ["own_work", "own_work", "no_durability", "spans_years"]]);
}
