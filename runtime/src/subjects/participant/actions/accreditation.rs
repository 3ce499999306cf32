//! Accrediting facilities.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Matter, ParticipantId, PartyRole, Role, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::Stamp;
use crate::subjects::participant::records::{Accreditation, Participant, RecyclerTerms};
use crate::value::{Period, Ratio};

impl Accreditation {
    /// The accreditation that `participant` holds in `role` at the time of this block.
    pub(crate) fn in_force(ledger: &Ledger, participant: ParticipantId, role: PartyRole) -> Outcome<Option<Self>> {
        let known = ledger.get::<Self>(&(participant, role))?;
        match known.filter(|held| !held.withdrawn && held.period.contains(ledger.now)) {
            Some(held) if ledger.rules.word_lapses_with_role => {
                Ok(Account::serves_as(ledger, held.endorser, Role::Endorser)?.then_some(held))
            }
            held => Ok(held),
        }
    }

    pub(crate) fn unwithdrawn(ledger: &Ledger, participant: ParticipantId, role: PartyRole) -> Outcome<Self> {
        let held = ledger.get::<Self>(&(participant, role))?.filter(|held| !held.withdrawn);
        Ok(held.ok_or_else(|| Refusal::NotFound { table: Table::Accreditation, id: participant.to_string() })?)
    }

    pub(crate) fn withdraw(self, ledger: &mut Ledger) -> Outcome {
        ledger.put(&Self { withdrawn: true, ..self })?;
        ledger.emit(Event::AccreditationWithdrawn { participant: self.participant, role: self.role })
    }
}

/// Accredits a facility, or renews its accreditation.
#[apply(input)]
pub struct Accredit {
    /// The facility, by the id that batches list it under.
    pub participant: ParticipantId,
    /// Processor or recycler. No other role can be accredited.
    pub role: PartyRole,
    /// When it is in force. It replaces any earlier period and, if that is in force, must have begun.
    pub period: Period,
    /// For a recycler, and only for one.
    pub terms: Option<RecyclerTerms>,
}

impl Accredit {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        let &Self { participant, role, period, terms } = self;
        period.check()?;
        let fits = matches!((role, terms), (PartyRole::Processor, None) | (PartyRole::Recycler, Some(_)));
        require!(fits, Flaw::AccreditationTerms);
        require!(terms.and_then(|terms| terms.sorting_factor) <= Some(Ratio::ONE), Flaw::OverTheWhole);
        Participant::must_not_pay(ledger, participant, sender)?;
        // Replacing another endorser's accreditation would be a way to withdraw it.
        let known = ledger.get::<Accreditation>(&(participant, role))?;
        if let Some(held) = known.as_ref().filter(|held| !held.withdrawn && ledger.now < held.period.until) {
            sender.must_be_or_succeed(ledger, held.endorser, Role::Endorser)?;
            require!(!held.period.contains(ledger.now) || period.from <= ledger.now, Flaw::RenewalGap);
        }
        if known.and_then(|held| held.terms) != terms {
            Stamp::renew(ledger, Matter::Terms { participant })?;
        }

        let accreditation =
            Accreditation { participant, role, period, terms, endorser: sender.address, withdrawn: false };
        ledger.put(&accreditation)?;
        ledger.emit(Event::Accredited { accreditation })
    }
}

/// Ends an accreditation at once. Its endorser sends it or, if that one has lost the role, any other.
/// Audits already passed stand.
#[apply(input)]
pub struct WithdrawAccreditation {
    /// The facility that loses it.
    pub participant: ParticipantId,
    /// The role that it was accredited in. An accreditation in another role stays.
    pub role: PartyRole,
}

impl WithdrawAccreditation {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        let held = Accreditation::unwithdrawn(ledger, self.participant, self.role)?;
        if ledger.rules.word_lapses_with_role {
            sender.must_be_or_succeed(ledger, held.endorser, Role::Endorser)?;
        } else {
            sender.must_own(held.endorser)?;
        }
        held.withdraw(ledger)
    }
}
