//! Periods as people write them.

use daucus_runtime::value::{BadValue, Period, Timestamp};

/// The end of a period. A day alone counts in full, as people expect of "until 31 December".
pub fn read_end(text: &str) -> Result<Timestamp, BadValue> {
    Ok(text.parse::<Timestamp>()?.plus_ms(if text.contains(':') { 0 } else { Timestamp::DAY_MS }))
}

/// A year (`2026`), or a first and a last day (`2026-01-01..2026-06-30`).
pub fn read(text: &str) -> Result<Period, BadValue> {
    let year = format!("{text}-01-01..{text}-12-31");
    let ends = if text.len() == 4 { &year } else { text }.split_once("..");
    let (from, until) =
        ends.ok_or_else(|| BadValue::expected(text, "a period, such as 2026 or 2026-01-01..2026-06-30"))?;
    Ok(Period { from: from.parse()?, until: read_end(until)? })
}
