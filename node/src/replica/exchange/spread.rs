//! Which transactions have spread far enough for a block to name them.

use std::collections::HashSet;

use daucus_runtime::chain::ValidatorSet;
use daucus_runtime::value::PublicKey;

use super::Exchange;
use crate::replica::packet::ShortId;
use crate::replica::peers::Peers;

/// What a proposer may have to send, to all the validators together, before they can vote.
const UNSPREAD_BYTES: usize = 64 << 10;

/// How many bytes of a block may be transactions that have not spread. With few validators, several payments are.
pub(super) fn unspread_bytes(set: &ValidatorSet) -> usize {
    UNSPREAD_BYTES / set.validators.len().saturating_sub(1).max(1)
}

/// What a proposer knows of who holds what. The default knows of no link, and so holds nothing back.
#[derive(Clone, Default)]
pub(in crate::replica) struct Spread<'a> {
    /// The power and the holdings of each linked validator that we hear.
    linked: Vec<(u64, &'a HashSet<ShortId>)>,
    /// How much of their power must hold a transaction.
    needed_power: u64,
    spare_bytes: usize,
}

impl Exchange {
    /// We ourselves count as a holder, and so does a validator of version 1, which is sent the whole block.
    pub fn spread<'a>(&'a self, set: &ValidatorSet, own: PublicKey, peers: &Peers, ticks: u64) -> Spread<'a> {
        let mut linked = Vec::new();
        let mut assured = 0;
        for validator in &set.validators {
            let peer = &validator.member.node_key;
            match self.partners.get(peer) {
                _ if validator.member.consensus_key == own => assured += validator.power,
                _ if !peers.hears(peer, ticks) => {}
                Some(partner) => linked.push((validator.power, &partner.holds)),
                None => assured += validator.power,
            }
        }
        // Where a quorum is not in direct touch with us, it is enough that all who are hold it.
        let short_of_quorum = (set.total_power() * 2 / 3 + 1).saturating_sub(assured);
        let needed_power = short_of_quorum.min(linked.iter().map(|(power, _)| power).sum());
        Spread { linked, needed_power, spare_bytes: unspread_bytes(set) }
    }
}

impl Spread<'_> {
    /// Whether the block that is being built may name this transaction, of `bytes` bytes.
    pub fn lets_in(&mut self, id: &ShortId, bytes: usize) -> bool {
        let holders = self.linked.iter().filter(|(_, holds)| holds.contains(id));
        if holders.map(|(power, _)| power).sum::<u64>() >= self.needed_power {
            return true;
        }
        self.spare_bytes.checked_sub(bytes).map(|left| self.spare_bytes = left).is_some()
    }
}
