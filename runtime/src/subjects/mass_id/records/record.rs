//! A MassID as the ledger keeps it.

use macro_rules_attribute::apply;

use super::{Audit, Decision, LoadClaim, Ticket, Verdict};
use crate::limits;
use crate::names::{CertificateId, Index, MassId, MethodologyId, Revocation, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::batch::records::Batch;
use crate::subjects::participant::records::{Measure, Tally};
use crate::value::{Address, Amount, DocumentCid, List, Name, Timestamp};

/// A batch, and all that has been decided about it.
#[apply(data)]
pub struct MassIdRecord {
    /// What the integrator states, as last extended or amended.
    pub batch: Batch,
    /// The integrator that sent it, which alone may change it, and which gets the integrator's reward.
    pub submitter: Address,
    /// Its place in the order of submission.
    pub sequence: u64,
    /// How often it has been extended or amended.
    pub revision: u64,
    /// The latest audit under each methodology version. A pass that was made again stays too, ahead of its successor, while
    /// a document or a certificate rests on it, or while its successor is a failure.
    pub audits: List<Audit, { limits::AUDITS_PER_MASS_ID }>,
    /// The verifier's rejections. They stand, under every methodology, until a verifier overturns them.
    pub rejections: List<Decision, { limits::RULES_PER_METHODOLOGY }>,
    /// Absent until an audit passes, and where the verifier ruled that this is a load of its own.
    pub claim: Option<LoadClaim>,
    /// Absent until an operator records it.
    pub recording: Option<Recording>,
    /// The certificates that count its benefit: the live ones, and any that were revoked after a sale.
    pub certificates: Vec<CertificateId>,
    /// Absent unless an operator has revoked it.
    pub revocation: Option<Revocation>,
}

/// The number and the document that a MassID gets when an operator records it.
#[apply(data)]
pub struct Recording {
    /// Counted from 1, in the order that MassIDs were recorded.
    pub number: u64,
    /// The time of the block that recorded it.
    pub at: Timestamp,
    /// The audits that it had passed by then, which its document names.
    pub audits: Vec<MethodologyId>,
    /// The CID of the MassID's provenance document.
    pub document: DocumentCid,
}

/// The furthest that a MassID has come.
#[apply(word)]
pub enum Stage {
    /// It has no recycling event yet.
    InTransit = 1,
    /// It has a recycling event, and awaits an audit.
    Finished = 2,
    /// It has failed an audit, and has not changed since.
    Failed = 3,
    /// It has passed an audit, and can never change again.
    Passed = 4,
    /// An operator has given it a number and a document.
    Recorded = 5,
    /// A certificate has been issued on it.
    Certified = 6,
    /// An operator has revoked it.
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
        for party in &self.batch.participants {
            entries.add(Index::MassIdsByParticipant, (party.id, self.sequence));
        }
        if let Some(vintage) = self.batch.vintage() {
            entries.add(Index::MassIdsByVintage, (vintage, self.sequence));
        }
        if self.has_passed() || !self.rejections.is_empty() || self.revocation.is_some() {
            for place in Ticket::of(&self.batch).iter().flat_map(Ticket::places) {
                entries.add(Index::MassIdsByLoad, place);
            }
        }
        let Some(recording) = &self.recording else { return };
        entries.add(Index::MassIdsByNumber, recording.number);
        entries.add(Index::MassIdsByDocument, recording.document);
        for audit in self.audits_to_certify() {
            entries.add(Index::MassIdsToCertify, (&audit.methodology.name, recording.number));
        }
    }
}

impl MassIdRecord {
    /// The furthest that it has come.
    pub fn stage(&self) -> Stage {
        if self.revocation.is_some() {
            Stage::Revoked
        } else if self.audits.iter().any(|audit| audit.certificate.is_some()) {
            Stage::Certified
        } else if self.recording.is_some() {
            Stage::Recorded
        } else if self.standing_passes().next().is_some() {
            Stage::Passed
        } else if self.audits.iter().any(|audit| audit.revision == self.revision) {
            Stage::Failed
        } else if self.batch.recycled_at().is_some() {
            Stage::Finished
        } else {
            Stage::InTransit
        }
    }

    /// Whether it has passed an audit under any methodology, after which its batch cannot change.
    pub fn has_passed(&self) -> bool {
        self.audits.iter().any(Audit::passed)
    }

    /// Its latest audit under that version, passed or failed.
    pub fn audit(&self, methodology: &MethodologyId) -> Option<&Audit> {
        self.audits.iter().rfind(|audit| audit.methodology == *methodology)
    }

    /// The latest audit under each version, of the batch as it now stands.
    pub fn current_audits(&self) -> impl Iterator<Item = &Audit> {
        self.audits.iter().filter(|it| it.revision == self.revision && self.audit(&it.methodology) == Some(it))
    }

    /// Its passed audits that have not been made again since.
    pub fn standing_passes(&self) -> impl Iterator<Item = &Audit> {
        let is_latest =
            |audit: &Audit| self.audit(&audit.methodology).is_some_and(|latest| std::ptr::eq(latest, audit));
        self.audits.iter().filter(move |audit| audit.passed() && is_latest(audit))
    }

    /// A rejection that stands against one of the rules that `audit` applied.
    pub(crate) fn rejection_of(&self, audit: &Audit) -> Option<&Decision> {
        self.rejections.iter().find(|rejection| audit.results.iter().any(|result| result.rule == rejection.rule))
    }

    /// Whether a certificate that counts its benefit rests on an audit under that version.
    pub(crate) fn counts_under(&self, methodology: &MethodologyId) -> bool {
        let mut under = self.audits.iter().filter(|audit| audit.methodology == *methodology);
        under.any(|audit| audit.certificate.is_some_and(|id| self.certificates.contains(&id)))
    }

    /// What it adds to its participants' tallies.
    pub(crate) fn tallies(&self) -> Vec<Tally> {
        let mut tallies = Vec::new();
        if self.revocation.is_some() && self.certificates.is_empty() {
            return tallies;
        }
        for measure in Measure::ALL {
            let is_limited = |audit: &&Audit| {
                audit.results.iter().any(|result| *result.rule == *measure.rule() && result.verdict == Verdict::Passed)
            };
            let Some(credits) = self.standing_passes().filter(is_limited).filter_map(|audit| audit.quantity).max()
            else {
                continue;
            };
            let total = if measure == Measure::Credited { credits } else { Amount(self.batch.weight_kg.0) };
            for (participant, month) in self.batch.tallied_under(measure) {
                tallies.push(Tally { participant, measure, month, total });
            }
        }
        tallies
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
        self.standing_passes().filter(|audit| {
            self.revocation.is_none()
                && audit.quantity.is_some_and(|quantity| !quantity.is_zero())
                && !self.was_certified_under(&audit.methodology.name)
        })
    }

    fn was_certified_under(&self, name: &Name) -> bool {
        self.audits.iter().any(|audit| audit.methodology.name == *name && audit.certificate.is_some())
    }
}
