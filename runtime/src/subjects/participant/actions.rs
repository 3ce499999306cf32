//! Registering, linking and accrediting participants.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{ParticipantId, PartyRole, Role, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::participant::records::{Accreditation, BusinessSize, Participant, RecyclerTerms};
use crate::value::{Address, Period, Ratio};

impl Participant {
    pub(crate) fn save(self, ledger: &mut Ledger) -> Outcome {
        if let Some(account) = &self.account {
            ledger.load::<Account>(account)?;
        }
        ledger.put(&self)?;
        ledger.emit(Event::ParticipantRegistered { participant: self })
    }

    pub(crate) fn relink(ledger: &mut Ledger, id: &ParticipantId, account: Address) -> Outcome {
        Participant { account: Some(account), ..ledger.load(id)? }.save(ledger)
    }

    pub(crate) fn payout_account(ledger: &Ledger, id: &ParticipantId) -> Outcome<Address> {
        let linked = ledger.get::<Participant>(id)?.and_then(|participant| participant.account);
        Ok(linked.ok_or(Refusal::NotLinked { participant: *id })?)
    }
}

/// Notes a participant's size, and links it to a payout account if it has none.
#[apply(input)]
pub struct RegisterParticipant {
    /// The id that batches list it under. It may be registered already.
    pub participant: ParticipantId,
    /// Replaces any size noted before, for certificates issued from now on.
    pub size: BusinessSize,
    /// Where its rewards are paid. Absent to leave that as it is; it cannot replace another account.
    pub account: Option<Address>,
}

impl RegisterParticipant {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        let linked = ledger.get::<Participant>(&self.participant)?.and_then(|known| known.account);
        if let (Some(account), Some(asked)) = (linked, self.account) {
            require!(account == asked, Refusal::AlreadyLinked { participant: self.participant, account });
        }
        Participant { id: self.participant, size: self.size, account: linked.or(self.account) }.save(ledger)
    }
}

/// Sent by a participant's payout account, to have its rewards paid to another.
#[apply(input)]
pub struct MoveLink {
    /// One that is linked to the sender.
    pub participant: ParticipantId,
    /// The account that gets its rewards from now on, unclaimed ones included.
    pub account: Address,
}

impl MoveLink {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_own(Participant::payout_account(ledger, &self.participant)?)?;
        Participant::relink(ledger, &self.participant, self.account)
    }
}

impl Accreditation {
    /// The accreditation that `participant` holds in `role` at the time of this block.
    pub(crate) fn in_force(ledger: &Ledger, participant: ParticipantId, role: PartyRole) -> Outcome<Option<Self>> {
        let known = ledger.get::<Self>(&(participant, role))?;
        Ok(known.filter(|held| !held.withdrawn && held.period.contains(ledger.now)))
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
        // Replacing another endorser's accreditation would be a way to withdraw it.
        let known = ledger.get::<Accreditation>(&(participant, role))?;
        if let Some(held) = known.filter(|held| !held.withdrawn && ledger.now < held.period.until) {
            if ledger.load::<Account>(&held.endorser)?.roles.contains(&Role::Endorser) {
                sender.must_own(held.endorser)?;
            }
            require!(!held.period.contains(ledger.now) || period.from <= ledger.now, Flaw::RenewalGap);
        }

        let accreditation =
            Accreditation { participant, role, period, terms, endorser: sender.address, withdrawn: false };
        ledger.put(&accreditation)?;
        ledger.emit(Event::Accredited { accreditation })
    }
}

/// Sent by the endorser that gave an accreditation, to end it at once. Audits already passed stand.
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
        let &Self { participant, role } = self;
        let held = ledger.get::<Accreditation>(&(participant, role))?.filter(|held| !held.withdrawn);
        let held =
            held.ok_or_else(|| Refusal::NotFound { table: Table::Accreditation, id: participant.to_string() })?;
        sender.must_own(held.endorser)?;

        ledger.put(&Accreditation { withdrawn: true, ..held })?;
        ledger.emit(Event::AccreditationWithdrawn { participant, role })
    }
}
