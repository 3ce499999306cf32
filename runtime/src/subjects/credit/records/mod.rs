//! Symbols, balances and totals.

mod balance;
mod portion;
mod symbol;

pub use balance::{Balance, Shelf, Supply, Totals};
pub use portion::{Certificates, Line, Portion};
pub use symbol::{Benefit, CountryRule, CreditSymbol};
pub(crate) use symbol::{REMOVAL_SUFFIX, SYMBOL_PREFIX};
