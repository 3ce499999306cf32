//! Pausing the registry. One pauser can stop it quickly, but not for long: only governance can keep it stopped.

use macro_rules_attribute::apply;

use crate::names::Table;
use crate::refusal::Refusal;
use crate::state::Record;
use crate::value::Timestamp;

/// Whether the registry is paused, by governance or by a pauser.
#[apply(data)]
#[derive(Copy, Default)]
pub struct Pause {
    /// Set while governance's own pause lasts, which is until it resumes the registry.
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
        if self.by_governance {
            Err(Refusal::Paused { until: None })
        } else if now < self.until {
            Err(Refusal::Paused { until: Some(self.until) })
        } else {
            Ok(())
        }
    }
}

/// A clock that runs only while the registry is paused. Absent, it stands at zero.
#[apply(data)]
#[derive(Copy, Default)]
pub struct PausedTime {
    /// What it read when the pause last changed.
    pub total_ms: u64,
    /// When that was.
    pub at: Timestamp,
}

impl Record for PausedTime {
    const TABLE: Table = Table::PausedTime;
    type Key = ();

    fn key(&self) {}
}

impl PausedTime {
    /// What it reads at `now`, under the pause that is in force.
    pub fn reading_ms(self, pause: Pause, now: Timestamp) -> u64 {
        let paused_until = if pause.by_governance { now } else { pause.until.min(now) };
        self.total_ms.saturating_add(paused_until.ms_since(self.at))
    }
}
