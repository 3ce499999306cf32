//! Approving a project's reports, withdrawing them and certifying them.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{CertificateKind, Holder, MeteredIndex, ProjectId, ReportId, Revocation, Role, Series, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::actions::Issuance;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::project::records::{Project, Report, WithdrawnReport};
use crate::subjects::settings::records::Parameters;
use crate::value::{Amount, Evidence, Note, Period, Ratio};

impl Report {
    fn is_withdrawn(&self, ledger: &Ledger) -> Outcome<bool> {
        Ok(ledger.get::<WithdrawnReport>(&self.id)?.is_some())
    }

    /// Frees its period and its part of the cap. Any certificate on it must have been revoked.
    pub(crate) fn withdraw(&self, ledger: &mut Ledger, reason: &Note) -> Outcome {
        require!(!self.is_withdrawn(ledger)?, Refusal::closed(Table::Report, self.id));
        if let Some(certificate) = self.certificate {
            require!(
                ledger.load::<Certificate>(&certificate)?.revocation.is_some(),
                Refusal::NotRevoked { certificate }
            );
        }

        let mut project: Project = ledger.load(&self.project)?;
        project.periods.retain(|period| *period != self.period);
        project.approved = project.approved.minus(self.amount)?;
        ledger.put(&project)?;
        ledger.put(&WithdrawnReport { report: self.id, at: ledger.now, reason: reason.clone() })?;
        ledger.emit(Event::ReportWithdrawn { report: self.id, reason: reason.clone() })
    }

    /// Withdraws each of a project's reports whose certificate was revoked, and whose credits have all been cancelled.
    fn withdraw_void(ledger: &mut Ledger, project: ProjectId) -> Outcome {
        for report in
            ledger.scan::<Self>(&MeteredIndex::ReportsByProject.span(&project)).collect::<Outcome<Vec<_>>>()?
        {
            let Some(id) = report.certificate else { continue };
            let Certificate { revocation, cancelled, amount, .. } = ledger.load(&id)?;
            if let Some(Revocation { reason, .. }) = revocation
                && cancelled == amount
                && !report.is_withdrawn(ledger)?
            {
                report.withdraw(ledger, &reason)?;
            }
        }
        Ok(())
    }
}

/// Refuses a period that shares time with one that any of these endorsements has.
fn check_free(endorsements: &[Project], period: Period) -> Outcome {
    match endorsements.iter().flat_map(|project| &project.periods).find(|approved| approved.overlaps(&period)) {
        Some(&period) => Err(Refusal::PeriodOverlaps { period }.into()),
        None => Ok(()),
    }
}

/// Sent by a verifier, to approve what a project removed in one period. The project may then issue that much.
#[apply(input)]
pub struct ApproveReport {
    /// It must still be endorsed, and neither its account nor its endorser can be the sender.
    pub project: ProjectId,
    /// The monitoring period. It must be over, lie in one year, and overlap none that is approved for the project.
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
        require!(project.endorser != sender.address || !ledger.rules.interests_are_kept_apart, Refusal::OwnWork);
        period.check()?;
        require!(period.until <= ledger.now, Flaw::PeriodNotOver);

        let mut endorsements = vec![project.clone()];
        if ledger.rules.projects_have_an_identity {
            for endorsement in Project::endorsements(ledger, &project.terms)? {
                Report::withdraw_void(ledger, endorsement.id)?;
            }
            project = ledger.load(&project.id)?;
            endorsements = Project::endorsements(ledger, &project.terms)?;
        }
        check_free(&endorsements, period)?;
        let left =
            project.terms.cap.beyond(Amount::total(endorsements.iter().map(|endorsement| endorsement.approved))?);
        require!(amount <= left, Refusal::OverCap { amount, left });
        if ledger.rules.projects_have_an_identity {
            self.check_evidence(ledger)?;
        }
        let is_one_vintage = period.from.year() == period.until.minus_ms(1).year();
        require!(is_one_vintage || !ledger.rules.reports_have_one_vintage, Flaw::SpansYears);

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

    /// Catches a project that comes back under another name. One file may well support several periods, or projects.
    fn check_evidence(&self, ledger: &Ledger) -> Outcome {
        for report in
            ledger.scan::<Report>(&MeteredIndex::ReportsByEvidence.span(&Report::evidence_key(&self.evidence)))
        {
            let report = report?;
            let repeats = report.period.overlaps(&self.period) && !report.is_withdrawn(ledger)?;
            require!(!repeats, Refusal::EvidenceUsed { report: report.id });
        }
        Ok(())
    }
}

/// Takes back a report that has not been issued, so that its period can be approved again. Its verifier sends it or, if
/// that one has lost the role, any other.
#[apply(input)]
pub struct WithdrawReport {
    /// One that has no certificate.
    pub report: ReportId,
    /// What was wrong. Everyone can read it.
    pub reason: Note,
}

impl WithdrawReport {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Verifier)?;
        let report: Report = ledger.load(&self.report)?;
        sender.must_be_or_succeed(ledger, report.verifier, Role::Verifier)?;
        if let Some(certificate) = report.certificate {
            return Err(Refusal::AlreadyCertified { certificate }.into());
        }
        report.withdraw(ledger, &self.reason)
    }
}

/// Sent by a project's account, to certify an approved report. The buffer gets its share, and the project the rest.
#[apply(input)]
pub struct IssueRemoval {
    /// One that has no certificate yet, of a project that is still endorsed, by a verifier that still has the role.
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

        if ledger.rules.word_lapses_with_role {
            ledger.load::<Account>(&report.verifier)?.must_be(Role::Verifier)?;
        }
        if ledger.rules.projects_have_an_identity {
            require!(!report.is_withdrawn(ledger)?, Refusal::closed(Table::Report, report.id));
            // Protocol 1 may have approved the same time under another endorsement.
            let mut others = Project::endorsements(ledger, &terms)?;
            others.retain(|other| other.id != report.project);
            check_free(&others, report.period)?;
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
            is_restitution: false,
        };
        let id =
            issuance.make(ledger, &[(terms.account.into(), kept), (Holder::Buffer, report.amount.minus(kept)?)])?;
        ledger.put(&Report { certificate: Some(id), ..report })
    }
}
