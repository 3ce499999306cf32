//! Participants and their accreditations.

use macro_rules_attribute::apply;

use crate::names::{Index, ParticipantId, PartyRole, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Period, Ratio};

/// Decides whether a generator keeps all of its reward.
#[apply(word)]
pub enum BusinessSize {
    /// As a generator, it keeps its whole share of the rewards.
    Small = 1,
    /// As a generator, it gives half its share to the community pool, as an unregistered one does.
    Large = 2,
}

/// A business that is registered, so that its rewards can be paid.
#[apply(input)]
pub struct Participant {
    /// The hash that batches list it under.
    pub id: ParticipantId,
    /// Decides whether, as a generator, it keeps its whole share.
    pub size: BusinessSize,
    /// Where its rewards are paid. Until there is one, they wait.
    pub account: Option<Address>,
}

impl Record for Participant {
    const TABLE: Table = Table::Participant;
    type Key = ParticipantId;

    fn key(&self) -> ParticipantId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        if let Some(account) = &self.account {
            entries.add(Index::ParticipantsByAccount, account);
        }
    }
}

/// What would have become of the waste without the recycler.
#[apply(word)]
pub enum Baseline {
    /// It would have gone to a landfill that burns off its methane.
    LandfillWithFlaring = 1,
    /// It would have gone to a landfill that lets its methane escape.
    LandfillWithoutFlaring = 2,
    /// It would have been left in an open dump.
    OpenDump = 3,
}

/// The figures of a recycler's that its endorser vouches for, and that audits use.
#[apply(input)]
#[derive(Copy)]
pub struct RecyclerTerms {
    /// What would have become of the waste, which picks the emission factor.
    pub baseline: Baseline,
    /// Tonnes CO2e that the recycler itself emits for a tonne of waste.
    pub emissions: Ratio,
    /// The fraction of a load that its sorting deducts.
    pub sorting_factor: Option<Ratio>,
}

/// An endorser's word that a facility is fit for a role. Only the latest is kept.
#[apply(data)]
pub struct Accreditation {
    /// The facility that holds it.
    pub participant: ParticipantId,
    /// Processor or recycler.
    pub role: PartyRole,
    /// When it is in force. What counts is the time of an audit, not of the batch.
    pub period: Period,
    /// Set for a recycler, and only for one.
    pub terms: Option<RecyclerTerms>,
    /// The account that gave it. It counts only while that account is an endorser.
    pub endorser: Address,
    /// Whether its endorser has taken it back, whatever its period says.
    pub withdrawn: bool,
}

impl Record for Accreditation {
    const TABLE: Table = Table::Accreditation;
    type Key = (ParticipantId, PartyRole);

    fn key(&self) -> Self::Key {
        (self.participant, self.role)
    }
}
