//! The failure of storage.

use std::fmt::Display;

use crate::names::Table;

/// This machine's storage failed. That says nothing of the transaction or block at hand, so it is never a refusal:
/// the node must stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", if self.is_not_yet() { "" } else { "storage failed: " })]
pub struct Fault {
    cause: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Failure,
    Damage,
    NotYet,
}

impl Fault {
    /// A failure that is not known to be damage to what is stored.
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), kind: Kind::Failure }
    }

    /// What is stored is wrong, so trying again will not help.
    pub fn damage(cause: impl Display) -> Self {
        Self { kind: Kind::Damage, ..Self::new(cause) }
    }

    /// Nothing has failed, but a query needs old blocks that are still being fetched. Execution never meets this.
    pub fn not_yet(cause: impl Display) -> Self {
        Self { kind: Kind::NotYet, ..Self::new(cause) }
    }

    /// Whether what is stored is known to be wrong, so that trying again will not help.
    pub fn is_damage(&self) -> bool {
        self.kind == Kind::Damage
    }

    /// Whether it was made by [`Fault::not_yet`].
    pub fn is_not_yet(&self) -> bool {
        self.kind == Kind::NotYet
    }
}

pub(crate) fn missing(table: Table) -> Fault {
    Fault::damage(format_args!("a record that must exist is missing from the {table} table"))
}
