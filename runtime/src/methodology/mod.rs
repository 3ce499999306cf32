//! Methodologies: versioned, immutable data that say which batches qualify, for how much, and who is paid.
//!
//! Governance adds them, so a new one needs no new release.

mod finding;
mod formula;
mod rule;
mod split;

use std::fmt;
use std::rc::Rc;

pub use finding::Finding;
pub use formula::{EmissionFactor, Formula};
use macro_rules_attribute::apply;
pub(crate) use rule::Facts;
pub use rule::{Rule, SubtypeCodes};
pub use split::{RewardTable, Split, SubtypeSplit};

use crate::certificate::CertificateKind;
use crate::credit::{Benefit, CreditSymbol};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::state::{KeyPart, Record, Table};
use crate::value::{List, Name, Symbol};

/// A list in a methodology.
pub type Rows<T> = List<T, { limits::METHODOLOGY_ROWS }>;

#[apply(input)]
pub struct MethodologyId {
    pub name: Name,
    pub version: u32,
}

impl fmt::Display for MethodologyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.version)
    }
}

impl KeyPart for MethodologyId {
    fn write_key(&self, key: &mut Vec<u8>) {
        (&self.name, self.version).write_key(key);
    }
}

#[apply(input)]
pub struct Methodology {
    pub id: MethodologyId,
    pub symbol: Symbol,
    pub kind: CertificateKind,
    /// The methodologies that may not certify the same MassID as this one.
    #[serde(default)]
    pub collides_with: Rows<Name>,
    pub rules: List<Rule, { limits::RULES_PER_METHODOLOGY }>,
    pub formula: Formula,
    pub rewards: RewardTable,
}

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

    pub(crate) fn collides(&self, other: &Methodology) -> bool {
        self.collides_with.contains(&other.id.name) || other.collides_with.contains(&self.id.name)
    }
}

#[apply(data)]
pub struct MethodologyRecord {
    pub methodology: Methodology,
    /// A retired version audits and certifies no more.
    pub retired: bool,
}

impl Record for MethodologyRecord {
    const TABLE: Table = Table::Methodology;
    type Key = MethodologyId;

    fn key(&self) -> MethodologyId {
        self.methodology.id.clone()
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

/// Materials, subtypes and vehicles are typed by people, so the case of their ASCII letters does not count.
fn is_among(text: &str, list: &[Name]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(text))
}
