//! Collections: named sets of certificates, which an offer of the vault's stock can be limited to.

pub(crate) mod actions;
pub(crate) mod records;
