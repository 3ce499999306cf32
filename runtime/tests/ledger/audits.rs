use daucus_runtime::document;
use daucus_runtime::mass_id::{Batch, MassId, MassIdRecord, PartyRole, Step};
use daucus_runtime::value::{DocumentCid, Grams, Timestamp};
use serde_json::{Value, json};

use crate::registry::*;

#[test]
fn the_reference_batch_gives_the_published_credits_of_both_kinds_once() {
    let mut r = Registry::new();
    r.certify(&[r.batch(1)]);
    let id = r.batch(1).id;
    r.refused("operator", issue(id, "carbon"), "not_passed");
    assert!(r.audit(id, "carbon", json!([])).is_empty());
    r.ok("operator", issue(id, "carbon"));

    assert_eq!([r.certificate(1).amount, r.certificate(2).amount], [amount("3.125250"), amount("2.848043")]);
    r.refused("operator", issue(id, "carbon"), "already_certified");
    r.refused("integrator", json!({ "type": "submit_mass_id", "batch": r.batch(1) }), "already_exists");
    r.refused(
        "integrator",
        json!({ "type": "amend_mass_id", "batch": r.batch_of(1, 9), "reason": "Typo" }),
        "mass_id_frozen",
    );
}

#[test]
fn each_rule_fails_on_its_own_fault_and_no_other() {
    fn composted(batch: &mut Batch, minutes: u64) {
        batch.events[4].at = batch.events[2].at.plus_ms(minutes * Timestamp::MINUTE_MS);
    }
    fn earlier(batch: &mut Batch, days: u64) {
        for event in batch.events.iter_mut() {
            event.at = event.at.minus_ms(days * Timestamp::DAY_MS);
        }
    }
    type Case = (&'static [&'static str], fn(&mut Batch));
    let cases: &[Case] = &[
        (&["material"], |it| it.material = "Glass".parse().unwrap()),
        (&["waste-code"], |it| it.waste_code = "04 02 20".parse().ok()),
        (&[], |it| (it.subtype, it.waste_code) = ("Tobacco".parse().unwrap(), None)),
        (&["waste-code"], |it| {
            it.subtype = "Others (if organic)".parse().unwrap();
            it.waste_code = "20 03 01".parse().ok();
        }),
        (&["participants"], |it| it.participants.retain(|party| party.role != PartyRole::Hauler)),
        (&[], |it| {
            it.participants.retain(|party| party.role != PartyRole::Hauler);
            it.events[0].step = Step::PickUp { vehicle: "Cart".parse().ok() };
        }),
        (&["custody"], |it| it.events.retain(|event| !matches!(event.step, Step::PickUp { .. }))),
        (&[], |it| it.weight_kg.0 += 100),
        (&["weights"], |it| it.weight_kg.0 += 101),
        (&["composting-time"], |it| composted(it, 1_439 * 60 - 1)),
        (&[], |it| composted(it, 1_439 * 60)),
        (&[], |it| {
            earlier(it, 100);
            composted(it, 4_322 * 60 - 1);
        }),
        (&["composting-time"], |it| {
            earlier(it, 100);
            composted(it, 4_322 * 60);
        }),
        (&[], |it| earlier(it, 516)),
        (&["project-period"], |it| earlier(it, 517)),
        (&["accreditation"], |it| {
            it.participants[2].id = participant("other");
            it.events[3].participant = participant("other");
        }),
    ];
    let mut r = Registry::new();
    for (ticket, (expected, spoil)) in (1..).zip(cases) {
        let mut batch = r.batch(ticket);
        spoil(&mut batch);
        let id = r.submit(&batch);
        assert_eq!(r.audit(id, "carbon", json!([])), *expected, "case {ticket}");
    }
}

#[test]
fn an_accredited_sorting_factor_must_give_the_deduction() {
    let mut r = Registry::new();
    let id = r.submit(&r.batch(1));
    for (factor, expected) in [("0.05", vec!["weights"]), ("0.03853", vec![])] {
        let terms = json!({ "baseline": "open_dump", "emissions": "0.029", "sorting_factor": factor });
        let period = json!({ "from": "2026-01-01", "until": "2027-01-01" });
        r.ok(
            "endorser",
            json!({
                "type": "accredit", "participant": "%recycler", "role": "recycler", "period": period, "terms": terms,
            }),
        );
        assert_eq!(r.audit(id, "carbon", json!([])), expected);
    }
}

#[test]
fn a_load_is_claimed_once_unless_the_verifier_rules_that_it_is_another_truck() {
    let mut r = Registry::new();
    let share = |id: u8, grams: u64| Registry::new().share(id, "generator", grams);
    for (id, grams, expected) in [(1, 2_000_000, vec![]), (2, 1_250_501, vec!["unique"]), (3, 1_250_500, vec![])] {
        let id = r.submit(&share(id, grams));
        assert_eq!(r.audit(id, "recycling", json!([])), expected);
    }
    let twin = MassId([2; 16]);
    let audit = json!({ "type": "audit_mass_id", "mass_id": twin, "methodology": bold("recycling"), "attest": true });
    r.refused(
        "verifier",
        with(audit.clone(), "decisions", json!([{ "rule": "unique", "pass": true }])),
        "reason_needed",
    );
    r.refused(
        "verifier",
        with(audit, "decisions", json!([{ "rule": "weights", "pass": true, "reason": "No" }])),
        "not_decidable",
    );
    assert!(r.audit(twin, "recycling", json!([{ "rule": "unique", "pass": true, "reason": "Two plates" }])).is_empty());
    assert!(json!(r.record::<MassIdRecord>(&twin)).to_string().contains("Two plates"));
}

#[test]
fn under_protocol_1_a_rejection_stands_until_it_is_overturned_or_the_batch_is_amended() {
    let mut r = Registry::pinned();
    let first = r.submit(&r.batch(1));
    let second = r.submit(&r.batch(2));
    for id in [first, second] {
        assert_eq!(
            r.audit(id, "carbon", json!([{ "rule": "driver", "pass": false, "reason": "No licence" }])),
            ["driver"]
        );
        assert_eq!(r.audit(id, "recycling", json!([])), ["driver"]);
    }
    assert!(r.audit(first, "carbon", json!([{ "rule": "driver", "pass": true, "reason": "Licence seen" }])).is_empty());
    r.ok("integrator", json!({ "type": "amend_mass_id", "batch": r.batch_of(2, 999), "reason": "Wrong ticket" }));
    assert!(r.audit(second, "carbon", json!([])).is_empty());
}

#[test]
fn a_batch_grows_in_time_order_and_only_at_its_own_integrators_hand() {
    let mut r = Registry::new();
    let mut batch = r.batch(1);
    let recycling = json!(r.batch(1).events[4]);
    batch.events.retain(|event| event.step != Step::Recycling);
    let id = r.submit(&batch);
    let extend = |event: Value| json!({ "type": "extend_mass_id", "mass_id": id, "events": [event] });
    r.refused("integrator", extend(with(recycling.clone(), "at", json!("2026-01-01"))), "event_order");
    r.refused("integrator", extend(with(recycling.clone(), "at", json!("2027-01-01"))), "event_in_future");
    r.refused("integrator", extend(with(recycling.clone(), "participant", json!("%other"))), "unlisted_participant");

    r.govern(json!([
        { "type": "grant_role", "account": "@buyer", "role": "integrator" },
        { "type": "grant_role", "account": "@integrator", "role": "verifier" },
    ]));
    r.refused("buyer", extend(recycling.clone()), "not_owner");
    r.ok("integrator", extend(recycling));
    let audit = json!({ "type": "audit_mass_id", "mass_id": id, "methodology": bold("carbon") });
    r.refused("integrator", audit.clone(), "own_work");
    r.refused("verifier", audit, "undecided");
}

#[test]
fn documents_keep_their_bytes_for_ever() {
    let mut r = Registry::pinned();
    r.certify(&[r.batch(1)]);
    r.ok(
        "buyer",
        with(
            buy(1, "1"),
            "retire",
            json!({ "dedication": { "beneficiary": "Café \"Central\"", "note": "Two\nlines" } }),
        ),
    );
    let retirement: daucus_runtime::retirement::Retirement = r.record(&"1".parse().unwrap()).unwrap();
    // What happens later is in none of them.
    r.audit(r.batch(1).id, "carbon", json!([]));
    r.ok("operator", revoke(1));

    // Each links to its parents, so the last one's CID pins the format of all four.
    assert_eq!(retirement.document.to_string(), "bafkreievjtdbhlvvt7xcdlmedeypbcyxskq25ufzolj7x5sxfh47okrayy");
    let mut waiting = vec![retirement.document];
    let mut seen = std::collections::BTreeSet::new();
    while let Some(cid) = waiting.pop() {
        let bytes = document::find(&r.state, r.tip.header.chain, &cid).unwrap().unwrap();
        assert_eq!(DocumentCid::of(&bytes), cid);
        waiting.extend(
            String::from_utf8(bytes)
                .unwrap()
                .split("ipfs://")
                .skip(1)
                .map(|link| link[..59].parse::<DocumentCid>().unwrap()),
        );
        seen.insert(cid);
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn neither_the_tolerance_nor_an_override_credits_more_than_was_weighed() {
    let mut r = Registry::new();
    r.certify(&[Batch { share_kg: Some(Grams(1)), weight_kg: Grams(101), ..r.batch_of(1, 1_000) }]);
    assert_eq!(r.certificate(1).amount, amount("0.000001"));

    let overriding = json!([{ "rule": "unique", "pass": true, "reason": "Another truck" }]);
    let inflated =
        r.submit(&Batch { share_kg: Some(Grams(9_000_000)), weight_kg: Grams(9_000_000), ..r.batch_of(2, 1_000) });
    assert_eq!(r.audit(inflated, "recycling", overriding.clone()), ["unique"]);

    let [first, twin, again] = [1, 2, 3].map(|id| r.submit(&Batch { id: MassId([id; 16]), ..r.batch(3) }));
    assert!(r.audit(first, "recycling", json!([])).is_empty() && r.audit(twin, "recycling", overriding).is_empty());
    r.ok("operator", json!({ "type": "revoke_mass_id", "mass_id": first, "reason": "A mistake" }));
    assert_eq!(r.audit(again, "recycling", json!([])), ["unique"]);
}

#[test]
fn a_renewal_cannot_cut_an_accreditation_short() {
    let period = json!({ "from": "2027-01-01", "until": "2028-01-01" });
    let renewal = json!({ "type": "accredit", "participant": "%processor", "role": "processor", "period": period });
    Registry::new().refused("endorser", renewal, "renewal_gap");
}
