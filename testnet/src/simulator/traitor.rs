//! What a faulty machine makes of its replica's honest messages.

use std::sync::Arc;

use daucus_genesis::sandbox::seeded_key;
use daucus_node::replica::packet::{Notice, Packet, ShortId};
use daucus_node::replica::{Message, Proposal, SignedProposal};
use daucus_runtime::chain::{Block, BlockBuilder, SignedVote, Tip, Vote, merkle};
use daucus_runtime::value::{Bytes, Hash, List, Timestamp};
use rand::RngExt;

use super::machine::Character;
use super::world::World;

impl World {
    /// What `machine` sends in place of `message`.
    pub fn tamper(&mut self, machine: usize, message: Message) -> Vec<Message> {
        match (self.machines[machine].character, message) {
            (Character::Forger, Message::ProposedBlock(signed, block)) => {
                self.forge(machine, signed.proposal, &block).into_iter().collect()
            }
            (Character::Forger, Message::Proposal(_)) => Vec::new(),
            (Character::Forger, Message::Vote(honest)) if self.rng.random_ratio(1, 8) => {
                self.count("junk vote");
                let chain = self.genesis.hash();
                let stranger = seeded_key("a stranger");
                let own = &self.machines[machine].key;
                let junk = [
                    (Vote { validator: stranger.public_key(), ..honest.vote }, &stranger),
                    (Vote { round: u32::MAX, ..honest.vote }, own),
                ];
                let junk = junk.map(|(vote, key)| SignedVote { vote, signature: key.sign(&vote.digest(&chain)) });
                junk.into_iter().chain([honest]).map(Message::Vote).collect()
            }
            (Character::Liar, Message::Tip(height)) => {
                vec![Message::Tip([height, height + 1, height + 50, u64::MAX][self.rng.random_range(0..4)])]
            }
            (Character::Liar, Message::Blocks(mut blocks)) => {
                self.count("lie");
                let victim = self.rng.random_range(0..blocks.len().max(1));
                match (self.rng.random_range(0..5), blocks.get_mut(victim)) {
                    (0, Some(it)) => {
                        it.commit.signatures = it
                            .commit
                            .signatures
                            .iter()
                            .take(2)
                            .copied()
                            .collect::<Vec<_>>()
                            .try_into()
                            .unwrap_or_default()
                    }
                    (1, Some(it)) => it.block.transactions = [Bytes(vec![7])].into(),
                    (2, Some(it)) => it.block.header.state_root = Hash::ZERO,
                    (3, Some(it)) => {
                        let skipped = it.block.header.height;
                        blocks.retain(|it| it.block.header.height != skipped);
                    }
                    _ => return Vec::new(),
                }
                vec![Message::Blocks(blocks)]
            }
            (_, message) => vec![message],
        }
    }

    /// What `machine` sends on a link in place of `packet`.
    pub fn tamper_with_packet(&mut self, machine: usize, packet: Packet) -> Vec<Packet> {
        let luck = self.rng.random_range(0..4);
        match (self.machines[machine].character, packet) {
            (Character::Forger, Packet::Proposed(signed, outline)) => {
                let block = Block { header: outline.header.clone(), transactions: List::default() };
                self.forge(machine, signed.proposal, &block).map(Packet::Message).into_iter().collect()
            }
            (Character::Liar, Packet::Proposed(signed, mut outline)) if luck == 0 => {
                self.count("false outline");
                Arc::make_mut(&mut outline).transactions = [ShortId(self.rng.random())].into();
                vec![Packet::Proposed(signed, outline)]
            }
            (Character::Liar, Packet::Outlines(mut outlines)) => {
                self.count("false outline");
                match (luck, outlines.last_mut()) {
                    (0, Some((outline, _))) => outline.transactions = [ShortId(self.rng.random())].into(),
                    (1, Some((outline, _))) => outline.header.state_root = Hash::ZERO,
                    (2, Some((_, commit))) => commit.signatures = List::default(),
                    _ => return Vec::new(),
                }
                vec![Packet::Outlines(outlines)]
            }
            (Character::Liar, Packet::Transactions(..)) if luck < 2 => {
                self.count("withheld");
                Vec::new()
            }
            (Character::Liar, Packet::Answer(number, mut piece)) if self.rng.random_ratio(1, 4) => {
                self.count("false answer");
                let place = self.rng.random_range(0..=piece.bytes.0.len());
                match (luck, piece.bytes.0.get_mut(place)) {
                    (0 | 1, Some(byte)) => *byte ^= 1 << self.rng.random_range(0..8),
                    (2, _) => piece.has_more = true,
                    _ => return Vec::new(),
                }
                vec![Packet::Answer(number, piece)]
            }
            (Character::Liar, honest @ Packet::Have(_)) => {
                let phantom = Notice { id: ShortId(self.rng.random()), bytes: self.rng.random(), sender: [0; 2] };
                vec![Packet::Have([phantom].into()), honest]
            }
            (_, packet) => vec![packet],
        }
    }

    /// A properly signed proposal of a block that is wrong in one way.
    fn forge(&mut self, machine: usize, mut proposal: Proposal, honest: &Block) -> Option<Message> {
        let database = self.machines[machine].disk.lock().database.clone();
        let mut block = honest.clone();
        let committed = database.blocks.values().flat_map(|it| &it.0.block.transactions).next_back().cloned();
        match (self.rng.random_range(0..5), committed) {
            // Right in every root, but with a transaction that only the next protocol can read.
            (0 | 4, _) if honest.header.protocol == 1 => {
                let mut tip = Tip::read(&*database.state, database.tip().clone()).ok()?;
                tip.protocol.version = 2;
                let mut builder = BlockBuilder::new(&*database.state, &tip, honest.header.time);
                builder.push(&self.workload.sign("pauser", super::workload::relabelling())).ok()?;
                block = builder.finish(proposal.proposer).ok()?.block;
                block.header.protocol = 1;
                if block.transactions.is_empty() {
                    return None;
                }
                self.count("block ahead of its protocol");
            }
            (0, Some(replayed)) => block.transactions = [replayed].into(),
            (1, _) => {
                let mut forged = self
                    .workload
                    .sign("pauser", vec![crate::actions::buy_and_retire(Default::default())])
                    .bytes()
                    .clone();
                *forged.0.last_mut()? ^= 1;
                block.transactions = List::from([forged]);
            }
            // Right in all but its time, and perhaps passed off as a block that already had a polka.
            (how @ (2 | 3), _) => {
                let tip = Tip::read(&*database.state, database.tip().clone()).ok()?;
                let builder =
                    BlockBuilder::new(&*database.state, &tip, honest.header.time.plus_ms(365 * Timestamp::DAY_MS));
                block = builder.finish(proposal.proposer).ok()?.block;
                proposal.polka_round = proposal.round.checked_sub(1).filter(|_| how == 3);
            }
            _ => block.header.state_root = Hash::ZERO,
        }
        block.header.transactions_root = merkle::root(block.transactions.iter().map(|bytes| &bytes.0));
        proposal.block = block.header.hash();
        self.checker.bad_blocks.insert(proposal.block);
        self.count("bad block");
        let signature = self.machines[machine].key.sign(&proposal.digest(&self.genesis.hash()));
        Some(Message::ProposedBlock(SignedProposal { proposal, signature }, Arc::new(block)))
    }
}
