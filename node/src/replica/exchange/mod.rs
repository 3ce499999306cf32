//! Getting each transaction to each validator once.
//!
//! A node says what it has, and a peer asks one holder for what it lacks. Only the first few small transactions are
//! sent unasked. A proposer takes what a quorum is known to hold, so its block is little more than a list of ids, and
//! a round takes no longer when the links are full.

mod fetching;
mod offers;
mod serving;
mod spread;
mod telling;

use std::collections::{BTreeMap, HashMap, HashSet};

use daucus_runtime::value::Bytes;
use offers::Offers;
pub(super) use spread::Spread;

use super::Peer;
use super::message::TRANSACTIONS_PER_MESSAGE;
use super::packet::{Notice, ShortId};
use super::wait::Wait;

/// How many transactions we take one peer's word for. A mempool holds fewer.
const IDS_PER_PEER: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Exchange {
    partners: BTreeMap<Peer, Partner>,
    /// Whom each transaction that is on its way was asked of.
    asked_of: HashMap<ShortId, Peer>,
    outbox: telling::Outbox,
}

/// A linked peer.
#[derive(Default)]
struct Partner {
    /// What it has said that it holds, and no block has taken since.
    holds: HashSet<ShortId>,
    /// What it holds and we may want.
    offers: Offers,
    /// What we have asked it for, and when.
    asked: BTreeMap<ShortId, (Notice, u64)>,
    asked_bytes: usize,
    /// For its next answer, while we are owed one.
    wait: Option<Wait>,
    /// How often it has stalled since it last gave all that it owed. Until it does, it is asked for one offer at a time.
    stalls: u32,
    /// What we have fetched, and have yet to tell it that we hold.
    untold: Vec<Notice>,
}

impl Exchange {
    /// Starts afresh with a peer, which may have restarted. What it owed us is for other holders to send.
    pub fn meet(&mut self, peer: Peer) {
        let untold = self.partners.get_mut(&peer).map(|partner| std::mem::take(&mut partner.untold));
        self.forget(&peer);
        self.partners.insert(peer, Partner { untold: untold.unwrap_or_default(), ..Partner::default() });
    }

    pub fn forget(&mut self, peer: &Peer) {
        self.release(peer);
        self.partners.remove(peer);
    }

    /// Stops counting on a peer for what it was asked, and has that asked of another holder if there is one.
    pub fn release(&mut self, peer: &Peer) {
        let Some(partner) = self.partners.get_mut(peer) else { return };
        let asked = std::mem::take(&mut partner.asked);
        partner.asked_bytes = 0;
        partner.wait = None;
        asked.into_values().for_each(|(notice, _)| self.offer_again(peer, notice));
    }

    fn offer_again(&mut self, asked: &Peer, notice: Notice) {
        if self.asked_of.get(&notice.id) == Some(asked) {
            self.asked_of.remove(&notice.id);
            let mut holders: Vec<_> =
                self.partners.iter_mut().filter(|(_, it)| it.holds.contains(&notice.id)).collect();
            if holders.len() > 1 {
                holders.retain(|(peer, _)| *peer != asked);
            }
            for (_, partner) in holders {
                partner.offers.push(notice);
            }
        }
    }

    /// Notes that these transactions are in a final block.
    pub fn settled(&mut self, ids: &[ShortId]) {
        for partner in self.partners.values_mut() {
            for id in ids {
                partner.holds.remove(id);
            }
        }
    }

    pub fn next_deadline(&self) -> Option<u64> {
        self.partners.values().filter_map(|partner| partner.wait).map(|wait| wait.due()).min()
    }
}

/// Transactions in batches that are small enough to be taken in without delaying a vote.
fn in_batches(transactions: Vec<Bytes>) -> Vec<daucus_runtime::value::List<Bytes, TRANSACTIONS_PER_MESSAGE>> {
    const BATCH_BYTES: usize = 64 << 10;
    let mut batches = Vec::new();
    let mut waiting = transactions.into_iter().peekable();
    while let Some(first) = waiting.next() {
        let mut bytes = first.0.len();
        let mut batch = vec![first];
        while batch.len() < TRANSACTIONS_PER_MESSAGE
            && let Some(tx) = waiting.next_if(|tx| bytes + tx.0.len() <= BATCH_BYTES)
        {
            bytes += tx.0.len();
            batch.push(tx);
        }
        batches.push(batch.try_into().unwrap_or_default());
    }
    batches
}
