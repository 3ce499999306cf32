//! Proof of reserves: a custodian commits to what it owes its clients, and the chain checks that it holds as much.

pub(crate) mod actions;
pub(crate) mod records;
