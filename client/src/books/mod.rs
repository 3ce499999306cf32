//! The back office's books: sales, payables, USDC, and each participant's statement, for any period.
//!
//! All are worked out from one list of what has happened to the registry's money, read up to one block. So they agree with
//! each other to the millionth.

mod journal;
mod payables;
mod purchase;
mod sales;
mod statement;
mod usdc;

pub(crate) use journal::in_words;
pub use journal::{Balances, Journal};
pub use payables::{Payable, Payables};
pub use purchase::PurchaseStatement;
pub use sales::{Sale, Sales};
pub use statement::{RewardEntry, StatedLoad, Statement};
pub use usdc::{Transfer, UsdcReport};
