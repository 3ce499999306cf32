//! Methodologies: versioned, immutable data that say which batches qualify, for how much, and who is paid.
//!
//! Governance adds them, so a new one needs no new release.

pub(crate) mod actions;
pub(crate) mod records;
