//! Giving a batch its ticket, voiding it and replacing it.

use macro_rules_attribute::apply;

use super::submission::{SubmitMassId, open_to};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{MassId, Revocation, Role, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::batch::records::Batch;
use crate::subjects::hold::records::{Held, Hold};
use crate::subjects::mass_id::records::{Chapter, MassIdRecord, Story, Turn};
use crate::value::{List, Note, Reference};

impl Story {
    pub(super) fn of(ledger: &Ledger, mass_id: MassId) -> Outcome<Self> {
        let blank = Self { mass_id, ticket: None, replaces: None, replaced_by: None, chapters: List::default() };
        Ok(ledger.get(&mass_id)?.unwrap_or(blank))
    }

    /// No number of amendments can crowd a rejection out.
    pub(super) fn tell(
        ledger: &mut Ledger,
        mass_id: MassId,
        revision: u64,
        turn: Turn,
        reason: Option<Note>,
    ) -> Outcome {
        if !ledger.rules.batches_keep_their_story {
            return Ok(());
        }
        let story = Self::of(ledger, mass_id)?;
        let mut chapters = story.chapters.to_vec();
        chapters.push(Chapter { at: ledger.now, revision, turn, reason });
        if chapters.len() > limits::CHAPTERS_PER_STORY {
            chapters.remove(chapters.iter().position(|chapter| chapter.turn == Turn::Amended).unwrap_or_default());
        }
        ledger.put(&Self { chapters: chapters.try_into().map_err(|_| Refusal::Overflow)?, ..story })
    }

    fn note_ticket(self, ledger: &mut Ledger, batch: &Batch, ticket: Reference) -> Outcome {
        ledger.put(&Self { ticket: Some(ticket.clone()), ..self })?;
        let picked_up_at = batch.events.first().map_or(ledger.now, |event| event.at);
        ledger.emit(Event::TicketNoted { mass_id: batch.id, ticket, picked_up_at })
    }
}

/// Sent by an integrator, as `submit_mass_id`, with the ticket that the batch's id comes from.
#[apply(input)]
pub struct SubmitTicket {
    /// All that is known of it so far, with at least one custody event.
    pub batch: Batch,
    /// The integrator's own number for it. Everyone can read it.
    pub ticket: Reference,
}

impl SubmitTicket {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        SubmitMassId::submit(ledger, sender, &self.batch)?;
        require!(MassId::of_ticket(&sender.address, &self.ticket) == self.batch.id, Flaw::WrongTicket);
        Story::of(ledger, self.batch.id)?.note_ticket(ledger, &self.batch, self.ticket.clone())
    }
}

/// Sent by a batch's integrator, to give the ticket of one that was submitted without it.
#[apply(input)]
pub struct NoteTicket {
    /// It may be at any stage.
    pub mass_id: MassId,
    /// The number that its id comes from. Everyone can read it.
    pub ticket: Reference,
}

impl NoteTicket {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let record: MassIdRecord = ledger.load(&self.mass_id)?;
        sender.must_own(record.submitter)?;
        require!(MassId::of_ticket(&sender.address, &self.ticket) == self.mass_id, Flaw::WrongTicket);
        let story = Story::of(ledger, self.mass_id)?;
        require!(story.ticket.is_none(), Flaw::NoChange);
        story.note_ticket(ledger, &record.batch, self.ticket.clone())
    }
}

/// Sent by a batch's integrator, to withdraw it for good. It then counts as revoked.
#[apply(input)]
pub struct VoidMassId {
    /// It must have passed no audit.
    pub mass_id: MassId,
    /// Why it is void. Everyone can read it.
    pub reason: Note,
}

impl VoidMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Self { mass_id, reason } = self.clone();
        let record = open_to(ledger, sender, mass_id)?;
        Story::tell(ledger, mass_id, record.revision, Turn::Voided, Some(reason.clone()))?;
        ledger
            .put(&MassIdRecord { revocation: Some(Revocation { at: ledger.now, reason: reason.clone() }), ..record })?;
        ledger.emit(Event::MassIdRevoked { mass_id, reason })
    }
}

/// Sent by a revoked batch's integrator, to submit the right one in its place. That takes over its ticket, and any
/// rejections that stand against it.
#[apply(input)]
pub struct ReplaceMassId {
    /// It must be voided or revoked, and not replaced yet. None of its credits may have left the vault.
    pub replaces: MassId,
    /// The right batch, under a new id.
    pub batch: Batch,
    /// What was wrong. Everyone can read it.
    pub reason: Note,
}

impl ReplaceMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Integrator)?;
        let earlier: MassIdRecord = ledger.load(&self.replaces)?;
        sender.must_own(earlier.submitter)?;
        require!(earlier.revocation.is_some(), Flaw::NotVoid);
        if let Some(&certificate) = earlier.certificates.first() {
            return Err(Refusal::AlreadyCertified { certificate }.into());
        }
        require!(Hold::on(ledger, &Held::MassId { mass_id: self.replaces })?.is_none(), Flaw::OnHold);
        let story = Story::of(ledger, self.replaces)?;
        require!(story.replaced_by.is_none(), Refusal::closed(Table::MassId, self.replaces));

        let mass_id = self.batch.id;
        SubmitMassId::submit(ledger, sender, &self.batch)?;
        ledger.put(&MassIdRecord { rejections: earlier.rejections, ..ledger.load(&mass_id)? })?;
        ledger.put(&Story { replaced_by: Some(mass_id), ..story.clone() })?;
        let successor = Story { replaces: Some(self.replaces), ..Story::of(ledger, mass_id)? };
        match story.ticket {
            Some(ticket) => successor.note_ticket(ledger, &self.batch, ticket)?,
            None => ledger.put(&successor)?,
        }
        Story::tell(ledger, mass_id, 0, Turn::Resubmitted, Some(self.reason.clone()))?;
        ledger.emit(Event::MassIdReplaced { mass_id: self.replaces, by: mass_id, reason: self.reason.clone() })
    }
}
