//! USDC in and out. On this chain it is a balance that the treasurer backs with real USDC held elsewhere.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
