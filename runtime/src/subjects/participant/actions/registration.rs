//! Registering participants, and linking them to their payout accounts.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{ParticipantId, Role};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::participant::records::{BusinessSize, Participant};
use crate::value::Address;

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

    /// Refuses to let `judge` vouch for, or judge, a participant whose rewards it gets.
    pub(crate) fn must_not_pay(ledger: &Ledger, id: ParticipantId, judge: &Account) -> Outcome {
        if ledger.rules.interests_are_kept_apart {
            let payee = ledger.get::<Self>(&id)?.and_then(|participant| participant.account);
            require!(payee != Some(judge.address), Refusal::OwnWork);
        }
        Ok(())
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
