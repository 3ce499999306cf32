//! How the pinned chain was made: one registry that meets every refusal, flaw, finding and governance change.

use daucus_genesis::sandbox::{seeded_key, seeded_validator};
use daucus_runtime::chain::{Body, SignedVote, Transaction, Vote, VoteKind};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{Batch, MassId, PartyRole, Step};
use daucus_runtime::methodology::MethodologyRecord;
use daucus_runtime::reward::{RewardRole, RewardTree};
use daucus_runtime::value::{Grams, Hash, PublicKey, Timestamp};
use serde_json::{Value, json};

use crate::registry::*;

pub fn tell(r: &mut Registry) {
    let chapters = [batches, trade, accounts, findings, custody, revocation, bridge, projects, governance, validators];
    for chapter in chapters {
        chapter(r);
    }
}

fn audit(id: MassId, methodology: &str) -> Value {
    json!({ "type": "audit_mass_id", "mass_id": id, "methodology": bold(methodology), "attest": true })
}

pub fn methodology(r: &Registry, name: &str) -> Value {
    json!(r.record::<MethodologyRecord>(&serde_json::from_value(bold(name)).unwrap()).unwrap().methodology)
}

/// Leaves 100 tonnes of C-BIOW in certificate 1, and as many in 2.
fn batches(r: &mut Registry) {
    let spoilt = |field, value| json!({ "type": "submit_mass_id", "batch": with(json!(r.batch(9)), field, value) });
    let mut reversed = r.batch(9).events;
    reversed.reverse();
    let in_future = with(json!(r.batch(9).events[0]), "at", json!("2030-01-01"));
    for (action, refusal) in [
        (spoilt("weight_kg", json!("0")), "weight"),
        (spoilt("subdivision", json!("PT-11")), "subdivision"),
        (spoilt("events", json!([])), "empty_list"),
        (spoilt("events", json!(reversed)), "event_order"),
        (spoilt("events", json!([in_future])), "event_in_future"),
        (spoilt("participants", json!([])), "unlisted_participant"),
    ] {
        r.refused("integrator", action, refusal);
    }

    let batch = r.batch_of(1, 100_000);
    let id = r.submit(&batch);
    let record = json!({ "type": "record_mass_id", "mass_id": id });
    let extend = json!({ "type": "extend_mass_id", "mass_id": id, "transport_manifest": "M-1" });
    let deciding = |rule| with(audit(id, "recycling"), "decisions", json!([{ "rule": rule, "pass": false }]));
    r.refused("integrator", json!({ "type": "submit_mass_id", "batch": batch }), "already_exists");
    r.refused("integrator", json!([extend, extend]), "manifest_set");
    let crowd = vec![batch.participants[0]; 16];
    r.refused("integrator", with(extend.clone(), "participants", json!(crowd)), "list_full");
    r.refused("buyer", record.clone(), "missing_role");
    r.refused("operator", record.clone(), "not_passed");
    r.refused("verifier", with(audit(id, "recycling"), "attest", json!(false)), "undecided");
    r.refused("verifier", deciding("weights"), "not_decidable");
    r.refused("verifier", deciding("driver"), "reason_needed");
    r.govern(json!([{ "type": "grant_role", "account": "@integrator", "role": "verifier" }]));
    r.refused("integrator", audit(id, "recycling"), "own_work");
    r.govern(json!([{ "type": "revoke_role", "account": "@integrator", "role": "verifier" }]));

    r.ok("verifier", audit(id, "recycling"));
    r.refused("verifier", audit(id, "recycling"), "already_passed");
    r.refused("integrator", extend, "mass_id_frozen");
    r.refused("operator", issue(id, "recycling"), "not_recorded");
    r.ok("operator", json!([record, issue(id, "recycling")]));
    r.refused("operator", record, "already_recorded");
    r.refused("operator", issue(id, "recycling"), "already_certified");
    r.certify(&[r.batch_of(2, 100_000)]);
}

fn trade(r: &mut Registry) {
    r.refused("buyer", buy(99, "1"), "not_found");
    r.refused("buyer", buy(1, "0"), "amount_out_of_range");
    r.refused("buyer", buy(1, "201"), "insufficient");
    r.refused("buyer", with(buy(1, "1"), "max_cost", json!("1")), "cost_too_high");
    let mixed = json!([{ "offer": 1, "amount": "1" }, { "offer": 2, "amount": "1" }]);
    r.refused("buyer", with(buy(1, "1"), "orders", mixed), "wrong_symbol");
    r.ok("operator", json!({ "type": "open_offer", "symbol": "C-BIOW", "price": "1", "buyer": "@buyer2" }));
    r.refused("buyer", buy(3, "1"), "offer_reserved");
    r.govern(json!([
        { "type": "set_floor_price", "symbol": "C-BIOW", "floor_price": "2" },
        { "type": "set_country_rule", "symbol": "C-BIOW", "rule": { "type": "deny", "countries": ["BR"] } },
    ]));
    r.refused("buyer2", buy(3, "1"), "below_floor");
    r.refused("buyer", buy(1, "1"), "country_barred");
    r.govern(json!([{ "type": "set_country_rule", "symbol": "C-BIOW", "rule": { "type": "anywhere" } }]));
    r.ok("operator", json!({ "type": "close_offer", "offer": 3 }));
    r.refused("buyer2", buy(3, "1"), "closed");

    let events = r.ok("buyer", buy(1, "150"));
    let Some(Event::RewardsFixed { purchase, allocations }) =
        events.iter().find(|event| matches!(event, Event::RewardsFixed { .. }))
    else {
        panic!("the vault's sales pay rewards")
    };
    let place = allocations.iter().position(|allocation| allocation.role == RewardRole::Hauler).unwrap();
    let claim = RewardTree::new(*purchase, allocations).claim(place.try_into().unwrap());
    let claim = with(json!(claim), "type", json!("claim_reward"));
    r.refused("hauler", with(claim.clone(), "index", json!(0)), "wrong_proof");
    r.ok("hauler", claim.clone());
    r.refused("hauler", claim, "already_claimed");

    r.refused("buyer", transfer("buyer", "USDC", "1"), "sent_to_self");
    r.refused("buyer", with(transfer("buyer2", "USDC", "1"), "certificates", json!([1])), "not_a_credit");
    r.refused("buyer", with(retire("1"), "certificates", json!([1, 1])), "repeats");
    for tonnes in ["1", "1", "2"] {
        let body = Body { reference: "invoice-1".parse().ok(), ..r.body("buyer", retire(tonnes)) };
        r.include(&Transaction::signed(body, &seeded_key("buyer"))).unwrap();
    }
}

fn accounts(r: &mut Registry) {
    let key = seeded_key("buyer2").public_key();
    let rotate =
        |threshold, key| json!({ "type": "rotate_keys", "authority": { "threshold": threshold, "keys": [key] } });
    r.refused("buyer2", rotate(2, key), "threshold");
    r.refused("buyer2", rotate(1, PublicKey([0; 32])), "unusable_key");
    let freeze = json!({ "type": "freeze_account", "account": "@buyer2", "reason": "A review" });
    r.ok("registrar", freeze.clone());
    r.refused("registrar", freeze, "no_change");
    r.refused("buyer2", transfer("buyer", "USDC", "1"), "frozen");
    r.govern(json!([
        { "type": "unfreeze_account", "account": "@buyer2" },
        { "type": "recover_account", "account": "@buyer2", "authority": { "threshold": 1, "keys": [key] } },
        { "type": "move_link", "participant": "%pool", "account": "@network" },
    ]));

    let relink = |participant| json!({ "type": "move_link", "participant": participant, "account": "@buyer" });
    r.refused("buyer", relink("%hauler"), "not_owner");
    r.refused("buyer", relink("%stranger"), "not_linked");
    let register =
        json!({ "type": "register_participant", "participant": "%hauler", "size": "small", "account": "@buyer" });
    r.refused("registrar", register, "already_linked");

    let accredit = |role, from, terms| {
        let period = json!({ "from": from, "until": "2030-01-01" });
        json!({ "type": "accredit", "participant": format!("%{role}"), "role": role, "period": period, "terms": terms })
    };
    let terms = |factor| json!({ "baseline": "open_dump", "emissions": "0.8", "sorting_factor": factor });
    r.refused("endorser", accredit("processor", "2030-01-01", Value::Null), "empty_period");
    r.refused("endorser", accredit("processor", "2029-01-01", Value::Null), "renewal_gap");
    r.refused("endorser", accredit("hauler", "2026-01-01", Value::Null), "accreditation_terms");
    r.refused("endorser", accredit("recycler", "2026-01-01", terms("1.5")), "over_the_whole");

    // The recycler now emits as much as it avoids.
    let id = r.submit(&r.batch(3));
    for factor in ["0.05", "0.03853"] {
        r.ok("endorser", accredit("recycler", "2026-01-01", terms(factor)));
        r.ok("verifier", audit(id, "carbon"));
    }
    r.ok("operator", json!({ "type": "record_mass_id", "mass_id": id }));
    r.refused("operator", issue(id, "carbon"), "nothing_to_issue");
}

fn findings(r: &mut Registry) {
    let spoilers: [fn(&mut Batch); 8] = [
        |it| (it.material, it.waste_code) = ("Glass".parse().unwrap(), "04 02 20".parse().ok()),
        |it| (it.subtype, it.waste_code) = ("Others (if organic)".parse().unwrap(), "20 03 01".parse().ok()),
        |it| it.participants.retain(|party| party.role != PartyRole::Hauler),
        |it| it.events.retain(|event| matches!(event.step, Step::PickUp { .. })),
        |it| (it.weight_kg, it.share_kg) = (Grams(1), Some(Grams(9_000_000))),
        |it| it.events[4].at = it.events[3].at,
        |it| it.events.iter_mut().for_each(|event| event.at = event.at.minus_ms(900 * Timestamp::DAY_MS)),
        |it| (it.participants[2].id, it.events[3].participant) = (participant("other"), participant("other")),
    ];
    for (spoil, ticket) in spoilers.iter().zip(10..) {
        let mut batch = r.batch(ticket);
        spoil(&mut batch);
        let id = r.submit(&batch);
        r.ok("verifier", audit(id, "carbon"));
    }
    let twin = r.submit(&Batch { id: MassId([1; 16]), ..r.batch(3) });
    r.ok("verifier", audit(twin, "carbon"));
    r.audit(twin, "carbon", json!([{ "rule": "unique", "pass": true, "reason": "Two plates" }]));
}

fn custody(r: &mut Registry) {
    let reclaimable = |at| {
        let mut action = vest(Value::Null);
        action["terms"]["reclaimable_at"] = json!(at);
        action
    };
    r.refused("buyer", reclaimable("2020-01-01"), "already_past");
    r.refused("buyer", reclaimable("2026-07-15"), "reclaimed_too_soon");
    r.ok("buyer", json!([vest(Value::Null), grant_mandate("2")]));
    r.refused("buyer2", release(1, 1), "too_early");
    r.refused("buyer2", release(1, 3), "nothing_to_release");
    r.ok("hauler", use_mandate(1, "1", "Sale 1"));
    r.refused("hauler", use_mandate(1, "1", "Sale 1"), "already_retired");
    r.refused("hauler", use_mandate(1, "2", "Sale 2"), "over_mandate");
}

fn revocation(r: &mut Registry) {
    let cover = |tonnes, holder| json!({ "type": "cover", "certificate": 1, "amount": tonnes, "holder": holder });
    let revoke_batch = json!({ "type": "revoke_mass_id", "mass_id": r.batch(1).id, "reason": "A forged ticket" });
    r.refused("buyer", json!({ "type": "sweep_revoked", "certificates": [1] }), "not_revoked");

    // A pause does not stop a revocation.
    r.govern(json!([{ "type": "pause", "reason": "A suspected fault" }]));
    r.refused("buyer", retire("1"), "paused");
    r.ok("operator", json!([revoke(1), revoke_batch]));
    r.govern(json!([{ "type": "resume" }]));

    r.refused("operator", revoke_batch, "mass_id_revoked");
    r.refused("buyer", with(retire("1"), "certificates", json!([1])), "certificate_revoked");
    r.ok("buyer", json!({ "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": "10" }));
    r.refused("council1", propose(cover("3", Value::Null)), "cover_too_large");
    r.govern(json!([cover("2", Value::Null), cover("5", json!("@buyer"))]));
}

fn bridge(r: &mut Registry) {
    let good = bridge_in(&verra(1, 20_000), 20_000);
    let sixteen: Vec<_> = (1..=16).map(|number| format!("M{number}")).collect();
    let described = with(good.clone(), "facts", json!({ "methodologies": sixteen, "labels": sixteen }));
    let block = |blocked| json!([{ "type": "block_methodology", "methodology": "M16", "blocked": blocked }]);
    r.refused("bridge", bridge_in("1-2-3", 2), "unreadable_serial");
    r.refused("bridge", with(good.clone(), "project", json!(11)), "serial_disagrees");
    r.refused("bridge", with(good.clone(), "evidence", json!([])), "no_evidence");
    r.refused("bridge", with(good.clone(), "benefit", json!("recycling")), "wrong_benefit");
    r.govern(block(true));
    r.refused("bridge", described.clone(), "methodology_blocked");
    r.govern(block(false));
    r.ok("bridge", json!([described, report_spent(&verra(30_000, 30_000))]));
    r.refused("bridge", good, "serials_live");
    r.refused("bridge", bridge_in(&verra(30_000, 30_000), 1), "serials_spent");
    r.refused("buyer", bridge_out(3, "0.5"), "not_whole_tonnes");
    let confirm = json!({ "type": "confirm_retired", "certificate": 3, "total": "1", "evidence": [EVIDENCE] });
    r.refused("bridge", confirm, "not_retired_here");

    let credits = json!({ "symbol": "X-VCU", "amount": "20000" });
    r.ok("buyer", json!({ "type": "resell", "credits": credits, "price": "1000000000" }));
    r.refused("buyer2", buy(4, "20000"), "overflow");
}

/// A report and its certificate take few bytes, so it is these that reach the limits of a transaction.
fn projects(r: &mut Registry) {
    let endorse = |symbol| {
        let terms = json!({
            "name": "Kiln", "account": "@buyer", "symbol": symbol, "country": "BR", "sink": "biochar",
            "durability_years": 100, "cap": "2000",
        });
        json!({ "type": "endorse_project", "terms": terms })
    };
    let approve = |day: u64, tonnes| {
        let [from, until] = [day, day + 1].map(|day| Timestamp::from_ms(day * Timestamp::DAY_MS));
        json!({ "type": "approve_report", "project": 1, "period": { "from": from, "until": until }, "amount": tonnes })
    };
    r.govern(json!([{ "type": "add_symbol", "symbol": "C-CHAR", "benefit": "removal", "floor_price": "0" }]));
    r.refused("endorser", endorse("X-VCU"), "bridged_symbol");
    r.ok("endorser", endorse("C-CHAR"));
    r.refused("verifier", approve(30_000, "1"), "period_not_over");
    r.refused("verifier", approve(0, "2001"), "over_cap");
    for numbers in [1..=500, 501..=1_001] {
        r.ok("verifier", numbers.clone().map(|day| approve(day, "1")).collect());
        r.ok("buyer", numbers.map(|report| json!({ "type": "issue_removal", "report": report })).collect());
    }
    r.refused("verifier", approve(1, "1"), "period_overlaps");
    r.refused("buyer", transfer("buyer2", "C-CHAR", "900.9"), "spans_too_many");
    let reserves =
        json!({ "type": "commit_reserves", "symbol": "C-CHAR", "root": { "hash": Hash::ZERO, "sum": "900" } });
    r.refused("buyer", json!(vec![reserves; 80]), "too_much_work");
    r.govern(json!([
        { "type": "revoke_project", "project": 1, "reason": "Closed" },
        { "type": "retire_symbol", "symbol": "C-CHAR" },
    ]));
    r.refused("verifier", approve(2_000, "1"), "not_endorsed");
}

fn governance(r: &mut Registry) {
    let parameter = |value| json!({ "type": "set_parameter", "parameter": "heartbeat_ms", "value": value });
    let upgrade = |version| json!({ "type": "schedule_upgrade", "upgrade": { "version": version, "height": 9_000, "release": "2" } });
    let rival = with(methodology(r, "recycling"), "id", bold("rival"));
    let add = |methodology| json!({ "type": "add_methodology", "methodology": methodology });
    let mut unpaid = rival.clone();
    unpaid["rewards"]["split"] = json!({});
    r.refused("buyer", propose(parameter(5_000)), "no_voting_weight");
    for (change, refusal) in [
        (parameter(0), "parameter_out_of_bounds"),
        (upgrade(1), "upgrade"),
        (json!({ "type": "grant_role", "account": "@operator", "role": "verifier" }), "roles_conflict"),
        (add(with(rival.clone(), "rules", json!([]))), "methodology_rules"),
        (add(unpaid), "reward_table"),
    ] {
        r.refused("council1", propose(change), refusal);
    }

    let execute = r.pass(json!([parameter(5_000)]));
    r.refused("council1", transfer("council3", "GOV", "1"), "locked_by_votes");
    r.ok("council2", json!({ "type": "withdraw_vote", "proposal": execute["proposal"] }));
    r.refused("council3", execute, "not_approved");
    r.govern(json!([
        parameter(5_000),
        add(rival),
        { "type": "retire_methodology", "methodology": bold("rival") },
        upgrade(2),
        { "type": "cancel_upgrade" },
    ]));
}

fn validators(r: &mut Registry) {
    let chain = r.tip.header.chain;
    let add =
        |chain, power| json!({ "type": "add_validator", "candidate": seeded_validator(4, chain), "power": power });
    let remove = |number| json!({ "type": "remove_validator", "validator": seeded_validator(number, None).member.consensus_key });
    r.refused("council1", propose(add(None, 1)), "no_consent");
    r.refused("council1", propose(add(Some(&chain), 2)), "validator_power");
    r.refused("council1", with(propose(remove(0)), "changes", (0..4).map(remove).collect()), "last_validator");
    r.govern(json!([add(Some(&chain), 1), remove(3)]));

    let key = seeded_key("consensus4");
    let report = |height, blocks: [Option<Hash>; 2]| {
        let [first, second] = blocks.map(|block| {
            let vote = Vote { kind: VoteKind::Prevote, height, round: 0, block, validator: key.public_key() };
            SignedVote { vote, signature: key.sign(&vote.digest(&chain)) }
        });
        json!({ "type": "report_equivocation", "first": first, "second": second })
    };
    r.refused("buyer", report(1, [None, None]), "not_equivocation");
    r.refused("buyer", report(1, [None, Some(Hash::ZERO)]), "stale_evidence");
    r.ok("buyer", report(r.tip.next_height(), [None, Some(Hash::ZERO)]));
}
