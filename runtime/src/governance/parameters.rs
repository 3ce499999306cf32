//! The settings that every validator must share. Each has compiled bounds, so that no slip can stop the chain.

use std::ops::RangeInclusive;

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::refusal::Refusal;
use crate::state::{Record, Table};
use crate::value::Timestamp;

const SECOND: u64 = 1_000;
const MINUTE: u64 = Timestamp::MINUTE_MS;
const HOUR: u64 = Timestamp::HOUR_MS;
const DAY: u64 = Timestamp::DAY_MS;

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $number:literal, $field:ident: $default:expr, $bounds:expr;)*) => {
        #[apply(word)]
        pub enum Parameter { $($name = $number,)* }

        #[apply(input)]
        #[derive(Copy)]
        #[serde(default)]
        pub struct Parameters { $($(#[$doc])* pub $field: u64,)* }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Parameter {
            pub const ALL: &[Parameter] = &[$(Self::$name),*];

            pub fn bounds(self) -> RangeInclusive<u64> {
                match self { $(Self::$name => $bounds,)* }
            }
        }

        impl Parameters {
            fn value_mut(&mut self, parameter: Parameter) -> &mut u64 {
                match parameter { $(Parameter::$name => &mut self.$field,)* }
            }
        }
    };
}

parameters! {
    /// How long an idle chain waits before it makes an empty block.
    HeartbeatMs = 1, heartbeat_ms: MINUTE, SECOND..=HOUR;
    /// How long validators wait for a proposal in the first round. Later rounds wait longer.
    ProposeTimeoutMs = 2, propose_timeout_ms: 3 * SECOND, 100..=MINUTE;
    /// How long they wait for the last votes in the first round, once a quorum has voted without agreeing.
    VoteTimeoutMs = 3, vote_timeout_ms: SECOND, 50..=MINUTE;
    /// How far a block's time may be from a validator's clock in the first round.
    ClockToleranceMs = 4, clock_tolerance_ms: 10 * SECOND, SECOND..=10 * MINUTE;
    /// A proposal passes with more than this share of all GOV, in hundredths of a percent.
    ApprovalBasisPoints = 5, approval_basis_points: 5_000, 5_000..=9_000;
    /// How long a proposal has to pass, and then again to be executed once its timelock is over.
    VotingPeriodMs = 6, voting_period_ms: 14 * DAY, 10 * MINUTE..=90 * DAY;
    /// How long a proposal that has passed must wait.
    TimelockMs = 7, timelock_ms: 2 * DAY, SECOND..=30 * DAY;
    /// The share of each removal certificate that goes to the buffer, in hundredths of a percent.
    BufferBasisPoints = 8, buffer_basis_points: 1_000, 0..=5_000;
}

impl Record for Parameters {
    const TABLE: Table = Table::Parameters;
    type Key = ();

    fn key(&self) {}
}

impl Parameters {
    pub fn value(mut self, parameter: Parameter) -> u64 {
        *self.value_mut(parameter)
    }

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
