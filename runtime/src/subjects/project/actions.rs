//! Endorsing a project, approving its reports and certifying them.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{CertificateKind, Holder, ProjectId, ReportId, Revocation, Role, Series};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::actions::Issuance;
use crate::subjects::certificate::records::Origin;
use crate::subjects::credit::records::{Benefit, CreditSymbol};
use crate::subjects::project::records::{Project, ProjectTerms, Report};
use crate::subjects::settings::records::Parameters;
use crate::value::{Amount, Evidence, List, Note, Period, Ratio};

impl Project {
    fn endorsed(ledger: &Ledger, id: ProjectId) -> Outcome<Self> {
        let project: Self = ledger.load(&id)?;
        let endorser_stands = ledger.load::<Account>(&project.endorser)?.roles.contains(&Role::Endorser);
        require!(project.revocation.is_none() && endorser_stands, Refusal::NotEndorsed { project: id });
        Ok(project)
    }

    /// The project issues no more. What it has issued stands until its certificates are revoked.
    pub(crate) fn revoke(ledger: &mut Ledger, id: ProjectId, reason: &Note) -> Outcome {
        let project: Self = ledger.load(&id)?;
        require!(project.revocation.is_none(), Refusal::NotEndorsed { project: id });
        ledger.put(&Self { revocation: Some(Revocation { at: ledger.now, reason: reason.clone() }), ..project })?;
        ledger.emit(Event::ProjectRevoked { project: id, reason: reason.clone() })
    }
}

/// Sent by an endorser, to admit a removal project, whose reports can then be approved.
#[apply(input)]
pub struct EndorseProject {
    /// What the sender vouches for. They can never be changed.
    pub terms: ProjectTerms,
}

impl EndorseProject {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        let terms = self.terms.clone();
        let account = terms.account;
        let symbol = terms.symbol.clone();
        let cap = terms.cap.in_range()?;
        ledger.load::<Account>(&account)?;
        require!(CreditSymbol::native(ledger, &symbol)?.benefit == Benefit::Removal, Flaw::WrongBenefit);

        let id = ProjectId(ledger.next_number(Series::Project)?);
        let endorser = sender.address;
        let periods = List::default();
        let approved = Amount::ZERO;
        ledger.put(&Project { id, terms, endorser, periods, approved, revocation: None })?;
        ledger.emit(Event::ProjectEndorsed { project: id, account, symbol, cap })
    }
}

/// Sent by a project's endorser, to stop it from issuing for good. What it has issued stands.
#[apply(input)]
pub struct WithdrawEndorsement {
    /// One that the sender endorsed, and that is not revoked.
    pub project: ProjectId,
    /// Why it is withdrawn. Everyone can read it.
    pub reason: Note,
}

impl WithdrawEndorsement {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        sender.must_own(ledger.load::<Project>(&self.project)?.endorser)?;
        Project::revoke(ledger, self.project, &self.reason)
    }
}

/// Sent by a verifier, to approve what a project removed in one period. The project may then issue that much.
#[apply(input)]
pub struct ApproveReport {
    /// It must still be endorsed, and its account cannot be the sender.
    pub project: ProjectId,
    /// The monitoring period. It must be over, and overlap none that is approved for the project.
    pub period: Period,
    /// The tonnes CO2e removed, within what is left of the project's cap.
    pub amount: Amount,
    /// The CIDs of files, kept elsewhere, that support the report.
    #[serde(default)]
    pub evidence: Evidence,
}

impl ApproveReport {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Verifier)?;
        let period = self.period;
        let amount = self.amount.in_range()?;
        let mut project = Project::endorsed(ledger, self.project)?;
        require!(project.terms.account != sender.address, Refusal::OwnWork);
        period.check()?;
        require!(period.until <= ledger.now, Flaw::PeriodNotOver);
        if let Some(&period) = project.periods.iter().find(|approved| approved.overlaps(&period)) {
            return Err(Refusal::PeriodOverlaps { period }.into());
        }
        let left = project.terms.cap.beyond(project.approved);
        require!(amount <= left, Refusal::OverCap { amount, left });

        project.periods.push(period)?;
        project.approved = project.approved.plus(amount)?;
        ledger.put(&project)?;
        let id = ReportId(ledger.next_number(Series::Report)?);
        let evidence = self.evidence.clone();
        ledger.put(&Report {
            id,
            project: project.id,
            period,
            amount,
            evidence,
            verifier: sender.address,
            certificate: None,
        })?;
        ledger.emit(Event::ReportApproved { report: id, project: project.id, amount })
    }
}

/// Sent by a project's account, to certify an approved report. The buffer gets its share, and the project the rest.
#[apply(input)]
pub struct IssueRemoval {
    /// One that has no certificate yet, of a project that is still endorsed.
    pub report: ReportId,
}

impl IssueRemoval {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let report: Report = ledger.load(&self.report)?;
        let Project { terms, .. } = Project::endorsed(ledger, report.project)?;
        sender.must_own(terms.account)?;
        if let Some(certificate) = report.certificate {
            return Err(Refusal::AlreadyCertified { certificate }.into());
        }

        let buffer_share = Ratio::basis_points(ledger.only::<Parameters>()?.buffer_basis_points);
        let kept = Amount(Ratio::ONE.minus(buffer_share)?.of(report.amount.0)?);
        let issuance = Issuance {
            kind: CertificateKind::Removal,
            symbol: terms.symbol,
            vintage: report.period.until.minus_ms(1).year(),
            country: terms.country,
            origin: Origin::Project { project: report.project, report: report.id, period: report.period },
            verifier: report.verifier,
            shares: Vec::new(),
        };
        let id =
            issuance.make(ledger, &[(terms.account.into(), kept), (Holder::Buffer, report.amount.minus(kept)?)])?;
        ledger.put(&Report { certificate: Some(id), ..report })
    }
}
