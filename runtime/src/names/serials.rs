//! Ranges of other registries' serial numbers.

use std::fmt;

use macro_rules_attribute::apply;

use crate::value::{Amount, KeyPart};

const GRAMS_PER_TONNE: u64 = Amount::whole(1).0;

/// The scope within which one serial number stands for one tonne.
#[apply(tagged)]
#[derive(Copy, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
pub enum Numbering {
    /// By project alone: the other parts of its serials get respelled.
    Verra { project: u64 } = 1,
    /// Its numbers start again in each batch.
    GoldStandard { project: u64, batch: u64 } = 2,
    /// Gold Standard credits that keep their CDM serials, and so the CDM's number for the project.
    Cdm { project: u64 } = 3,
}

impl Numbering {
    /// The project's number at its source.
    pub fn project(self) -> u64 {
        let (Self::Verra { project } | Self::GoldStandard { project, .. } | Self::Cdm { project }) = self;
        project
    }

    /// The name that reports give its standard, such as `Verra VCS`.
    pub fn standard(self) -> &'static str {
        match self {
            Self::Verra { .. } => "Verra VCS",
            Self::GoldStandard { .. } => "Gold Standard",
            Self::Cdm { .. } => "Gold Standard CER",
        }
    }
}

impl KeyPart for Numbering {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(crate::value::encode(self));
    }
}

/// One serial for each tonne. Both ends are included.
#[apply(input)]
#[derive(Copy, PartialOrd, Ord)]
pub struct SerialRange {
    /// The registry, the project and any batch that the numbers count within.
    pub numbering: Numbering,
    /// The lowest serial number.
    pub first: u64,
    /// The highest serial number.
    pub last: u64,
}

impl SerialRange {
    /// How many serials it has; zero if `last` is below `first`.
    pub fn tonnes(self) -> u64 {
        self.last.saturating_add(1).saturating_sub(self.first)
    }

    /// Its tonnes, as an amount of credits.
    pub fn amount(self) -> Amount {
        Amount(self.tonnes().saturating_mul(GRAMS_PER_TONNE))
    }

    /// The serials that are in both.
    pub fn overlap(self, other: Self) -> Option<Self> {
        self.within(other.first, other.last).filter(|_| self.numbering == other.numbering)
    }

    /// Its serials from `first` to `last`, if it has any.
    pub fn within(self, first: u64, last: u64) -> Option<Self> {
        Some(Self { first: first.max(self.first), last: last.min(self.last), ..self }).filter(|it| it.first <= it.last)
    }

    /// What is left of it without `holes`, which must be in order and not overlap each other.
    pub fn without(self, holes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut next = self.first;
        for hole in holes.into_iter().filter_map(|hole| self.overlap(hole)) {
            parts.extend(hole.first.checked_sub(1).and_then(|before| self.within(next, before)));
            next = hole.last.saturating_add(1);
        }
        parts.extend(self.within(next, self.last));
        parts
    }
}

impl fmt::Display for SerialRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numbering, first, last } = self;
        write!(f, "serials {first} to {last} of {} project {}", numbering.standard(), numbering.project())?;
        if let Numbering::GoldStandard { batch, .. } = numbering { write!(f, ", batch {batch}") } else { Ok(()) }
    }
}
