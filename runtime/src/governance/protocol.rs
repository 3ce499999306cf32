//! Protocol upgrades. Behaviour changes only at a height that governance scheduled.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::Flaw;
use crate::state::{Record, Table};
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

    /// Replaces any upgrade that is still to come.
    pub(super) fn schedule(ledger: &mut Ledger, upgrade: &Upgrade) -> Outcome {
        let version = ledger.only::<Self>()?.version_at(ledger.height);
        require!(upgrade.version > version && upgrade.height > ledger.height, Flaw::Upgrade);
        ledger.put(&Self { version, upgrade: Some(upgrade.clone()) })?;
        ledger.emit(Event::UpgradeScheduled { upgrade: upgrade.clone() })
    }

    pub(super) fn cancel(ledger: &mut Ledger) -> Outcome {
        let protocol: Self = ledger.only()?;
        require!(protocol.scheduled(ledger.height).is_some(), Flaw::NoChange);
        ledger.put(&Self { upgrade: None, ..protocol })?;
        ledger.emit(Event::UpgradeCancelled)
    }
}
