//! One truck, one credit.

use daucus_runtime::mass_id::{Batch, LoadBook, MassId, MassIdRecord, Step};
use daucus_runtime::value::{Grams, Hash, Timestamp};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

const MINUTE: i64 = Timestamp::MINUTE_MS.cast_signed();
const GROSS: u64 = 6_751_500;
const TARE: u64 = 3_501_000;

/// The truck of ticket 1, as another log has it.
fn logged(r: &Registry, number: u64, later_ms: i64, gross: u64, tare: u64) -> Batch {
    let mut batch = Batch { id: MassId(Hash::of("log", &number).shortened()), ..r.batch(1) };
    for event in batch.events.iter_mut() {
        event.at = Timestamp::from_ms(event.at.ms().strict_add_signed(later_ms));
    }
    batch.events[1].step = Step::Weighing { gross_kg: Grams(gross), tare_kg: Grams(tare) };
    batch.weight_kg = Grams(gross - tare - 125_250);
    batch
}

/// What `unique` finds, as its type and any MassID that it names.
fn finding(r: &mut Registry, batch: &Batch) -> (String, Value) {
    let id = r.submit(batch);
    r.audit(id, "recycling", json!([]));
    let record: MassIdRecord = r.record(&id).unwrap();
    let failure = json!(record.audits[0].failures().next());
    let finding = &failure["verdict"]["finding"];
    (finding["type"].as_str().unwrap_or("none").into(), finding["other"].clone())
}

fn another_truck() -> Value {
    json!([{ "rule": "unique", "pass": true, "reason": "Another plate" }])
}

#[test]
fn a_second_log_of_a_truck_is_a_likely_duplicate_and_names_the_first() {
    let cases = [
        (-1_000, GROSS, TARE),
        (2 * MINUTE, GROSS, TARE),
        (180 * MINUTE, GROSS, TARE),
        (-182 * MINUTE, GROSS, TARE),
        (331 * MINUTE, GROSS, TARE),
        (-210 * MINUTE, GROSS, TARE),
        (840 * MINUTE, GROSS, TARE),
        (0, GROSS - TARE, 0),
        (0, GROSS - 501, TARE),
        (0, GROSS + 1_000, TARE),
        (60 * MINUTE, GROSS - TARE - 1_000, 0),
    ];
    for (later_ms, gross, tare) in cases {
        let found = both(|r| {
            r.certify(&[r.batch(1)]);
            let mut copy = logged(r, 1, later_ms, gross, tare);
            copy.participants[1].id = participant("another hauler");
            finding(r, &copy)
        });
        let original = json!(Registry::new().batch(1).id);
        assert_eq!(found, [("none".into(), Value::Null), ("likely_duplicate".into(), original)], "{later_ms} {gross}");
    }
}

#[test]
fn a_truck_of_other_weights_or_at_another_time_is_its_own_load() {
    let cases = [
        (2 * MINUTE + 1, GROSS, TARE),
        (45 * MINUTE, GROSS, TARE),
        (24 * 60 * MINUTE, GROSS, TARE),
        (0, GROSS + 1_001, TARE),
        (0, GROSS + 20_000, TARE + 20_000),
        (MINUTE, GROSS - TARE + 1_001, 0),
    ];
    for (later_ms, gross, tare) in cases {
        let mut r = Registry::new();
        r.certify(&[r.batch(1)]);
        let other = logged(&r, 1, later_ms, gross, tare);
        assert_eq!(finding(&mut r, &other).0, "none", "{later_ms} {gross} {tare}");
    }
}

#[test]
fn a_load_that_protocol_1_claimed_is_seen_after_the_upgrade() {
    let mut r = Registry::pinned();
    r.certify(&[r.batch(1)]);
    r.upgrade();
    let copy = logged(&r, 1, 180 * MINUTE, GROSS, TARE);
    assert_eq!(finding(&mut r, &copy), ("likely_duplicate".into(), json!(r.batch(1).id)));
    assert!(r.audit(copy.id, "recycling", another_truck()).is_empty());
}

#[test]
fn twins_that_protocol_1_passed_get_no_further_credits_twice() {
    let mut r = Registry::pinned();
    let twins = [r.batch(1), logged(&r, 1, -1_000, GROSS, TARE)];
    r.certify(&twins);
    r.upgrade();
    assert_eq!(r.audit(twins[1].id, "carbon", json!([])), ["unique"]);
    assert!(r.audit(twins[0].id, "carbon", json!([])).is_empty());
    assert!(r.audit(twins[1].id, "carbon", another_truck()).is_empty());
}

#[test]
fn of_twins_that_passed_before_the_upgrade_one_is_certified_after_it() {
    let mut r = Registry::pinned();
    let [first, second] = [r.batch(1), logged(&r, 1, -1_000, GROSS, TARE)].map(|batch| r.submit(&batch));
    for id in [first, second] {
        r.audit(id, "recycling", json!([]));
        r.ok("operator", record_mass_id(id));
    }
    let mut second_is_certified = r.clone();
    second_is_certified.ok("operator", issue(second, "recycling"));
    second_is_certified.upgrade();
    second_is_certified.refused("operator", issue(first, "recycling"), "has_twin");

    r.upgrade();
    r.refused("operator", issue(second, "recycling"), "has_twin");
    r.ok("operator", issue(first, "recycling"));
    assert!(r.audit(second, "recycling", another_truck()).is_empty());
    r.ok("operator", issue(second, "recycling"));
}

#[test]
fn an_override_is_carried_to_the_next_methodology() {
    let verdicts = both(|r| {
        r.certify(&[r.batch(1)]);
        let twin = r.submit(&logged(r, 1, 0, GROSS, TARE));
        r.audit(twin, "recycling", another_truck());
        r.audit(twin, "carbon", json!([]));
        assert!(r.audit(r.batch(1).id, "carbon", json!([])).is_empty());
        let record: MassIdRecord = r.record(&twin).unwrap();
        json!(record.audits[1].results.iter().find(|result| &*result.rule == "unique"))["verdict"]["type"].clone()
    });
    assert_eq!(verdicts, ["passed", "overridden"]);
}

#[test]
fn two_copies_cannot_both_be_overridden_by_a_verifier_who_saw_neither_pass() {
    let mut r = Registry::new();
    r.certify(&[r.batch(1)]);
    let copies = [1, 2].map(|number| r.submit(&logged(&r, number, MINUTE, GROSS, TARE)));
    let overriding = |id, seen: u64| {
        let audit =
            json!({ "mass_id": id, "methodology": bold("recycling"), "attest": true, "decisions": another_truck() });
        json!({ "type": "audit_revision", "audit": audit, "revision": 0, "seen": seen })
    };
    let seen = r.tip.header.height;
    r.ok("verifier", overriding(copies[0], seen));
    r.refused("verifier", overriding(copies[1], seen), "changed_since");
    r.ok("verifier", overriding(copies[1], r.tip.header.height));
}

#[test]
fn a_rejected_or_revoked_load_does_not_come_back_clean_under_a_new_ticket() {
    let rejected = both(|r| {
        let id = r.submit(&r.batch(1));
        r.audit(id, "recycling", json!([{ "rule": "manifests", "pass": false, "reason": "Forged" }]));
        finding(r, &logged(r, 1, 0, GROSS, TARE)).0
    });
    let revoked = both(|r| {
        r.certify(&[r.batch(1)]);
        r.ok("operator", json!({ "type": "revoke_mass_id", "mass_id": r.batch(1).id, "reason": "Forged" }));
        finding(r, &logged(r, 1, 0, GROSS, TARE)).0
    });
    assert_eq!([rejected, revoked], [["none", "load_rejected"]; 2]);
}

#[test]
fn a_generator_has_one_share_of_a_truck() {
    for resent in [1_000_000, 1_010_000] {
        let found = both(|r| {
            [(1, "B", 1_000_000), (2, "B", resent), (3, "A", 2_250_500)]
                .map(|(id, generator, grams)| finding(r, &r.share(id, generator, grams)).0)
        });
        assert_eq!(found, [["none", "none", "load_claimed"], ["none", "likely_duplicate", "none"]]);
    }
}

/// Six trucks, each with a stored tare, make 120 deliveries in each working day of 12 hours. The weighbridge stamps whole
/// minutes, and the loads weigh from 3 tonnes to `spread_kg` more.
fn busy_month(r: &Registry, step_kg: u64, spread_kg: u64) -> Vec<Batch> {
    let mut rng = ChaCha8Rng::seed_from_u64(step_kg);
    let in_steps = |kg: u64| kg / step_kg * step_kg * 1_000;
    let mut loads = Vec::new();
    for day in 0..30 {
        for trip in 0..120 {
            let minute = day * 24 * 60 + rng.random_range(0..12 * 60);
            let tare = 8_000 + 300 * (trip % 6);
            let net = 3_000 + rng.random_range(0..spread_kg);
            loads.push(logged(r, loads.len() as u64, -minute * MINUTE, in_steps(tare + net), in_steps(tare)));
        }
    }
    loads
}

#[test]
fn under_one_in_a_hundred_of_a_busy_weighbridges_loads_is_flagged() {
    // The rate goes with the step over the spread, so loads that hardly vary are flagged more often.
    for (step_kg, spread_kg, percent) in [(10, 4_000, 1), (20, 4_000, 1), (20, 1_000, 4)] {
        let loads = busy_month(&Registry::new(), step_kg, spread_kg);
        let mut book = LoadBook::default();
        let mut flagged = 0;
        for load in &loads {
            flagged += usize::from(book.original_of(load).is_some());
            book.add(load);
        }
        println!("in steps of {step_kg} kg over {spread_kg} kg,  {flagged} of {} are flagged", loads.len());
        assert!((1..loads.len() * percent / 100).contains(&flagged), "{flagged} of {}", loads.len());
    }
}

#[test]
fn the_check_costs_the_same_however_many_loads_the_recycler_has() {
    let work_after = |days: i64| {
        let mut r = Registry::new();
        let earlier: Vec<_> =
            (1..=days).map(|day| logged(&r, day.cast_unsigned(), -day * 24 * 60 * MINUTE, GROSS, TARE)).collect();
        r.certify(&earlier);
        let id = r.submit(&r.batch(1));
        let audit = json!({ "type": "audit_mass_id", "mass_id": id, "methodology": bold("recycling"), "attest": true });
        r.send("verifier", audit).work
    };
    assert_eq!(work_after(1), work_after(400));
}
