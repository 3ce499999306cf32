//! A batch keeps its ticket and its history, and a wrong one gives way to the right one.

use daucus_runtime::mass_id::{Batch, MassId, MassIdRecord, Story};
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

fn ticketed(r: &Registry, number: u64) -> Batch {
    Batch { id: MassId::named(&address("integrator"), &format!("T-{number}")).unwrap(), ..r.batch(number) }
}

fn submit(batch: &Batch, ticket: &str) -> Value {
    json!({ "type": "submit_ticket", "batch": batch, "ticket": ticket })
}

fn void(id: MassId) -> Value {
    json!({ "type": "void_mass_id", "mass_id": id, "reason": "A slip" })
}

fn replace(id: MassId, batch: &Batch) -> Value {
    json!({ "type": "replace_mass_id", "replaces": id, "batch": batch, "reason": "Too heavy" })
}

fn amend(batch: &Batch, manifest: usize) -> Value {
    let batch = Batch { recycling_manifest: Some(format!("R-{manifest}").parse().unwrap()), ..batch.clone() };
    json!({ "type": "amend_mass_id", "batch": batch, "reason": "A typo" })
}

fn rejection() -> Value {
    json!([{ "rule": "location", "pass": false, "reason": "Suspected fraud" }])
}

#[test]
fn a_ticket_is_kept_only_if_the_id_comes_from_it() {
    let mut r = Registry::new();
    let [first, second] = [1, 2].map(|number| ticketed(&r, number));
    r.refused("integrator", submit(&first, "T-2"), "wrong_ticket");
    r.ok("integrator", submit(&first, "T-1"));
    assert_eq!(r.record::<Story>(&first.id).unwrap().ticket.unwrap().to_string(), "T-1");

    let note = |ticket: &str| json!({ "type": "note_ticket", "mass_id": second.id, "ticket": ticket });
    r.submit(&second);
    r.refused("integrator", note("T-1"), "wrong_ticket");
    r.refused("operator", note("T-2"), "not_owner");
    r.ok("integrator", note("T-2"));
    r.refused("integrator", note("T-2"), "no_change");
}

#[test]
fn no_number_of_amendments_hides_a_rejection() {
    let histories = both(|r| {
        let batch = r.batch(1);
        r.submit(&batch);
        r.audit(batch.id, "recycling", rejection());
        r.ok("integrator", (0..40).map(|manifest| amend(&batch, manifest)).collect());
        r.record::<Story>(&batch.id).map(|story| (story.chapters.len(), story.chapters[0].to_string()))
    });
    let told = "2026-07-01, revision 0: rejected on location: Suspected fraud";
    assert_eq!(histories, [None, Some((32, told.into()))]);
}

#[test]
fn a_voided_batch_is_replaced_once_and_its_load_counts_once() {
    let mut r = Registry::new();
    let wrong = ticketed(&r, 1);
    let [right, third] = [7, 8].map(|id| Batch { id: MassId([id; 16]), ..wrong.clone() });
    r.ok("integrator", submit(&wrong, "T-1"));
    r.refused("integrator", replace(wrong.id, &right), "not_void");
    r.refused("operator", void(wrong.id), "missing_role");
    r.ok("integrator", json!([void(wrong.id), replace(wrong.id, &right)]));
    r.refused("integrator", replace(wrong.id, &third), "closed");

    assert!(r.audit(right.id, "recycling", json!([])).is_empty());
    r.refused("integrator", void(right.id), "mass_id_frozen");
    let story = r.record::<Story>(&right.id).unwrap();
    assert_eq!((story.replaces, story.ticket.unwrap().to_string()), (Some(wrong.id), "T-1".into()));
    r.submit(&third);
    assert_eq!(r.audit(third.id, "recycling", json!([])), ["unique"]);
}

#[test]
fn voiding_and_replacing_sheds_no_rejection() {
    let mut r = Registry::new();
    let id = r.submit(&r.batch(1));
    r.audit(id, "recycling", rejection());
    let again = Batch { id: MassId([7; 16]), ..r.batch(1) };
    r.ok("integrator", json!([void(id), replace(id, &again)]));
    assert_eq!(r.record::<MassIdRecord>(&again.id).unwrap().rejections[0].rule.to_string(), "location");
}

#[test]
fn a_batch_whose_credits_were_sold_cannot_be_replaced() {
    let outcome = |sold: bool| {
        let mut r = Registry::with_stock(10);
        if sold {
            r.ok("buyer", buy(1, "1"));
        }
        let id = r.batch(1).id;
        r.ok("operator", json!({ "type": "revoke_mass_id", "mass_id": id, "reason": "Too heavy" }));
        r.outcome("integrator", replace(id, &Batch { id: MassId([7; 16]), ..r.batch_of(1, 9_800) }))
    };
    assert_eq!([false, true].map(outcome), ["ok", "already_certified"]);
}

#[test]
fn a_facility_must_have_been_accredited_when_it_took_the_load() {
    let mut r = Registry::new();
    let period = json!({ "from": "2026-06-15", "until": "2030-01-01" });
    r.ok("endorser", json!({ "type": "accredit", "participant": "%processor", "role": "processor", "period": period }));
    let id = r.submit(&r.batch(1));
    let audit = json!({ "type": "audit_mass_id", "mass_id": id, "methodology": with(bold("recycling"), "version", json!(2)), "attest": true });
    assert_eq!(json!(r.ok("verifier", audit))[0]["failed_rules"], json!(["accredited-then"]));
    assert!(r.audit(id, "recycling", json!([])).is_empty(), "version 1 asks only about today");
}
