//! Transactions that wait for a block.
//!
//! There are no fees, so the pool is fair between senders instead: each has a quota, the largest gives way when the
//! pool is full, and a block takes from all of them in turn.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use daucus_rpc::ApiError;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Rejection, Verified};
use daucus_runtime::value::{Address, Hash, Timestamp};

use super::packet::ShortId;

/// The memory that all waiting transactions may take, and that one sender's may.
const POOL_BYTES: usize = 96 << 20;
const SENDER_BYTES: usize = 12 << 20;
/// A transaction that has waited this long is dropped, whatever its own expiry.
const LIFETIME_MS: u64 = 10 * Timestamp::MINUTE_MS;
const FIRST_REMINDER_MS: u64 = 1_000;
const LAST_REMINDER_MS: u64 = 16_000;
const REMINDER_BYTES: usize = 1 << 20;

/// Sender, lane and nonce: at most one transaction can ever fill each.
type Slot = (Address, u8, u64);

fn slot(tx: &Verified) -> Slot {
    let body = tx.body();
    (body.sender, body.lane, body.nonce)
}

fn successor((sender, lane, nonce): Slot) -> Slot {
    (sender, lane, nonce.saturating_add(1))
}

/// About the memory that a transaction takes, encoded and decoded.
pub fn footprint(tx: &Verified) -> usize {
    1_024 + 2 * tx.bytes().0.len() + size_of::<Action>() * tx.body().actions.len()
}

struct Entry {
    short_id: ShortId,
    tx: Verified,
    arrived: u64,
    /// When peers are next reminded of it, if it is ours to spread.
    remind_at: Option<u64>,
}

impl Entry {
    fn named(&self) -> (ShortId, &Verified) {
        (self.short_id, &self.tx)
    }
}

#[derive(Default)]
struct Usage {
    bytes: usize,
    /// The last height that took one of this sender's transactions.
    served: u64,
}

#[derive(Default)]
pub(super) struct Mempool {
    entries: BTreeMap<Slot, Entry>,
    /// The slots whose nonce is the next in their lane.
    includable: BTreeSet<Slot>,
    senders: BTreeMap<Address, Usage>,
    by_id: HashMap<Hash, Slot>,
    by_short_id: HashMap<ShortId, Verified>,
    bytes: usize,
    dropped: Vec<(Hash, ApiError)>,
}

impl Mempool {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn has_includable(&self) -> bool {
        !self.includable.is_empty()
    }

    pub fn is_includable(&self, tx: &Verified) -> bool {
        self.includable.contains(&slot(tx))
    }

    /// The transactions whose nonce is the next in their lane.
    pub fn includable(&self) -> impl Iterator<Item = (ShortId, &Verified)> {
        self.includable.iter().map(|slot| self.entries[slot].named())
    }

    /// Every transaction, with each lane's in the order of their nonces.
    pub fn all(&self) -> impl Iterator<Item = (ShortId, &Verified)> {
        self.entries.values().map(Entry::named)
    }

    pub fn contains(&self, id: &Hash) -> bool {
        self.by_id.contains_key(id)
    }

    pub fn get(&self, id: &ShortId) -> Option<&Verified> {
        self.by_short_id.get(id)
    }

    /// The first nonce from `next` on that no waiting transaction has.
    pub fn first_free_nonce(&self, sender: Address, lane: u8, next: u64) -> u64 {
        (next..).find(|nonce| !self.entries.contains_key(&(sender, lane, *nonce))).unwrap_or(next)
    }

    /// Adds a transaction that is in order but for its nonce, which is `next_nonce` or later.
    pub fn insert(&mut self, short_id: ShortId, tx: Verified, next_nonce: u64, ticks: u64) -> Result<(), ApiError> {
        let slot @ (sender, _, nonce) = slot(&tx);
        let size = footprint(&tx);
        if let Some(other) = self.entries.get(&slot) {
            return Err(ApiError::NonceTaken { other: other.tx.id() });
        }
        let wanted = self.senders.get(&sender).map_or(0, |usage| usage.bytes) + size;
        if wanted > SENDER_BYTES {
            return Err(ApiError::busy("this sender has its full share of transactions waiting"));
        }
        while self.bytes + size > POOL_BYTES {
            let largest =
                self.senders.iter().max_by_key(|(_, usage)| usage.bytes).filter(|(_, usage)| usage.bytes > wanted);
            let last = largest.and_then(|(sender, _)| self.entries.range(..=(*sender, u8::MAX, u64::MAX)).next_back());
            let full = || ApiError::busy("the mempool is full");
            self.drop_slot(*last.ok_or_else(full)?.0, full());
        }

        self.bytes += size;
        self.senders.entry(sender).or_default().bytes += size;
        if nonce == next_nonce {
            self.includable.insert(slot);
        }
        self.by_id.insert(tx.id(), slot);
        self.by_short_id.insert(short_id, tx.clone());
        self.entries.insert(slot, Entry { short_id, tx, arrived: ticks, remind_at: None });
        Ok(())
    }

    /// Has a transaction come up as [overdue](Mempool::overdue) from time to time, for as long as it waits.
    pub fn remind_of(&mut self, tx: &Verified) {
        self.entries.entry(slot(tx)).and_modify(|entry| entry.remind_at = Some(entry.arrived + FIRST_REMINDER_MS));
    }

    fn remove(&mut self, slot: Slot) -> Option<Verified> {
        let Entry { short_id, tx, .. } = self.entries.remove(&slot)?;
        let usage = self.senders.entry(slot.0).or_default();
        usage.bytes -= footprint(&tx);
        if usage.bytes == 0 {
            self.senders.remove(&slot.0);
        }
        self.bytes -= footprint(&tx);
        self.includable.remove(&slot);
        self.by_id.remove(&tx.id());
        self.by_short_id.remove(&short_id);
        Some(tx)
    }

    pub fn drop_all(&mut self, why: &ApiError) {
        Vec::from_iter(self.entries.keys().copied()).into_iter().for_each(|slot| self.drop_slot(slot, why.clone()));
    }

    fn drop_slot(&mut self, slot: Slot, why: ApiError) {
        let dropped = self.remove(slot).map(|tx| (tx.id(), why));
        self.dropped.extend(dropped);
    }

    pub fn reject(&mut self, tx: &Verified, rejection: Rejection) {
        self.drop_slot(slot(tx), rejection.into());
    }

    /// The transactions that have left without being committed since this was last asked, and why.
    pub fn take_dropped(&mut self) -> Vec<(Hash, ApiError)> {
        std::mem::take(&mut self.dropped)
    }

    /// Notes that a block at `height` used these transactions' nonces.
    pub fn committed(&mut self, height: u64, transactions: &[Verified]) {
        for tx in transactions {
            let slot @ (sender, lane, given) = slot(tx);
            if let Some(loser) = self.remove(slot).filter(|waiting| waiting.id() != tx.id()) {
                self.dropped.push((loser.id(), Rejection::WrongNonce { lane, expected: given + 1, given }.into()));
            }
            self.includable.extend(Some(successor(slot)).filter(|next| self.entries.contains_key(next)));
            self.senders.entry(sender).and_modify(|usage| usage.served = height);
        }
    }

    /// Every includable transaction and its successors: one from each sender in turn, the longest unserved first.
    pub fn in_turn(&self) -> impl Iterator<Item = (ShortId, &Verified)> {
        let mut lanes = BTreeMap::<Address, Vec<Slot>>::new();
        for slot in self.includable.iter() {
            lanes.entry(slot.0).or_default().push(*slot);
        }
        let mut turns: Vec<_> = lanes.into_values().collect();
        for heads in turns.iter_mut() {
            heads.sort_by_key(|slot| self.entries[slot].arrived);
        }
        turns.sort_by_key(|heads| (self.senders[&heads[0].0].served, self.entries[&heads[0]].arrived));

        let mut turns: VecDeque<VecDeque<Slot>> = turns.into_iter().map(Into::into).collect();
        std::iter::from_fn(move || {
            let mut heads = turns.pop_front()?;
            let slot = heads.pop_front()?;
            heads.extend(Some(successor(slot)).filter(|next| self.entries.contains_key(next)));
            if !heads.is_empty() {
                turns.push_back(heads);
            }
            Some(self.entries[&slot].named())
        })
    }

    /// Drops what has expired or waited too long.
    pub fn expire(&mut self, now: Timestamp, ticks: u64) {
        let why = |entry: &Entry| match entry.tx.body().expires_at {
            expires_at if expires_at <= now => Some(Rejection::Expired { expires_at, now }.into()),
            _ => (ticks - entry.arrived > LIFETIME_MS).then(|| ApiError::busy("the transaction waited too long")),
        };
        let stale: Vec<_> = self.entries.iter().filter_map(|(slot, entry)| Some((*slot, why(entry)?))).collect();
        for (slot, why) in stale {
            self.drop_slot(slot, why);
        }
    }

    /// Includable transactions that have waited long enough to suggest that the proposers never got them.
    pub fn overdue(&mut self, ticks: u64) -> Vec<(ShortId, Verified)> {
        let mut overdue = Vec::new();
        let mut bytes = 0;
        for slot in &self.includable {
            let Some(entry) = self.entries.get_mut(slot).filter(|it| it.remind_at.is_some_and(|at| at <= ticks)) else {
                continue;
            };
            entry.remind_at = Some(ticks + LAST_REMINDER_MS.min(ticks - entry.arrived));
            overdue.push((entry.short_id, entry.tx.clone()));
            bytes += entry.tx.bytes().0.len();
            if bytes >= REMINDER_BYTES {
                break;
            }
        }
        overdue
    }
}

#[cfg(test)]
mod tests {
    use daucus_genesis::sandbox::seeded_key;
    use daucus_runtime::chain::{Body, Transaction};
    use daucus_runtime::offer::{CloseOffer, OfferId};
    use daucus_runtime::value::Bytes;

    use super::*;

    fn tx(sender: u8, nonce: u64, actions: usize) -> Verified {
        let actions = vec![CloseOffer { offer: OfferId(1) }.into(); actions].try_into().unwrap();
        let chain = Hash::ZERO;
        let sender = Address([sender; 20]);
        let expires_at = Timestamp::from_ms(100);
        let body = Body { chain, sender, lane: 0, nonce, expires_at, reference: None, actions };
        Verified::new(Bytes::of(&Transaction::signed(body, &seeded_key("any")))).unwrap()
    }

    fn insert(pool: &mut Mempool, tx: Verified, next_nonce: u64, ticks: u64) -> Result<(), ApiError> {
        pool.insert(ShortId::of(tx.bytes()), tx, next_nonce, ticks)
    }

    fn order(pool: &Mempool) -> Vec<(u8, u64)> {
        pool.in_turn().map(|(_, tx)| (tx.body().sender.0[0], tx.body().nonce)).collect()
    }

    #[test]
    fn senders_take_turns_and_the_one_just_served_goes_last() {
        let mut pool = Mempool::default();
        for (ticks, (sender, nonce)) in (0..).zip([(1, 0), (1, 1), (1, 2), (2, 0), (3, 1)]) {
            insert(&mut pool, tx(sender, nonce, 1), 0, ticks).unwrap();
        }
        assert_eq!(order(&pool), [(1, 0), (2, 0), (1, 1), (1, 2)], "sender 3 has a gap before its nonce");
        pool.committed(1, &[tx(1, 0, 1), tx(3, 0, 1)]);
        assert_eq!(order(&pool), [(2, 0), (1, 1), (3, 1), (1, 2)]);
    }

    #[test]
    fn a_full_pool_makes_room_for_a_quiet_sender_only() {
        let mut pool = Mempool::default();
        let mut fill =
            |sender| (0..).find_map(|nonce| insert(&mut pool, tx(sender, nonce, 1_000), 0, 0).err()).unwrap();
        assert!(fill(1).to_string().contains("full share"));
        assert!((2..12).map(&mut fill).last().unwrap().to_string().contains("mempool is full"));
        pool.take_dropped();

        insert(&mut pool, tx(99, 0, 1_000), 0, 0).unwrap();
        assert_eq!(pool.take_dropped().len(), 1);
        assert!(pool.bytes <= POOL_BYTES);
    }

    #[test]
    fn a_transaction_that_loses_its_nonce_or_expires_is_dropped_with_the_reason() {
        let mut pool = Mempool::default();
        insert(&mut pool, tx(1, 0, 1), 0, 0).unwrap();
        insert(&mut pool, tx(2, 0, 1), 0, 0).unwrap();
        assert_eq!(insert(&mut pool, tx(1, 0, 2), 0, 0), Err(ApiError::NonceTaken { other: tx(1, 0, 1).id() }));

        pool.committed(1, &[tx(1, 0, 2)]);
        pool.expire(Timestamp::from_ms(100), 1);
        let codes: Vec<_> = pool.take_dropped().iter().map(|(id, why)| (*id, why.code())).collect();
        assert_eq!(codes, [(tx(1, 0, 1).id(), 1_009), (tx(2, 0, 1).id(), 1_005)]);
        assert_eq!((pool.len(), pool.bytes, pool.has_includable()), (0, 0, false));
    }
}
