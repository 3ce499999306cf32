//! Protocol upgrades. Behaviour changes only at a height that governance scheduled.

use macro_rules_attribute::apply;

use crate::names::Table;
use crate::state::Record;
use crate::value::Name;

#[apply(input)]
pub struct Upgrade {
    pub version: u32,
    /// The first block under the new rules. A node that does not know them stops before it.
    pub height: u64,
    /// The release that operators need.
    pub release: Name,
}

#[apply(data)]
pub struct Protocol {
    /// The version in force before `upgrade`.
    pub version: u32,
    /// The latest upgrade, past or to come.
    pub upgrade: Option<Upgrade>,
}

impl Record for Protocol {
    const TABLE: Table = Table::Protocol;
    type Key = ();

    fn key(&self) {}
}

impl Protocol {
    pub fn version_at(&self, height: u64) -> u32 {
        self.upgrade.as_ref().filter(|upgrade| upgrade.height <= height).map_or(self.version, |upgrade| upgrade.version)
    }

    /// The upgrade that is still to come after `height`.
    pub fn scheduled(&self, height: u64) -> Option<&Upgrade> {
        self.upgrade.as_ref().filter(|upgrade| upgrade.height > height)
    }
}
