//! One direction of a site's line, as both the proxy and the simulator model it.

/// Carries bytes at a fixed rate, first come first served. Times are in microseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pipe {
    /// Absent if it carries anything at once.
    kbit_per_second: Option<u64>,
    free_at: u64,
}

impl Pipe {
    pub fn new(kbit_per_second: Option<u64>) -> Self {
        Self { kbit_per_second, free_at: 0 }
    }

    /// Queues bytes that reach it at `now`, and returns when the last of them is through.
    pub fn carry(&mut self, bytes: usize, now: u64) -> u64 {
        let takes = self.kbit_per_second.map_or(0, |rate| (bytes as u64 * 8_000).div_ceil(rate.max(1)));
        self.free_at = self.free_at.max(now) + takes;
        self.free_at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_wait_behind_those_before_them_and_idle_time_is_not_saved_up() {
        let mut pipe = Pipe::new(Some(8_000));
        assert_eq!(pipe.carry(1_000, 0), 1_000);
        assert_eq!(pipe.carry(1_000, 500), 2_000);
        assert_eq!(pipe.carry(1_000, 9_000), 10_000);
        assert_eq!(Pipe::new(None).carry(1 << 30, 7), 7);
    }
}
