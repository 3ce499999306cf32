//! How many bytes a link may have on their way.
//!
//! Bytes that wait in a router or a socket delay the votes behind them. So the window follows the delay that frames
//! meet beyond the least that they ever meet, as LEDBAT (RFC 6817) does: it grows while that is short of a target, and
//! shrinks past it. Links that share a site's line see the same queue, and so give way together.

const LEAST_BYTES: u64 = 2 << 10;
const FIRST_BYTES: u64 = 8 << 10;
const MOST_BYTES: u64 = 8 << 20;
/// Added in each round trip, so that links on one line come to equal shares.
const FAIRNESS_BYTES: u64 = 256;
/// The queue that is aimed at, unless a quarter of a round trip is longer.
const TARGET_MS: u64 = 50;
/// A route can change, so the least delay is that of the last one or two such spans.
const MEMORY_MS: u64 = 300_000;

pub(super) struct Window {
    bytes: u64,
    /// Whether the path's limit has yet to be met, so that the window doubles in each round trip.
    is_searching: bool,
    least_one_way: Least,
    least_round_trip: Least,
}

/// What one acknowledgement showed.
pub(super) struct Sample {
    pub now: u64,
    pub bytes: u64,
    pub round_trip_ms: u64,
    /// Off by however much the two clocks differ, which cancels out.
    pub one_way_ms: i128,
    /// Whether the window was what held the sender back.
    pub was_full: bool,
}

impl Window {
    pub fn new() -> Self {
        Self {
            bytes: FIRST_BYTES,
            is_searching: true,
            least_one_way: Least::default(),
            least_round_trip: Least::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.try_into().unwrap_or(usize::MAX)
    }

    pub fn adjust(&mut self, Sample { now, bytes, round_trip_ms, one_way_ms, was_full }: Sample) {
        // The round trip also counts the queue on the way back, and the one-way delay any drift between the clocks.
        let beyond_round_trip = self.least_round_trip.excess(round_trip_ms.into(), now);
        let queue_ms = self.least_one_way.excess(one_way_ms, now).min(beyond_round_trip);
        let path_ms = round_trip_ms - beyond_round_trip;
        let target_ms = TARGET_MS.max(path_ms / 4);
        self.is_searching &= queue_ms < target_ms / 2;

        // Over one round trip, these steps scale the window by what it would take to meet the target.
        let scaled = (bytes * (path_ms + target_ms) / (path_ms + queue_ms).max(1)).clamp(bytes / 2, bytes * 2);
        let scaled = if self.is_searching { bytes * 2 } else { scaled + FAIRNESS_BYTES * bytes / self.bytes };
        if scaled < bytes || was_full {
            self.bytes = (self.bytes + scaled).saturating_sub(bytes).clamp(LEAST_BYTES, MOST_BYTES);
        }
    }

    /// A window that is not used goes out of date: other links may have the line by the next burst.
    pub fn rest(&mut self) {
        self.bytes = (self.bytes / 2).max(self.bytes.min(FIRST_BYTES));
        self.is_searching |= self.bytes == FIRST_BYTES;
    }
}

/// The least of recent values.
#[derive(Default)]
struct Least {
    span: u64,
    in_this_span: Option<i128>,
    in_the_last: Option<i128>,
}

impl Least {
    /// Notes a value, and returns how far it is above the least.
    fn excess(&mut self, value: i128, now: u64) -> u64 {
        if now / MEMORY_MS != self.span {
            *self = Self { span: now / MEMORY_MS, in_this_span: None, in_the_last: self.in_this_span };
        }
        let least = self.in_this_span.map_or(value, |least| least.min(value));
        self.in_this_span = Some(least);
        (value - self.in_the_last.map_or(least, |earlier| earlier.min(least))).try_into().unwrap_or(u64::MAX)
    }
}
