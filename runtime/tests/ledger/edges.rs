//! The rarer refusals, findings and changes, under the newest protocol.

use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::link::Link;
use daucus_runtime::mass_id::Step;
use daucus_runtime::participant::Participant;
use daucus_runtime::project::{ReportId, WithdrawnReport};
use daucus_runtime::value::PublicKey;
use serde_json::{Value, json};

use crate::links::{LINK, network, open_link};
use crate::mended::projects::{approve, approved};
use crate::pinned::story::methodology;
use crate::registry::*;

fn accredit(role: &str, from: &str, terms: Value) -> Value {
    let period = json!({ "from": from, "until": "2030-01-01" });
    json!({ "type": "accredit", "participant": participant(role), "role": role, "period": period, "terms": terms })
}

#[test]
fn an_unsound_action_is_refused_with_its_flaw() {
    let mut r = Registry::new();
    let spoilt = |field, value| json!({ "type": "submit_mass_id", "batch": with(json!(r.batch(1)), field, value) });
    let rotate =
        |threshold, key| json!({ "type": "rotate_keys", "authority": { "threshold": threshold, "keys": [key] } });
    let rival = with(methodology(&r, "recycling"), "id", bold("rival"));
    let add = |methodology| propose(json!({ "type": "add_methodology", "methodology": methodology }));
    let mut unpaid = rival.clone();
    unpaid["rewards"]["split"] = json!({});
    let mut hasty = vest(Value::Null);
    hasty["terms"]["reclaimable_at"] = json!("2026-07-15");
    let ceiling = json!({ "type": "set_ceiling", "participant": "%hauler", "role": "hauler", "monthly_kg": "1" });
    let analysis = json!({
        "type": "record_analysis", "generator": "%generator", "waste_code": "20 03 01", "carbon_fraction": "0.15",
        "at": "2030-01-01",
    });
    for (sender, action, flaw) in [
        ("integrator", spoilt("weight_kg", json!("0")), "weight"),
        ("integrator", spoilt("subdivision", json!("PT-11")), "subdivision"),
        ("buyer", rotate(2, seeded_key("buyer").public_key()), "threshold"),
        ("buyer", rotate(1, PublicKey([0; 32])), "unusable_key"),
        ("buyer", with(transfer("buyer2", "USDC", "1"), "certificates", json!([1])), "not_a_credit"),
        ("buyer", hasty, "reclaimed_too_soon"),
        ("endorser", accredit("processor", "2030-01-01", Value::Null), "empty_period"),
        ("endorser", accredit("hauler", "2026-01-01", Value::Null), "accreditation_terms"),
        ("endorser", ceiling, "ceiling_role"),
        ("endorser", analysis, "not_yet_made"),
        ("council1", add(with(rival, "rules", json!([]))), "methodology_rules"),
        ("council1", add(unpaid), "reward_table"),
    ] {
        r.refused(sender, action, flaw);
    }
}

#[test]
fn too_large_a_cost_and_too_much_work_are_refused() {
    let mut r = Registry::new();
    let credits = json!({ "symbol": "X-VCU", "amount": "20000" });
    r.ok("bridge", bridge_in(&verra(1, 20_000), 20_000));
    r.ok("buyer", json!({ "type": "resell", "credits": credits, "price": "1000000000" }));
    r.refused("buyer2", buy(3, "20000"), "overflow");
    r.ok("bridge", (30_000..30_080).map(|serial| bridge_in(&verra(serial, serial), 1)).collect());
    let bundle = with(pack("1"), "credits", json!([{ "symbol": "X-VCU", "amount": "80" }]));
    let repacking = (1..=100).flat_map(|id| [bundle.clone(), json!({ "type": "unpack_bundle", "bundle": id })]);
    r.refused("buyer", repacking.collect(), "too_much_work");
}

#[test]
fn a_batch_that_was_only_picked_up_fails_on_all_that_it_lacks() {
    let mut r = Registry::new();
    let mut batch = r.batch(1);
    batch.events.retain(|event| matches!(event.step, Step::PickUp { .. }));
    let id = r.submit(&batch);
    let failed = r.audit(id, "recycling", json!([]));
    assert_eq!(failed, ["custody", "weights", "composting-time", "project-period", "unique"]);
}

#[test]
fn a_pass_that_protocol_1_gave_for_no_credits_issues_nothing() {
    let mut r = Registry::pinned();
    let terms = json!({ "baseline": "open_dump", "emissions": "0.8" });
    r.ok("endorser", accredit("recycler", "2026-01-01", terms));
    let id = r.submit(&r.batch(1));
    assert_eq!(r.audit(id, "carbon", json!([])), [""; 0]);
    r.ok("operator", record_mass_id(id));
    r.upgrade();
    r.refused("operator", issue(id, "carbon"), "nothing_to_issue");
}

#[test]
fn governance_moves_a_link_stops_a_project_and_freezes_a_link() {
    let mut r = Registry::new();
    approved(&mut r);
    r.refused("verifier", approve(1, 2026, "1"), "period_not_over");
    r.govern(json!([
        { "type": "move_link", "participant": "%pool", "account": "@network" },
        { "type": "withdraw_report", "report": 1, "reason": "Mistaken" },
        { "type": "revoke_project", "project": 1, "reason": "Closed" },
        open_link(LINK, &network("Far", 2)),
        { "type": "freeze_link", "link": LINK, "reason": "Doubts" },
    ]));
    assert_eq!(r.record::<Participant>(&participant("pool")).unwrap().account, Some(address("network")));
    assert!(r.record::<WithdrawnReport>(&ReportId(1)).is_some());
    r.refused("verifier", approve(1, 2024, "1"), "not_endorsed");
    assert!(matches!(r.link(), Link { frozen: Some(_), .. }));
}
