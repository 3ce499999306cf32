//! A sandbox registry to act on. Actions are written as their JSON, where `@name` is an account and `%name` a
//! participant.

use std::rc::Rc;

use daucus_genesis::Genesis;
use daucus_genesis::sandbox::{self, SEEDED_PARTICIPANT_KEY, seeded_key};
use daucus_runtime::account::Authority;
use daucus_runtime::action::Action;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::chain::{self, Block, BlockBuilder, Body, Inclusion, Receipt, Tip, Transaction, Verified};
use daucus_runtime::credit::{Asset, Balance, Holder};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{Batch, MassId, Step};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::promises::Auditor;
use daucus_runtime::state::{MemoryState, Record, State};
use daucus_runtime::value::{Address, Amount, Bytes, Grams, Timestamp};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Registry {
    pub state: MemoryState,
    pub tip: Tip,
    pub now: Timestamp,
    /// Each block so far, with its one receipt.
    pub history: Vec<Rc<(Block, Receipt)>>,
    auditor: Auditor,
}

pub fn address(name: &str) -> Address {
    Authority::single(seeded_key(name).public_key()).address()
}

pub fn participant(name: &str) -> ParticipantId {
    SEEDED_PARTICIPANT_KEY.id(name).unwrap()
}

pub fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

pub fn bold(name: &str) -> Value {
    json!({ "name": format!("bold-{name}"), "version": 1 })
}

pub fn resolve(value: Value) -> Value {
    match value {
        Value::String(text) if text.starts_with('@') => json!(address(&text[1..])),
        Value::String(text) if text.starts_with('%') => json!(participant(&text[1..])),
        Value::Array(items) => items.into_iter().map(resolve).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, value)| (name, resolve(value))).collect(),
        other => other,
    }
}

pub fn verified(transaction: &Transaction) -> Verified {
    Verified::new(Bytes::of(transaction)).unwrap()
}

impl Registry {
    /// Under the newest protocol.
    pub fn new() -> Self {
        Self::from(&sandbox::genesis(chain::PROTOCOL, sandbox::seeded(4, "2026-07-01".parse().unwrap())).unwrap())
    }

    /// The registry that protocol 1 was pinned on.
    pub fn pinned() -> Self {
        Self::from(&crate::pinned::genesis())
    }

    pub fn from(genesis: &Genesis) -> Self {
        crate::pinned::harvest_genesis(genesis);
        let (state, tip) = genesis.state();
        let mut auditor = Auditor::default();
        auditor.follow(&genesis.block().receipts[0]).unwrap();
        Self { state, now: tip.header.time, tip, history: Vec::new(), auditor }
    }

    /// One action, or a list of them.
    pub fn body(&self, from: &str, actions: Value) -> Body {
        let actions = if actions.is_array() { actions } else { json!([actions]) };
        let actions: Vec<Action> = serde_json::from_value(resolve(actions)).unwrap();
        let sender = address(from);
        let chain = self.tip.header.chain;
        let nonce = chain::next_nonce(&self.state, sender, 0).unwrap();
        Body {
            chain,
            sender,
            lane: 0,
            nonce,
            expires_at: Timestamp::MAX,
            reference: None,
            actions: actions.try_into().unwrap(),
        }
    }

    /// Makes a block of one transaction.
    pub fn include(&mut self, transaction: &Transaction) -> Result<Receipt, Inclusion> {
        self.now = self.tip.next_time(self.now);
        let mut builder = BlockBuilder::new(&self.state, &self.tip, self.now);
        match builder.push(&verified(transaction)).unwrap() {
            Inclusion::Included => {}
            other => return Err(other),
        }
        let mut block = builder.finish(self.tip.validators.validators[0].member.consensus_key).unwrap();
        let receipt = block.receipts.remove(0);
        let is_upgrade = block.block.header.protocol != self.tip.header.protocol;
        assert!(
            receipt.failure.is_none() || is_upgrade || block.changes.len() == 2,
            "a refusal changes only the clock and a nonce"
        );
        daucus_runtime::promises::check_block(&self.state, std::slice::from_ref(&receipt), &block.changes).unwrap();
        self.state.apply(&block.changes, &block.tree);
        self.tip = Tip::read(&self.state, block.block.header.clone()).unwrap();
        self.auditor.follow(&receipt).unwrap();
        self.auditor.check(&self.state).unwrap();
        crate::pinned::harvest(&block.block);
        self.history.push(Rc::new((block.block, receipt.clone())));
        Ok(receipt)
    }

    pub fn send(&mut self, from: &str, actions: Value) -> Receipt {
        self.include(&Transaction::signed(self.body(from, actions), &seeded_key(from))).unwrap()
    }

    /// What they would do in the next block.
    pub fn rehearse(&self, from: &str, actions: Value) -> Receipt {
        chain::simulate(&self.state, &self.tip, self.now, &self.body(from, actions)).unwrap()
    }

    #[track_caller]
    pub fn ok(&mut self, from: &str, actions: Value) -> Vec<Event> {
        let receipt = self.send(from, actions);
        assert_eq!(receipt.failure, None);
        receipt.events
    }

    /// Asserts that the actions are refused with this `type`, and returns the refusal's fields.
    #[track_caller]
    pub fn refused(&mut self, from: &str, actions: Value, kind: &str) -> Value {
        let refusal = json!(self.send(from, actions).failure.expect("it should be refused").refusal);
        assert!(refusal["type"] == kind || refusal["flaw"] == kind, "expected {kind}, got {refusal}");
        refusal
    }

    /// `ok`, or the refusal's `flaw` or `type`.
    pub fn outcome(&mut self, from: &str, actions: Value) -> String {
        let Some(failure) = self.send(from, actions).failure else { return "ok".into() };
        let refusal = json!(failure.refusal);
        refusal.get("flaw").unwrap_or(&refusal["type"]).as_str().unwrap().into()
    }

    pub fn record<R: Record>(&self, key: &R::Key) -> Option<R> {
        (&self.state as &dyn State).record(key).unwrap()
    }

    pub fn certificate(&self, id: u64) -> Certificate {
        self.record(&CertificateId(id)).unwrap()
    }

    pub fn holds(&self, holder: impl Into<Holder>, asset: &str) -> Amount {
        self.record::<Balance>(&(holder.into(), asset.parse::<Asset>().unwrap())).map_or(Amount::ZERO, |it| it.amount)
    }

    /// 3,125.25 kg of food waste that passes, recycled a month ago.
    pub fn batch(&self, ticket: u64) -> Batch {
        sandbox::batch(&SEEDED_PARTICIPANT_KEY, ticket, "2026-06-01".parse().unwrap())
    }

    /// As [`Registry::batch`], with another final weight.
    pub fn batch_of(&self, ticket: u64, kilograms: u64) -> Batch {
        let mut batch = json!(self.batch(ticket));
        batch["weight_kg"] = json!(Grams(kilograms * 1_000));
        batch["events"][1]["step"] = json!({
            "type": "weighing", "gross_kg": Grams((kilograms + ticket) * 1_000), "tare_kg": Grams(ticket * 1_000),
        });
        batch["events"][3]["step"]["deducted_kg"] = json!("0");
        serde_json::from_value(batch).unwrap()
    }

    /// The same, to the gram, and unlike the batch of any other ticket.
    pub fn batch_in_grams(&self, ticket: u64, grams: u64) -> Batch {
        let mut batch = self.batch_of(ticket, 1);
        let tare_kg = Grams(ticket * 10_000);
        batch.weight_kg = Grams(grams);
        batch.events[1].step = Step::Weighing { gross_kg: Grams(tare_kg.0 + grams), tare_kg };
        batch
    }

    /// One generator's share of the truck of ticket 1, which has 3,250.5 kg.
    pub fn share(&self, id: u8, generator: &str, grams: u64) -> Batch {
        let weight_kg = Grams(grams - 125_250);
        let mut share = Batch { id: MassId([id; 16]), share_kg: Some(Grams(grams)), weight_kg, ..self.batch(1) };
        share.participants[0].id = participant(generator);
        share.events[0].participant = participant(generator);
        share
    }

    pub fn submit(&mut self, batch: &Batch) -> MassId {
        self.ok("integrator", json!({ "type": "submit_mass_id", "batch": batch }));
        batch.id
    }

    /// The names of the rules that failed.
    pub fn audit(&mut self, id: MassId, methodology: &str, decisions: Value) -> Vec<String> {
        let audit = json!({
            "type": "audit_mass_id",
            "mass_id": id,
            "methodology": bold(methodology),
            "attest": true,
            "decisions": decisions,
        });
        let [Event::MassIdAudited { failed_rules, .. }] = &self.ok("verifier", audit)[..] else {
            panic!("an audit has one event")
        };
        failed_rules.iter().map(ToString::to_string).collect()
    }

    /// Takes batches all the way to C-BIOW certificates.
    pub fn certify(&mut self, batches: &[Batch]) {
        self.make_ready(batches);
        self.ok("operator", batches.iter().map(|batch| issue(batch.id, "recycling")).collect());
    }

    /// Submits, audits and records them.
    pub fn make_ready(&mut self, batches: &[Batch]) {
        let each = |action: &dyn Fn(&Batch) -> Value| batches.iter().map(action).collect::<Value>();
        self.ok("integrator", each(&|it| json!({ "type": "submit_mass_id", "batch": it })));
        self.ok(
            "verifier",
            each(&|it| {
                json!({
                    "type": "audit_mass_id", "mass_id": it.id, "methodology": bold("recycling"), "attest": true,
                })
            }),
        );
        self.ok("operator", each(&|it| json!({ "type": "record_mass_id", "mass_id": it.id })));
    }

    /// A registry whose certificate 1 is for this many tonnes of C-BIOW.
    pub fn with_stock(tonnes: u64) -> Self {
        Self::new().stocked(tonnes)
    }

    pub fn stocked(mut self, tonnes: u64) -> Self {
        self.certify(&[self.batch_of(1, tonnes * 1_000)]);
        self
    }

    /// Proposes changes and votes them through, and returns the action that executes them.
    pub fn pass(&mut self, changes: Value) -> Value {
        let events = self.ok("council1", json!({ "type": "propose", "title": "A change", "changes": changes }));
        let [Event::Proposed { proposal, .. }] = events[..] else { panic!("a proposal has one event") };
        for voter in ["council1", "council2"] {
            self.ok(voter, json!({ "type": "cast_vote", "proposal": proposal }));
        }
        json!({ "type": "execute_proposal", "proposal": proposal })
    }

    pub fn govern(&mut self, changes: Value) {
        let execute = self.pass(changes);
        self.wait_ms(self.tip.parameters.timelock_ms);
        self.ok("council3", execute);
    }

    pub fn grant(&mut self, name: &str, role: &str) {
        self.govern(json!([{ "type": "grant_role", "account": address(name), "role": role }]));
    }

    pub fn dismiss(&mut self, name: &str, role: &str) {
        self.govern(json!([{ "type": "revoke_role", "account": address(name), "role": role }]));
    }

    /// Brings a registry of protocol 1 to protocol 2.
    pub fn upgrade(&mut self) {
        let upgrade = json!({ "version": 2, "height": self.tip.next_height() + 5, "release": "R" });
        self.govern(json!([{ "type": "schedule_upgrade", "upgrade": upgrade }]));
        while self.tip.header.protocol < 2 {
            self.send("buyer", transfer("buyer2", "USDC", "1"));
        }
    }

    pub fn wait_ms(&mut self, ms: u64) {
        self.now = self.now.plus_ms(ms);
    }
}

pub fn issue(id: MassId, methodology: &str) -> Value {
    json!({ "type": "issue_certificate", "mass_id": id, "methodology": bold(methodology) })
}

pub fn record_mass_id(id: MassId) -> Value {
    json!({ "type": "record_mass_id", "mass_id": id })
}

pub fn pause() -> Value {
    json!({ "type": "pause_registry", "reason": "A stolen key" })
}

pub fn freeze(name: &str) -> Value {
    json!({ "type": "freeze_account", "account": address(name), "reason": "A stolen key" })
}

pub fn propose(change: Value) -> Value {
    json!({ "type": "propose", "title": "A change", "changes": [change] })
}

pub fn buy(offer: u64, amount: &str) -> Value {
    json!({ "type": "buy", "orders": [{ "offer": offer, "amount": amount }], "max_cost": "1000000" })
}

pub fn retire(amount: &str) -> Value {
    json!({ "type": "retire", "symbol": "C-BIOW", "amount": amount, "dedication": { "beneficiary": "A town" } })
}

pub fn transfer(to: &str, symbol: &str, amount: &str) -> Value {
    json!({ "type": "transfer", "to": address(to), "symbol": symbol, "amount": amount })
}

pub fn revoke(certificate: u64) -> Value {
    json!({ "type": "revoke_certificate", "certificate": certificate, "reason": "A forged ticket" })
}

pub const EVIDENCE: &str = "bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku";

/// A range of Verra's project 10.
pub fn verra(first: u64, last: u64) -> String {
    format!("77-{first}-{last}-VCS-VCU-12-VER-BR-14-10-01012020-31122020-1")
}

/// Brings `tonnes` of project 10 and vintage 2020 in, for the buyer.
pub fn bridge_in(serial: &str, tonnes: u64) -> Value {
    json!({
        "type": "bridge_in", "serial": serial, "project": 10, "vintage": 2020, "amount": tonnes.to_string(),
        "benefit": "reduction", "evidence": [EVIDENCE], "to": "@buyer",
    })
}

pub fn bridge_out(certificate: u64, tonnes: &str) -> Value {
    json!({ "type": "bridge_out", "certificate": certificate, "amount": tonnes, "destination": "Account 1" })
}

pub fn report_spent(serial: &str) -> Value {
    json!({ "type": "report_spent", "serial": serial })
}

pub fn resell(tonnes: &str, price: &str) -> Value {
    json!({ "type": "resell", "credits": { "symbol": "C-BIOW", "amount": tonnes }, "price": price })
}

/// One tonne from August 2026, and two when the verifier says so, for the second buyer. It is reclaimable in 2027.
pub fn vest(retire: Value) -> Value {
    let tranches = json!([
        { "amount": "1", "condition": { "type": "date", "at": "2026-08-01" } },
        { "amount": "2", "condition": { "type": "milestone", "name": "Plant opens", "approver": "@verifier" } },
    ]);
    let terms = json!({
        "recipient": "@buyer2",
        "symbol": "C-BIOW",
        "tranches": tranches,
        "retire": retire,
        "reclaimable_at": "2027-01-01",
    });
    json!({ "type": "create_vesting", "terms": terms })
}

pub fn release(vesting: u64, tranche: u64) -> Value {
    json!({ "type": "release_vesting", "vesting": vesting, "tranche": tranche })
}

pub fn pack(tonnes: &str) -> Value {
    json!({ "type": "create_bundle", "name": "A basket", "credits": [{ "symbol": "C-BIOW", "amount": tonnes }] })
}

pub fn grant_mandate(limit: &str) -> Value {
    json!({ "type": "grant_mandate", "agent": "@hauler", "symbol": "C-BIOW", "limit": limit })
}

pub fn use_mandate(mandate: u64, tonnes: &str, reference: &str) -> Value {
    json!({
        "type": "retire_under_mandate",
        "mandate": mandate,
        "amount": tonnes,
        "reference": reference,
        "dedication": town(),
    })
}

pub fn town() -> Value {
    json!({ "beneficiary": "A town" })
}

/// `action` with one more field.
pub fn with(mut action: Value, field: &str, value: Value) -> Value {
    action[field] = value;
    action
}
