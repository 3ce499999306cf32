//! Who holds what. One table holds every balance, and one function moves them all.
//!
//! Credits are held by certificate, so their provenance survives every transfer.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
