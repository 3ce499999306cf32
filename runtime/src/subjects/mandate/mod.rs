//! Mandates: an agent, such as a shop's till, retires from a holder's balance, up to a limit and once per reference.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
