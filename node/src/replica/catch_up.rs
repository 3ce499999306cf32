//! Fetching final blocks, and serving them. This happens outside the consensus core: check the commit, execute, store.

use daucus_runtime::chain::CertifiedBlock;
use daucus_runtime::value::{List, encode};

use super::ahead::Next;
use super::candidate::is_certified_next;
use super::message::{BLOCKS_PER_MESSAGE, MESSAGE_BYTES};
use super::{Command, Halt, Message, Peer, Replica};

/// How long a validator gives its own consensus to reach a block that a peer has just committed.
const GRACE_MS: u64 = 200;
/// Kept free in a message for its own framing.
const FRAMING_BYTES: usize = 1 << 10;

impl Replica {
    pub(super) fn fetch_from(&mut self, from: u64) {
        let grace_ms = if self.consensus.is_some() { GRACE_MS } else { 0 };
        if let Some(peer) = self.sync.next_request(from, grace_ms, self.host.ticks()) {
            self.host.command(Command::Send(peer, Message::GetBlocks(from)));
        }
    }

    pub(super) fn serve_blocks(&mut self, peer: Peer, from: u64) -> Result<(), Halt> {
        let (mut blocks, mut bytes) = (List::default(), FRAMING_BYTES);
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
        if !was_asked && first != Some(self.chain.tip.next_height()) {
            return Ok(());
        }
        // The next range travels while this one is executed.
        if let Some(first) = first.filter(|_| was_asked) {
            self.fetch_from((first + blocks.len() as u64).max(self.chain.tip.next_height()));
        }
        let mut delivered = first.is_some();
        for ((index, certified), height) in blocks.iter().enumerate().zip(first.unwrap_or_default()..) {
            let next = blocks.get(index + 1).map(Next::Adopt);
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
    fn adopt(&mut self, certified: &CertifiedBlock, next: Option<Next>) -> Result<bool, Halt> {
        let (CertifiedBlock { block, commit }, header) = (certified, &certified.block.header);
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
