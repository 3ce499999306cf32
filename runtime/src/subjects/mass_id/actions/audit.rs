//! Auditing a MassID under a methodology. A failed audit is a result, not a refusal: it is kept, rule by rule.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{MassId, MethodologyId, Role};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::mass_id::records::{Audit, Decision, Load, MassIdRecord, RuleResult, Verdict};
use crate::subjects::methodology::records::{Dossier, Finding, Methodology, MethodologyRecord, Rule};
use crate::value::List;

/// Sent by a verifier, to judge a MassID by a methodology's rules. A failed audit is kept, not refused.
#[apply(input)]
pub struct AuditMassId {
    /// It must not be revoked, or have been submitted by the sender.
    pub mass_id: MassId,
    /// The version to judge it by. It must not be retired, or one that the MassID has passed.
    pub methodology: MethodologyId,
    /// Affirms each attested rule that has no decision here and no rejection standing.
    #[serde(default)]
    pub attest: bool,
    /// The verifier's word on attested rules, and any override of `unique`. One for each rule at most.
    #[serde(default)]
    pub decisions: List<Decision, { limits::RULES_PER_METHODOLOGY }>,
}

impl AuditMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Verifier)?;
        let mass_id = self.mass_id;
        let id = self.methodology.clone();
        let mut record = MassIdRecord::unrevoked(ledger, &mass_id)?;
        let methodology = &MethodologyRecord::active(ledger, &id)?.methodology;
        require!(record.submitter != sender.address, Refusal::OwnWork);
        require!(!record.audit(&id).is_some_and(Audit::passed), Refusal::AlreadyPassed { mass_id, methodology: id });
        self.note_decisions(methodology, &mut record)?;

        // Only the first pass claims weight; later methodologies rest on the same claim.
        let claim = if record.has_passed() { None } else { Some(Load::try_claim(ledger, &record.batch)?) };
        let unique = claim.as_ref().and_then(|claim| claim.as_ref().err()).cloned();
        let facts = Dossier::gather(ledger, &record.batch, &methodology.formula, unique)?;
        let judge = |rule: &Rule| Ok(RuleResult { rule: rule.name(), verdict: self.judge(rule, &facts, &record)? });
        let results = methodology.rules.iter().map(judge).collect::<Result<Vec<_>, Refusal>>()?;
        let passed = results.iter().all(|result| result.verdict.is_pass());
        let quantity = passed.then(|| facts.quantity()).transpose()?;

        match claim.filter(|_| passed) {
            Some(Ok((load, claim))) => {
                ledger.put(&load)?;
                record.claim = Some(claim);
            }
            Some(Err(_overridden)) => Load::note_twin(ledger, &record.batch)?,
            None => {}
        }
        let verifier = sender.address;
        let at = ledger.now;
        let revision = record.revision;
        let audit = Audit { methodology: id.clone(), verifier, at, revision, results, quantity, certificate: None };
        let failed_rules = audit.failures().map(|result| result.rule.clone()).collect();
        record.audits.retain(|earlier| earlier.methodology != id);
        record.audits.push(audit)?;
        ledger.put(&record)?;
        ledger.emit(Event::MassIdAudited { mass_id, methodology: id, failed_rules })
    }

    /// Checks the decisions, and brings the standing rejections up to date with them.
    fn note_decisions(&self, methodology: &Methodology, record: &mut MassIdRecord) -> Outcome {
        require!(!self.decisions.repeats(|decision| &decision.rule), Flaw::Repeats);
        for decision @ Decision { rule, pass, reason } in &self.decisions {
            let overturns = record.rejections.iter().any(|rejection| rejection.rule == *rule);
            let needs_reason = match methodology.rules.iter().find(|known| known.name() == *rule) {
                Some(Rule::Attested { .. }) => !pass || overturns,
                Some(Rule::Unique) if *pass => true,
                _ => return Err(Refusal::NotDecidable { rule: rule.clone() }.into()),
            };
            require!(reason.is_some() || !needs_reason, Refusal::ReasonNeeded { rule: rule.clone() });
            record.rejections.retain(|rejection| rejection.rule != *rule);
            if !pass {
                record.rejections.push(decision.clone())?;
            }
        }
        Ok(())
    }

    fn judge(&self, rule: &Rule, facts: &Dossier, record: &MassIdRecord) -> Result<Verdict, Refusal> {
        let name = rule.name();
        let decision = self.decisions.iter().chain(&record.rejections).find(|decision| decision.rule == name);
        let reason = decision.and_then(|decision| decision.reason.clone());
        let decided = decision.map(|decision| decision.pass);
        if let Rule::Attested { .. } = rule {
            return match decided.or(self.attest.then_some(true)) {
                Some(true) => Ok(Verdict::Attested { reason }),
                Some(false) => Ok(Verdict::Rejected { reason }),
                None => Err(Refusal::Undecided { rule: name }),
            };
        }
        Ok(match rule.check(facts) {
            Ok(()) => Verdict::Passed,
            Err(Finding::LoadClaimed { .. }) if decided == Some(true) => Verdict::Overridden { reason },
            Err(finding) => Verdict::Failed { finding },
        })
    }
}
