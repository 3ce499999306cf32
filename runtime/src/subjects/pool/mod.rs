//! Pools: like credits in one escrow, against shares that are all alike.
//!
//! A deposit gives a share for each gram. A revocation lowers the backing and not the shares, so that all holders bear
//! it alike, and nobody can join until it is made good.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
