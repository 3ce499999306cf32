//! Periods as people write them.

use daucus_runtime::value::{BadValue, Period, Timestamp};

/// The end of a period. A day alone counts in full, as people expect of "until 31 December".
pub fn read_end(text: &str) -> Result<Timestamp, BadValue> {
    Ok(text.parse::<Timestamp>()?.plus_ms(if text.contains(':') { 0 } else { Timestamp::DAY_MS }))
}

/// A year (`2026`), a quarter (`2026-Q2`), a month (`2026-06`), or a first and a last day (`2026-01-01..2026-06-30`).
pub fn read(text: &str) -> Result<Period, BadValue> {
    let expected = || BadValue::expected(text, "a period, such as 2026, 2026-Q2, 2026-06 or 2026-01-01..2026-06-30");
    if let Some((from, until)) = text.split_once("..") {
        let period = Period { from: from.parse()?, until: read_end(until)? };
        let reversed = || BadValue::expected(text, "a period that ends after it starts");
        return if period.from < period.until { Ok(period) } else { Err(reversed()) };
    }
    let (year, first, last) = months(&text.to_uppercase()).ok_or_else(expected)?;
    let start = |year: u16, month: u8| format!("{year}-{month:02}-01").parse();
    Ok(Period { from: start(year, first)?, until: start(year + u16::from(last / 12), last % 12 + 1)? })
}

/// The year of a year, a quarter or a month, and its first and last months.
fn months(text: &str) -> Option<(u16, u8, u8)> {
    let year = text.get(..4)?.parse().ok()?;
    let number = |digits: &str, most| digits.parse().ok().filter(|number: &u8| (1..=most).contains(number));
    let (first, last) = match text[4..].strip_prefix('-') {
        None if text.len() == 4 => (1, 12),
        None => return None,
        Some(part) => match part.strip_prefix('Q') {
            Some(quarter) => number(quarter, 4).map(|quarter| (3 * quarter - 2, 3 * quarter))?,
            None => number(part, 12).map(|month| (month, month))?,
        },
    };
    Some((year, first, last))
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn a_year_a_quarter_and_a_month_are_their_days() {
        for (short, days) in [
            ("2026", "2026-01-01..2026-12-31"),
            ("2026-q1", "2026-01-01..2026-03-31"),
            ("2026-Q4", "2026-10-01..2026-12-31"),
            ("2028-02", "2028-02-01..2028-02-29"),
        ] {
            assert_eq!(read(short).unwrap(), read(days).unwrap(), "{short}");
        }
        for bad in ["2026-Q5", "2026-13", "2026-0", "2026-06-30", "20260", "202é", "", "2026-06-30..2026-01-01"] {
            assert!(read(bad).unwrap_err().to_string().contains("a period"), "{bad}");
        }
    }
}
