//! Projects and their reports.

use std::collections::BTreeSet;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{CertificateId, Index, ProjectId, ReportId, Revocation, Table};
use crate::state::{IndexEntries, Record};
use crate::value::folding::name_key;
use crate::value::{Address, Amount, Country, Evidence, Hash, List, Name, Note, Period, Symbol, Timestamp, encode};

/// What an endorser vouches for.
#[apply(input)]
pub struct ProjectTerms {
    /// What its certificates' documents call it.
    pub name: Name,
    /// Issues the project's certificates, and gets their credits.
    pub account: Address,
    /// What its credits are issued as: a removal symbol that is neither retired nor a bridged one.
    pub symbol: Symbol,
    /// Where the removal takes place.
    pub country: Country,
    /// Where the carbon goes: biochar, reforestation, direct air capture.
    pub sink: Name,
    /// How long the carbon is expected to stay stored.
    pub durability_years: u32,
    /// The most that it may ever issue, under this endorsement and any other.
    pub cap: Amount,
}

impl ProjectTerms {
    pub(crate) fn name_key(&self) -> Hash {
        name_key(&self.name)
    }

    /// Whether both are of one project: of one name, however it is typed, with one account or in one country.
    pub(crate) fn is_same_project(&self, other: &Self) -> bool {
        self.name_key() == other.name_key() && (self.account == other.account || self.country == other.country)
    }
}

/// A removal project that has been endorsed, and how much has been approved for it.
#[apply(data)]
pub struct Project {
    /// Counted from 1, in the order that they were endorsed.
    pub id: ProjectId,
    /// What its endorser vouched for. They never change.
    pub terms: ProjectTerms,
    /// The account that vouches for it now. The project can issue only while that account has the endorser role.
    pub endorser: Address,
    /// The periods of its approved reports, less those withdrawn. They never overlap.
    pub periods: List<Period, { limits::PERIODS_PER_PROJECT }>,
    /// The total of those reports.
    pub approved: Amount,
    /// Set once its endorser or governance has stopped it from issuing.
    pub revocation: Option<Revocation>,
}

impl Record for Project {
    const TABLE: Table = Table::Project;
    type Key = ProjectId;

    fn key(&self) -> ProjectId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::ProjectsByName, self.terms.name_key());
        entries.add_name(Self::TABLE, &self.terms.name);
    }
}

/// What a verifier found that a project removed in one period.
#[apply(data)]
pub struct Report {
    /// Counted from 1, in the order that they were approved, across all projects.
    pub id: ReportId,
    /// The project that removed the carbon.
    pub project: ProjectId,
    /// The monitoring period, whose last moment gives the vintage.
    pub period: Period,
    /// The tonnes CO2e removed, the buffer's share included.
    pub amount: Amount,
    /// The CIDs of files, kept elsewhere, that support it.
    pub evidence: Evidence,
    /// The account that approved it.
    pub verifier: Address,
    /// Absent until the project issues its credits.
    pub certificate: Option<CertificateId>,
}

impl Record for Report {
    const TABLE: Table = Table::Report;
    type Key = ReportId;

    fn key(&self) -> ReportId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::ReportsByProject, self.project);
        if !self.evidence.is_empty() {
            entries.add(Index::ReportsByEvidence, Self::evidence_key(&self.evidence));
        }
    }
}

impl Report {
    /// The same for the same files, in whichever order.
    pub(super) fn evidence_key(evidence: &Evidence) -> Hash {
        Hash::of("daucus/evidence", &evidence.iter().map(encode).collect::<BTreeSet<_>>())
    }
}

/// Marks a report that no longer counts. Its period, and its part of the cap, can be approved again.
#[apply(data)]
pub struct WithdrawnReport {
    /// The report that was withdrawn.
    pub report: ReportId,
    /// The time of the block that withdrew it.
    pub at: Timestamp,
    /// What was wrong with it.
    pub reason: Note,
}

impl Record for WithdrawnReport {
    const TABLE: Table = Table::WithdrawnReport;
    type Key = ReportId;

    fn key(&self) -> ReportId {
        self.report
    }
}
