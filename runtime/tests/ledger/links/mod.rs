//! Two linked registries, and a relayer that does only what a test tells it.

mod packets;
pub mod random;
mod trust;

use daucus_genesis::sandbox::{self, seeded_key};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::chain::{self, Commit, Header, KeySignature, ValidatorSet, Vote, VoteKind};
use daucus_runtime::link::{Arrival, Link, LinkName, Packet, PacketBody, PacketStatus, Passport};
use daucus_runtime::promises::{Breach, LinkEnd, check_link};
use daucus_runtime::state::{Record, StateProof};
use daucus_runtime::value::{Bytes, Hash, Timestamp};
use serde_json::{Value, json};

use crate::registry::*;

/// Each end goes by this name.
pub const LINK: &str = "L";
pub const MIRRORS: &str = "M-L.C-BIOW";
pub const HOUR: u64 = Timestamp::HOUR_MS;
const TRUST: u64 = 14 * Timestamp::DAY_MS;

fn name() -> LinkName {
    LINK.parse().unwrap()
}

pub fn network(name: &str, protocol: u32) -> Registry {
    let mut founding = sandbox::seeded(4, "2026-07-01".parse().unwrap());
    founding.name = name.parse().unwrap();
    Registry::from(&sandbox::genesis(protocol, founding).unwrap())
}

fn limits(cap: &str) -> Value {
    json!({ "symbols": ["C-BIOW"], "cap": cap, "trusting_period_ms": TRUST })
}

pub fn open_link(name: &str, far: &Registry) -> Value {
    let terms = json!({ "name": name, "chain": far.chain(), "network": "Another" });
    json!({ "type": "open_link", "terms": terms, "limits": limits("1000"), "anchor": far.anchor() })
}

pub fn send(to: &str, symbol: &str, tonnes: &str) -> Value {
    let credits = json!({ "symbol": symbol, "amount": tonnes });
    json!({ "type": "send_over_link", "link": LINK, "to": address(to), "credits": credits, "lifetime_ms": HOUR })
}

fn retire_mirrors(tonnes: &str) -> Value {
    with(retire(tonnes), "symbol", json!(MIRRORS))
}

/// The precommits of the sandbox's validators of these numbers.
fn signed(header: &Header, signers: impl IntoIterator<Item = usize>) -> Commit {
    let sign = |number| {
        let key = seeded_key(&format!("consensus{number}"));
        let validator = key.public_key();
        let vote =
            Vote { kind: VoteKind::Precommit, height: header.height, round: 0, block: Some(header.hash()), validator };
        KeySignature { key: validator, signature: key.sign(&vote.digest(&header.chain)) }
    };
    Commit { round: 0, signatures: signers.into_iter().map(sign).collect::<Vec<_>>().try_into().unwrap() }
}

fn update(header: &Header, commit: &Commit) -> Value {
    json!({ "type": "update_link", "link": LINK, "header": header, "commit": commit })
}

/// Those that give an action are asked of the registry that it proves something of, and are sent to the other.
impl Registry {
    pub fn chain(&self) -> Hash {
        self.tip.header.chain
    }

    fn anchor(&self) -> Value {
        json!({ "height": self.tip.header.height, "validators": self.tip.validators })
    }

    pub fn link(&self) -> Link {
        self.record(&name()).unwrap()
    }

    pub fn packet(&self, sequence: u64) -> Packet {
        self.record(&(self.link().terms.chain, sequence)).unwrap()
    }

    fn status(&self, sequence: u64) -> PacketStatus {
        self.packet(sequence).status
    }

    pub fn tick(&mut self) {
        self.send("council3", transfer("council2", "GOV", "0.000001"));
    }

    /// Its latest header, signed by its first four validators.
    pub fn update(&self) -> Value {
        update(&self.tip.header, &signed(&self.tip.header, 0..4))
    }

    pub fn proof<R: Record>(&self, key: &R::Key) -> Bytes {
        Bytes::of(&StateProof::new(&self.state, self.tip.header.height, &R::TABLE.key(key)).unwrap().1)
    }

    fn proving<R: Record>(&self, kind: &str, field: &str, key: &R::Key) -> Value {
        let action =
            json!({ "type": kind, "link": LINK, "height": self.tip.header.height, "proof": self.proof::<R>(key) });
        with(action, field, json!(self.record::<R>(key)))
    }

    pub fn passport(&self, id: u64) -> Value {
        self.proving::<Passport>("show_passport", "passport", &CertificateId(id))
    }

    fn receipt(&self, sequence: u64) -> Value {
        self.proving::<Packet>("receive_packet", "packet", &(self.link().terms.chain, sequence))
    }

    pub fn acknowledgement(&self, sequence: u64) -> Value {
        self.proving::<Arrival>("acknowledge_packet", "arrival", &(self.link().terms.chain, sequence))
    }

    pub fn timeout(&self, sequence: u64) -> Value {
        let proof = self.proof::<Arrival>(&(self.link().terms.chain, sequence));
        json!({ "type": "time_out_packet", "link": LINK, "height": self.tip.header.height, "sequence": sequence, "proof": proof })
    }

    /// All that it takes to deliver one of its packets.
    pub fn delivery(&self, sequence: u64) -> Value {
        let payload = self.packet(sequence).payload;
        let sent = payload.lines().iter().filter(|_| matches!(payload, PacketBody::Send { .. }));
        let passports = sent.map(|line| self.passport(line.certificate.0));
        [self.update()].into_iter().chain(passports).chain([self.receipt(sequence)]).collect()
    }

    /// Has a relayer send `action`, under the latest header of `from`.
    fn relay(&mut self, from: &Self, action: Value) -> String {
        self.outcome("hauler", json!([from.update(), action]))
    }
}

/// At home the buyer holds certificate 1, of 10 t, and 2, of 5 t.
fn linked() -> (Registry, Registry) {
    let [mut home, mut far] = ["Home", "Far"].map(|name| network(name, chain::PROTOCOL));
    home.certify(&[home.batch_of(1, 10_000), home.batch_of(2, 5_000)]);
    home.ok("buyer", buy(1, "15"));
    home.govern(json!([open_link(LINK, &far)]));
    far.govern(json!([open_link(LINK, &home)]));
    home.tick();
    (home, far)
}

/// The far buyer also holds 12 t of mirrors: certificate 1, of 10 t, and 2, of 2 t.
fn mirrored() -> (Registry, Registry) {
    let (mut home, mut far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "12"));
    assert_eq!(carry(&mut home, &mut far, 1), PacketStatus::Delivered);
    (home, far)
}

pub fn check(one: &Registry, other: &Registry) -> Result<(), Breach> {
    let links = [one.link(), other.link()];
    let [one, other] =
        [(one, &links[0]), (other, &links[1])].map(|(r, link)| LinkEnd { chain: r.chain(), state: &r.state, link });
    check_link(one, other)
}

/// Delivers a packet and acknowledges it, checking the link's promise at each step.
#[track_caller]
pub fn carry(from: &mut Registry, to: &mut Registry, sequence: u64) -> PacketStatus {
    check(from, to).unwrap();
    to.ok("hauler", from.delivery(sequence));
    check(from, to).unwrap();
    assert_eq!(from.relay(to, to.acknowledgement(sequence)), "ok");
    check(from, to).unwrap();
    from.status(sequence)
}

fn report_fork(validators: &ValidatorSet, header: &Header) -> Value {
    json!({ "type": "report_fork", "link": LINK, "validators": validators, "header": header, "commit": signed(header, 0..3) })
}
