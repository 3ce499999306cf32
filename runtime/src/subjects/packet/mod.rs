//! Packets: credits that cross a link, go home, or are retired at home.
//!
//! A packet is received only before its deadline, by the receiver's clock, and is refunded only on a proof that it was
//! not. So a gram is usable in one place at most. Home keeps it in escrow while a mirror stands for it, and alone gives
//! out its serial number.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
