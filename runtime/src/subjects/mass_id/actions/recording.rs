//! Recording a MassID that has passed.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{MassId, Role, Series};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::mass_id::document;
use crate::subjects::mass_id::records::{Audit, Decision, MassIdRecord, Recording};
use crate::value::DocumentCid;

impl MassIdRecord {
    pub(crate) fn unrevoked(ledger: &Ledger, id: &MassId) -> Outcome<Self> {
        let record: Self = ledger.load(id)?;
        require!(record.revocation.is_none(), Refusal::MassIdRevoked { mass_id: *id });
        Ok(record)
    }

    /// Refuses if a verifier has since rejected one of the rules that `audit` passed.
    pub(crate) fn must_stand(&self, ledger: &Ledger, audit: &Audit) -> Outcome {
        match self.rejection_of(audit).filter(|_| ledger.rules.rejections_bind) {
            Some(Decision { rule, .. }) => {
                Err(Refusal::RejectionStands { mass_id: self.batch.id, rule: rule.clone() }.into())
            }
            None => Ok(()),
        }
    }
}

/// Gives a MassID that has passed an audit its number and its document.
#[apply(input)]
pub struct RecordMassId {
    /// It must have passed an audit, and be neither recorded nor revoked.
    pub mass_id: MassId,
}

impl RecordMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let mass_id = self.mass_id;
        let record = MassIdRecord::unrevoked(ledger, &mass_id)?;
        if let Some(Recording { number, .. }) = record.recording {
            return Err(Refusal::AlreadyRecorded { mass_id, number }.into());
        }
        let unrejected = record.standing_passes().find(|audit| record.rejection_of(audit).is_none());
        let best = unrejected.or(record.standing_passes().next()).ok_or(Refusal::NotPassed { mass_id })?;
        record.must_stand(ledger, best)?;

        let number = ledger.next_number(Series::RecordedMassId)?;
        let audits = record.standing_passes().map(|audit| audit.methodology.clone()).collect();
        let recording = Recording { number, at: ledger.now, audits, document: DocumentCid::UNRENDERED };
        let document = DocumentCid::of(&document::of_mass_id(ledger, &record, &recording)?);
        ledger.put(&MassIdRecord { recording: Some(Recording { document, ..recording }), ..record })?;
        ledger.emit(Event::MassIdRecorded { mass_id, number, document })
    }
}
