//! Accounts: who may send transactions, with which keys, in which roles.

pub(crate) mod actions;
pub(crate) mod records;
