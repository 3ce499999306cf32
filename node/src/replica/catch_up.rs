//! Fetching final blocks, and serving them. This happens outside the consensus core: check the commit, execute, store.

use std::sync::Arc;

use daucus_runtime::chain::{CertifiedBlock, Commit};
use daucus_runtime::limits;
use daucus_runtime::value::{List, encode};

use super::assembly::{Assembly, Errand};
use super::candidate::is_certified_next;
use super::message::{BLOCKS_PER_MESSAGE, MESSAGE_BYTES};
use super::packet::{Outline, Packet};
use super::peers::power_of;
use super::{Command, Halt, Message, Peer, Replica};
use crate::link::Lane;

/// How long a validator gives its own consensus to reach a block that a peer has just committed.
const GRACE_MS: u64 = 200;
/// Kept free in a message for its own framing.
const FRAMING_BYTES: usize = 1 << 10;

impl Replica {
    pub(super) fn receive_tip(&mut self, peer: Peer, height: u64) {
        // A peer that was well behind threw away what it heard of the height at hand.
        let was_behind = self.sync.claim_of(&peer).is_some_and(|claimed| claimed.saturating_add(1) < height);
        self.sync.note_tip(peer, height);
        if was_behind && height == self.chain.tip.header.height {
            self.greet(peer);
        }
    }

    /// Whether validators of whom at least one is honest say that they have this block.
    pub(super) fn is_known_to_exist(&self, height: u64) -> bool {
        let set = &self.chain.tip.validators;
        power_of(set, |validator| self.sync.claim_of(&validator.member.node_key) >= Some(height)) * 3
            > set.total_power()
    }

    pub(super) fn fetch_from(&mut self, from: u64) {
        if self.is_joining() {
            return;
        }
        let grace_ms = if self.consensus.is_some() { GRACE_MS } else { 0 };
        let ticks = self.host.ticks();
        // While outlines are being filled in, the exchange watches over the peers that do that.
        let progress = |peer: &Peer| {
            if self.assemblies.is_catching_up_from(peer) { ticks } else { self.host.received(peer, Lane::Blocks) }
        };
        let Some(peer) = self.sync.next_request(from, grace_ms, progress, ticks) else { return };
        // A validator has most of the transactions of the latest blocks already.
        if self.is_validator() && self.peers.is_linked(&peer) {
            self.host.send(peer, &Packet::GetOutlines(from));
        } else {
            self.host.command(Command::Send(peer, Message::GetBlocks(from)));
        }
    }

    /// For when a peer's outlines came to nothing.
    pub(super) fn fetch_whole_instead(&mut self, peer: Peer) {
        if let Some(from) = self.sync.asked_of(&peer) {
            self.host.command(Command::Send(peer, Message::GetBlocks(from)));
        }
    }

    /// Outlines the blocks whose transactions are still at hand, up to what one block could hold.
    pub(super) fn serve_outlines(&mut self, peer: Peer, from: u64) -> Result<(), Halt> {
        let mut outlines = List::default();
        let mut bytes = 0;
        let mut count = 0;
        for height in (from.max(1)..=self.chain.tip.header.height).take(BLOCKS_PER_MESSAGE) {
            let Some(CertifiedBlock { block, commit }) = self.chain.storage.block(height)? else { break };
            bytes += block.transactions.iter().map(|tx| tx.0.len()).sum::<usize>();
            count += block.transactions.len();
            let outline = Outline::of(&block);
            let fits = bytes <= limits::BLOCK_BYTES && count <= limits::TRANSACTIONS_PER_BLOCK;
            let is_at_hand = outline.transactions.iter().all(|id| self.chain.held(id).is_some());
            if !fits || !is_at_hand || outlines.push((outline, commit)).is_err() {
                break;
            }
        }
        if outlines.is_empty() {
            return self.serve_blocks(peer, from);
        }
        self.host.send(peer, &Packet::Outlines(outlines));
        Ok(())
    }

    pub(super) fn receive_outlines(&mut self, peer: Peer, outlines: Vec<(Outline, Commit)>) -> Result<(), Halt> {
        let Some((first, _)) = outlines.first() else { return self.receive_blocks(peer, &[]) };
        if self.sync.asked_of(&peer) == Some(first.header.height) && !self.assemblies.is_catching_up_from(&peer) {
            let (outlines, commits) = outlines.into_iter().map(|(outline, commit)| (Arc::new(outline), commit)).unzip();
            self.exchange.pardon(&peer);
            self.assemblies.start(Assembly::new(Errand::CatchingUp(commits), peer, outlines, &self.chain));
        }
        Ok(())
    }

    pub(super) fn serve_blocks(&mut self, peer: Peer, from: u64) -> Result<(), Halt> {
        let mut blocks = List::default();
        let mut bytes = FRAMING_BYTES;
        for height in (from.max(1)..=self.chain.tip.header.height).take(BLOCKS_PER_MESSAGE) {
            let Some(block) = self.chain.storage.block(height)? else { break };
            bytes += encode(&block).len();
            if bytes > MESSAGE_BYTES || blocks.push(block).is_err() {
                break;
            }
        }
        self.host.command(Command::Send(peer, Message::Blocks(blocks)));
        Ok(())
    }

    pub(super) fn receive_blocks(&mut self, peer: Peer, blocks: &[CertifiedBlock]) -> Result<(), Halt> {
        let first = blocks.first().map(|it| it.block.header.height);
        // On a slow link every answer is late, and a late one that still fits is as good as any.
        let was_asked = self.sync.take_answer(peer, first);
        if self.is_joining() || (!was_asked && first != Some(self.chain.tip.next_height())) {
            return Ok(());
        }
        // The next range travels while this one is executed.
        if let Some(first) = first.filter(|_| was_asked) {
            self.fetch_from((first + blocks.len() as u64).max(self.chain.tip.next_height()));
        }
        let mut delivered = first.is_some();
        for ((index, certified), height) in blocks.iter().enumerate().zip(first.unwrap_or_default()..) {
            let next = blocks.get(index + 1);
            delivered = delivered && (height <= self.chain.tip.header.height || self.adopt(certified, next)?);
        }
        if delivered {
            self.sync.reward(peer);
        } else if was_asked {
            tracing::warn!(%peer, "a peer did not deliver the blocks that it claims to have");
            self.sync.penalise(peer, self.host.ticks());
        }
        self.announce_tip();
        Ok(())
    }

    /// Commits the next block if the validators certified it, and says whether they did.
    fn adopt(&mut self, certified: &CertifiedBlock, next: Option<&CertifiedBlock>) -> Result<bool, Halt> {
        let CertifiedBlock { block, commit } = certified;
        let header = &certified.block.header;
        if !is_certified_next(certified, &self.chain.tip) {
            return Ok(false);
        }
        let disagreement = |reason: daucus_runtime::chain::BadBlock| Halt::Disagreement {
            height: header.height,
            reason: reason.to_string(),
        };
        let checked = self.chain.check(block)?.map_err(disagreement)?;
        commit.votes(header).try_for_each(|vote| self.watch_own_key(&vote))?;
        self.commit(checked, commit, next)?;
        Ok(true)
    }
}
