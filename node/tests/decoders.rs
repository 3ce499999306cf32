//! Every decoder that faces a peer or a client, fed mutations of good input: none may panic or allocate much.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::alloc::System;
use std::sync::Arc;

use daucus_genesis::{Genesis, sandbox};
use daucus_node::link;
use daucus_node::replica::packet::{Notice, Outline, Packet, Pulse, ShortId, Urgency};
use daucus_node::replica::{CertificateKind, Message, Proposal, SignedProposal};
use daucus_rpc::api::{GetTrace, ListMassIds, Simulate, Submit};
use daucus_runtime::account::Authority;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{
    self, Block, Body, CertifiedBlock, Commit, SignedVote, Transaction, Verified, Vote, VoteKind,
};
use daucus_runtime::governance::{Change, Propose};
use daucus_runtime::mass_id::SubmitMassId;
use daucus_runtime::value::{Bytes, Hash, Signature, Timestamp, decode, encode};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const MUTATIONS: usize = 1_500;
/// Borsh reserves up to 1 MiB for a run of bytes before it has seen them. The inputs here are a few kilobytes.
const MOST_ALLOCATED: usize = 3 << 20;

fn mutate(good: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..rng.random_range(1..3) {
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..6) {
            0 => bytes.truncate(at + 1),
            // What a length field dreads.
            1 => bytes.iter_mut().skip(at).take(4).for_each(|byte| *byte = 0xff),
            2 => bytes.insert(at, rng.random()),
            3 => bytes[at] = rng.random(),
            _ => bytes[at] ^= 1 << rng.random_range(0..8),
        }
    }
    bytes
}

/// `read` says whether it accepted the bytes.
fn withstands(name: &str, good: &[u8], read: impl Fn(&[u8]) -> bool) {
    assert!(read(good), "{name} must accept what is mutated");
    let mut rng = ChaCha8Rng::seed_from_u64(good.len() as u64);
    let mut refused = 0;
    for _ in 0..MUTATIONS {
        let bytes = mutate(good, &mut rng);
        let region = Region::new(ALLOCATOR);
        refused += usize::from(!read(&bytes));
        assert!(region.change().bytes_allocated < MOST_ALLOCATED, "{name} allocated much for {}", Bytes(bytes));
    }
    assert!(refused > 0, "{name} refused nothing");
}

/// One test, since the allocator counts for the whole process.
#[test]
fn mutated_input_never_panics_or_allocates_much() {
    let now: Timestamp = "2026-07-01".parse().unwrap();
    let genesis = Genesis::at(chain::PROTOCOL, sandbox::seeded(4, now)).unwrap();
    let (state, tip) = genesis.state();
    let mut methodology = genesis.founding().methodologies[1].clone();
    methodology.id.version = 2;
    let propose = Propose {
        title: "T".parse().unwrap(),
        description: None,
        changes: [Change::AddMethodology { methodology: methodology.into() }].into(),
    };
    let submit = SubmitMassId { batch: sandbox::batch(&sandbox::SEEDED_PARTICIPANT_KEY, 1, now) };

    let mut signed = Bytes::default();
    for (name, action) in [("council1", Action::from(propose)), ("integrator", submit.into())] {
        let key = sandbox::seeded_key(name);
        let sender = Authority::single(key.public_key()).address();
        let body = Body {
            chain: genesis.hash(),
            sender,
            lane: 0,
            nonce: 0,
            expires_at: Timestamp::MAX,
            reference: None,
            actions: [action].into(),
        };
        signed = Bytes::of(&Transaction::signed(body.clone(), &key));
        withstands("a signed transaction", &signed.0, |bytes| Verified::new(Bytes(bytes.into())).is_ok());
        // A sender can sign anything that decodes, so what decodes is executed too.
        withstands("a body", &encode(&body), |bytes| {
            decode::<Body>(bytes)
                .inspect(|body| assert_eq!(encode(body), bytes, "one encoding"))
                .map(|body| chain::simulate(&state, &tip, now, &body).expect("a fault would halt every validator"))
                .is_ok()
        });
        let request = json!({ "sender": sender, "actions": body.actions }).to_string();
        withstands("tx_simulate", request.as_bytes(), |bytes| serde_json::from_slice::<Simulate>(bytes).is_ok());
    }

    let proposer = tip.validators.validators[0].member.consensus_key;
    let signature = Signature([1; 64]);
    let vote = SignedVote {
        vote: Vote { kind: VoteKind::Prevote, height: 1, round: 0, block: Some(Hash::ZERO), validator: proposer },
        signature,
    };
    let proposal = SignedProposal {
        proposal: Proposal { height: 1, round: 1, block: Hash::ZERO, polka_round: Some(0), proposer },
        signature,
    };
    let block = Block { header: tip.header.clone(), transactions: [signed.clone()].into() };
    for message in [
        Message::Tip(1),
        Message::Vote(vote),
        Message::Proposal(proposal),
        Message::ProposedBlock(proposal, Arc::new(block.clone())),
        Message::Certificate(CertificateKind::Polka, [vote; 3].into()),
        Message::GetBody(Hash::ZERO),
        Message::Body(Arc::new(block.clone())),
        Message::GetBlocks(1),
        Message::Blocks([CertifiedBlock { block, commit: Commit::default() }].into()),
        Message::Transactions([signed.clone()].into()),
    ] {
        withstands("a peer's message", &encode(&message), |bytes| decode::<Message>(bytes).is_ok());
    }

    let ids = [ShortId(1)].into();
    let outline = Outline { header: tip.header.clone(), transactions: [ShortId(1)].into() };
    for packet in [
        Packet::Message(Message::Vote(vote)),
        Packet::Pulse(Pulse { clock: now, window_bytes: 1, unheard: [proposer].into() }),
        Packet::Proposed(proposal, Arc::new(outline.clone())),
        Packet::GetOutline(Hash::ZERO),
        Packet::GetOutlines(1),
        Packet::Outlines([(outline, Commit::default())].into()),
        Packet::Have([Notice { id: ShortId(1), bytes: 1, sender: [1; 2] }].into()),
        Packet::Want(Urgency::Needed, ids),
        Packet::Transactions(Urgency::Unasked, [signed.clone()].into()),
        Packet::Lack([ShortId(1)].into()),
    ] {
        withstands("a peer's packet", &encode(&packet), |bytes| decode::<Packet>(bytes).is_ok());
    }
    let mut link = link::Sender::new(0);
    link.push(link::Lane::Spreading, signed.0.clone().into()).unwrap();
    withstands("a link's frames", &link.frames(0), |bytes| {
        link::Receiver::default().read(bytes, 0).is_ok_and(|arrivals| arrivals.packets.len() == 1)
    });

    let list = json!({
        "stage": "passed", "participant": Hash::ZERO, "cursor": "9f00", "awaiting_audit": { "name": "a", "version": 1 },
    });
    withstands("a list's filters", list.to_string().as_bytes(), |bytes| {
        serde_json::from_slice::<ListMassIds>(bytes).is_ok()
    });
    withstands("tx_submit", json!({ "transaction": signed }).to_string().as_bytes(), |bytes| {
        serde_json::from_slice::<Submit>(bytes).is_ok()
    });
    withstands("registry_trace", br#"{"subject":{"retirement":1}}"#, |bytes| {
        serde_json::from_slice::<GetTrace>(bytes).is_ok()
    });
    let cid = daucus_runtime::value::DocumentCid::of(b"").to_string();
    withstands("a document's path", cid.as_bytes(), |bytes| {
        String::from_utf8_lossy(bytes).parse::<daucus_runtime::value::DocumentCid>().is_ok()
    });
}
