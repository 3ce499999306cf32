use daucus_genesis::sandbox::{seeded_key, seeded_validator};
use daucus_runtime::chain::{PROTOCOL, SignedVote, Vote, VoteKind};
use daucus_runtime::credit::Holder;
use daucus_runtime::value::{Hash, Timestamp};
use serde_json::{Value, json};

use crate::registry::*;

fn on(kind: &str) -> Value {
    json!({ "type": kind, "proposal": 1 })
}

#[test]
fn a_proposal_needs_its_majority_for_the_whole_timelock_and_locks_its_voters_tokens() {
    let mut r = Registry::new();
    r.refused("buyer", propose(json!({ "type": "resume" })), "no_voting_weight");
    r.ok(
        "registrar",
        json!({ "type": "freeze_account", "account": "@council2", "reason": "An attempt to rig the vote" }),
    );
    r.pass(json!([{ "type": "grant_role", "account": "@buyer", "role": "pauser" }]));
    r.refused("buyer", on("execute_proposal"), "too_early");
    r.refused("council1", transfer("council3", "GOV", "1"), "locked_by_votes");

    r.ok("council2", on("withdraw_vote"));
    r.wait_ms(5_000);
    r.refused("buyer", on("execute_proposal"), "not_approved");
    r.ok("council3", on("cast_vote"));
    r.refused("buyer", on("execute_proposal"), "too_early");
    r.wait_ms(5_000);
    r.ok("buyer", on("execute_proposal"));
    r.refused("buyer", on("execute_proposal"), "closed");
    r.ok("council1", transfer("council3", "GOV", "1"));
    r.ok("buyer", json!({ "type": "pause_registry", "reason": "It has the role now" }));
}

#[test]
fn exactly_half_is_not_enough_and_a_proposal_expires() {
    let mut r = Registry::new();
    r.ok("council2", transfer("council1", "GOV", "500"));
    r.ok("council1", json!([propose(json!({ "type": "resume" })), on("cast_vote")]));
    r.refused("buyer", on("execute_proposal"), "not_approved");
    r.wait_ms(15 * Timestamp::DAY_MS);
    r.refused("council3", on("cast_vote"), "closed");
    r.ok("council1", transfer("council2", "GOV", "1500"));
}

#[test]
fn a_slip_that_could_stop_the_chain_is_refused() {
    let mut r = Registry::new();
    let mut slip = |change, kind| drop(r.refused("council1", propose(change), kind));
    slip(json!({ "type": "set_parameter", "parameter": "propose_timeout_ms", "value": 0 }), "parameter_out_of_bounds");
    slip(
        json!({ "type": "add_validator", "candidate": seeded_validator(4, Some(&Hash::ZERO)), "power": 1 }),
        "no_consent",
    );
    slip(
        json!({ "type": "schedule_upgrade", "upgrade": { "version": PROTOCOL + 1, "height": 1, "release": "2.0" } }),
        "upgrade",
    );
    slip(json!({ "type": "grant_role", "account": "@operator", "role": "verifier" }), "roles_conflict");
    let everyone = (0..4)
        .map(|it| json!({ "type": "remove_validator", "validator": seeded_validator(it, None).member.consensus_key }));
    r.refused(
        "council1",
        json!({ "type": "propose", "title": "All out", "changes": everyone.collect::<Value>() }),
        "last_validator",
    );
}

#[test]
fn a_pausers_pause_lapses_and_cannot_be_repeated_at_once() {
    let mut r = Registry::with_stock(1);
    let pause = json!({ "type": "pause_registry", "reason": "A suspected fault" });
    r.ok("pauser", pause.clone());
    r.refused("buyer", buy(1, "1"), "paused");
    r.refused("operator", revoke(1), "paused");
    r.wait_ms(r.tip.parameters.voting_period_ms + r.tip.parameters.timelock_ms);
    r.ok("operator", revoke(1));
    r.ok("buyer", transfer("buyer2", "USDC", "1"));
    r.refused("pauser", pause.clone(), "too_early");
    r.wait_ms(48 * Timestamp::HOUR_MS);
    r.ok("pauser", pause);

    r.govern(json!([{ "type": "pause", "reason": "Confirmed" }]));
    r.wait_ms(30 * Timestamp::DAY_MS);
    r.refused("buyer", transfer("buyer2", "USDC", "1"), "paused");
    r.govern(json!([{ "type": "resume" }]));
    r.ok("buyer", transfer("buyer2", "USDC", "1"));
}

#[test]
fn country_rules_collisions_and_retired_methodologies_bind_from_the_vote_on() {
    let mut r = Registry::with_stock(2);
    let id = r.batch(1).id;
    let carbon: daucus_runtime::methodology::MethodologyRecord =
        r.record(&serde_json::from_value(bold("carbon")).unwrap()).unwrap();
    let rival = with(with(json!(carbon.methodology), "id", bold("rival")), "collides_with", json!(["bold-recycling"]));
    r.audit(id, "carbon", json!([]));
    r.govern(json!([
        { "type": "set_country_rule", "symbol": "C-BIOW", "rule": { "type": "allow", "countries": ["PT"] } },
        { "type": "add_methodology", "methodology": rival },
        { "type": "retire_methodology", "methodology": bold("carbon") },
    ]));
    r.refused("buyer", buy(1, "1"), "country_barred");
    r.refused("operator", issue(id, "carbon"), "closed");
    r.audit(id, "rival", json!([]));
    r.refused("operator", issue(id, "rival"), "already_certified");
}

#[test]
fn a_removal_project_keeps_to_its_periods_and_cap_and_feeds_the_buffer() {
    let mut r = Registry::new();
    r.govern(json!([{ "type": "add_symbol", "symbol": "C-CHAR", "benefit": "removal", "floor_price": "0" }]));
    let terms = json!({
        "name": "Kiln",
        "account": "@buyer",
        "symbol": "C-CHAR",
        "country": "BR",
        "sink": "biochar",
        "durability_years": 100,
        "cap": "150",
    });
    r.ok("endorser", json!({ "type": "endorse_project", "terms": terms }));
    let approve = |from, until, tonnes| {
        json!({
            "type": "approve_report", "project": 1, "period": { "from": from, "until": until }, "amount": tonnes,
        })
    };
    r.ok("verifier", approve("2025-01-01", "2026-01-01", "100"));
    r.refused("verifier", approve("2025-12-31", "2026-02-01", "1"), "period_overlaps");
    r.refused("verifier", approve("2026-01-01", "2026-02-01", "51"), "over_cap");
    r.ok("verifier", approve("2026-01-01", "2026-02-01", "50"));

    let certify = |report| json!({ "type": "issue_removal", "report": report });
    r.refused("buyer2", certify(1), "not_owner");
    r.ok("buyer", certify(1));
    r.refused("buyer", certify(1), "already_certified");
    assert_eq!((r.holds(Holder::Buffer, "certificate:1"), r.certificate(1).vintage), (amount("10"), 2025));
    r.govern(json!([{ "type": "revoke_role", "account": "@endorser", "role": "endorser" }]));
    r.refused("buyer", certify(2), "not_endorsed");
}

#[test]
fn two_conflicting_votes_remove_a_validator_once() {
    let mut r = Registry::new();
    let key = seeded_key("consensus1");
    let chain = r.tip.header.chain;
    let vote = |round, block| {
        let vote = Vote { kind: VoteKind::Prevote, height: 1, round, block, validator: key.public_key() };
        SignedVote { vote, signature: key.sign(&vote.digest(&chain)) }
    };
    let report = |second| json!({ "type": "report_equivocation", "first": vote(0, None), "second": second });
    r.refused("buyer", report(vote(1, Some(Hash::ZERO))), "not_equivocation");
    r.refused(
        "buyer",
        report(SignedVote { signature: vote(0, None).signature, ..vote(0, Some(Hash::ZERO)) }),
        "not_equivocation",
    );
    r.ok("buyer", report(vote(0, Some(Hash::ZERO))));
    assert!(r.tip.validators.get(&key.public_key()).is_none());

    r.govern(json!([{ "type": "add_validator", "candidate": seeded_validator(1, Some(&chain)), "power": 1 }]));
    r.refused("buyer", report(vote(0, Some(Hash::ZERO))), "stale_evidence");
}

#[test]
fn governance_can_undo_a_registrar_that_freezes_itself_and_admits_no_overlord() {
    let mut r = Registry::new();
    r.ok("registrar", json!({ "type": "freeze_account", "account": "@registrar", "reason": "A slip" }));
    r.govern(json!([{ "type": "unfreeze_account", "account": "@registrar" }]));
    r.ok("registrar", json!({ "type": "register_participant", "participant": "%new", "size": "small" }));

    let candidate = seeded_validator(4, Some(&r.tip.header.chain));
    r.refused(
        "council1",
        propose(json!({ "type": "add_validator", "candidate": candidate, "power": 2 })),
        "validator_power",
    );
}
