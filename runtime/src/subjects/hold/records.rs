//! Holds, and what they are on.

use std::fmt;

use macro_rules_attribute::apply;

use crate::names::{Index, MassId, ParticipantId, Table};
use crate::state::{IndexEntries, KeyPart, Record};
use crate::value::{Note, Timestamp, encode};

/// What a hold is on.
#[apply(tagged)]
#[derive(Copy, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
pub enum Held {
    /// The credits of one batch.
    MassId { mass_id: MassId } = 1,
    /// All the credits whose sale would pay a participant.
    Participant { participant: ParticipantId } = 2,
}

impl KeyPart for Held {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(encode(self));
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MassId { mass_id } => write!(f, "MassID {mass_id}"),
            Self::Participant { participant } => write!(f, "participant {participant}"),
        }
    }
}

/// The latest hold on a batch or a participant.
#[apply(data)]
pub struct Hold {
    /// Whose credits the vault does not sell.
    pub on: Held,
    /// Why it was placed.
    pub reason: Note,
    /// The block that placed it.
    pub height: u64,
    /// That block's time.
    pub at: Timestamp,
    /// Whether it has been lifted since.
    pub lifted: bool,
}

impl Record for Hold {
    const TABLE: Table = Table::Hold;
    type Key = Held;

    fn key(&self) -> Held {
        self.on
    }

    fn index(&self, entries: &mut IndexEntries) {
        if !self.lifted {
            entries.add(Index::HoldsInForce, ());
        }
    }
}
