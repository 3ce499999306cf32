//! A loan's life: what its borrower can do, and what its lender can.

mod borrowing;
mod lending;
mod stage;

pub use borrowing::{CancelLoan, RepayLoan, RequestLoan};
pub use lending::{CollectRepayment, ExtendLoan, FundLoan, SeizeCollateral};
