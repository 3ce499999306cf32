//! Symbols, balances and totals.

mod balance;
mod portion;
mod symbol;

pub use balance::{Balance, Shelf, Supply, Totals};
pub use portion::{Certificates, Line, Portion};
pub(crate) use symbol::SYMBOL_PREFIX;
pub use symbol::{Benefit, CountryRule, CreditSymbol};
