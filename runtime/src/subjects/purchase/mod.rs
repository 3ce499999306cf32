//! Purchases. One step takes the stock, moves the cost, fixes the rewards, writes a receipt and, if asked, retires.

pub(crate) mod actions;
pub(crate) mod document;
pub(crate) mod records;
