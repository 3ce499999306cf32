//! Governance: holders of GOV vote on changes, which wait out a timelock and are then executed by anyone.
//!
//! Nothing is swept block by block. A deadline is looked at when an action meets it.

pub(crate) mod actions;
pub(crate) mod records;
