//! What lets a slip in a participant's name, or in its link, be put right.

use macro_rules_attribute::apply;

use crate::names::{Index, ParticipantId, Table};
use crate::state::{IndexEntries, Record};

/// Another spelling of a registered participant's name.
#[apply(data)]
#[derive(Copy)]
pub struct Alias {
    /// The id of that spelling.
    pub alias: ParticipantId,
    /// Who is paid for it. Absent once it has been withdrawn.
    pub participant: Option<ParticipantId>,
}

impl Record for Alias {
    const TABLE: Table = Table::Alias;
    type Key = ParticipantId;

    fn key(&self) -> ParticipantId {
        self.alias
    }

    fn index(&self, entries: &mut IndexEntries) {
        self.participant.iter().for_each(|meant| entries.add(Index::AliasesByParticipant, meant));
    }
}

/// A link that a registrar made.
#[apply(data)]
#[derive(Copy)]
pub struct FreshLink {
    /// Whose it is.
    pub participant: ParticipantId,
    /// Whether nothing has been paid through it, and nobody else has moved it. A registrar can correct it until then.
    pub is_unused: bool,
}

impl Record for FreshLink {
    const TABLE: Table = Table::FreshLink;
    type Key = ParticipantId;

    fn key(&self) -> ParticipantId {
        self.participant
    }
}
