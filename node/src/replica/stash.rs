//! Transactions that are not in the mempool, but are worth keeping at hand: those of recent blocks, which a slower peer
//! may ask for, and those that the mempool would not take, which a block may yet name.

use std::num::NonZeroUsize;

use daucus_runtime::chain::Verified;
use lru::LruCache;

use super::mempool::footprint;
use super::packet::ShortId;

const SHELF_BYTES: usize = 32 << 20;
const SETTLED_IDS: NonZeroUsize = NonZeroUsize::new(1 << 16).expect("it is not zero");

pub(super) struct Stash {
    transactions: LruCache<ShortId, Verified>,
    bytes: usize,
    /// The transactions of the latest blocks. Word of one can trail its block, and it is not worth fetching then.
    settled: LruCache<ShortId, ()>,
}

impl Stash {
    pub fn new() -> Self {
        Self { transactions: LruCache::unbounded(), bytes: 0, settled: LruCache::sparse(SETTLED_IDS) }
    }

    pub fn get(&self, id: &ShortId) -> Option<&Verified> {
        self.transactions.peek(id)
    }

    pub fn keep(&mut self, id: ShortId, tx: Verified) {
        self.bytes += footprint(&tx);
        self.bytes -= self.transactions.put(id, tx).map_or(0, |old| footprint(&old));
        while self.bytes > SHELF_BYTES
            && let Some((_, old)) = self.transactions.pop_lru()
        {
            self.bytes -= footprint(&old);
        }
    }

    /// Keeps a transaction that is in a final block.
    pub fn settle(&mut self, id: ShortId, tx: Verified) {
        self.settled.put(id, ());
        self.keep(id, tx);
    }

    pub fn is_settled(&self, id: &ShortId) -> bool {
        self.settled.contains(id)
    }
}
