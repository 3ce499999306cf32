//! What the clients do: each takes its transactions in turn, and sends one again and again until it is acknowledged.

use std::collections::{BTreeMap, VecDeque};

use daucus_genesis::sandbox::{SEEDED_PARTICIPANT_KEY, batch, seeded_key, seeded_validator};
use daucus_runtime::account::Authority;
use daucus_runtime::action::Action;
use daucus_runtime::bridge::SetLabels;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::chain::{Body, Transaction, Verified};
use daucus_runtime::governance::Change;
use daucus_runtime::mass_id::SubmitMassId;
use daucus_runtime::value::{Address, Amount, Bytes, Hash, Timestamp};

use crate::actions::{buy_and_retire, certification, first_proposal, name};

/// The bytes of an import. From anyone but an integrator it is refused at its first action, and so costs no time.
pub fn bulk(rows: u64) -> Vec<Action> {
    vec![
        SubmitMassId { batch: batch(&SEEDED_PARTICIPANT_KEY, 0, Timestamp::MAX) }.into();
        rows.try_into().unwrap_or_default()
    ]
}

/// What only protocol 2 can read: 17 labels. No certificate has them, so it is then refused.
pub fn relabelling() -> Vec<Action> {
    let labels = std::array::from_fn::<_, 17, _>(|_| name("A label")).into();
    vec![SetLabels { certificate: CertificateId(0), labels }.into()]
}

pub struct Client {
    /// Each with how long to wait before it, once the one before is acknowledged.
    pub script: VecDeque<(u64, Verified)>,
    pub not_before: u64,
}

pub struct Workload {
    chain: Hash,
    /// Each transaction takes a lane of its own, so that none waits for another client's.
    lanes: BTreeMap<&'static str, u8>,
    pub clients: Vec<Client>,
}

impl Workload {
    pub fn new(chain: Hash) -> Self {
        Self { chain, lanes: BTreeMap::new(), clients: Vec::new() }
    }

    pub fn sign(&mut self, sender: &'static str, actions: Vec<Action>) -> Verified {
        let key = seeded_key(sender);
        let lane = self.lanes.entry(sender).or_default();
        *lane = lane.wrapping_add(1);
        let sender = address_of(sender);
        let actions = actions.try_into().expect("there are few");
        let body = Body {
            chain: self.chain,
            sender,
            lane: *lane,
            nonce: 0,
            expires_at: Timestamp::MAX,
            reference: None,
            actions,
        };
        Verified::new(Bytes::of(&Transaction::signed(body, &key))).expect("it was signed just now")
    }

    pub fn add(&mut self, not_before: u64, steps: impl IntoIterator<Item = (u64, (&'static str, Vec<Action>))>) {
        let script = steps.into_iter().map(|(pause, (sender, actions))| (pause, self.sign(sender, actions))).collect();
        self.clients.push(Client { script, not_before });
    }

    pub fn add_life_cycle(&mut self, not_before: u64, pause: u64, ticket: u64, now: Timestamp) {
        let batch = batch(&SEEDED_PARTICIPANT_KEY, ticket, now.minus_ms(Timestamp::DAY_MS));
        let steps = certification(batch).into_iter().chain([("buyer", vec![buy_and_retire(Amount::whole(2))])]);
        self.add(not_before, steps.map(|step| (pause, step)));
    }

    /// Brings validator 4 in and, if asked, takes another out.
    pub fn election(&self, leaver: Option<usize>) -> Vec<Change> {
        let candidate = Box::new(seeded_validator(4, Some(&self.chain)));
        let mut changes = vec![Change::AddValidator { candidate, power: 1 }];
        if let Some(leaver) = leaver {
            changes.push(Change::RemoveValidator { validator: seeded_validator(leaver, None).member.consensus_key });
        }
        changes
    }

    /// Votes the run's one proposal through, and then takes the steps that wait for it.
    pub fn add_proposal(&mut self, timelock_ms: u64, changes: Vec<Change>, then: Vec<(&'static str, Vec<Action>)>) {
        let pauses = [0, 0, timelock_ms].into_iter().chain(std::iter::repeat(0));
        self.add(0, pauses.zip(first_proposal(changes).into_iter().chain(then)));
    }

    pub fn is_done(&self) -> bool {
        self.clients.iter().all(|client| client.script.is_empty())
    }
}

pub fn address_of(name: &str) -> Address {
    Authority::single(seeded_key(name).public_key()).address()
}
