//! A methodology as a whole.

use macro_rules_attribute::apply;

use super::{Formula, RewardTable, Rows, Rule};
use crate::limits;
use crate::names::{CertificateKind, MethodologyId, Table};
use crate::state::Record;
use crate::value::{List, Name, Symbol};

/// Says which batches qualify for credits, for how many, and who is paid. Once added, it never changes.
#[apply(input)]
pub struct Methodology {
    /// Its name and version. A change needs a new version.
    pub id: MethodologyId,
    /// What its credits are issued as. The symbol must exist, and be neither retired nor a bridged one.
    pub symbol: Symbol,
    /// `recycled_id` with a recycling symbol, or `gas_id` with a reduction symbol.
    pub kind: CertificateKind,
    /// The methodologies that may not certify the same MassID as this one.
    #[serde(default)]
    pub collides_with: Rows<Name>,
    /// A batch must pass them all. They must include `custody`, `weights` and `unique`, and no name twice.
    pub rules: List<Rule, { limits::RULES_PER_METHODOLOGY }>,
    /// How many credits a batch that passes is good for.
    pub formula: Formula,
    /// Who is paid what part of the price, when the vault sells its credits.
    pub rewards: RewardTable,
}

impl Methodology {
    pub(crate) fn collides(&self, other: &Methodology) -> bool {
        self.collides_with.contains(&other.id.name) || other.collides_with.contains(&self.id.name)
    }
}

/// A methodology version that governance has added, and whether it is still in use.
#[apply(data)]
pub struct MethodologyRecord {
    /// As governance added it.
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
