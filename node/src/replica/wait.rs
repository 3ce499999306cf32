//! Waiting for a peer's answer. On a slow link every answer is late, so the wait goes on while bytes are arriving.

use super::MESSAGE_BYTES;

/// A peer that sends nothing for this long is not answering. It is longer than TCP takes to make good a few losses.
pub(super) const STALL_MS: u64 = 5_000;
/// A peer may not drag an answer out. It has this long, and as long again as its bytes would take at the slowest rate.
pub(super) const LONGEST_MS: u64 = 60_000;
const SLOWEST_BYTES_PER_MS: u64 = 32;
const MOST_DOUBLINGS: u32 = 4;

/// How long a peer that has failed us is left alone. Each of its earlier `failures` doubles that, up to 32 seconds.
pub(super) fn penalty_ms(failures: u32) -> u64 {
    250 << failures.min(7)
}

#[derive(Clone, Copy)]
pub(super) struct Wait {
    stall_ms: u64,
    /// How many bytes had come when we last looked.
    received: u64,
    stalls_at: u64,
    ends_at: u64,
    /// How many had come at the start.
    received_before: u64,
}

impl Wait {
    /// Each of the `failures` before it doubles the wait, so that the slowest link gets through in the end.
    pub fn new(stall_ms: u64, failures: u32, received: u64, ticks: u64) -> Self {
        let doublings = failures.min(MOST_DOUBLINGS);
        let stall_ms = stall_ms << doublings;
        Self {
            stall_ms,
            received,
            stalls_at: ticks + stall_ms,
            ends_at: ticks + (LONGEST_MS << doublings),
            received_before: received,
        }
    }

    /// `received` counts the bytes that the answer would come among.
    pub fn is_over(&mut self, received: u64, ticks: u64) -> bool {
        if received != self.received {
            self.received = received;
            self.stalls_at = ticks + self.stall_ms;
        }
        self.due() <= ticks
    }

    pub fn due(&self) -> u64 {
        let bytes = self.received.saturating_sub(self.received_before).min(MESSAGE_BYTES as u64);
        self.stalls_at.min(self.ends_at + bytes / SLOWEST_BYTES_PER_MS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lasts_ms(failures: u32, received: impl Fn(u64) -> u64) -> u64 {
        let mut wait = Wait::new(STALL_MS, failures, 0, 0);
        (0..).step_by(100).find(|ticks| wait.is_over(received(*ticks), *ticks)).unwrap()
    }

    #[test]
    fn it_lasts_while_bytes_come_but_not_for_ever() {
        assert_eq!(lasts_ms(0, |_| 0), STALL_MS);
        assert_eq!(lasts_ms(0, |ticks| ticks.min(20_000)), 20_000 + STALL_MS);
        assert_eq!(lasts_ms(0, |ticks| ticks / 2_000 % 2), LONGEST_MS);
        assert_eq!(lasts_ms(2, |ticks| ticks / 2_000 % 2), 4 * LONGEST_MS);
        assert_eq!(lasts_ms(0, |ticks| 16 * ticks), 2 * LONGEST_MS);
        assert!(lasts_ms(0, |ticks| 1_000 * ticks) < 4 * LONGEST_MS);
    }
}
