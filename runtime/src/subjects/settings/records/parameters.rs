//! The value of each parameter.

use macro_rules_attribute::apply;

use crate::names::{Parameter, Table};
use crate::state::Record;
use crate::value::Timestamp;

/// The figures that governance can change without a new release.
#[apply(input)]
#[derive(Copy)]
#[serde(default)]
pub struct Parameters {
    /// How long an idle chain waits before it makes an empty block.
    pub heartbeat_ms: u64,
    /// How long validators wait for a proposal in the first round. Later rounds wait longer.
    pub propose_timeout_ms: u64,
    /// How long they wait for the last votes in the first round, once a quorum has voted without agreeing.
    pub vote_timeout_ms: u64,
    /// How far a block's time may be from a validator's clock in the first round.
    pub clock_tolerance_ms: u64,
    /// A proposal passes with more than this share of all GOV, in hundredths of a percent.
    pub approval_basis_points: u64,
    /// How long a proposal has to pass, and then again to be executed once its timelock is over.
    pub voting_period_ms: u64,
    /// How long a proposal that has passed must wait.
    pub timelock_ms: u64,
    /// The share of each removal certificate that goes to the buffer, in hundredths of a percent.
    pub buffer_basis_points: u64,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            heartbeat_ms: Timestamp::MINUTE_MS,
            propose_timeout_ms: 3_000,
            vote_timeout_ms: 1_000,
            clock_tolerance_ms: 10_000,
            approval_basis_points: 5_000,
            voting_period_ms: 14 * Timestamp::DAY_MS,
            timelock_ms: 2 * Timestamp::DAY_MS,
            buffer_basis_points: 1_000,
        }
    }
}

impl Record for Parameters {
    const TABLE: Table = Table::Parameters;
    type Key = ();

    fn key(&self) {}
}

impl Parameters {
    /// Looks up the field that `parameter` names.
    pub fn value(mut self, parameter: Parameter) -> u64 {
        *self.value_mut(parameter)
    }

    pub(crate) fn value_mut(&mut self, parameter: Parameter) -> &mut u64 {
        match parameter {
            Parameter::HeartbeatMs => &mut self.heartbeat_ms,
            Parameter::ProposeTimeoutMs => &mut self.propose_timeout_ms,
            Parameter::VoteTimeoutMs => &mut self.vote_timeout_ms,
            Parameter::ClockToleranceMs => &mut self.clock_tolerance_ms,
            Parameter::ApprovalBasisPoints => &mut self.approval_basis_points,
            Parameter::VotingPeriodMs => &mut self.voting_period_ms,
            Parameter::TimelockMs => &mut self.timelock_ms,
            Parameter::BufferBasisPoints => &mut self.buffer_basis_points,
        }
    }
}
