//! Collections.

use macro_rules_attribute::apply;

use crate::names::Table;
use crate::state::{IndexEntries, Record};
use crate::value::{Name, Note};

/// A named set of certificates, which an offer can be limited to. Each certificate lists those that it is in.
#[apply(data)]
pub struct Collection {
    /// What offers and certificates know it by. No two share one.
    pub name: Name,
    /// What its certificates have in common, in the operator's words.
    pub description: Option<Note>,
}

impl Record for Collection {
    const TABLE: Table = Table::Collection;
    type Key = Name;

    fn key(&self) -> Name {
        self.name.clone()
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add_name(Self::TABLE, &self.name);
    }
}
