//! What a batch has been through, beyond what it is now.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{MassId, Table};
use crate::state::Record;
use crate::value::{List, Name, Note, Reference, Timestamp};

/// A batch's ticket, and each time that it was amended, rejected or replaced.
#[apply(data)]
pub struct Story {
    /// The batch that it is of.
    pub mass_id: MassId,
    /// The integrator's own number for it. The chain has checked that the id, or that of the batch it replaces, comes from this.
    pub ticket: Option<Reference>,
    /// The revoked batch that it stands in for.
    pub replaces: Option<MassId>,
    /// The batch that stands in for it.
    pub replaced_by: Option<MassId>,
    /// In order.
    pub chapters: List<Chapter, { limits::CHAPTERS_PER_STORY }>,
}

/// One thing that was done to a batch, and why.
#[apply(data)]
pub struct Chapter {
    /// The time of its block.
    pub at: Timestamp,
    /// The batch's revision after it.
    pub revision: u64,
    /// What was done.
    pub turn: Turn,
    /// As its sender gave it.
    pub reason: Option<Note>,
}

/// What can be done to a batch, with a reason.
#[apply(tagged)]
pub enum Turn {
    /// Its integrator replaced what it said.
    Amended = 1,
    /// A verifier rejected it on a rule.
    Rejected { rule: Name } = 2,
    /// A verifier overturned that.
    Overturned { rule: Name } = 3,
    /// Its integrator withdrew it before it passed.
    Voided = 4,
    /// Its integrator submitted it in place of another.
    Resubmitted = 5,
}

impl Record for Story {
    const TABLE: Table = Table::Story;
    type Key = MassId;

    fn key(&self) -> MassId {
        self.mass_id
    }
}

impl Story {
    /// Whether its own integrator withdrew it.
    pub fn is_voided(&self) -> bool {
        self.chapters.iter().any(|chapter| chapter.turn == Turn::Voided)
    }
}

impl fmt::Display for Chapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, revision {}: ", self.at.date(), self.revision)?;
        match &self.turn {
            Turn::Amended => f.write_str("amended"),
            Turn::Rejected { rule } => write!(f, "rejected on {rule}"),
            Turn::Overturned { rule } => write!(f, "the rejection on {rule} was overturned"),
            Turn::Voided => f.write_str("voided"),
            Turn::Resubmitted => f.write_str("submitted as a replacement"),
        }?;
        self.reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}
