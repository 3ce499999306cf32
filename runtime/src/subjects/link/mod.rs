//! Links: what this chain trusts of another, and what it tells that chain of its certificates.
//!
//! A link keeps the far network's validators, and checks its commits and state proofs itself. What crosses it is the
//! subject `packet`.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
