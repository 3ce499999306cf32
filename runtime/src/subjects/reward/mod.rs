//! Rewards: the price of a credit, split among those who did the work.
//!
//! A purchase keeps only the Merkle root of its allocations, so its cost in state does not grow with the number of
//! people it pays. Each claims later, by proof.

pub(crate) mod actions;
pub(crate) mod records;
