//! Projects and their reports.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{CertificateId, ProjectId, ReportId, Revocation, Table};
use crate::state::Record;
use crate::value::{Address, Amount, Country, Evidence, List, Name, Period, Symbol};

/// What an endorser vouches for.
#[apply(input)]
pub struct ProjectTerms {
    pub name: Name,
    /// Issues the project's certificates, and gets their credits.
    pub account: Address,
    pub symbol: Symbol,
    pub country: Country,
    /// Where the carbon goes: biochar, reforestation, direct air capture.
    pub sink: Name,
    pub durability_years: u32,
    /// The most that it may ever issue.
    pub cap: Amount,
}

#[apply(data)]
pub struct Project {
    pub id: ProjectId,
    pub terms: ProjectTerms,
    pub endorser: Address,
    /// The periods of its approved reports, which never overlap.
    pub periods: List<Period, { limits::PERIODS_PER_PROJECT }>,
    /// The total of its approved reports.
    pub approved: Amount,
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
    pub id: ReportId,
    pub project: ProjectId,
    pub period: Period,
    pub amount: Amount,
    pub evidence: Evidence,
    pub verifier: Address,
    pub certificate: Option<CertificateId>,
}

impl Record for Report {
    const TABLE: Table = Table::Report;
    type Key = ReportId;

    fn key(&self) -> ReportId {
        self.id
    }
}
