//! Registering participants, and linking them to their payout accounts.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{ParticipantId, Role};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::hold::records::{Held, Hold};
use crate::subjects::participant::records::{Alias, BusinessSize, FreshLink, Participant};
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
        Self::settle_link(ledger, id)?;
        Participant { account: Some(account), ..ledger.load(id)? }.save(ledger)
    }

    /// The participant that `id` is an alias of, or else `id` itself.
    pub(crate) fn meant_by(ledger: &Ledger, id: ParticipantId) -> Outcome<ParticipantId> {
        let alias = if ledger.rules.payees_can_be_mended { ledger.get::<Alias>(&id)? } else { None };
        Ok(alias.and_then(|alias| alias.participant).unwrap_or(id))
    }

    fn has_unused_link(ledger: &Ledger, id: &ParticipantId) -> Outcome<bool> {
        Ok(ledger.rules.payees_can_be_mended && ledger.get::<FreshLink>(id)?.is_some_and(|link| link.is_unused))
    }

    /// Ends the time in which a registrar can correct the link.
    pub(crate) fn settle_link(ledger: &mut Ledger, id: &ParticipantId) -> Outcome {
        if Self::has_unused_link(ledger, id)? {
            ledger.put(&FreshLink { participant: *id, is_unused: false })?;
        }
        Ok(())
    }

    /// Refuses to let `judge` vouch for, or judge, a participant whose rewards it gets.
    pub(crate) fn must_not_pay(ledger: &Ledger, id: ParticipantId, judge: &Account) -> Outcome {
        if ledger.rules.interests_are_kept_apart {
            let payee = ledger.get::<Self>(&Self::meant_by(ledger, id)?)?.and_then(|participant| participant.account);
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
    /// Where its rewards are paid. Absent to leave that as it is; it replaces another account only while nothing has been
    /// paid to that one.
    pub account: Option<Address>,
}

impl RegisterParticipant {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        let linked = ledger.get::<Participant>(&self.participant)?.and_then(|known| known.account);
        require!(Participant::meant_by(ledger, self.participant)? == self.participant, Flaw::IsAlias);
        if self.account.is_some() && self.account != linked {
            if let Some(account) = linked {
                let refusal = Refusal::AlreadyLinked { participant: self.participant, account };
                require!(Participant::has_unused_link(ledger, &self.participant)?, refusal);
            }
            if ledger.rules.payees_can_be_mended {
                ledger.put(&FreshLink { participant: self.participant, is_unused: true })?;
            }
        }
        Participant { id: self.participant, size: self.size, account: self.account.or(linked) }.save(ledger)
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

/// Sent by a registrar, to have a misspelt name paid as the participant that was meant. That takes the rewards which
/// wait for the alias, and its size counts for certificates issued from now on.
#[apply(input)]
pub struct DeclareAlias {
    /// It must not be registered itself.
    pub alias: ParticipantId,
    /// A registered participant. Absent to withdraw the alias.
    pub participant: Option<ParticipantId>,
}

impl DeclareAlias {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        let &Self { alias, participant } = self;
        require!(ledger.get::<Participant>(&alias)?.is_none(), Flaw::IsRegistered);
        participant.iter().try_for_each(|id| ledger.load::<Participant>(id).map(drop))?;
        let before = ledger.get::<Alias>(&alias)?.and_then(|known| known.participant);
        require!(before != participant, Flaw::NoChange);
        for participant in [Some(alias), before, participant].into_iter().flatten() {
            require!(Hold::on(ledger, &Held::Participant { participant })?.is_none(), Flaw::OnHold);
        }

        ledger.put(&Alias { alias, participant })?;
        ledger.emit(Event::AliasDeclared { alias, participant })
    }
}
