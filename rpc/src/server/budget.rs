//! Memory that all clients share.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::ApiError;

#[derive(Clone)]
pub(super) struct Budget {
    kib: Arc<Semaphore>,
    /// What each holder gets without charge, so that small calls go on when large ones have used it all.
    free_bytes: usize,
    /// Why the node is busy, when it is used up.
    excuse: &'static str,
}

impl Budget {
    pub fn new(mib: usize, free_bytes: usize, excuse: &'static str) -> Self {
        Self { kib: Arc::new(Semaphore::new(mib << 10)), free_bytes, excuse }
    }

    pub fn nothing(&self) -> Charge {
        Charge { budget: self.clone(), held: None }
    }

    pub fn charge(&self, bytes: usize) -> Result<Charge, ApiError> {
        let mut charge = self.nothing();
        charge.raise_to(bytes).map(|()| charge)
    }
}

/// A part of a [`Budget`], which goes back when this is dropped.
pub(super) struct Charge {
    budget: Budget,
    held: Option<OwnedSemaphorePermit>,
}

impl Charge {
    pub fn raise_to(&mut self, bytes: usize) -> Result<(), ApiError> {
        let wanted = bytes.saturating_sub(self.budget.free_bytes).div_ceil(1 << 10);
        let more = wanted.saturating_sub(self.held.as_ref().map_or(0, OwnedSemaphorePermit::num_permits));
        if more == 0 {
            return Ok(());
        }
        let more = self.budget.kib.clone().try_acquire_many_owned(more.try_into().unwrap_or(u32::MAX));
        let more = more.map_err(|_| ApiError::busy(self.budget.excuse))?;
        match &mut self.held {
            Some(held) => held.merge(more),
            None => self.held = Some(more),
        }
        Ok(())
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

    #[test]
    fn a_spent_budget_still_serves_small_holders_and_comes_back() {
        let budget = Budget::new(1, 2 << 10, "full");
        let mut large = budget.charge(500 << 10).unwrap();
        large.raise_to(1_026 << 10).unwrap();
        assert!(budget.charge(2 << 10).is_ok());
        assert_eq!(budget.charge(3 << 10).err(), Some(ApiError::busy("full")));
        drop(large);
        assert!(budget.charge(1 << 20).is_ok());
    }
}
