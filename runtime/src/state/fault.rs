//! The failure of storage.

use std::fmt::Display;

use crate::names::Table;

/// This machine's storage failed. That says nothing of the transaction or block at hand, so it is never a refusal:
/// the node must stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("storage failed: {cause}")]
pub struct Fault {
    cause: String,
    is_damage: bool,
}

impl Fault {
    /// A failure that is not known to be damage to what is stored.
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), is_damage: false }
    }

    /// What is stored is wrong, so trying again will not help.
    pub fn damage(cause: impl Display) -> Self {
        Self { is_damage: true, ..Self::new(cause) }
    }

    /// Whether what is stored is known to be wrong, so that trying again will not help.
    pub fn is_damage(&self) -> bool {
        self.is_damage
    }
}

pub(crate) fn missing(table: Table) -> Fault {
    Fault::damage(format_args!("a record that must exist is missing from the {table} table"))
}
