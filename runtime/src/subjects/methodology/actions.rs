//! Adding and retiring methodologies, and gathering the facts for an audit.

use std::rc::Rc;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{CertificateKind, MethodologyId, PartyRole, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::batch::records::Batch;
use crate::subjects::credit::records::{Benefit, CreditSymbol};
use crate::subjects::methodology::records::{Dossier, Finding, Formula, Methodology, MethodologyRecord, Rule};
use crate::subjects::participant::records::Accreditation;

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
        ledger.create(&Self { methodology: methodology.clone(), retired: false })?;
        ledger.emit(Event::MethodologyAdded { methodology: methodology.id.clone() })
    }

    pub(crate) fn retire(ledger: &mut Ledger, id: &MethodologyId) -> Outcome {
        ledger.put(&Self { methodology: Self::active(ledger, id)?.methodology.clone(), retired: true })?;
        ledger.emit(Event::MethodologyRetired { methodology: id.clone() })
    }
}

impl<'a> Dossier<'a> {
    pub fn gather(ledger: &Ledger, batch: &'a Batch, formula: &'a Formula, unique: Option<Finding>) -> Outcome<Self> {
        let mut facts = Self { batch, formula, now: ledger.now, accredited: Vec::new(), recycler: None, unique };
        for party in
            batch.participants.iter().filter(|party| matches!(party.role, PartyRole::Processor | PartyRole::Recycler))
        {
            if let Some(accreditation) = Accreditation::in_force(ledger, party.id, party.role)? {
                facts.accredited.push(*party);
                facts.recycler = facts.recycler.or(accreditation.terms);
            }
        }
        Ok(facts)
    }
}
