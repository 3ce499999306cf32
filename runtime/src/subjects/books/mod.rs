//! What the chain keeps about itself: its charter, clock, counters, nonces, used references and stamps.

pub(crate) mod actions;
pub(crate) mod records;
