//! Protocol upgrades. Behaviour changes only at a height that governance scheduled.

use macro_rules_attribute::apply;

use crate::names::Table;
use crate::rules::Rules;
use crate::state::{Fault, Record};
use crate::value::Name;

/// A move to a later protocol, at a height that governance has set.
#[apply(input)]
pub struct Upgrade {
    /// The protocol to move to. It must be above the one in force.
    pub version: u32,
    /// The first block under the new rules. A node that does not know them stops before it.
    pub height: u64,
    /// The release that operators need.
    pub release: Name,
}

/// Which version of the rules is in force, and when that changes.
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
    /// The version that the block at `height` is under. It knows nothing of upgrades before the latest.
    pub fn version_at(&self, height: u64) -> u32 {
        self.upgrade.as_ref().filter(|upgrade| upgrade.height <= height).map_or(self.version, |upgrade| upgrade.version)
    }

    /// A node stops before it comes to rules that it lacks, so being asked for them is a fault.
    pub(crate) fn rules_at(&self, height: u64) -> Result<&'static Rules, Fault> {
        let version = self.version_at(height);
        let unknown = || format!("block {height} is under protocol {version}, which this release does not know");
        Rules::of(version).ok_or_else(|| Fault::new(unknown()))
    }

    /// The upgrade that is still to come after `height`.
    pub fn scheduled(&self, height: u64) -> Option<&Upgrade> {
        self.upgrade.as_ref().filter(|upgrade| upgrade.height > height)
    }
}
