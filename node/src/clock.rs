//! This machine's clock.

use std::time::{SystemTime, UNIX_EPOCH};

use daucus_runtime::value::Timestamp;

/// The wall clock's reading, to the millisecond. It can jump, so it is not for timers.
pub fn now() -> Timestamp {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Timestamp::from_ms(since_1970.as_millis().try_into().unwrap_or(u64::MAX))
}
