//! What must hold, judged only from what honest machines say and store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use daucus_genesis::Genesis;
use daucus_node::replica::Message;
use daucus_runtime::chain::{self, Block, Executed, Header, Tip, Transaction, Verified, VoteKind};
use daucus_runtime::event::Event;
use daucus_runtime::promises::Auditor;
use daucus_runtime::state::{MemoryState, Span, State};
use daucus_runtime::value::{Hash, PublicKey, Timestamp};
use serde::Serialize;

use super::database::Database;
use super::workload::relabelling;

/// Far more than any clock's skew, and far less than a forger's stamp.
const CHAIN_TIME_LEAD_MS: u64 = Timestamp::HOUR_MS;

/// Something that must never happen, and did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Violation {
    /// Two blocks at one height. A header holds its state root, so unequal roots are this too.
    Fork {
        /// Where honest machines committed different blocks.
        height: u64,
    },
    /// An honest machine signed two different messages for one step of one round.
    DoubleSignature {
        /// The height that both messages are for.
        height: u64,
        /// The round that both are for.
        round: u32,
    },
    /// An honest machine voted for a block that was made to be invalid.
    VoteForBadBlock {
        /// The height of that vote.
        height: u64,
    },
    /// A final block is stamped over an hour ahead of the true time.
    ChainTimeJumped {
        /// The block with that stamp.
        height: u64,
    },
    /// At the end, an honest machine lacks an acknowledged transaction, or has it at another height.
    AcknowledgedButLost {
        /// The id of the first that was found to be so.
        transaction: Hash,
    },
    /// One of the ledger's promises does not hold, or a block is under the wrong protocol.
    BrokenPromise {
        /// What was broken, in words.
        detail: String,
    },
    /// The run did not finish in the time allowed after the faults had healed.
    NoProgress {
        /// How far each machine had come, in the order of their numbers.
        heights: Vec<u64>,
    },
    /// An honest machine stopped, or stopped voting, though its disk had done nothing wrong.
    GaveUp {
        /// Its number, counted from 0.
        machine: usize,
        /// Why it did, in words.
        reason: String,
    },
}

pub struct Checker {
    chain: BTreeMap<u64, Arc<Executed>>,
    signed: BTreeMap<(PublicKey, u64, u32, Option<VoteKind>), Hash>,
    acknowledged: BTreeMap<Hash, u64>,
    pub bad_blocks: BTreeSet<Hash>,
    pub violations: Vec<Violation>,
}

impl Checker {
    pub fn new(genesis: &Genesis) -> Self {
        let chain = [(0, Arc::new(genesis.block().clone()))].into();
        Self {
            chain,
            signed: BTreeMap::new(),
            acknowledged: BTreeMap::new(),
            bad_blocks: BTreeSet::new(),
            violations: Vec::new(),
        }
    }

    pub fn height(&self) -> u64 {
        self.chain.keys().last().copied().unwrap_or_default()
    }

    /// That of the latest block.
    pub fn protocol(&self) -> u32 {
        self.chain.values().last().map_or(0, |latest| latest.block.header.protocol)
    }

    /// Each block must be under the protocol that the events before it call for, and hold nothing of a later one.
    fn misplaced_block(&self) -> Option<u64> {
        let mut due = vec![(0, self.chain.get(&0)?.block.header.protocol)];
        for (&height, executed) in &self.chain {
            let (_, protocol) = *due.iter().rfind(|(from, _)| *from <= height)?;
            let transactions = executed.block.transactions.iter().filter_map(|it| Transaction::decode(&it.0).ok());
            let is_too_soon = |tx: Transaction| protocol == 1 && *tx.body.actions == relabelling();
            if executed.block.header.protocol != protocol || transactions.into_iter().any(is_too_soon) {
                return Some(height);
            }
            for event in executed.receipts.iter().flat_map(|receipt| &receipt.events) {
                if let Event::UpgradeScheduled { upgrade } = event {
                    due.push((upgrade.height, upgrade.version));
                }
            }
        }
        None
    }

    pub fn report(&mut self, violation: Violation) {
        if self.violations.iter().all(|known| std::mem::discriminant(known) != std::mem::discriminant(&violation)) {
            self.violations.push(violation);
        }
    }

    /// Notes a message that the honest holder of `key` sent.
    pub fn sent(&mut self, key: PublicKey, message: &Message) {
        let (place @ (_, height, round, _), digest) = match message {
            Message::Vote(it) => {
                if it.vote.block.is_some_and(|block| self.bad_blocks.contains(&block)) {
                    self.report(Violation::VoteForBadBlock { height: it.vote.height });
                }
                ((it.vote.validator, it.vote.height, it.vote.round, Some(it.vote.kind)), it.vote.digest(&Hash::ZERO))
            }
            Message::Proposal(it) => {
                ((it.proposal.proposer, it.proposal.height, it.proposal.round, None), it.proposal.digest(&Hash::ZERO))
            }
            _ => return,
        };
        if place.0 == key && *self.signed.entry(place).or_insert(digest) != digest {
            self.report(Violation::DoubleSignature { height, round });
        }
    }

    /// Notes a block that an honest machine committed, which acknowledges its transactions.
    pub fn committed(&mut self, block: &Arc<Executed>, now: Timestamp) {
        let header = &block.block.header;
        let height = block.block.header.height;
        if self.chain.entry(height).or_insert(block.clone()).block.header != *header {
            self.report(Violation::Fork { height });
        }
        if header.time > now.plus_ms(CHAIN_TIME_LEAD_MS) {
            self.report(Violation::ChainTimeJumped { height });
        }
        for receipt in &block.receipts {
            self.acknowledged.entry(receipt.transaction).or_insert(height);
        }
    }

    /// Takes in the blocks below `height` that it has missed, from whoever holds them. The one honest machine that wrote a
    /// block can lose power before it says so, and the others may then fetch the state after it.
    pub fn catch_up(&mut self, height: u64, now: Timestamp, held: impl Fn(u64) -> Option<Block>) {
        while let Some(block) = Some(self.height() + 1).filter(|next| *next < height).and_then(&held) {
            let mut state = MemoryState::default();
            self.chain.values().for_each(|executed| state.apply(&executed.changes, &executed.tree));
            let parent = self.chain[&self.height()].block.header.clone();
            let tip = Tip::read(&state, parent).expect("memory does not fail");
            let verified = block.transactions.iter().cloned().map(Verified::new);
            match chain::execute(&state, &tip, &block.header, verified).expect("memory does not fail") {
                Ok(executed) => self.committed(&Arc::new(executed), now),
                Err(_) => return self.report(Violation::Fork { height: block.header.height }),
            }
        }
    }

    pub fn is_acknowledged(&self, transaction: &Hash) -> bool {
        self.acknowledged.contains_key(transaction)
    }

    /// Notes the block whose state a machine has fetched. The machine that gave it may be the first to have that block.
    pub fn joined(&mut self, header: &Header) {
        if self.chain.get(&header.height).is_some_and(|known| known.block.header != *header) {
            self.report(Violation::Fork { height: header.height });
        }
    }

    /// Whether its records, indexes, blocks and receipts are the chain's, however it came by them.
    fn is_as_replayed(&self, database: &Database) -> bool {
        let mut state = MemoryState::default();
        self.chain.values().for_each(|executed| state.write(&executed.changes));
        let everything = Span::under(Vec::new());
        let kept = database.blocks.values().map(|it| (&it.0.block, &it.1));
        state.scan(&everything).eq(database.state.scan(&everything))
            && kept.eq(self.chain.values().map(|executed| (&executed.block, &executed.receipts)))
    }

    /// Checks what an honest machine holds at the end, when it has every block.
    pub fn inspect(&mut self, database: &Database) {
        let decode = |bytes: &daucus_runtime::value::Bytes| Transaction::decode(&bytes.0).ok();
        let stored = database.blocks.values().map(|it| &it.0).flat_map(|it| {
            it.block.transactions.iter().filter_map(decode).map(|tx| (tx.body.id(), it.block.header.height))
        });
        let stored: BTreeMap<_, _> = stored.collect();
        if let Some((&transaction, _)) = self.acknowledged.iter().find(|(id, height)| stored.get(*id) != Some(*height))
        {
            self.report(Violation::AcknowledgedButLost { transaction });
        }
        if let Some(height) = self.misplaced_block() {
            self.report(Violation::BrokenPromise { detail: format!("block {height} is under the wrong rules") });
        }
        if !self.is_as_replayed(database) {
            self.report(Violation::BrokenPromise { detail: "a database is not what replaying the chain gives".into() });
        }
        let mut auditor = Auditor::default();
        let followed =
            self.chain.values().flat_map(|block| &block.receipts).try_for_each(|receipt| auditor.follow(receipt));
        if let Err(breach) = followed.and_then(|()| auditor.check(&*database.state)) {
            self.report(Violation::BrokenPromise { detail: breach.to_string() });
        }
    }
}
