//! A methodology as a whole.

use macro_rules_attribute::apply;

use super::{Formula, RewardTable, Rows, Rule};
use crate::limits;
use crate::names::{CertificateKind, MethodologyId, Table};
use crate::state::Record;
use crate::value::{List, Name, Symbol};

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
