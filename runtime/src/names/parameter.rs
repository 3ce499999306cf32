//! The settings that every validator must share. Each has compiled bounds, so that no slip can stop the chain.

use std::ops::RangeInclusive;

use macro_rules_attribute::apply;

use crate::value::Timestamp;

const SECOND: u64 = 1_000;
const MINUTE: u64 = Timestamp::MINUTE_MS;
const HOUR: u64 = Timestamp::HOUR_MS;
const DAY: u64 = Timestamp::DAY_MS;

#[apply(word)]
pub enum Parameter {
    HeartbeatMs = 1,
    ProposeTimeoutMs = 2,
    VoteTimeoutMs = 3,
    ClockToleranceMs = 4,
    ApprovalBasisPoints = 5,
    VotingPeriodMs = 6,
    TimelockMs = 7,
    BufferBasisPoints = 8,
}

impl Parameter {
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
}
