//! Random sequences of actions, valid and not. The registry checks the five promises after each.

use std::collections::{BTreeMap, BTreeSet};

use daucus_genesis::sandbox::{self, seeded_key};
use daucus_runtime::bridge::{Bridged, Spent};
use daucus_runtime::certificate::Certificate;
use daucus_runtime::chain::{Counter, Header, PROTOCOL, Series, SignedVote, Vote, VoteKind};
use daucus_runtime::credit::{Asset, Balance, Escrow, Holder};
use daucus_runtime::custody::{Bundle, BundleId, BundleStatus};
use daucus_runtime::event::Event;
use daucus_runtime::loan::{Loan, LoanId, LoanStatus};
use daucus_runtime::market::{Liquidity, Market};
use daucus_runtime::mass_id::{Batch, MassId};
use daucus_runtime::pool::{Pool, PoolStock};
use daucus_runtime::promises::{self, Breach};
use daucus_runtime::reward::{ClaimReward, RewardTree};
use daucus_runtime::state::{Changes, Index, Record, State};
use daucus_runtime::usdc::{Withdrawal, WithdrawalId};
use daucus_runtime::value::{Amount, Hash, Timestamp};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::markets::*;
use crate::registry::*;

const SEEDS: u64 = 6;
const STEPS: usize = 1_000;

struct Player {
    r: Registry,
    rng: ChaCha8Rng,
    batches: Vec<Batch>,
    claims: Vec<ClaimReward>,
    /// Those over ten are for pools, markets and loans.
    draws: u32,
}

impl Player {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items.choose(&mut self.rng).unwrap().clone()
    }

    /// Mostly the latest, and sometimes one that does not exist.
    fn recent(&mut self, series: Series) -> u64 {
        let last = self.r.record::<Counter>(&series).map_or(0, |counter| counter.last);
        (last + 1).saturating_sub(self.pick(&[0, 1, 1, 1, 1, 1, 2, 2, 3, 5]))
    }

    fn change(&mut self, certificate: u64, tonnes: &str) -> Value {
        let holder = self.pick(&[Value::Null, json!("@buyer")]);
        let rule = self.pick(&[json!({ "type": "anywhere" }), json!({ "type": "deny", "countries": ["BR"] })]);
        self.pick(&[
            json!({ "type": "cover", "certificate": certificate, "amount": tonnes, "holder": holder }),
            json!({ "type": "set_country_rule", "symbol": "C-CARB.CH4", "rule": rule }),
            json!({ "type": "resume" }),
        ])
    }

    fn action(&mut self) -> (&'static str, Value) {
        let holder = self.pick(&["buyer", "buyer", "buyer2"]);
        let other = self.pick(&["buyer", "buyer2", "hauler"]);
        let tonnes = self.pick(&["0", "0.000001", "0.000001", "0.1", "0.333333", "1", "4", "1000000000"]);
        let symbol = self.pick(&["C-BIOW", "C-BIOW", "C-CARB.CH4", "C-CHAR"]);
        let methodology = self.pick(&["recycling", "recycling", "carbon"]);
        let certificate = self.recent(Series::Certificate);
        let proposal = self.recent(Series::Proposal);
        let project = self.recent(Series::Project);
        let named = self.pick(&[json!([]), json!([]), json!([certificate])]);
        let councillor = self.pick(&["council1", "council2", "council3"]);
        let latest: Vec<_> = self.batches.iter().skip(self.batches.len().saturating_sub(2)).cloned().collect();
        let known = self.pick(&latest);
        let id = known.id;
        let number = self.rng.random_range(0..1_000_u64);
        let period = json!({
            "from": Timestamp::default().plus_ms(number * 1_000),
            "until": Timestamp::default().plus_ms(number * 1_000 + 9_000),
        });
        let portion = |kind| json!({ "type": kind, "symbol": symbol, "amount": tonnes, "certificates": named });
        match self.rng.random_range(0..110) {
            0..3 => {
                // Few tickets, so that loads are often sent twice under new ids.
                let mut batch = Batch { id: MassId(self.rng.random()), ..self.r.batch(number % 24) };
                batch.weight_kg.0 += self.pick(&[0, 0, 0, 5_000]);
                self.batches.push(batch.clone());
                ("integrator", json!({ "type": "submit_mass_id", "batch": batch }))
            }
            3 => ("integrator", json!({ "type": "extend_mass_id", "mass_id": id, "transport_manifest": "M-1" })),
            4 => (
                "integrator",
                json!({
                    "type": "amend_mass_id", "batch": Batch { id, ..self.r.batch(number % 24) }, "reason": "Typo",
                }),
            ),
            5..13 => (
                "verifier",
                json!({ "type": "audit_mass_id", "mass_id": id, "methodology": bold(methodology), "attest": true }),
            ),
            13..19 => ("operator", json!({ "type": "record_mass_id", "mass_id": id })),
            19..27 => ("operator", issue(id, methodology)),
            27..32 => (holder, buy(self.pick(&[1, 1, 2]), tonnes)),
            32..35 => (
                holder,
                with(
                    buy(self.recent(Series::Offer), tonnes),
                    "retire",
                    json!({ "dedication": { "beneficiary": "B" } }),
                ),
            ),
            35..38 => (holder, with(portion("retire"), "dedication", json!({ "beneficiary": "B" }))),
            38..40 => (holder, with(portion("transfer"), "to", json!(address(other)))),
            40 => (self.pick(&[holder, councillor]), transfer(other, self.pick(&["USDC", "GOV"]), tonnes)),
            41 => (holder, with(portion("cancel_credits"), "reason", json!("R"))),
            42..44 => (holder, portion("donate_to_buffer")),
            44..46 if !self.claims.is_empty() => {
                (holder, with(json!(self.pick(&self.claims.clone())), "type", json!("claim_reward")))
            }
            46 => ("operator", revoke(certificate)),
            47 => ("operator", json!({ "type": "revoke_mass_id", "mass_id": id, "reason": "R" })),
            48..50 => (holder, json!({ "type": "sweep_revoked", "certificates": [certificate] })),
            50 => (
                "treasurer",
                json!({
                    "type": "deposit_usdc",
                    "account": address(other),
                    "amount": tonnes,
                    "reference": (number % 9).to_string(),
                }),
            ),
            51..53 => (holder, json!({ "type": "request_withdrawal", "amount": tonnes, "destination": "D" })),
            53 => (
                "treasurer",
                json!({ "type": "settle_withdrawal", "withdrawal": self.recent(Series::Withdrawal), "reference": "R" }),
            ),
            54 => (
                "treasurer",
                json!({ "type": "return_withdrawal", "withdrawal": self.recent(Series::Withdrawal), "reason": "R" }),
            ),
            55 => (
                "operator",
                json!({
                    "type": "open_offer",
                    "symbol": "C-BIOW",
                    "price": "0.777777",
                    "limit": tonnes,
                    "collection": self.pick(&[None, Some("C")]),
                }),
            ),
            56 => (
                "operator",
                json!({
                    "type": "set_collection_member",
                    "collection": "C",
                    "certificate": certificate,
                    "member": number % 4 > 0,
                }),
            ),
            57..59 => {
                (councillor, json!({ "type": "propose", "title": "T", "changes": [self.change(certificate, tonnes)] }))
            }
            59..64 => (councillor, json!({ "type": "cast_vote", "proposal": proposal })),
            64 => {
                (councillor, json!({ "type": self.pick(&["withdraw_vote", "cancel_proposal"]), "proposal": proposal }))
            }
            65..67 => (holder, json!({ "type": "execute_proposal", "proposal": proposal })),
            67 => {
                let terms = json!({
                    "name": "N",
                    "account": "@buyer",
                    "symbol": "C-CHAR",
                    "country": "BR",
                    "sink": "S",
                    "durability_years": 9,
                    "cap": "5",
                });
                ("endorser", json!({ "type": "endorse_project", "terms": terms }))
            }
            68..70 => (
                "verifier",
                json!({ "type": "approve_report", "project": project, "period": period, "amount": tonnes }),
            ),
            70 => (holder, json!({ "type": "issue_removal", "report": self.recent(Series::Report) })),
            71 => ("registrar", json!({ "type": "unfreeze_account", "account": "@buyer2" })),
            72..78 => self.rare_action(number, project),
            78..100 => self.custody_action(holder, tonnes, number),
            _ => self.bridge_action(certificate, number),
        }
    }

    fn custody_action(&mut self, holder: &'static str, tonnes: &str, number: u64) -> (&'static str, Value) {
        let [offer, vesting, mandate, bundle] =
            [Series::Offer, Series::Vesting, Series::Mandate, Series::Bundle].map(|it| self.recent(it));
        let soon = self.r.now.plus_ms(number * Timestamp::HOUR_MS);
        let of_bundle = |kind| json!({ "type": kind, "bundle": bundle });
        let mut vest = vest(self.pick(&[Value::Null, town()]));
        vest["terms"]["tranches"][0] = json!({ "amount": tonnes, "condition": { "type": "date", "at": self.r.now } });
        vest["terms"]["tranches"][1]["amount"] = json!("0.000001");
        vest["terms"]["reclaimable_at"] = json!(soon);
        self.pick(&[
            (holder, with(resell(tonnes, "0.777777"), "expires_at", json!(soon))),
            ("buyer2", buy(offer, tonnes)),
            (holder, json!({ "type": "close_offer", "offer": offer.max(3) })),
            (holder, vest),
            ("verifier", release(vesting, 1 + number % 2)),
            (holder, json!({ "type": "return_vesting", "vesting": vesting })),
            (holder, grant_mandate(tonnes)),
            ("hauler", use_mandate(mandate, tonnes, &(number % 3).to_string())),
            (holder, json!({ "type": "end_mandate", "mandate": mandate })),
            (holder, pack(tonnes)),
            (holder, with(of_bundle("transfer_bundle"), "to", json!("@buyer2"))),
            (holder, with(of_bundle("retire_bundle"), "dedication", town())),
            (holder, of_bundle("unpack_bundle")),
            (
                holder,
                json!({ "type": "commit_reserves", "symbol": "C-BIOW", "root": { "hash": Hash::ZERO, "sum": tonnes } }),
            ),
        ])
    }

    fn bridge_action(&mut self, certificate: u64, number: u64) -> (&'static str, Value) {
        let first = number % 100;
        let tonnes = self.pick(&["0.5", "1", "1", "2"]);
        let bridged = (&self.r.state as &dyn State).all::<Bridged>().last();
        let certificate = bridged.map_or(certificate, |it| it.unwrap().certificate.0);
        let retire = with(with(retire(tonnes), "symbol", json!("X-VCU")), "certificates", json!([certificate]));
        self.pick(&[
("bridge", bridge_in(&verra(first, first + 5), 6)),
("bridge", report_spent(&verra(first, first))),
("bridge", json!({ "type": "confirm_retired", "certificate": certificate, "total": tonnes, "evidence": [EVIDENCE] })),
("bridge", json!({ "type": "set_labels", "certificate": certificate, "labels": [tonnes] })),
("buyer", bridge_out(certificate, tonnes)),
("buyer", retire),
])
    }

    fn rare_action(&mut self, number: u64, project: u64) -> (&'static str, Value) {
        let chain = self.r.tip.header.chain;
        let key = seeded_key(&format!("consensus{}", number % 4));
        let offer = self.recent(Series::Offer).max(3);
        let [first, second] = [None, Some(Hash::ZERO)].map(|block| {
            let vote = Vote { kind: VoteKind::Precommit, height: 1, round: 0, block, validator: key.public_key() };
            SignedVote { vote, signature: key.sign(&vote.digest(&chain)) }
        });
        let keys = |name: &str| {
            json!({
                "threshold": 1, "keys": [seeded_key(name).public_key(), seeded_key(&number.to_string()).public_key()],
            })
        };
        self.pick(&[
            ("registrar", json!({ "type": "open_account", "authority": keys("new"), "country": "PT" })),
            ("buyer", json!({ "type": "rotate_keys", "authority": keys("buyer") })),
            ("registrar", json!({ "type": "freeze_account", "account": "@buyer2", "reason": "R" })),
            ("registrar", json!({ "type": "register_participant", "participant": "%generator", "size": "small" })),
            ("hauler", json!({ "type": "move_link", "participant": "%hauler", "account": "@buyer2" })),
            (
                "endorser",
                json!({
                    "type": "accredit",
                    "participant": "%x",
                    "role": "processor",
                    "period": { "from": "2026-01-01", "until": "2030-01-01" },
                }),
            ),
            ("endorser", json!({ "type": "withdraw_accreditation", "participant": "%x", "role": "processor" })),
            ("endorser", json!({ "type": "withdraw_endorsement", "project": project, "reason": "R" })),
            ("operator", json!({ "type": "create_collection", "name": "C" })),
            ("operator", json!({ "type": "close_offer", "offer": offer })),
            (if number < 200 { "pauser" } else { "buyer" }, json!({ "type": "pause_registry", "reason": "R" })),
            ("buyer", json!({ "type": "report_equivocation", "first": first, "second": second })),
        ])
    }

    /// One of those that protocol 2 adds, or that give it something to work on.
    fn mending_action(&mut self) -> (&'static str, Value) {
        let [certificate, project, report, outbound, withdrawal] =
            [Series::Certificate, Series::Project, Series::Report, Series::Outbound, Series::Withdrawal]
                .map(|it| self.recent(it));
        let number = self.rng.random_range(0..1_000_u64);
        let tonnes = self.pick(&["0", "0.1", "1", "1", "2"]);
        let seen = self.r.tip.header.height.saturating_sub(self.pick(&[0, 0, 50]));
        let id = self.batches.last().unwrap().id;
        let audit = json!({ "mass_id": id, "methodology": with(bold("carbon"), "version", json!(2)), "attest": true });
        let bridged = (&self.r.state as &dyn State).all::<Bridged>().last();
        let bridged = bridged.map_or(certificate, |it| it.unwrap().certificate.0);
        let of_outbound = |kind| json!({ "type": kind, "outbound": outbound, "evidence": [EVIDENCE] });
        let endorser = self.pick(&["endorser", "network"]);
        let turn = self.pick(&["grant_role", "revoke_role"]);
        if number < 40
            && self
                .r
                .outcome("council1", propose(json!({ "type": turn, "account": address(endorser), "role": "endorser" })))
                == "ok"
        {
            self.r.govern(json!([{ "type": turn, "account": address(endorser), "role": "endorser" }]));
        }
        self.pick(&[
            ("verifier", json!({ "type": "audit_revision", "audit": audit, "revision": number % 2, "seen": seen })),
            ("registrar", json!({ "type": "lift_freeze", "account": "@buyer2", "seen": seen })),
            ("registrar", json!({ "type": "set_country", "account": "@hauler", "country": if number < 500 { "PT" } else { "BR" } })),
            (endorser, json!({ "type": "set_ceiling", "participant": "%generator", "role": "generator", "monthly_kg": (number * 100).to_string() })),
            (endorser, json!({ "type": "record_analysis", "generator": "%generator", "waste_code": "C", "carbon_fraction": tonnes, "at": "2026-01-01" })),
            ("treasurer", json!({ "type": "deposit_usdc", "account": "@buyer", "amount": "2", "reference": (number % 9).to_string() })),
            ("treasurer", json!({ "type": "reverse_deposit", "reference": (number % 9).to_string(), "keep": tonnes, "reason": "R" })),
            ("treasurer", json!({ "type": "accept_withdrawal", "withdrawal": withdrawal })),
            (endorser, json!({ "type": "adopt_project", "project": project })),
            ("verifier", json!({ "type": "withdraw_report", "report": report, "reason": "R" })),
            ("buyer", bridge_out(bridged, "1")),
            ("bridge", of_outbound("confirm_delivered")),
            ("bridge", of_outbound("return_outbound")),
            ("bridge", revoke(bridged)),
            ("bridge", json!({ "type": "reissue", "certificate": bridged, "holders": [{ "holder": "@buyer", "amount": tonnes }] })),
            ("buyer", json!({ "type": "cancel_credits", "symbol": "X-VCU", "amount": tonnes, "reason": "R" })),
        ])
    }

    /// One of a back office's, which protocol 2 adds too.
    fn office_action(&mut self) -> (&'static str, Value) {
        let number = self.rng.random_range(0..1_000_u64);
        let ticket = format!("T-{}", number % 5);
        let id = MassId::named(&address("integrator"), &ticket).unwrap();
        let batch = Batch { id, ..self.r.batch(number % 24) };
        let latest = self.batches.last().unwrap().id;
        let any = self.pick(&[id, latest]);
        let on = self.pick(&[
            json!({ "type": "mass_id", "mass_id": any }),
            json!({ "type": "participant", "participant": "%x" }),
        ]);
        let successor = Batch { id: MassId(self.rng.random()), ..batch.clone() };
        let certificate = self.recent(Series::Certificate);
        let entitlements: Vec<_> = self.claims.iter().rev().take(1).collect();
        let changes = [
            json!({ "type": "forfeit_rewards", "certificate": certificate, "entitlements": entitlements }),
            json!({ "type": "cover_from_vault", "certificate": certificate, "amount": "0.000001", "price": (number % 2).to_string() }),
        ];
        let change = self.pick(&changes);
        self.pick(&[
            ("integrator", json!({ "type": "submit_ticket", "batch": batch, "ticket": ticket })),
            ("integrator", json!({ "type": "submit_mass_id", "batch": batch })),
            ("integrator", json!({ "type": "note_ticket", "mass_id": id, "ticket": ticket })),
            ("integrator", json!({ "type": "void_mass_id", "mass_id": any, "reason": "R" })),
            ("integrator", json!({ "type": "replace_mass_id", "replaces": any, "batch": successor, "reason": "R" })),
            ("operator", json!({ "type": "place_hold", "on": on, "reason": "R" })),
            ("operator", json!({ "type": "lift_hold", "on": on, "seen": self.r.tip.header.height })),
            (
                "registrar",
                json!({ "type": "declare_alias", "alias": "%y", "participant": (number < 500).then_some("%hauler") }),
            ),
            ("hauler", json!({ "type": "set_standing_order", "destination": (number < 800).then_some("D") })),
            ("treasurer", json!({ "type": "follow_standing_order", "account": "@hauler" })),
            ("council1", propose(change)),
        ])
    }

    /// One on a pool, a market or a loan, or one that gives those something to work on.
    fn market_action(&mut self) -> (&'static str, Value) {
        let holder = self.pick(&["buyer", "buyer", "buyer2"]);
        let other = if holder == "buyer" { "buyer2" } else { "buyer" };
        let tonnes = self.pick(&["0", "0.000001", "0.01", "0.1", "0.333333", "1", "1000000000"]);
        let [loan, certificate] = [Series::Loan, Series::Certificate].map(|it| self.recent(it));
        let retire = self.pick(&[Value::Null, town()]);
        let later = self.r.now.plus_ms(self.rng.random_range(0..20 * Timestamp::DAY_MS));
        let days = self.pick(&[0, 1, 1, 60]);
        let cover =
            json!({ "type": "cover_escrow", "certificate": certificate, "amount": tonnes, "escrow": "pool:P-BIOW" });
        if self.rng.random_ratio(1, 20) {
            self.r.send("registrar", freeze(other));
            self.r.send(holder, of_loan("repay_loan", loan));
            self.r.send("registrar", json!({ "type": "unfreeze_account", "account": address(other) }));
            return (holder, of_loan("collect_repayment", loan));
        }
        self.pick(&[
            (holder, buy(1, "1")),
            (holder, deposit(tonnes)),
            (holder, deposit("0.5")),
            (holder, top_up(tonnes)),
            (holder, with(redeem(tonnes), "retire", retire.clone())),
            (holder, transfer(other, "P-BIOW", tonnes)),
            (holder, add_liquidity(tonnes, "50")),
            (holder, remove_liquidity(tonnes)),
            (holder, with(buy_shares(tonnes), "retire", retire)),
            (holder, sell_shares(tonnes)),
            (holder, request_loan("0.01", days)),
            (holder, of_loan("cancel_loan", loan)),
            (other, of_loan("fund_loan", loan)),
            (holder, of_loan("repay_loan", loan)),
            (other, with(of_loan("extend_loan", loan), "due_at", json!(later))),
            (other, of_loan("seize_collateral", loan)),
            (holder, of_loan("collect_repayment", loan)),
            ("council1", propose(cover)),
        ])
    }

    /// Sends one transaction, and returns its first action's name and whether it succeeded.
    fn step(&mut self) -> (&'static str, bool) {
        self.r.wait_ms(self.rng.random_range(1..8 * Timestamp::HOUR_MS));
        // The runs under protocol 1 are pinned, so they must draw nothing more.
        let draw = if self.r.tip.header.protocol > 1 { self.rng.random_range(0..self.draws) } else { 9 };
        let (mut sender, action) = match draw {
            0..2 => self.mending_action(),
            2 => self.office_action(),
            3..10 => self.action(),
            _ => self.market_action(),
        };
        let mut actions = vec![action];
        match self.rng.random_range(0..20) {
            0 => sender = self.pick(&sandbox::accounts().collect::<Vec<_>>()),
            1 => actions.push(self.action().1),
            _ => {}
        }
        // Whoever ends up sending a rotation keeps its own key, so that it can go on playing.
        for rotation in actions.iter_mut().filter(|action| action["type"] == "rotate_keys") {
            rotation["authority"]["keys"][0] = json!(seeded_key(sender).public_key());
        }
        let name = self.r.body(sender, json!(actions)).actions[0].name();
        let receipt = self.r.send(sender, json!(actions));
        if actions.len() == 1 && receipt.events.iter().any(|event| matches!(event, Event::Moved { .. })) {
            let is_listed =
                crate::paths::paths(&self.r).iter().any(|(_, listed, _)| listed["type"] == actions[0]["type"]);
            assert!(is_listed, "{name} moves value, so the table of paths must have it");
        }
        for event in &receipt.events {
            if let Event::RewardsFixed { purchase, allocations } = event {
                self.claims.extend((0..3).filter_map(|index| RewardTree::new(*purchase, allocations).claim(index)));
            }
        }
        (name, receipt.failure.is_none())
    }
}

/// Whether each action has succeeded, has failed, or both.
type Outcomes = BTreeMap<&'static str, BTreeSet<bool>>;

fn play(mut r: Registry, seed: u64, draws: u32, outcomes: &mut Outcomes) -> Registry {
    println!("seed {seed}");
    r.govern(json!([{ "type": "add_symbol", "symbol": "C-CHAR", "benefit": "removal", "floor_price": "0" }]));
    let mut player =
        Player { batches: vec![r.batch(0)], r, rng: ChaCha8Rng::seed_from_u64(seed), claims: Vec::new(), draws };
    for (name, succeeded) in (0..STEPS).map(|_| player.step()) {
        outcomes.entry(name).or_default().insert(succeeded);
    }
    assert_escrows_are_listed(&player.r.state);
    player.r
}

/// An account's holdings include its escrows, which are found through an index that each must put itself in.
fn assert_escrows_are_listed(state: &dyn State) {
    let entries = state.scan(&Index::EscrowsByOwner.span(&())).map(Result::unwrap);
    let listed: BTreeSet<_> = entries.map(|(_, record)| Escrow::of_record(state, &record).unwrap()).collect();
    for Balance { holder, asset, amount, .. } in state.all().map(Result::unwrap) {
        let Holder::Escrow(escrow) = holder else { continue };
        assert_eq!(holder.to_string().parse(), Ok(holder));
        // A pool belongs to no account.
        let holds_credits = asset.certificate().is_some() && !amount.is_zero() && !matches!(escrow, Escrow::Pool(_));
        assert!(!holds_credits || listed.contains(&escrow), "{holder} is listed under no owner");
    }
}

/// A line for each hundred blocks of each run under protocol 1. What was sent has a digest of its own, which tells a
/// change of the player from a change of the rules.
pub fn digests_of_runs() -> String {
    let mut lines = String::new();
    for seed in 0..SEEDS {
        for blocks in play(Registry::pinned(), seed, 10, &mut Outcomes::new()).history.chunks(100) {
            let digest = |part: fn(&Header) -> Hash| {
                Hash::of("run", &blocks.iter().map(|made| part(&made.0.header)).collect::<Vec<_>>())
            };
            lines += &format!(
                "seed {seed} from {} sent {} receipts {} roots {}\n",
                blocks[0].0.header.height,
                digest(|header| header.transactions_root),
                digest(|header| header.receipts_root),
                digest(|header| header.state_root),
            );
        }
    }
    lines
}

#[test]
fn the_runs_under_protocol_1_give_the_pinned_receipts_and_roots() {
    let made = digests_of_runs();
    let pinned = crate::pinned::read("runs.txt");
    assert_eq!(made.lines().zip(pinned.lines()).find(|(made, pinned)| made != pinned), None);
    assert_eq!(made, pinned);
}

#[test]
fn the_promises_hold_after_every_action_of_any_sequence() {
    let mut outcomes = Outcomes::new();
    // More than under protocol 1, since there are more actions to come to.
    for seed in 0..3 * SEEDS {
        play(Registry::new(), seed, 10, &mut outcomes);
    }
    for seed in 0..SEEDS {
        let mut r = Registry::new();
        r.govern(json!([add_pool("P-BIOW")]));
        r.certify(&[30, 31, 32, 33].map(|ticket| r.batch(ticket)));
        play(r, seed, 30, &mut outcomes);
    }
    for seed in 0..SEEDS {
        crate::links::random::play(seed, |name, succeeded| outcomes.entry(name).or_default().extend([succeeded]));
    }
    let mut untried = crate::layouts::actions_of(PROTOCOL);
    untried.retain(|name| outcomes.get(name.as_str()).is_none_or(|seen| seen.len() < 2));
    assert!(
        untried.is_empty(),
        "these never both succeeded and failed, so the test says too little of them: {untried:?}"
    );
}

#[test]
fn the_checker_notices_a_tampered_record() {
    fn broken<R: Record>(r: &Registry, record: R) -> u8 {
        let mut state = r.state.clone();
        let changes = Changes::from([(R::TABLE.key(&record.key()), Some(record.to_stored()))]);
        state.write(&changes);
        let Err(Breach::Broken { promise, .. }) = promises::check_records(&state) else { panic!("it went unnoticed") };
        promise
    }
    let mut r = Registry::with_stock(10);
    r.govern(json!([add_pool("P-BIOW")]));
    r.ok(
        "buyer",
        json!([buy(1, "5"), retire("1"), pack("1"), deposit("2"), add_liquidity("1", "10"), request_loan("1", 1)]),
    );
    r.ok("bridge", bridge_in(&verra(1, 5), 5));
    r.ok("buyer", json!({ "type": "request_withdrawal", "amount": "2", "destination": "A bank" }));
    let mut receipt: daucus_runtime::retirement::Retirement = r.record(&"1".parse().unwrap()).unwrap();
    let mut batch: daucus_runtime::mass_id::MassIdRecord = r.record(&r.batch(1).id).unwrap();
    receipt.id.0 = 2;
    batch.batch.id = MassId([1; 16]);

    assert_eq!(broken(&r, Certificate { amount: Amount::whole(11), ..r.certificate(1) }), 1);
    assert_eq!(broken(&r, Bundle { status: BundleStatus::Unpacked, ..r.record(&BundleId(1)).unwrap() }), 1);
    assert_eq!(broken(&r, Withdrawal { amount: Amount::whole(3), ..r.record(&WithdrawalId(1)).unwrap() }), 1);
    let name = "P-BIOW".parse().unwrap();
    let pool: Pool = r.record(&name).unwrap();
    let market: Market = r.record(&name).unwrap();
    let stock: PoolStock = (&r.state as &dyn State).all().next().unwrap().unwrap();
    assert_eq!(broken(&r, Pool { shares: Amount::whole(3), ..pool.clone() }), 1);
    assert_eq!(broken(&r, Pool { backing: Amount::whole(1), ..pool }), 1);
    assert_eq!(broken(&r, PoolStock { vintage: 2020, ..stock }), 1);
    assert_eq!(broken(&r, Market { usdc: Amount::whole(11), ..market }), 1);
    assert_eq!(broken(&r, Liquidity { pool: name, account: address("buyer2"), amount: Amount(1) }), 1);
    assert_eq!(broken(&r, Loan { status: LoanStatus::Cancelled, ..r.record(&LoanId(1)).unwrap() }), 1);
    assert_eq!(broken(&r, Loan { uncollected: true, ..r.record(&LoanId(1)).unwrap() }), 1);
    assert_eq!(broken(&r, receipt), 2);
    assert_eq!(broken(&r, Spent { range: r.record::<Bridged>(&r.certificate(2).id).unwrap().range }), 3);
    assert_eq!(broken(&r, batch), 3);
    assert_eq!(broken(&r, daucus_runtime::usdc::Treasury::default()), 4);
    assert!(matches!(promises::Auditor::default().check(&r.state), Err(Breach::Broken { promise: 5, .. })));
}

#[test]
fn a_block_whose_events_and_balances_disagree_breaks_the_fifth_promise() {
    let mut r = Registry::new();
    let before = r.state.clone();
    let receipts = [r.send("buyer", transfer("buyer2", "USDC", "1"))];
    let keys = ["buyer", "buyer2"].map(|name| Balance::TABLE.key(&(Holder::from(address(name)), Asset::Usdc)));
    let mut changes: Changes = keys.into_iter().map(|key| (key.clone(), r.state.get(&key).unwrap())).collect();
    let is_broken = |receipts, changes: &Changes| {
        matches!(promises::check_block(&before, receipts, changes), Err(Breach::Broken { promise: 5, .. }))
    };
    assert_eq!(promises::check_block(&before, &receipts, &changes), Ok(()));
    assert!(is_broken(&[], &changes));
    changes.pop_first();
    assert!(is_broken(&receipts, &changes));
}
