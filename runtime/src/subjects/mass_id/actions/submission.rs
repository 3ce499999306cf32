//! The integrator's actions: submit a batch, extend it as the material moves, amend a mistake.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{MassId, Role, Series};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::batch::records::{Batch, CustodyEvent, Party};
use crate::subjects::mass_id::records::{MassIdRecord, Story, Turn};
use crate::value::{Evidence, List, Note, Reference};

/// Sent by an integrator, to make a MassID of a batch. The batch need not have been recycled yet.
#[apply(input)]
pub struct SubmitMassId {
    /// All that is known of it so far, with at least one custody event.
    pub batch: Batch,
}

impl SubmitMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        Self::submit(ledger, sender, &self.batch)
    }

    pub(super) fn submit(ledger: &mut Ledger, sender: &Account, batch: &Batch) -> Outcome {
        sender.must_be(Role::Integrator)?;
        batch.check(ledger.now)?;

        let sequence = ledger.next_number(Series::Submission)?;
        ledger.create(&MassIdRecord {
            batch: batch.clone(),
            submitter: sender.address,
            sequence,
            revision: 0,
            audits: List::default(),
            rejections: List::default(),
            claim: None,
            recording: None,
            certificates: Vec::new(),
            revocation: None,
        })?;
        let subtype = batch.subtype.clone();
        let weight_kg = batch.weight_kg;
        let country = batch.country;
        ledger.emit(Event::MassIdSubmitted { mass_id: batch.id, subtype, weight_kg, country })
    }
}

/// Adds to a batch, and changes nothing that it already says.
#[apply(input)]
pub struct ExtendMassId {
    /// One that the sender submitted, and that has neither passed an audit nor been revoked.
    pub mass_id: MassId,
    /// Participants to add. None may be listed in that role already.
    #[serde(default)]
    pub participants: List<Party, { limits::PARTIES_PER_MASS_ID }>,
    /// Events to add, in time order, and no earlier than the batch's last. It must not have them, or be recycled, yet.
    #[serde(default)]
    pub events: List<CustodyEvent, { limits::EVENTS_PER_MASS_ID }>,
    /// The number of its transport document. It is refused if the batch has one.
    pub transport_manifest: Option<Reference>,
    /// The number of its recycling document. It is refused if the batch has one.
    pub recycling_manifest: Option<Reference>,
    /// The CIDs of further files that support it.
    #[serde(default)]
    pub evidence: Evidence,
}

impl ExtendMassId {
    /// What `batch` becomes.
    pub fn applied_to(&self, mut batch: Batch) -> Result<Batch, Refusal> {
        batch.participants.append(self.participants.iter().copied())?;
        batch.events.append(self.events.iter().cloned())?;
        batch.evidence.append(self.evidence.iter().cloned())?;
        for (known, given) in [
            (&mut batch.transport_manifest, &self.transport_manifest),
            (&mut batch.recycling_manifest, &self.recycling_manifest),
        ] {
            Flaw::ManifestSet.unless(known.is_none() || given.is_none())?;
            *known = known.take().or_else(|| given.clone());
        }
        Ok(batch)
    }

    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let record = open_to(ledger, sender, self.mass_id)?;
        let batch = self.applied_to(record.batch.clone())?;
        if ledger.rules.custody_ends_once {
            require!(!self.events.iter().any(|event| record.batch.events.contains(event)), Flaw::Repeats);
            require!(!self.evidence.iter().any(|file| record.batch.evidence.contains(file)), Flaw::Repeats);
            require!(self.events.is_empty() || record.batch.recycled_at().is_none(), Flaw::AlreadyRecycled);
        }
        revise(ledger, record, batch)?;
        ledger.emit(Event::MassIdExtended { mass_id: self.mass_id })
    }
}

/// Replaces what a batch says. The blocks keep what it said before.
#[apply(input)]
pub struct AmendMassId {
    /// The whole corrected batch, under the id of one that the sender submitted and that has passed no audit.
    pub batch: Batch,
    /// What was wrong. Everyone can read it.
    pub reason: Note,
}

impl AmendMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Self { batch, reason } = self.clone();
        let mut record = open_to(ledger, sender, batch.id)?;
        if !ledger.rules.rejections_bind {
            record.rejections = List::default();
        }
        let mass_id = batch.id;
        let subtype = batch.subtype.clone();
        let weight_kg = batch.weight_kg;
        let country = batch.country;
        Story::tell(ledger, mass_id, record.revision + 1, Turn::Amended, Some(reason.clone()))?;
        revise(ledger, record, batch)?;
        ledger.emit(Event::MassIdAmended { mass_id, subtype, weight_kg, country, reason })
    }
}

/// A MassID that `sender` may still change.
pub(super) fn open_to(ledger: &Ledger, sender: &Account, mass_id: MassId) -> Outcome<MassIdRecord> {
    sender.must_be(Role::Integrator)?;
    let record = MassIdRecord::unrevoked(ledger, &mass_id)?;
    sender.must_own(record.submitter)?;
    require!(!record.has_passed(), Refusal::MassIdFrozen { mass_id });
    Ok(record)
}

fn revise(ledger: &mut Ledger, record: MassIdRecord, batch: Batch) -> Outcome {
    batch.check(ledger.now)?;
    require!(batch != record.batch, Flaw::NoChange);
    ledger.put(&MassIdRecord { batch, revision: record.revision + 1, ..record })
}
