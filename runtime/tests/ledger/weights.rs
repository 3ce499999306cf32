//! The limits that the second versions of the BOLD presets add.

use daucus_runtime::mass_id::{Batch, MassIdRecord, Step};
use daucus_runtime::value::{Grams, Timestamp};
use serde_json::{Value, json};

use crate::registry::*;

/// The type of each finding under version 2.
fn findings(r: &mut Registry, batch: &Batch, methodology: &str) -> Vec<String> {
    if r.record::<MassIdRecord>(&batch.id).is_none() {
        r.submit(batch);
    }
    let methodology = with(bold(methodology), "version", json!(2));
    r.ok(
        "verifier",
        json!({ "type": "audit_mass_id", "mass_id": batch.id, "methodology": methodology, "attest": true }),
    );
    let record: MassIdRecord = r.record(&batch.id).unwrap();
    let failures = record.audits.last().unwrap().failures();
    failures.map(|result| json!(result.verdict)["finding"]["type"].as_str().unwrap().into()).collect()
}

fn carried(r: &Registry, ticket: u64, vehicle: &str, kilograms: u64) -> Batch {
    let mut batch = r.batch_of(ticket, kilograms);
    batch.events[0].step = Step::PickUp { vehicle: vehicle.parse().ok() };
    batch
}

fn days_earlier(mut batch: Batch, days: u64) -> Batch {
    batch.events.iter_mut().for_each(|event| event.at = event.at.minus_ms(days * Timestamp::DAY_MS));
    batch
}

fn ceiling(role: &str, monthly_kg: Value) -> Value {
    json!({ "type": "set_ceiling", "participant": participant(role), "role": role, "monthly_kg": monthly_kg })
}

#[test]
fn a_vehicle_carries_no_more_than_its_kind_can() {
    let mut first = Registry::pinned();
    first.certify(&[carried(&first, 1, "Cart", 900_000_000)]);
    assert_eq!(first.certificate(1).amount, amount("900000"));

    let mut r = Registry::new();
    let cases = [
        ("Cart", 900_000_000, false),
        ("cart", 2_001, false),
        ("Cart", 2_000, true),
        ("Truck", 60_000, true),
        ("Truck", 60_001, false),
        ("Hovercraft", 60_001, false),
        ("Boat", 60_001, true),
    ];
    for (ticket, (vehicle, kilograms, fits)) in (1..).zip(cases) {
        let batch = carried(&r, 10 * ticket, vehicle, kilograms);
        let expected = if fits { vec![] } else { vec!["over_payload"] };
        assert_eq!(findings(&mut r, &batch, "recycling"), expected, "{vehicle} {kilograms}");
    }
}

#[test]
fn a_truck_needs_a_tare_or_a_weight_that_is_stated_to_be_net() {
    let mut first = Registry::pinned();
    first.certify(&[first.batch_of(0, 9_000)]);
    assert_eq!(first.certificate(1).amount, amount("9"));

    let mut r = Registry::new();
    let untared = r.batch_of(0, 9_000);
    assert_eq!(findings(&mut r, &untared, "recycling"), ["no_tare"]);

    let kg = |kilograms: u64| Grams(kilograms * 1_000);
    let in_bins = |containers| Step::ContainerWeighing { gross_kg: kg(1_100), tare_kg: kg(25), containers };
    let cases = [(Step::NetWeighing { net_kg: kg(1_000) }, vec![]), (in_bins(4), vec![]), (in_bins(3), vec!["weight"])];
    for (ticket, (step, expected)) in (1..).zip(cases) {
        let mut batch = days_earlier(r.batch_of(ticket, 1_000), ticket);
        batch.events[1].step = step;
        assert_eq!(findings(&mut r, &batch, "recycling"), expected);
    }
}

#[test]
fn a_month_may_pass_a_capacity_by_3_percent_and_a_ceiling_by_20() {
    for (role, room_kg) in [("recycler", 1_300), ("generator", 3_000)] {
        let mut r = Registry::new();
        r.ok("endorser", ceiling(role, json!("10000")));
        let [first, over, fitting] =
            [(1, 9_000), (2, room_kg + 1), (30, room_kg)].map(|(ticket, kg)| r.batch_of(ticket, kg));
        assert!(findings(&mut r, &first, "recycling").is_empty());
        assert!(
            findings(&mut r, &first, "carbon").is_empty(),
            "a batch counts once, under any number of methodologies"
        );
        assert_eq!(findings(&mut r, &over, "recycling"), ["over_ceiling"]);
        assert!(findings(&mut r, &fitting, "recycling").is_empty());

        let another_month = days_earlier(r.batch_of(4, 9_000), 31);
        assert!(findings(&mut r, &another_month, "recycling").is_empty());

        r.ok("operator", json!({ "type": "revoke_mass_id", "mass_id": first.id, "reason": "R" }));
        assert!(findings(&mut r, &over, "recycling").is_empty());
    }
}

#[test]
fn a_recycler_has_at_most_60_000_tonnes_of_carbon_in_any_12_months() {
    let mut r = Registry::new();
    let shipped = |ticket, days| days_earlier(carried(&Registry::new(), ticket, "Cargo Ship", 40_000_000), days);
    assert!(findings(&mut r, &shipped(1, 0), "carbon").is_empty());
    assert_eq!(findings(&mut r, &shipped(2, 2), "carbon"), ["over_annual_limit"]);
    assert_eq!(findings(&mut r, &shipped(3, 335), "carbon"), ["over_annual_limit"]);
    assert!(findings(&mut r, &shipped(4, 365), "carbon").is_empty());
    assert!(findings(&mut r, &shipped(2, 2), "recycling").is_empty());
}

#[test]
fn others_takes_its_carbon_fraction_from_its_code_or_from_an_analysis_of_the_last_two_years() {
    let mut r = Registry::new();
    let others = |ticket, code: &str| Batch {
        subtype: "Others (if organic)".parse().unwrap(),
        waste_code: code.parse().ok(),
        ..Registry::new().batch_of(ticket, 1_000)
    };
    let analysis = |at| json!({ "type": "record_analysis", "generator": "%generator", "waste_code": "20 03 01", "carbon_fraction": "0.15", "at": at });
    let credits = |r: &Registry, batch: &Batch| r.record::<MassIdRecord>(&batch.id).unwrap().audits[0].quantity;

    let [coded, uncoded] = [others(1, "02 01 06"), others(10, "20 03 01")];
    assert!(findings(&mut r, &coded, "carbon").is_empty());
    assert_eq!(findings(&mut r, &uncoded, "carbon"), ["no_emission_factor"]);
    r.ok("endorser", analysis("2024-01-01"));
    assert_eq!(findings(&mut r, &uncoded, "carbon"), ["no_emission_factor"]);
    r.ok("endorser", analysis("2025-01-01"));
    assert!(findings(&mut r, &uncoded, "carbon").is_empty());
    // 6.901715 × 0.15 − 0.1297 for the landfill, less 0.029 for the composting.
    assert_eq!(credits(&r, &uncoded), Some(amount("0.876557")));
}
