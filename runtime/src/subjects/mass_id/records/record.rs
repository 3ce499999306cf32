//! A MassID as the ledger keeps it.

use macro_rules_attribute::apply;

use super::{Audit, Decision, LoadClaim};
use crate::limits;
use crate::names::{CertificateId, Index, MassId, MethodologyId, Revocation, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::batch::records::Batch;
use crate::value::{Address, DocumentCid, List, Name, Timestamp};

#[apply(data)]
pub struct MassIdRecord {
    pub batch: Batch,
    pub submitter: Address,
    /// Its place in the order of submission.
    pub sequence: u64,
    /// How often it has been extended or amended.
    pub revision: u64,
    /// The latest audit under each methodology version.
    pub audits: List<Audit, { limits::AUDITS_PER_MASS_ID }>,
    /// The verifier's rejections. They stand, under every methodology, until overturned or the MassID is amended.
    pub rejections: List<Decision, { limits::RULES_PER_METHODOLOGY }>,
    /// Absent until an audit passes, and where the verifier ruled that this is a load of its own.
    pub claim: Option<LoadClaim>,
    pub recording: Option<Recording>,
    /// The certificates that count its benefit: the live ones, and any that were revoked with a shortfall.
    pub certificates: Vec<CertificateId>,
    pub revocation: Option<Revocation>,
}

#[apply(data)]
pub struct Recording {
    pub number: u64,
    pub at: Timestamp,
    /// The audits that it had passed by then, which its document names.
    pub audits: Vec<MethodologyId>,
    pub document: DocumentCid,
}

/// The furthest that a MassID has come.
#[apply(word)]
pub enum Stage {
    InTransit = 1,
    Finished = 2,
    Failed = 3,
    Passed = 4,
    Recorded = 5,
    Certified = 6,
    Revoked = 7,
}

impl Record for MassIdRecord {
    const TABLE: Table = Table::MassId;
    type Key = MassId;

    fn key(&self) -> MassId {
        self.batch.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::MassIdsBySubmission, self.sequence);
        entries.add(Index::MassIdsByStage, (self.stage(), self.sequence));
        let Some(recording) = &self.recording else { return };
        entries.add(Index::MassIdsByNumber, recording.number);
        entries.add(Index::MassIdsByDocument, recording.document);
        for audit in self.audits_to_certify() {
            entries.add(Index::MassIdsToCertify, (&audit.methodology.name, recording.number));
        }
    }
}

impl MassIdRecord {
    pub fn stage(&self) -> Stage {
        match () {
            () if self.revocation.is_some() => Stage::Revoked,
            () if self.audits.iter().any(|audit| audit.certificate.is_some()) => Stage::Certified,
            () if self.recording.is_some() => Stage::Recorded,
            () if self.has_passed() => Stage::Passed,
            () if self.audits.iter().any(|audit| audit.revision == self.revision) => Stage::Failed,
            () if self.batch.recycled_at().is_some() => Stage::Finished,
            () => Stage::InTransit,
        }
    }

    pub fn has_passed(&self) -> bool {
        self.audits.iter().any(Audit::passed)
    }

    pub fn audit(&self, methodology: &MethodologyId) -> Option<&Audit> {
        self.audits.iter().find(|audit| audit.methodology == *methodology)
    }

    /// Whether it is finished, and has not been audited under `methodology` since it last changed.
    pub fn awaits(&self, methodology: &MethodologyId) -> bool {
        self.revocation.is_none()
            && self.batch.recycled_at().is_some()
            && !self.was_certified_under(&methodology.name)
            && self.audit(methodology).is_none_or(|audit| audit.revision != self.revision)
    }

    /// The passed audits that yield credits, under methodologies that have issued none for it yet.
    pub fn audits_to_certify(&self) -> impl Iterator<Item = &Audit> {
        self.audits.iter().filter(|audit| {
            self.revocation.is_none()
                && audit.quantity.is_some_and(|quantity| !quantity.is_zero())
                && !self.was_certified_under(&audit.methodology.name)
        })
    }

    fn was_certified_under(&self, name: &Name) -> bool {
        self.audits.iter().any(|audit| audit.methodology.name == *name && audit.certificate.is_some())
    }
}
