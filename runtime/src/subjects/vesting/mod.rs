//! Vesting: credits in escrow for someone, released in tranches by date or by milestone.

pub(crate) mod actions;
pub(crate) mod records;
