//! Pausing the registry. One pauser can stop it quickly, but not for long: only governance can keep it stopped.

use macro_rules_attribute::apply;

use crate::account::{Account, Role};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::Refusal;
use crate::state::{Record, Table};
use crate::value::{Note, Timestamp};

/// How long a pauser's pause lasts, and how long after that there can be no other.
const PAUSE_MS: u64 = 48 * Timestamp::HOUR_MS;

#[apply(data)]
#[derive(Copy, Default)]
pub struct Pause {
    pub by_governance: bool,
    /// When the latest pause by a pauser lapses.
    pub until: Timestamp,
    /// When a pauser may next pause.
    pub not_before: Timestamp,
}

impl Record for Pause {
    const TABLE: Table = Table::Pause;
    type Key = ();

    fn key(&self) {}
}

impl Pause {
    /// Refuses while the registry is paused.
    pub fn check(&self, now: Timestamp) -> Result<(), Refusal> {
        match () {
            () if self.by_governance => Err(Refusal::Paused { until: None }),
            () if now < self.until => Err(Refusal::Paused { until: Some(self.until) }),
            () => Ok(()),
        }
    }

    pub(super) fn impose(ledger: &mut Ledger, reason: &Note) -> Outcome {
        ledger.put(&Self { by_governance: true, ..ledger.only()? })?;
        ledger.emit(Event::Paused { until: None, reason: reason.clone() })
    }

    pub(super) fn lift(ledger: &mut Ledger) -> Outcome {
        let pause: Self = ledger.only()?;
        ledger.put(&Self { by_governance: false, until: pause.until.min(ledger.now), ..pause })?;
        ledger.emit(Event::Resumed)
    }
}

#[apply(input)]
pub struct PauseRegistry {
    pub reason: Note,
}

impl PauseRegistry {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Pauser)?;
        let pause: Pause = ledger.only()?;
        require!(ledger.now >= pause.not_before, Refusal::TooEarly { not_before: pause.not_before });

        let until = ledger.now.plus_ms(PAUSE_MS);
        ledger.put(&Pause { until, not_before: until.plus_ms(PAUSE_MS), ..pause })?;
        ledger.emit(Event::Paused { until: Some(until), reason: self.reason.clone() })
    }
}
