//! Adding and retiring methodologies, and gathering the facts for an audit.

use std::rc::Rc;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{CertificateKind, MethodologyId, ParticipantId, PartyRole, Role, Table};
use crate::refusal::{Flaw, Refusal};
use crate::state::{MeteredSpan, Record};
use crate::subjects::account::records::Account;
use crate::subjects::batch::records::Batch;
use crate::subjects::credit::records::{Benefit, CreditSymbol};
use crate::subjects::methodology::records::{Dossier, Finding, Formula, Methodology, MethodologyRecord, Quota, Rule};
use crate::subjects::participant::records::{Accreditation, Analysis, Ceiling, Measure, Tally};
use crate::value::Amount;

impl Methodology {
    fn check(&self, symbol: &CreditSymbol) -> Outcome {
        let fits = matches!(
            (self.kind, symbol.benefit),
            (CertificateKind::RecycledId, Benefit::Recycling) | (CertificateKind::GasId, Benefit::Reduction)
        );
        require!(fits, Flaw::WrongBenefit);
        // Without these three, a methodology could credit weight that no load ever had.
        let has =
            |name: &str| self.rules.iter().any(|rule| !matches!(rule, Rule::Attested { .. }) && *rule.name() == *name);
        require!(has("custody") && has("weights") && has("unique"), Flaw::MethodologyRules);
        require!(!self.rules.repeats(Rule::name), Flaw::MethodologyRules);
        Ok(self.rewards.check()?)
    }
}

impl MethodologyRecord {
    pub(crate) fn active(ledger: &Ledger, id: &MethodologyId) -> Outcome<Rc<Self>> {
        let record = ledger.load_shared::<Self>(id)?;
        require!(!record.retired, Refusal::closed(Table::Methodology, id));
        Ok(record)
    }

    pub(crate) fn add(ledger: &mut Ledger, methodology: &Methodology) -> Outcome {
        methodology.check(&CreditSymbol::native(ledger, &methodology.symbol)?)?;
        let fits = (methodology.kind == CertificateKind::RecycledId) == (methodology.formula == Formula::Weight);
        require!(fits || !ledger.rules.formula_fits_kind, Flaw::WrongFormula);
        ledger.create(&Self { methodology: methodology.clone(), retired: false })?;
        ledger.emit(Event::MethodologyAdded { methodology: methodology.id.clone() })
    }

    pub(crate) fn retire(ledger: &mut Ledger, id: &MethodologyId) -> Outcome {
        ledger.put(&Self { methodology: Self::active(ledger, id)?.methodology.clone(), retired: true })?;
        ledger.emit(Event::MethodologyRetired { methodology: id.clone() })
    }
}

impl<'a> Dossier<'a> {
    /// `counted` is what the batch adds to the tallies already, from an earlier audit.
    pub fn gather(
        ledger: &Ledger,
        batch: &'a Batch,
        methodology: &'a Methodology,
        unique: Option<Finding>,
        counted: &[Tally],
    ) -> Outcome<Self> {
        let mut facts = Self {
            batch,
            formula: &methodology.formula,
            now: ledger.now,
            accredited: Vec::new(),
            recycler: None,
            unique,
            rules: ledger.rules,
            analysis: None,
            quotas: Vec::new(),
            endorsers: Vec::new(),
        };
        for party in
            batch.participants.iter().filter(|party| matches!(party.role, PartyRole::Processor | PartyRole::Recycler))
        {
            if let Some(accreditation) = Accreditation::in_force(ledger, party.id, party.role)? {
                facts.accredited.push((*party, accreditation.period.from));
                facts.recycler = facts.recycler.or(accreditation.terms);
                facts.endorsers.push(accreditation.endorser);
            }
        }
        if matches!(methodology.formula, Formula::AvoidedEmissionsOrAnalysis { .. }) {
            facts.analysis = analysis_of(ledger, batch)?;
            facts.endorsers.extend(facts.analysis.as_ref().map(|analysis| analysis.endorser));
        }
        for measure in methodology.rules.iter().filter_map(Rule::measure) {
            for (participant, month) in batch.tallied_under(measure) {
                let own = counted.iter().find(|tally| tally.key() == (participant, measure, month));
                let quota = Quota::read(ledger, participant, measure, month)?;
                facts
                    .quotas
                    .push(Quota { taken: quota.taken.beyond(own.map_or(Amount::ZERO, |tally| tally.total)), ..quota });
            }
        }
        Ok(facts)
    }
}

/// An analysis speaks for a batch only if all of the batch is that generator's.
fn analysis_of(ledger: &Ledger, batch: &Batch) -> Outcome<Option<Analysis>> {
    let generators: Vec<_> = batch.parties(PartyRole::Generator).collect();
    let (&[generator], Some(code)) = (&generators[..], &batch.waste_code) else { return Ok(None) };
    let Some(analysis) = ledger.get::<Analysis>(&(generator, code.clone()))? else { return Ok(None) };
    Ok(Account::serves_as(ledger, analysis.endorser, Role::Endorser)?.then_some(analysis))
}

impl Quota {
    fn read(ledger: &Ledger, participant: ParticipantId, measure: Measure, month: u32) -> Outcome<Self> {
        let role = match measure {
            Measure::Received => PartyRole::Recycler,
            Measure::Generated => PartyRole::Generator,
            Measure::Credited => {
                return Ok(Self { measure, taken: fullest_year(ledger, participant, month)?, ceiling: None });
            }
        };
        let ceiling = ledger.get::<Ceiling>(&(participant, role))?.and_then(|ceiling| ceiling.monthly_kg);
        let taken = ledger.get::<Tally>(&(participant, measure, month))?.map_or(Amount::ZERO, |tally| tally.total);
        Ok(Self { measure, taken, ceiling })
    }
}

/// The most credits that a recycler has in any 12 months in a row that include `month`. Batches are audited in any
/// order, so later months count too.
fn fullest_year(ledger: &Ledger, recycler: ParticipantId, month: u32) -> Outcome<Amount> {
    const MONTHS: u32 = 12;
    let earliest = month.saturating_sub(MONTHS - 1);
    let span =
        MeteredSpan::of_table(Table::Tally, &(recycler, Measure::Credited)).between(&earliest, &(month + MONTHS));
    let tallies = ledger.scan::<Tally>(&span).collect::<Outcome<Vec<_>>>()?;
    (earliest..=month).try_fold(Amount::ZERO, |fullest, first| {
        let year = tallies.iter().filter(|tally| (first..first + MONTHS).contains(&tally.month));
        Ok(fullest.max(Amount::total(year.map(|tally| tally.total))?))
    })
}
