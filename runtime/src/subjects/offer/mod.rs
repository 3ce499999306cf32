//! What is for sale: the vault's stock, and credits that their holder has put in escrow to resell.

pub(crate) mod actions;
pub(crate) mod records;
