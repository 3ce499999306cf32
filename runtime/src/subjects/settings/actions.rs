//! Changing the parameters, pausing, and scheduling an upgrade.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Matter, Parameter, Role};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::Stamp;
use crate::subjects::settings::records::{Parameters, Pause, PausedTime, Protocol, Upgrade};
use crate::value::{Note, Timestamp};

impl Parameters {
    pub(crate) fn set(ledger: &mut Ledger, parameter: Parameter, value: u64) -> Outcome {
        let (min, max) = parameter.bounds().into_inner();
        if !(min..=max).contains(&value) {
            return Err(Refusal::ParameterOutOfBounds { parameter, value, min, max }.into());
        }
        let mut parameters: Self = ledger.only()?;
        *parameters.value_mut(parameter) = value;
        ledger.put(&parameters)?;
        ledger.emit(Event::ParameterSet { parameter, value })
    }
}

/// How long a pauser's pause lasts at least, and how long after that there can be no other.
const PAUSE_MS: u64 = 48 * Timestamp::HOUR_MS;

impl PausedTime {
    pub(crate) fn read_ms(ledger: &Ledger) -> Outcome<u64> {
        Ok(ledger.get::<Self>(&())?.unwrap_or_default().reading_ms(ledger.only()?, ledger.now))
    }
}

impl Pause {
    /// Puts this in place of the pause in force, once the time that that one has lasted is counted.
    fn take_force(self, ledger: &mut Ledger) -> Outcome {
        if ledger.rules.pauses_are_timed {
            ledger.put(&PausedTime { total_ms: PausedTime::read_ms(ledger)?, at: ledger.now })?;
        }
        ledger.put(&self)
    }

    pub(crate) fn impose(ledger: &mut Ledger, reason: &Note) -> Outcome {
        Self { by_governance: true, ..ledger.only()? }.take_force(ledger)?;
        Stamp::renew(ledger, Matter::Pause)?;
        ledger.emit(Event::Paused { until: None, reason: reason.clone() })
    }

    pub(crate) fn lift(ledger: &mut Ledger) -> Outcome {
        let pause: Self = ledger.only()?;
        // The wait is there so that no pauser can keep the registry stopped against governance, which has now spoken.
        let not_before =
            if ledger.rules.pause_outlasts_a_vote { pause.not_before.min(ledger.now) } else { pause.not_before };
        Self { by_governance: false, until: pause.until.min(ledger.now), not_before }.take_force(ledger)?;
        ledger.emit(Event::Resumed)
    }
}

/// Sent by a pauser, to stop most actions for a voting period and a timelock, and for 48 hours at least. If it lapses,
/// no pauser can pause again for 48 hours.
#[apply(input)]
pub struct PauseRegistry {
    /// Why it is paused. Everyone can read it.
    pub reason: Note,
}

impl PauseRegistry {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Pauser)?;
        let pause: Pause = ledger.only()?;
        require!(ledger.now >= pause.not_before, Refusal::TooEarly { not_before: pause.not_before });

        let mut length_ms = PAUSE_MS;
        if ledger.rules.pause_outlasts_a_vote {
            let Parameters { voting_period_ms, timelock_ms, .. } = ledger.only()?;
            length_ms = length_ms.max(voting_period_ms + timelock_ms);
        }
        let until = ledger.now.plus_ms(length_ms);
        Stamp::renew(ledger, Matter::Pause)?;
        Pause { until, not_before: until.plus_ms(PAUSE_MS), ..pause }.take_force(ledger)?;
        ledger.emit(Event::Paused { until: Some(until), reason: self.reason.clone() })
    }
}

impl Protocol {
    /// Replaces any upgrade that is still to come.
    pub(crate) fn schedule(ledger: &mut Ledger, upgrade: &Upgrade) -> Outcome {
        let version = ledger.only::<Self>()?.version_at(ledger.height);
        require!(upgrade.version > version && upgrade.height > ledger.height, Flaw::Upgrade);
        ledger.put(&Self { version, upgrade: Some(upgrade.clone()) })?;
        Stamp::renew(ledger, Matter::Upgrade)?;
        ledger.emit(Event::UpgradeScheduled { upgrade: upgrade.clone() })
    }

    pub(crate) fn cancel(ledger: &mut Ledger) -> Outcome {
        let protocol: Self = ledger.only()?;
        require!(protocol.scheduled(ledger.height).is_some(), Flaw::NoChange);
        ledger.put(&Self { upgrade: None, ..protocol })?;
        Stamp::renew(ledger, Matter::Upgrade)?;
        ledger.emit(Event::UpgradeCancelled)
    }
}
