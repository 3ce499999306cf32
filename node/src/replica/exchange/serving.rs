//! Answering a peer that wants transactions.

use daucus_runtime::limits;

use super::in_batches;
use crate::replica::packet::{Packet, ShortId, Urgency, in_lists};
use crate::replica::{Peer, Replica};

/// A peer that has this much still to take from us is told to look elsewhere.
const BACKLOG_BYTES: usize = 4 * limits::BLOCK_BYTES;

impl Replica {
    pub(in crate::replica) fn serve_transactions(&mut self, peer: Peer, urgency: Urgency, ids: &[ShortId]) {
        let mut found = Vec::new();
        let mut lacking = Vec::new();
        let mut bytes = self.host.backlog_bytes(&peer);
        for id in ids {
            match self.chain.held(id).filter(|_| bytes < BACKLOG_BYTES) {
                Some(tx) => {
                    bytes += tx.bytes().0.len();
                    found.push(tx.bytes().clone());
                }
                None => lacking.push(*id),
            }
        }
        let urgency = if urgency == Urgency::Needed { urgency } else { Urgency::Spreading };
        for batch in in_batches(found) {
            self.host.send(peer, &Packet::Transactions(urgency, batch));
        }
        in_lists(&lacking).for_each(|ids| self.host.send(peer, &Packet::Lack(ids)));
    }
}
