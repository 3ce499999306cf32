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
