//! Loans: USDC for a fixed term, from one account to another, against credits in escrow.
//!
//! No price is read and nothing rolls over. The borrower repays before the due time, or the lender takes the credits.

pub(crate) mod actions;
pub(crate) mod records;
