//! What a verifier's word binds, and how it is put right.

use daucus_runtime::mass_id::{MassId, Step};
use daucus_runtime::methodology::MethodologyRecord;
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

fn forged() -> Value {
    json!([{ "rule": "manifests", "pass": false, "reason": "Forged" }])
}

fn audit(id: MassId, methodology: &str) -> Value {
    json!({ "type": "audit_mass_id", "mass_id": id, "methodology": bold(methodology), "attest": true })
}

/// An audit that is decided now, on a batch that has never been changed.
fn decided(r: &Registry, id: MassId, decisions: Value) -> Value {
    let audit = json!({ "mass_id": id, "methodology": bold("carbon"), "attest": true, "decisions": decisions });
    json!({ "type": "audit_revision", "audit": audit, "revision": 0, "seen": r.tip.header.height })
}

fn accredit(emissions: &str) -> Value {
    json!({
        "type": "accredit", "participant": "%recycler", "role": "recycler",
        "period": { "from": "2026-01-01", "until": "2027-01-01" },
        "terms": { "baseline": "landfill_without_flaring", "emissions": emissions },
    })
}

fn amend(r: &mut Registry) {
    r.ok("integrator", json!({ "type": "amend_mass_id", "batch": r.batch_of(1, 9_000), "reason": "Typo" }));
}

#[test]
fn an_audit_that_names_its_revision_is_refused_on_another_and_the_old_action_is_not() {
    let mut r = Registry::new();
    let id = r.submit(&r.batch_of(1, 1_000));
    let signed = decided(&r, id, json!([]));
    amend(&mut r);
    let refusal = r.refused("verifier", signed.clone(), "revised");
    assert_eq!([&refusal["revision"], &refusal["decided_on"]], [1, 0]);
    r.ok("verifier", with(signed, "revision", json!(1)));

    let credited = both(|r| {
        let id = r.submit(&r.batch_of(1, 1_000));
        amend(r);
        r.ok("verifier", audit(id, "recycling"));
        r.ok("operator", json!([record_mass_id(id), issue(id, "recycling")]));
        r.certificate(1).amount
    });
    assert_eq!(credited, [amount("9"); 2]);
}

#[test]
fn an_audit_is_refused_if_the_recyclers_terms_or_a_rejection_came_after_it() {
    let mut r = Registry::new();
    let id = r.submit(&r.batch(1));
    let signed = decided(&r, id, json!([]));
    r.ok("endorser", accredit("0.001"));
    assert_eq!(r.refused("verifier", signed, "changed_since")["matter"]["type"], "terms");

    let affirming = json!([{ "rule": "manifests", "pass": true, "reason": "Seen" }]);
    let signed = decided(&r, id, affirming.clone());
    r.audit(id, "carbon", forged());
    assert_eq!(r.refused("verifier", signed, "changed_since")["matter"]["type"], "rejection");
    r.ok("verifier", decided(&r, id, affirming));
}

#[test]
fn a_rejection_stops_recording_and_issuing_under_a_methodology_that_passed_earlier() {
    let outcomes = both(|r| {
        let [unrecorded, recorded] = [1, 2].map(|ticket| r.submit(&r.batch(ticket)));
        r.ok("verifier", json!([audit(unrecorded, "recycling"), audit(recorded, "recycling")]));
        r.ok("operator", record_mass_id(recorded));
        r.audit(unrecorded, "carbon", forged());
        r.audit(recorded, "carbon", forged());
        [r.outcome("operator", record_mass_id(unrecorded)), r.outcome("operator", issue(recorded, "recycling"))]
    });
    assert_eq!(outcomes, [["ok"; 2], ["rejection_stands"; 2]]);
}

#[test]
fn an_amendment_does_not_clear_a_rejection() {
    let failed = both(|r| {
        let id = r.submit(&r.batch(1));
        r.audit(id, "recycling", forged());
        amend(r);
        r.audit(id, "recycling", json!([]))
    });
    assert_eq!(failed, [vec![], vec!["manifests"]]);
}

#[test]
fn an_audit_on_mistyped_terms_can_be_made_again_until_a_certificate_counts() {
    let with_nothing = both(|r| {
        let id = r.submit(&r.batch(1));
        r.ok("endorser", accredit("2.9"));
        let failed = r.audit(id, "carbon", json!([]));
        r.ok("endorser", accredit("0.029"));
        (failed.join(""), r.outcome("verifier", audit(id, "carbon")))
    });
    assert_eq!(with_nothing, [("".into(), "already_passed".into()), ("formula".into(), "ok".into())]);

    let with_too_much = both(|r| {
        let id = r.submit(&r.batch(1));
        r.ok("endorser", accredit("0.0029"));
        r.audit(id, "carbon", json!([]));
        r.ok("operator", json!([record_mass_id(id), issue(id, "carbon")]));
        r.ok("endorser", accredit("0.029"));
        r.refused("verifier", audit(id, "carbon"), "already_passed");
        r.ok("operator", revoke(1));
        r.send("verifier", audit(id, "carbon"));
        r.ok("operator", issue(id, "carbon"));
        r.certificate(2).amount == amount("2.848043")
    });
    assert_eq!(with_too_much, [false, true]);
}

#[test]
fn an_accreditation_lapses_with_its_endorsers_role_and_a_successor_may_withdraw_it() {
    let outcomes = both(|r| {
        r.dismiss("endorser", "endorser");
        r.grant("buyer2", "endorser");
        let id = r.submit(&r.batch(1));
        let withdraw = json!({ "type": "withdraw_accreditation", "participant": "%recycler", "role": "recycler" });
        [r.audit(id, "recycling", json!([])).join(""), r.outcome("buyer2", withdraw)]
    });
    assert_eq!(outcomes, [["", "not_owner"], ["accreditation", "ok"]]);

    let mut r = Registry::new();
    r.govern(json!([{ "type": "withdraw_accreditation", "participant": "%recycler", "role": "recycler" }]));
    let id = r.submit(&r.batch(1));
    assert_eq!(r.audit(id, "recycling", json!([])), ["accreditation"]);
}

#[test]
fn a_verifier_judges_neither_what_pays_it_nor_what_it_has_accredited() {
    for interested in ["hauler", "endorser"] {
        let outcomes = both(|r| {
            r.grant(interested, "verifier");
            let id = r.submit(&r.batch(1));
            r.outcome(interested, audit(id, "recycling"))
        });
        assert_eq!(outcomes, ["ok", "own_work"], "{interested}");
    }
}

#[test]
fn a_batch_is_recycled_once_and_by_its_recycler() {
    let by_the_generator = both(|r| {
        let mut batch = r.batch(1);
        batch.events[4].participant = participant("generator");
        let id = r.submit(&batch);
        r.audit(id, "recycling", json!([]))
    });
    assert_eq!(by_the_generator, [vec![], vec!["custody"]]);

    let extended = both(|r| {
        let mut batch = r.batch(1);
        let recycling = json!(batch.events[4]);
        batch.events.retain(|event| event.step != Step::Recycling);
        let id = r.submit(&batch);
        [recycling.clone(), recycling.clone(), with(recycling, "at", json!("2026-06-02"))]
            .map(|event| r.outcome("integrator", json!({ "type": "extend_mass_id", "mass_id": id, "events": [event] })))
    });
    assert_eq!(extended, [["ok"; 3], ["ok", "repeats", "already_recycled"]]);
}

#[test]
fn an_event_that_protocol_1_doubled_does_not_strand_its_batch() {
    let mut r = Registry::pinned();
    let mut batch = r.batch(1);
    batch.events.push(batch.events[4].clone()).unwrap();
    r.certify(&[batch]);
    r.upgrade();
    assert!(r.audit(r.batch(1).id, "carbon", json!([])).is_empty());
}

fn copy_of(r: &Registry, methodology: &str, name: &str) -> Value {
    let known: MethodologyRecord = r.record(&serde_json::from_value(bold(methodology)).unwrap()).unwrap();
    with(json!(known.methodology), "id", bold(name))
}

#[test]
fn failed_audits_make_room_for_the_methodology_that_fits() {
    let outcomes = both(|r| {
        let id = r.submit(&r.batch(1));
        for number in 0..16 {
            let name = format!("glass-{number}");
            let glass = json!({ "type": "material", "material": "Glass", "subtypes": ["Clear"] });
            let mut methodology = copy_of(r, "recycling", &name);
            methodology["rules"][0] = glass;
            r.govern(json!([{ "type": "add_methodology", "methodology": methodology }]));
            assert_eq!(r.audit(id, &name, json!([])), ["material"]);
        }
        r.outcome("verifier", audit(id, "recycling"))
    });
    assert_eq!(outcomes, ["list_full", "ok"]);
}

#[test]
fn a_formula_must_fit_its_kind_of_certificate() {
    let outcomes = both(|r| {
        let methodology = with(copy_of(r, "carbon", "rival"), "formula", json!({ "type": "weight" }));
        r.outcome("council1", propose(json!({ "type": "add_methodology", "methodology": methodology })))
    });
    assert_eq!(outcomes, ["ok", "wrong_formula"]);
}

#[test]
fn a_certificate_that_was_bought_and_donated_is_not_issued_again() {
    let outcomes = both(|r| {
        r.certify(&[r.batch_of(1, 1_000)]);
        r.ok("buyer", json!([buy(1, "1"), { "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": "1" }]));
        r.ok("operator", revoke(1));
        r.outcome("operator", issue(r.batch(1).id, "recycling"))
    });
    assert_eq!(outcomes, ["ok", "already_certified"]);
}
