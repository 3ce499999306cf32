//! Auditing a MassID under a methodology. A failed audit is a result, not a refusal: it is kept, rule by rule.

use macro_rules_attribute::apply;

use super::load::Bid;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{MassId, Matter, MethodologyId, PartyRole, Role};
use crate::refusal::{Flaw, Refusal};
use crate::state::Fault;
use crate::subjects::account::records::Account;
use crate::subjects::books::actions::Seen;
use crate::subjects::books::records::Stamp;
use crate::subjects::mass_id::records::{Audit, Decision, MassIdRecord, RuleResult, Story, Turn, Verdict};
use crate::subjects::methodology::records::{Dossier, Finding, Methodology, MethodologyRecord, Rule};
use crate::subjects::participant::records::{Participant, Tally};
use crate::value::{Amount, List, Name};

/// Sent by a verifier, to judge a MassID by a methodology's rules. A failed audit is kept, not refused.
/// It judges the batch as it is on arrival, even if that has changed since; [`AuditRevision`] does not.
#[apply(input)]
pub struct AuditMassId {
    /// It must not be revoked, or have been submitted by the sender.
    pub mass_id: MassId,
    /// The version to judge it by. It must not be retired. A pass can be made again if that would change it, and no
    /// certificate that counts rests on it.
    pub methodology: MethodologyId,
    /// Affirms each attested rule that has no decision here and no rejection standing.
    #[serde(default)]
    pub attest: bool,
    /// The verifier's word on attested rules, and any override of `unique`. One for each rule at most.
    #[serde(default)]
    pub decisions: List<Decision, { limits::RULES_PER_METHODOLOGY }>,
}

/// Sent by a verifier, as `audit_mass_id`, but refused if what it was decided on has changed: the batch, the terms of its
/// recycler or generator, a rejection that it would overturn, or the loads that it would override `unique` against.
#[apply(input)]
pub struct AuditRevision {
    /// The audit itself.
    pub audit: AuditMassId,
    /// The MassID's revision that the verifier saw.
    pub revision: u64,
    /// The height of the latest block that the verifier had seen.
    pub seen: u64,
}

impl AuditRevision {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Verifier)?;
        let mass_id = self.audit.mass_id;
        let record = MassIdRecord::unrevoked(ledger, &mass_id)?;
        let revision = record.revision;
        require!(revision == self.revision, Refusal::Revised { mass_id, revision, decided_on: self.revision });

        let seen = Seen::Block(self.seen);
        for participant in record.batch.parties(PartyRole::Recycler).chain(record.batch.parties(PartyRole::Generator)) {
            seen.must_cover(ledger, Matter::Terms { participant })?;
        }
        if self.audit.decisions.iter().any(|decision| decision.pass && record.is_rejected_on(&decision.rule)) {
            seen.must_cover(ledger, Matter::Rejection { mass_id })?;
        }
        self.audit.carry_out(ledger, sender, record, Some(seen))
    }
}

impl MassIdRecord {
    fn is_rejected_on(&self, rule: &Name) -> bool {
        self.rejections.iter().any(|rejection| rejection.rule == *rule)
    }

    /// The verifier's word that this is a load of its own, from the audit that claimed its weight.
    pub(super) fn standing_override(&self) -> Option<&Verdict> {
        let verdicts = self.audits.iter().filter(|audit| audit.passed()).flat_map(|audit| &audit.results);
        verdicts.map(|result| &result.verdict).find(|verdict| matches!(verdict, Verdict::Overridden { .. }))
    }

    /// Adds an audit in place of the earlier ones under its methodology, but for the passes that something rests on.
    fn file(&mut self, audit: Audit, may_make_room: bool) -> Result<(), Refusal> {
        // The first pass is in the document of a recorded MassID. With a failure after it, it keeps the batch frozen.
        let mut keeps_first = self.recording.is_some() || !audit.passed();
        self.audits.retain(|earlier| {
            earlier.methodology != audit.methodology
                || (earlier.passed() && (std::mem::take(&mut keeps_first) || earlier.certificate.is_some()))
        });
        if may_make_room && self.audits.len() == limits::AUDITS_PER_MASS_ID {
            let has_passed = |id: &MethodologyId| self.audits.iter().any(|it| it.passed() && it.methodology == *id);
            let oldest_failure = self.audits.iter().map(|it| it.methodology.clone()).find(|id| !has_passed(id));
            self.audits.retain(|earlier| Some(&earlier.methodology) != oldest_failure.as_ref());
        }
        self.audits.push(audit)
    }
}

impl AuditMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Verifier)?;
        let record = MassIdRecord::unrevoked(ledger, &self.mass_id)?;
        self.carry_out(ledger, sender, record, None)
    }

    fn carry_out(
        &self,
        ledger: &mut Ledger,
        sender: &Account,
        mut record: MassIdRecord,
        seen: Option<Seen>,
    ) -> Outcome {
        let mass_id = self.mass_id;
        let id = self.methodology.clone();
        let can_mend = ledger.rules.audits_can_be_mended;
        let methodology = &MethodologyRecord::active(ledger, &id)?.methodology;
        require!(record.submitter != sender.address, Refusal::OwnWork);
        for party in &record.batch.participants {
            Participant::must_not_pay(ledger, party.id, sender)?;
        }
        let already_passed = || Refusal::AlreadyPassed { mass_id, methodology: id.clone() };
        let passed_for = record.audit(&id).and_then(|audit| audit.quantity);
        require!(passed_for.is_none() || (can_mend && !record.counts_under(&id)), already_passed());
        let rejections = record.rejections.clone();
        self.note_decisions(methodology, &mut record)?;

        // Only the first pass claims weight; later methodologies rest on the same claim.
        let bid = if record.has_passed() { None } else { Some(Bid::of(ledger, &record.batch)?) };
        let unique = match &bid {
            Some(bid) => bid.finding.clone(),
            None => record.rival(ledger, &id)?,
        };
        let twin = unique.as_ref().and_then(Finding::twin).filter(|_| record.standing_override().is_none());
        let counted = record.tallies();
        let facts = Dossier::gather(ledger, &record.batch, methodology, unique, &counted)?;
        require!(
            !(ledger.rules.interests_are_kept_apart && facts.endorsers.contains(&sender.address)),
            Refusal::OwnWork
        );
        if let Some(quantity) = passed_for {
            let differs = facts.quantity()? != quantity || record.rejections != rejections || twin.is_some();
            require!(differs, already_passed());
        }
        let (results, quantity) = self.judge_all(methodology, &facts, &record)?;

        if let Some(twin) = twin.filter(|_| quantity.is_some()) {
            // Two copies of a ticket can each look like the one other truck, to a verifier who sees them one at a time.
            seen.map_or(Ok(()), |seen| seen.must_cover(ledger, Matter::Override { mass_id: twin }))?;
            Stamp::renew(ledger, Matter::Override { mass_id: twin })?;
            Stamp::renew(ledger, Matter::Override { mass_id })?;
        }
        if let Some(bid) = bid.filter(|_| quantity.is_some()) {
            record.claim = bid.settle(ledger, &record.batch)?;
        }
        for decision @ Decision { rule, pass, reason } in &self.decisions {
            let rule = rule.clone();
            let was_rejected = rejections.iter().any(|rejection| rejection.rule == rule);
            if !rejections.contains(decision) && (!pass || was_rejected) {
                let turn = if *pass { Turn::Overturned { rule } } else { Turn::Rejected { rule } };
                Story::tell(ledger, mass_id, record.revision, turn, reason.clone())?;
            }
        }
        if self.decisions.iter().any(|decision| !decision.pass) {
            Stamp::renew(ledger, Matter::Rejection { mass_id })?;
        }
        let verifier = sender.address;
        let at = ledger.now;
        let revision = record.revision;
        let audit = Audit { methodology: id.clone(), verifier, at, revision, results, quantity, certificate: None };
        let failed_rules = audit.failures().map(|result| result.rule.clone()).collect();
        record.file(audit, can_mend)?;
        ledger.put(&record)?;
        Tally::restate(ledger, &counted, &record.tallies())?;
        ledger.emit(Event::MassIdAudited { mass_id, methodology: id, failed_rules })
    }

    /// How each rule comes out, and the credits that the batch is good for if all pass.
    fn judge_all(
        &self,
        methodology: &Methodology,
        facts: &Dossier,
        record: &MassIdRecord,
    ) -> Outcome<(Vec<RuleResult>, Option<Amount>)> {
        let judge = |rule: &Rule| Ok(RuleResult { rule: rule.name(), verdict: self.judge(rule, facts, record)? });
        let mut results = methodology.rules.iter().map(judge).collect::<Result<Vec<_>, Refusal>>()?;
        if !results.iter().all(|result| result.verdict.is_pass()) {
            return Ok((results, None));
        }
        let quantity = facts.quantity()?;
        if quantity.is_zero() && facts.rules.audits_can_be_mended {
            let rule = "formula".parse().map_err(Fault::new)?;
            results.push(RuleResult { rule, verdict: Verdict::Failed { finding: Finding::NoCredits } });
            return Ok((results, None));
        }
        Ok((results, Some(quantity)))
    }

    /// Checks the decisions, and brings the standing rejections up to date with them.
    fn note_decisions(&self, methodology: &Methodology, record: &mut MassIdRecord) -> Outcome {
        require!(!self.decisions.repeats(|decision| &decision.rule), Flaw::Repeats);
        for decision @ Decision { rule, pass, reason } in &self.decisions {
            let overturns = record.is_rejected_on(rule);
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
        if let Some(earlier) =
            record.standing_override().filter(|_| *rule == Rule::Unique && facts.rules.audits_can_be_mended)
        {
            return Ok(earlier.clone());
        }
        Ok(match rule.check(facts) {
            Ok(()) => Verdict::Passed,
            Err(finding) if finding.can_be_overridden() && decided == Some(true) => Verdict::Overridden { reason },
            Err(finding) => Verdict::Failed { finding },
        })
    }
}
