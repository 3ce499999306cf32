//! Every path by which value can move, against everything that should stop them.

use daucus_runtime::event::Event;
use daucus_runtime::reward::{RewardRole, RewardTree};
use daucus_runtime::value::Timestamp;
use serde_json::{Value, json};

use crate::links;
use crate::markets::*;
use crate::registry::*;

/// What a path must get past.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Pause,
    Freeze(&'static str),
    Country,
    Revocation,
}

use Rule::*;

const BUYER: Rule = Freeze("buyer");
const BUYER2: Rule = Freeze("buyer2");
const HAULER: Rule = Freeze("hauler");

/// Who sends what, and the rules that stop it. It must get past each of the others.
pub fn paths(r: &Registry) -> Vec<(&'static str, Value, &'static [Rule])> {
    let of_bundle = |kind| json!({ "type": kind, "bundle": 1 });
    let credits = |kind| json!({ "type": kind, "symbol": "C-BIOW", "amount": "1", "certificates": [1] });
    let and_retire = |buy| with(buy, "retire", json!({ "dedication": town() }));
    let usdc = |kind, fields| with(fields, "type", json!(kind));
    vec![
        ("operator", issue(r.batch(2).id, "recycling"), &[Pause]),
        ("buyer", json!({ "type": "issue_removal", "report": 1 }), &[Pause, BUYER, Country]),
        ("bridge", bridge_in(&verra(100, 109), 10), &[Pause, BUYER, Country]),
        ("buyer", bridge_out(2, "1"), &[Pause, BUYER, Revocation]),
        ("buyer2", buy(1, "1"), &[Pause, BUYER2, Country, Revocation]),
        ("buyer2", and_retire(buy(1, "1")), &[Pause, BUYER2, Country, Revocation]),
        ("buyer", transfer("buyer2", "C-BIOW", "1"), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("buyer", with(credits("transfer"), "to", json!("@buyer2")), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("buyer", retire("1"), &[Pause, BUYER, Revocation]),
        ("buyer", with(credits("cancel_credits"), "reason", json!("R")), &[Pause, BUYER]),
        ("buyer", credits("donate_to_buffer"), &[Pause, BUYER, Revocation]),
        ("council3", json!({ "type": "execute_proposal", "proposal": 3 }), &[Revocation]),
        ("bridge", json!({ "type": "return_outbound", "outbound": 1, "evidence": [EVIDENCE] }), &[Pause]),
        (
            "bridge",
            json!({ "type": "reissue", "certificate": 6, "holders": [{ "holder": "@buyer", "amount": "1" }] }),
            &[Pause],
        ),
        ("treasurer", usdc("reverse_deposit", json!({ "reference": "Wrong", "reason": "R" })), &[Pause]),
        ("treasurer", usdc("settle_withdrawal", json!({ "withdrawal": 2, "reference": "R" })), &[Pause]),
        ("operator", revoke(5), &[Pause]),
        ("operator", json!({ "type": "revoke_mass_id", "mass_id": r.batch(4).id, "reason": "R" }), &[Pause]),
        ("buyer", resell("1", "9"), &[Pause, BUYER, Revocation]),
        ("buyer2", buy(3, "1"), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("buyer2", and_retire(buy(3, "1")), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("buyer", json!({ "type": "close_offer", "offer": 3 }), &[]),
        ("pool", json!({ "type": "close_offer", "offer": 4 }), &[]),
        ("buyer", vest(Value::Null), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("pool", release(1, 1), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("verifier", release(1, 2), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("verifier", release(2, 2), &[Pause, BUYER, Revocation]),
        ("buyer2", json!({ "type": "return_vesting", "vesting": 1 }), &[Pause, BUYER2]),
        ("hauler", use_mandate(1, "1", "Sale 1"), &[Pause, BUYER, HAULER, Revocation]),
        ("buyer", pack("1"), &[Pause, BUYER, Revocation]),
        (
            "buyer",
            with(of_bundle("transfer_bundle"), "to", json!("@buyer2")),
            &[Pause, BUYER, BUYER2, Country, Revocation],
        ),
        ("buyer", with(of_bundle("retire_bundle"), "dedication", town()), &[Pause, BUYER, Revocation]),
        ("buyer", of_bundle("unpack_bundle"), &[Pause, BUYER]),
        ("buyer", transfer("buyer2", "USDC", "1"), &[Pause, BUYER, BUYER2]),
        ("council3", transfer("buyer2", "GOV", "1"), &[Pause, BUYER2]),
        (
            "treasurer",
            usdc("deposit_usdc", json!({ "account": "@buyer", "amount": "1", "reference": "R" })),
            &[Pause, BUYER],
        ),
        ("buyer", usdc("request_withdrawal", json!({ "amount": "1", "destination": "D" })), &[Pause, BUYER]),
        ("treasurer", usdc("settle_withdrawal", json!({ "withdrawal": 1, "reference": "R" })), &[Pause, BUYER]),
        ("treasurer", usdc("follow_standing_order", json!({ "account": "@buyer" })), &[Pause, BUYER]),
        ("treasurer", usdc("return_withdrawal", json!({ "withdrawal": 1, "reason": "R" })), &[Pause]),
        ("pool", usdc("claim_reward", haulers_claim(r)), &[Pause, HAULER]),
        ("buyer", deposit("1"), &[Pause, BUYER, Country, Revocation]),
        ("buyer", with(top_up("1"), "pool", json!("P-SHORT")), &[Pause, BUYER, Revocation]),
        ("buyer", redeem("1"), &[Pause, BUYER, Country, Revocation]),
        ("buyer", with(redeem("1"), "retire", town()), &[Pause, BUYER, Revocation]),
        ("buyer", transfer("buyer2", "P-BIOW", "1"), &[Pause, BUYER, BUYER2, Country]),
        ("buyer", add_liquidity("1", "100"), &[Pause, BUYER, Country, Revocation]),
        ("buyer", remove_liquidity("1"), &[Pause, BUYER]),
        ("buyer2", buy_shares("1"), &[Pause, BUYER2, Country, Revocation]),
        ("buyer2", with(buy_shares("1"), "retire", town()), &[Pause, BUYER2, Country, Revocation]),
        ("buyer", sell_shares("1"), &[Pause, BUYER, Revocation]),
        ("buyer", request_loan("1", 1), &[Pause, BUYER, Revocation]),
        ("buyer", of_loan("cancel_loan", 1), &[]),
        ("buyer2", of_loan("fund_loan", 1), &[Pause, BUYER, BUYER2, Country, Revocation]),
        ("buyer", of_loan("repay_loan", 2), &[Pause, BUYER]),
        ("buyer2", of_loan("seize_collateral", 3), &[Pause, BUYER, BUYER2, Country]),
        ("buyer", links::send("buyer2", "C-BIOW", "1"), &[Pause, BUYER, Revocation]),
        ("pool", of_loan("collect_repayment", 4), &[Pause, BUYER2]),
    ]
}

/// From the first purchase, or null before there has been one.
pub fn haulers_claim(r: &Registry) -> Value {
    let mut events = r.history.iter().flat_map(|made| &made.1.events);
    let claim = events.find_map(|event| {
        let Event::RewardsFixed { purchase, allocations } = event else { return None };
        let place = allocations.iter().position(|allocation| allocation.role == RewardRole::Hauler)?;
        RewardTree::new(*purchase, allocations).claim(place.try_into().ok()?)
    });
    json!(claim)
}

/// Certificate 1 is C-BIOW in the vault, the buffer, the buyer's balance and each kind of escrow; 2 is bridged. The
/// hauler holds revoked credits of 3, which proposal 3 would replace; 4 and 5 are C-CARB.CH4 in the vault; 6 is bridged
/// and revoked. Withdrawal 2 is accepted.
fn registry() -> Registry {
    let mut r = Registry::with_stock(100);
    r.govern(json!([{ "type": "add_symbol", "symbol": "C-CHAR", "benefit": "removal", "floor_price": "0" }]));
    r.ok("bridge", bridge_in(&verra(1, 10), 10));
    let expiring = with(resell("1", "9"), "expires_at", json!("2026-07-02"));
    let donation = json!({ "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": "1" });
    r.ok(
        "buyer",
        json!([
            buy(1, "50"),
            resell("5", "9"),
            expiring,
            vest(Value::Null),
            vest(town()),
            grant_mandate("5"),
            pack("5"),
            donation,
            { "type": "set_standing_order", "destination": "D" },
            { "type": "request_withdrawal", "amount": "1", "destination": "D" },
        ]),
    );

    let [waiting, short, carbon, more_carbon] = [2, 3, 4, 5].map(|ticket| r.batch(ticket));
    r.certify(&[short]);
    r.ok(
        "operator",
        json!([
            { "type": "create_collection", "name": "C" },
            { "type": "set_collection_member", "collection": "C", "certificate": 3, "member": true },
            { "type": "open_offer", "symbol": "C-BIOW", "price": "1", "collection": "C" },
        ]),
    );
    r.ok("buyer", json!([buy(5, "1"), with(transfer("hauler", "C-BIOW", "1"), "certificates", json!([3]))]));
    r.ok("operator", revoke(3));
    for (batch, methodology) in [(waiting, "recycling"), (carbon, "carbon"), (more_carbon, "carbon")] {
        let id = r.submit(&batch);
        r.audit(id, methodology, json!([]));
        r.ok("operator", json!({ "type": "record_mass_id", "mass_id": id }));
    }
    r.ok("operator", json!([issue(r.batch(4).id, "carbon"), issue(r.batch(5).id, "carbon")]));

    let terms = json!({
        "name": "N",
        "account": "@buyer",
        "symbol": "C-CHAR",
        "country": "BR",
        "sink": "S",
        "durability_years": 9,
        "cap": "5",
    });
    r.ok("endorser", json!({ "type": "endorse_project", "terms": terms }));
    r.ok(
        "verifier",
        json!({
            "type": "approve_report",
            "project": 1,
            "period": { "from": "2025-01-01", "until": "2026-01-01" },
            "amount": "1",
        }),
    );
    r.ok("bridge", json!([bridge_in(&verra(20, 29), 10), revoke(6)]));
    r.ok("buyer", json!([bridge_out(2, "1"), { "type": "request_withdrawal", "amount": "1", "destination": "D" }]));
    r.ok(
        "treasurer",
        json!([
            { "type": "accept_withdrawal", "withdrawal": 2 },
            { "type": "deposit_usdc", "account": "@buyer", "amount": "1", "reference": "Wrong" },
        ]),
    );
    r.now = "2026-08-02".parse().unwrap();
    open_markets(&mut r);
    r.pass(json!([{ "type": "cover", "certificate": 3, "amount": "1", "holder": "@hauler" }]));
    r.wait_ms(r.tip.parameters.timelock_ms);
    r
}

/// P-BIOW holds certificate 1 and has a market, and P-SHORT has lost all its backing. Loan 1 is requested, 2 is running,
/// 3 is overdue, and the repayment of 4 waits in escrow.
fn open_markets(r: &mut Registry) {
    r.govern(json!([add_pool("P-BIOW"), add_pool("P-SHORT"), links::open_link("L", &Registry::pinned())]));
    r.certify(&[r.batch(6)]);
    r.ok("operator", json!({ "type": "set_collection_member", "collection": "C", "certificate": 7, "member": true }));
    let lost = with(with(deposit("1"), "pool", json!("P-SHORT")), "certificates", json!([7]));
    r.ok("buyer", json!([buy(5, "1"), lost, deposit("10"), add_liquidity("5", "50")]));
    r.ok("operator", revoke(7));

    r.ok("buyer", json!([9, 9, 1, 9].map(|days| request_loan("1", days))));
    r.ok("buyer2", json!([2, 3, 4].map(|loan| of_loan("fund_loan", loan))));
    r.ok("registrar", freeze("buyer2"));
    r.ok("buyer", of_loan("repay_loan", 4));
    r.ok("registrar", json!({ "type": "unfreeze_account", "account": "@buyer2" }));
    r.wait_ms(Timestamp::DAY_MS);
}

/// Puts a rule in the way, and returns the refusals that it may give.
fn impose(r: &mut Registry, rule: Rule) -> &'static [&'static str] {
    match rule {
        Pause => {
            r.ok("pauser", json!({ "type": "pause_registry", "reason": "R" }));
            &["paused"]
        }
        Freeze(name) => {
            r.ok("registrar", json!({ "type": "freeze_account", "account": address(name), "reason": "R" }));
            &["frozen"]
        }
        Country => {
            let rule = json!({ "type": "allow", "countries": ["PT"] });
            r.govern(json!(
                ["C-BIOW", "C-CHAR", "X-VCU"]
                    .map(|it| json!({ "type": "set_country_rule", "symbol": it, "rule": rule }))
            ));
            &["country_barred"]
        }
        Revocation => {
            r.ok("operator", revoke(1));
            r.ok("bridge", revoke(2));
            // Selection by age skips revoked credits, and then finds too few. A pool that held them is short.
            &["certificate_revoked", "insufficient", "pool_short", "comes_to_nothing"]
        }
    }
}

#[test]
fn a_freeze_a_country_rule_a_revocation_and_a_pause_each_hold_on_every_path() {
    let open = registry();
    for rule in [Pause, BUYER, BUYER2, HAULER, Country, Revocation] {
        let mut blocked = open.clone();
        let refusals = impose(&mut blocked, rule);
        for (sender, action, rules) in paths(&open) {
            let refusal = blocked.clone().send(sender, action.clone()).failure.map(|failure| json!(failure.refusal));
            let is_stopped = refusal.as_ref().is_some_and(|it| refusals.iter().any(|kind| it["type"] == *kind));
            assert!(
                if rules.contains(&rule) { is_stopped } else { refusal.is_none() },
                "{rule:?}, {action}: {refusal:?}"
            );
        }
    }
}
