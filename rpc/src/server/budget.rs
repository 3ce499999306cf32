//! Memory that all clients share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};

use super::seats::Seat;
use crate::ApiError;

/// When a budget is spent, a client that has held part of it for this long loses its connection.
const SAFE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Budget {
    books: Arc<Mutex<Books>>,
    /// What each holder gets without charge, so that small calls go on when large ones have used it all.
    free_bytes: usize,
    /// Why the node is busy, when it is used up.
    excuse: &'static str,
}

struct Books {
    bytes_left: usize,
    /// The clients that hold some, and since when, in that order.
    holders: BTreeMap<u64, (Instant, Weak<Seat>)>,
    entries_made: u64,
}

impl Budget {
    pub fn new(mib: usize, free_bytes: usize, excuse: &'static str) -> Self {
        let books = Books { bytes_left: mib << 20, holders: BTreeMap::new(), entries_made: 0 };
        Self { books: Arc::new(books.into()), free_bytes, excuse }
    }

    fn lock(&self) -> MutexGuard<'_, Books> {
        super::lock(&self.books)
    }

    /// `holder` is the client that decides how long it is held, if one does.
    pub fn nothing(&self, holder: Option<&Arc<Seat>>) -> Charge {
        Charge { budget: self.clone(), holder: holder.map(Arc::downgrade), entry: None, bytes: 0 }
    }

    pub fn charge(&self, bytes: usize, holder: Option<&Arc<Seat>>) -> Result<Charge, ApiError> {
        let mut charge = self.nothing(holder);
        charge.raise_to(bytes).map(|()| charge)
    }
}

/// A part of a [`Budget`], which goes back when this is dropped.
pub(super) struct Charge {
    budget: Budget,
    holder: Option<Weak<Seat>>,
    /// Its place among the holders.
    entry: Option<u64>,
    bytes: usize,
}

impl Charge {
    /// If there is not enough, the longest holder is made to give its part back, so that trying again will do.
    pub fn raise_to(&mut self, bytes: usize) -> Result<(), ApiError> {
        let more = bytes.saturating_sub(self.budget.free_bytes + self.bytes);
        if more == 0 {
            return Ok(());
        }
        let books = &mut *self.budget.lock();
        let Some(left) = books.bytes_left.checked_sub(more) else {
            let longest = books.holders.first_entry().filter(|holder| holder.get().0.elapsed() >= SAFE);
            longest.and_then(|holder| holder.remove().1.upgrade()).inspect(|seat| seat.evict());
            return Err(ApiError::busy(self.budget.excuse));
        };
        books.bytes_left = left;
        self.bytes += more;
        if let Some(holder) = self.holder.take() {
            books.entries_made += 1;
            books.holders.insert(books.entries_made, (Instant::now(), holder));
            self.entry = Some(books.entries_made);
        }
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        if self.bytes > 0 {
            let mut books = self.budget.lock();
            books.bytes_left += self.bytes;
            self.entry.and_then(|entry| books.holders.remove(&entry));
        }
    }
}

/// Bytes for a client, which are charged for until the last of them has been written.
pub(super) struct Charged {
    pub bytes: Vec<u8>,
    pub _charge: Charge,
}

impl AsRef<[u8]> for Charged {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_spent_budget_still_serves_small_holders_and_takes_back_from_the_longest() {
        let budget = Budget::new(1, 2 << 10, "full");
        let seat = Seat::new();
        let is_evicted = || futures::FutureExt::now_or_never(seat.lost()).is_some();
        let mut large = budget.charge(500 << 10, Some(&seat)).unwrap();
        large.raise_to(1_026 << 10).unwrap();
        assert!(budget.charge(2 << 10, None).is_ok());
        assert_eq!((budget.charge(3 << 10, None).err(), is_evicted()), (Some(ApiError::busy("full")), false));

        budget.lock().holders.values_mut().for_each(|(since, _)| *since -= SAFE);
        assert!(budget.charge(3 << 10, None).is_err() && is_evicted());
        drop(large);
        assert!(budget.charge(1 << 20, None).is_ok());
    }
}
