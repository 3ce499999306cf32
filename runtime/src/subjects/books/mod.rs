//! What the chain keeps about itself: its charter, clock, counters, nonces and used references.

pub(crate) mod records;
