//! Collections.

use macro_rules_attribute::apply;

use crate::names::Table;
use crate::state::Record;
use crate::value::{Name, Note};

#[apply(data)]
pub struct Collection {
    pub name: Name,
    pub description: Option<Note>,
}

impl Record for Collection {
    const TABLE: Table = Table::Collection;
    type Key = Name;

    fn key(&self) -> Name {
        self.name.clone()
    }
}
