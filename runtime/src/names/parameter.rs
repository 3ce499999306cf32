//! The settings that every validator must share. Each has compiled bounds, so that no slip can stop the chain.

use std::ops::RangeInclusive;

use macro_rules_attribute::apply;

use crate::value::Timestamp;

const SECOND: u64 = 1_000;
const MINUTE: u64 = Timestamp::MINUTE_MS;
const HOUR: u64 = Timestamp::HOUR_MS;
const DAY: u64 = Timestamp::DAY_MS;

/// A setting that governance can change, within fixed bounds.
#[apply(word)]
pub enum Parameter {
    /// How long an idle chain waits before it makes an empty block.
    HeartbeatMs = 1,
    /// How long validators wait for a proposed block in the first round.
    ProposeTimeoutMs = 2,
    /// How long validators wait for the last votes in the first round.
    VoteTimeoutMs = 3,
    /// How far a block's time may be from a validator's clock in the first round.
    ClockToleranceMs = 4,
    /// A proposal passes with more than this share of all GOV, in hundredths of a percent.
    ApprovalBasisPoints = 5,
    /// How long a proposal has to pass, and then again to be executed once its timelock is over.
    VotingPeriodMs = 6,
    /// How long a proposal that has passed must wait.
    TimelockMs = 7,
    /// The share of each removal certificate that goes to the buffer, in hundredths of a percent.
    BufferBasisPoints = 8,
}

impl Parameter {
    /// Every parameter, in the order of their numbers.
    pub const ALL: &[Parameter] = &[
        Self::HeartbeatMs,
        Self::ProposeTimeoutMs,
        Self::VoteTimeoutMs,
        Self::ClockToleranceMs,
        Self::ApprovalBasisPoints,
        Self::VotingPeriodMs,
        Self::TimelockMs,
        Self::BufferBasisPoints,
    ];

    /// The values that genesis or governance may give it, in its own unit.
    pub fn bounds(self) -> RangeInclusive<u64> {
        match self {
            Self::HeartbeatMs => SECOND..=HOUR,
            Self::ProposeTimeoutMs => 100..=MINUTE,
            Self::VoteTimeoutMs => 50..=MINUTE,
            Self::ClockToleranceMs => SECOND..=10 * MINUTE,
            Self::ApprovalBasisPoints => 5_000..=9_000,
            Self::VotingPeriodMs => 10 * MINUTE..=90 * DAY,
            Self::TimelockMs => SECOND..=30 * DAY,
            Self::BufferBasisPoints => 0..=5_000,
        }
    }

    /// Giving it `value`, as people say that: "the timelock to 2 days".
    pub(crate) fn set_to(self, value: u64) -> String {
        let percent = || format!("{}.{:02}%", value / 100, value % 100);
        let (what, said) = match self {
            Self::HeartbeatMs => ("the time between empty blocks", duration(value)),
            Self::ProposeTimeoutMs => ("the wait for a proposed block", duration(value)),
            Self::VoteTimeoutMs => ("the wait for validators' votes", duration(value)),
            Self::ClockToleranceMs => ("the tolerance for validators' clocks", duration(value)),
            Self::ApprovalBasisPoints => ("the share of GOV that passes a proposal", percent()),
            Self::VotingPeriodMs => ("the voting period", duration(value)),
            Self::TimelockMs => ("the timelock", duration(value)),
            Self::BufferBasisPoints => ("the buffer's share of each removal", percent()),
        };
        format!("{what} ({self}) to {said}")
    }
}

/// In the largest unit that says it exactly.
pub(crate) fn duration(ms: u64) -> String {
    let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (SECOND, "second")];
    let (size, unit) = units.into_iter().find(|(size, _)| ms.is_multiple_of(*size)).unwrap_or((1, "millisecond"));
    format!("{} {unit}{}", ms / size, if ms == size { "" } else { "s" })
}
