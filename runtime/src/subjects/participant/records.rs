//! Participants and their accreditations.

use macro_rules_attribute::apply;

use crate::names::{Index, ParticipantId, PartyRole, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Period, Ratio};

#[apply(word)]
pub enum BusinessSize {
    Small = 1,
    Large = 2,
}

#[apply(input)]
pub struct Participant {
    pub id: ParticipantId,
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
        self.account.iter().for_each(|account| entries.add(Index::ParticipantsByAccount, account));
    }
}

/// What would have become of the waste without the recycler.
#[apply(word)]
pub enum Baseline {
    LandfillWithFlaring = 1,
    LandfillWithoutFlaring = 2,
    OpenDump = 3,
}

#[apply(input)]
#[derive(Copy)]
pub struct RecyclerTerms {
    pub baseline: Baseline,
    /// Tonnes CO2e that the recycler itself emits for a tonne of waste.
    pub emissions: Ratio,
    /// The fraction of a load that its sorting deducts.
    pub sorting_factor: Option<Ratio>,
}

#[apply(data)]
pub struct Accreditation {
    pub participant: ParticipantId,
    pub role: PartyRole,
    pub period: Period,
    pub terms: Option<RecyclerTerms>,
    pub endorser: Address,
    pub withdrawn: bool,
}

impl Record for Accreditation {
    const TABLE: Table = Table::Accreditation;
    type Key = (ParticipantId, PartyRole);

    fn key(&self) -> Self::Key {
        (self.participant, self.role)
    }
}
