//! Vouching for the figures that a participant's batches are held against.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Matter, ParticipantId, PartyRole, Role};
use crate::refusal::Flaw;
use crate::state::Record;
use crate::subjects::account::records::Account;
use crate::subjects::books::records::Stamp;
use crate::subjects::participant::records::{Analysis, Ceiling, Participant};
use crate::value::{Grams, Ratio, Reference, Timestamp};

/// Sent by an endorser, to say how much a recycler can take in a month, or a generator produces.
#[apply(input)]
pub struct SetCeiling {
    /// The business, by the id that batches list it under.
    pub participant: ParticipantId,
    /// Recycler or generator.
    pub role: PartyRole,
    /// For a calendar month, in UTC. Absent to lift the ceiling.
    pub monthly_kg: Option<Grams>,
}

impl SetCeiling {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        let &Self { participant, role, monthly_kg } = self;
        require!(matches!(role, PartyRole::Recycler | PartyRole::Generator), Flaw::CeilingRole);
        require!(monthly_kg.is_none_or(|most| (1..=limits::AMOUNT).contains(&most.0)), Flaw::Weight);
        Participant::must_not_pay(ledger, participant, sender)?;
        let standing = ledger.get::<Ceiling>(&(participant, role))?.filter(|known| known.monthly_kg.is_some());
        if let Some(standing) = standing {
            sender.must_be_or_succeed(ledger, standing.endorser, Role::Endorser)?;
        }
        require!(standing.and_then(|known| known.monthly_kg) != monthly_kg, Flaw::NoChange);

        let ceiling = Ceiling { participant, role, monthly_kg, endorser: sender.address };
        ledger.put(&ceiling)?;
        ledger.emit(Event::CeilingSet { ceiling })
    }
}

/// Sent by an endorser, to vouch for a laboratory's analysis of a generator's waste. It replaces any earlier one.
#[apply(input)]
pub struct RecordAnalysis {
    /// Whose waste it is.
    pub generator: ParticipantId,
    /// The code that its batches of that waste state.
    pub waste_code: Reference,
    /// The degradable organic carbon, as a fraction of the wet weight.
    pub carbon_fraction: Ratio,
    /// When the sample was analysed.
    pub at: Timestamp,
}

impl RecordAnalysis {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        let Self { generator, waste_code, carbon_fraction, at } = self.clone();
        require!(carbon_fraction <= Ratio::ONE, Flaw::OverTheWhole);
        require!(at <= ledger.now, Flaw::NotYetMade);
        Participant::must_not_pay(ledger, generator, sender)?;
        let analysis = Analysis { generator, waste_code, carbon_fraction, at, endorser: sender.address };
        if let Some(known) = ledger.get::<Analysis>(&analysis.key())? {
            sender.must_be_or_succeed(ledger, known.endorser, Role::Endorser)?;
            require!(known != analysis, Flaw::NoChange);
        }

        ledger.put(&analysis)?;
        Stamp::renew(ledger, Matter::Terms { participant: generator })?;
        ledger.emit(Event::AnalysisRecorded { analysis })
    }
}
