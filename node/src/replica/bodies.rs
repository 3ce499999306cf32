//! Getting the block that a proposal names: from its outline if possible, and otherwise whole.

use std::collections::BTreeSet;
use std::sync::Arc;

use daucus_runtime::chain::CertifiedBlock;
use daucus_runtime::value::Hash;

use super::assembly::{Assembly, Errand};
use super::packet::{Outline, Packet};
use super::wait::Wait;
use super::{Command, Halt, Message, Peer, Replica, SignedProposal};
use crate::link::Lane;

/// How long a block may trail its proposal before we ask for it. The wait doubles with each asking.
const BODY_PATIENCE_MS: u64 = 250;
/// Once the chain is stuck in this round, a block's source is asked for what it lacks even if another peer is supposed
/// to be sending that.
const INSISTING_ROUND: u32 = 2;

/// The search for the missing blocks of one height.
#[derive(Default)]
pub(super) struct Search {
    tries: u32,
    /// For the peer that was asked last or, at first, for whoever sent the proposal.
    wait: Option<(Option<Peer>, Wait)>,
    /// Blocks whose outlines came to nothing.
    wanted_whole: BTreeSet<Hash>,
}

impl Search {
    pub fn next_deadline(&self) -> Option<u64> {
        self.wait.map(|(_, wait)| wait.due())
    }
}

impl Replica {
    pub(super) fn receive_outline(
        &mut self,
        peer: Peer,
        signed: SignedProposal,
        outline: Arc<Outline>,
    ) -> Result<(), Halt> {
        let message = Message::Proposal(signed);
        let proposal = signed.proposal;
        self.receive_consensus(peer, message.clone())?;
        let next = self.chain.tip.next_height();
        let is_wanted = match &self.consensus {
            Some(consensus) if proposal.height == next => {
                consensus.missing_bodies().any(|(missing, _)| missing == proposal.block)
            }
            _ => proposal.height == next + 1 && self.is_validator() && self.is_authentic(&message),
        };
        // Anyone can put wrong ids under the right header, so the proposer's own outline beats any other.
        let proposer = self.chain.tip.validators.get(&proposal.proposer).map(|validator| validator.member.node_key);
        let is_best =
            self.assemblies.source_of(&proposal.block).is_none_or(|source| source != peer && proposer == Some(peer));
        if is_wanted && is_best && outline.header.hash() == proposal.block {
            self.exchange.pardon(&peer);
            self.assemblies.start(Assembly::new(Errand::Proposal(signed), peer, vec![outline], &self.chain));
        }
        Ok(())
    }

    pub(super) fn serve_outline(&mut self, peer: Peer, hash: &Hash) {
        if let Some((signed, block)) = self.consensus.as_ref().and_then(|consensus| consensus.proposed(hash)) {
            self.host.send(peer, &Packet::Proposed(signed, Arc::new(Outline::of(&block))));
        }
    }

    pub(super) fn serve_body(&mut self, peer: Peer, hash: &Hash) {
        if let Some((_, block)) = self.consensus.as_ref().and_then(|consensus| consensus.proposed(hash)) {
            self.host.command(Command::Send(peer, Message::Body(block)));
        }
    }

    /// Hands on the blocks of an assembly that has finished, and says whether there was one.
    pub(super) fn finish_an_assembly(&mut self) -> Result<bool, Halt> {
        let Some(assembly) = self.assemblies.take_finished() else { return Ok(false) };
        let blocks = assembly.blocks();
        let peer = assembly.source;
        match (assembly.purpose, blocks) {
            (Errand::Proposal(signed), Some(blocks)) => {
                for block in blocks {
                    self.receive_consensus(peer, Message::ProposedBlock(signed, Arc::new(block)))?;
                }
            }
            (Errand::Proposal(signed), None) => {
                if signed.proposal.height == self.chain.tip.next_height() {
                    self.search.wanted_whole.insert(signed.proposal.block);
                }
            }
            (Errand::CatchingUp(commits), Some(blocks)) => {
                let certified = blocks.into_iter().zip(commits).map(|(block, commit)| CertifiedBlock { block, commit });
                self.receive_blocks(peer, &certified.collect::<Vec<_>>())?;
            }
            (Errand::CatchingUp(_), None) => self.fetch_whole_instead(peer),
        }
        Ok(true)
    }

    /// Asks for what the assemblies lack.
    pub(super) fn feed_assemblies(&mut self) {
        self.assemblies.abandon(self.chain.tip.header.height, |source| self.exchange.has_stalled(source));
        let is_late = self.consensus.as_ref().is_some_and(|consensus| consensus.round() >= INSISTING_ROUND);
        let insist = is_late && !self.is_known_to_exist(self.chain.tip.next_height());
        for assembly in self.assemblies.iter() {
            self.exchange.need(assembly.source, assembly.missing(), insist, &mut *self.host);
        }
    }

    /// Asks for each block that is proposed and is not on its way: first of whoever sent its proposal, and then of the
    /// peers in turn.
    pub(super) fn search_for_bodies(&mut self) {
        let missing = self.consensus.iter().flat_map(|consensus| consensus.missing_bodies());
        let missing: Vec<_> = missing.filter(|(hash, _)| self.assemblies.source_of(hash).is_none()).collect();
        let Some((_, source)) = missing.first() else {
            self.search.wait = None;
            return;
        };
        let ticks = self.host.ticks();
        let tries = self.search.tries;
        let received = |host: &dyn super::Host, peer: Option<Peer>| {
            peer.map_or(0, |peer| host.received(&peer, Lane::Prompt) + host.received(&peer, Lane::Blocks))
        };
        let first_wait = || (*source, Wait::new(BODY_PATIENCE_MS, 0, received(&*self.host, *source), ticks));
        let (awaited, wait) = self.search.wait.get_or_insert_with(first_wait);
        if !wait.is_over(received(&*self.host, *awaited), ticks) {
            return;
        }

        let peers: Vec<_> = self.peers.all().filter(|peer| self.peers.hears(peer, ticks)).collect();
        let in_turn = (tries as usize).checked_rem(peers.len()).map(|turn| peers[turn]);
        let mut asked = None;
        for (hash, source) in missing {
            let Some(peer) = source.filter(|_| tries == 0).or(in_turn) else { continue };
            if self.peers.is_linked(&peer) && !self.search.wanted_whole.contains(&hash) {
                self.host.send(peer, &Packet::GetOutline(hash));
            } else {
                self.host.command(Command::Send(peer, Message::GetBody(hash)));
            }
            asked = Some(peer);
        }
        self.search.tries = tries.saturating_add(1);
        self.search.wait = Some((asked, Wait::new(BODY_PATIENCE_MS, tries, received(&*self.host, asked), ticks)));
    }
}
