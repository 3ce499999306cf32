//! Bundles: chosen credits in one escrow, which changes hands, is retired or is unpacked as a whole.

pub(crate) mod actions;
pub(crate) mod records;
