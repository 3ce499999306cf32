//! Serials that their source has retired or cancelled. They can never come in.

use macro_rules_attribute::apply;

use crate::names::{Numbering, SerialRange, Table};
use crate::state::Record;

/// Serials that their source has retired or cancelled. No two of these overlap.
#[apply(data)]
#[derive(Copy)]
pub struct Spent {
    /// Serials that the source has retired or cancelled, and that can never come in.
    pub range: SerialRange,
}

impl Record for Spent {
    const TABLE: Table = Table::Spent;
    type Key = (Numbering, u64);

    fn key(&self) -> Self::Key {
        (self.range.numbering, self.range.last)
    }
}
