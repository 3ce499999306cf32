//! Removal projects: endorsed once, then certified for each monitoring period that a verifier approves.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
