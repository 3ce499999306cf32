//! Who holds what. One table holds every balance, and one function moves them all.
//!
//! Credits are held by certificate, so their provenance survives every transfer.

mod balance;
mod escrow;
mod holder;
mod movement;
mod selection;
mod symbol;
mod transfer;

pub use balance::{Balance, Shelf, Supply, Totals};
pub use escrow::Portion;
pub use holder::{Asset, Escrow, Holder, Place};
pub(crate) use movement::Movement;
pub(crate) use selection::Selection;
pub use selection::{Certificates, Line};
pub use symbol::{Benefit, CountryRule, CreditSymbol};
pub use transfer::{CancelCredits, Transfer};
