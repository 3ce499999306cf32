//! Passing votes and proposals on, where two validators are not in touch. In a full mesh nothing is passed on.

use daucus_runtime::value::{Hash, List, PublicKey};

use super::packet::{Packet, Pulse};
use super::peers::validator_at;
use super::{Command, Message, Peer, Replica};

/// How many messages are passed on between two pulses, at most.
const RELAYED_PER_PULSE: usize = 4_096;

impl Replica {
    /// Tells each linked peer our time, and whose votes it should pass on to us.
    pub(super) fn pulse(&mut self) {
        self.relayed.clear();
        let validators = self.chain.tip.validators.validators.iter();
        let unheard: Vec<_> = validators.filter(|it| !self.hears(it)).map(|it| it.member.consensus_key).collect();
        let unheard: List<_, _> = unheard.try_into().unwrap_or_default();
        for peer in self.peers.all().filter(|peer| self.peers.is_linked(peer)) {
            let window_bytes = self.host.window_bytes(&peer).try_into().unwrap_or(u32::MAX);
            self.host
                .send(peer, &Packet::Pulse(Pulse { clock: self.host.now(), window_bytes, unheard: unheard.clone() }));
        }
    }

    pub(super) fn relay(&mut self, source: Peer, message: &Message) {
        let (height, signer) = match message {
            Message::Vote(signed) => (signed.vote.height, signed.vote.validator),
            Message::Proposal(signed) => (signed.proposal.height, signed.proposal.proposer),
            _ => return,
        };
        if height.abs_diff(self.chain.tip.next_height()) > 1 || self.relayed.len() == RELAYED_PER_PULSE {
            return;
        }
        let cut_off: Vec<_> =
            self.peers.all().filter(|peer| *peer != source && self.is_cut_off(peer, &signer)).collect();
        if cut_off.is_empty()
            || !self.is_authentic(message)
            || !self.relayed.insert(Hash::of("daucus/relayed", message))
        {
            return;
        }
        for peer in cut_off {
            self.host.command(Command::Send(peer, message.clone()));
        }
    }

    /// A peer of version 1 does not say whom it hears, but the signer may have said that it does not hear that peer.
    fn is_cut_off(&self, peer: &Peer, signer: &PublicKey) -> bool {
        let set = &self.chain.tip.validators;
        if self.peers.is_linked(peer) {
            return self.peers.misses(peer, signer);
        }
        let ends = set.get(signer).zip(validator_at(set, peer));
        ends.is_some_and(|(signer, other)| self.peers.misses(&signer.member.node_key, &other.member.consensus_key))
    }
}
