//! Moving value: the one movement, the one escrow, and the actions that need no more.

mod balance;
mod escrow;
mod locks;
mod movement;
mod pooled;
mod selection;
mod symbol;
mod totals;
mod transfer;

pub(crate) use movement::Movement;
pub(crate) use pooled::recount_pool;
pub(crate) use selection::Selection;
pub use transfer::{CancelCredits, Transfer};
