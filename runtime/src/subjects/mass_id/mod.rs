//! MassIDs: one weighed batch of waste each, from its pick-up to its place in the record.
//!
//! A MassID has no owner and cannot move. It can change until it passes an audit, and never after.

pub(crate) mod actions;
pub(crate) mod document;
pub(crate) mod promises;
pub(crate) mod records;
