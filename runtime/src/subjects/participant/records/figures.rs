//! The figures that a participant's batches are held against.

use macro_rules_attribute::apply;

use crate::names::{ParticipantId, PartyRole, Table};
use crate::state::Record;
use crate::value::{Address, Amount, Grams, Ratio, Reference, Timestamp};

/// The most that a recycler can take in a calendar month, or that a generator produces in one.
#[apply(data)]
#[derive(Copy)]
pub struct Ceiling {
    /// The business that it binds.
    pub participant: ParticipantId,
    /// Recycler or generator.
    pub role: PartyRole,
    /// Absent once it has been lifted.
    pub monthly_kg: Option<Grams>,
    /// The account that set it. It binds even if that account loses its role.
    pub endorser: Address,
}

impl Record for Ceiling {
    const TABLE: Table = Table::Ceiling;
    type Key = (ParticipantId, PartyRole);

    fn key(&self) -> Self::Key {
        (self.participant, self.role)
    }
}

/// A laboratory's latest finding on one kind of a generator's waste.
#[apply(data)]
pub struct Analysis {
    /// Whose waste it is.
    pub generator: ParticipantId,
    /// The code that its batches of that waste state.
    pub waste_code: Reference,
    /// The degradable organic carbon, as a fraction of the wet weight.
    pub carbon_fraction: Ratio,
    /// When the sample was analysed.
    pub at: Timestamp,
    /// The account that vouched for it. It counts only while that account is an endorser.
    pub endorser: Address,
}

impl Record for Analysis {
    const TABLE: Table = Table::Analysis;
    type Key = (ParticipantId, Reference);

    fn key(&self) -> Self::Key {
        (self.generator, self.waste_code.clone())
    }
}

/// What a tally adds up.
#[apply(word)]
pub enum Measure {
    /// The final weight of the batches that a recycler took, by the month of their drop-off.
    Received = 1,
    /// The final weight of a generator's batches, by the month of their first event.
    Generated = 2,
    /// The credits that a recycler's batches are good for, by the month of their recycling.
    Credited = 3,
}

/// One month's total of the batches that have passed a rule which limits it.
#[apply(data)]
#[derive(Copy)]
pub struct Tally {
    /// The recycler or the generator.
    pub participant: ParticipantId,
    /// What is added up.
    pub measure: Measure,
    /// Counted in UTC from January 1970, which is 0.
    pub month: u32,
    /// In tonnes, of waste or of CO2e.
    pub total: Amount,
}

impl Record for Tally {
    const TABLE: Table = Table::Tally;
    type Key = (ParticipantId, Measure, u32);

    fn key(&self) -> Self::Key {
        (self.participant, self.measure, self.month)
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}-{:02}: {} tonnes {}", 1970 + self.month / 12, self.month % 12 + 1, self.total, self.measure)
    }
}
