//! Projects and their reports.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{CertificateId, ProjectId, ReportId, Revocation, Table};
use crate::state::Record;
use crate::value::{Address, Amount, Country, Evidence, List, Name, Period, Symbol};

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
    /// The most that it may ever issue.
    pub cap: Amount,
}

/// A removal project that has been endorsed, and how much has been approved for it.
#[apply(data)]
pub struct Project {
    /// Counted from 1, in the order that they were endorsed.
    pub id: ProjectId,
    /// What its endorser vouched for. They never change.
    pub terms: ProjectTerms,
    /// The account that vouched for it. The project can issue only while that account has the endorser role.
    pub endorser: Address,
    /// The periods of its approved reports, which never overlap.
    pub periods: List<Period, { limits::PERIODS_PER_PROJECT }>,
    /// The total of its approved reports.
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
}
