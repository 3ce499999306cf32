//! Instants, in UTC.

use std::fmt;
use std::str::FromStr;

use borsh::io::{self, Read};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use jiff::tz::Offset;
use macro_rules_attribute::apply;

use super::BadValue;
use super::amount::write_digits;

/// Milliseconds since 1970, up to the year 9999. Written as RFC 3339.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshSchema)]
pub struct Timestamp(u64);

impl Timestamp {
    /// The latest time that there can be: the first instant of the year 9999.
    pub const MAX: Self = Self(253_370_764_800_000);
    /// The milliseconds in a minute.
    pub const MINUTE_MS: u64 = 60_000;
    /// The milliseconds in an hour.
    pub const HOUR_MS: u64 = 60 * Self::MINUTE_MS;
    /// The milliseconds in a day; leap seconds do not count.
    pub const DAY_MS: u64 = 24 * Self::HOUR_MS;

    /// Saturates at [`Timestamp::MAX`].
    pub fn from_ms(ms: u64) -> Self {
        Self(ms).min(Self::MAX)
    }

    /// The milliseconds since the start of 1970.
    pub fn ms(self) -> u64 {
        self.0
    }

    /// That much later, but never past [`Timestamp::MAX`].
    pub fn plus_ms(self, ms: u64) -> Self {
        Self::from_ms(self.0.saturating_add(ms))
    }

    /// That much earlier, but never before 1970.
    pub fn minus_ms(self, ms: u64) -> Self {
        Self(self.0.saturating_sub(ms))
    }

    /// Zero if `earlier` is not earlier.
    pub fn ms_since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The calendar year that it falls in, in UTC.
    pub fn year(self) -> u16 {
        self.civil().year().unsigned_abs()
    }

    /// The months from the start of 1970 to the one that it falls in, in UTC.
    pub(crate) fn month(self) -> u32 {
        let civil = self.civil();
        u32::from(civil.year().unsigned_abs() - 1970) * 12 + u32::from(civil.month().unsigned_abs() - 1)
    }

    /// The day alone, as `2026-03-02`.
    pub fn date(self) -> String {
        self.civil().date().to_string()
    }

    fn civil(self) -> jiff::civil::DateTime {
        let instant = jiff::Timestamp::from_millisecond(self.0.cast_signed());
        Offset::UTC.to_datetime(instant.expect("timestamps are bounded to years that jiff covers"))
    }
}

impl TryFrom<jiff::Timestamp> for Timestamp {
    type Error = BadValue;

    fn try_from(instant: jiff::Timestamp) -> Result<Self, BadValue> {
        let within = u64::try_from(instant.as_millisecond()).ok().map(Self).filter(|time| *time <= Self::MAX);
        within.ok_or_else(|| BadValue::new(format!("{instant} is not between 1970 and 9998")))
    }
}

impl FromStr for Timestamp {
    type Err = BadValue;

    /// Reads RFC 3339, or a date alone as its first instant in UTC.
    fn from_str(text: &str) -> Result<Self, BadValue> {
        let full = if text.len() == "2026-03-02".len() { format!("{text}T00:00:00Z") } else { text.to_owned() };
        let instant = full.parse::<jiff::Timestamp>();
        instant.map_err(|_| BadValue::expected(text, "a time such as 2026-03-02 or 2026-03-02T08:10:00Z"))?.try_into()
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.civil();
        let mut text = *b"YYYY-MM-DDThh:mm:ss.fffZ";
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(i16::from);
        let numbers = [time.year(), month, day, hour, minute, second, time.millisecond()];
        for (number, places) in numbers.into_iter().zip([0..4, 5..7, 8..10, 11..13, 14..16, 17..19, 20..23]) {
            write_digits(number.unsigned_abs().into(), &mut text[places]);
        }
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl BorshDeserialize for Timestamp {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let time = Self(u64::deserialize_reader(reader)?);
        if time <= Self::MAX { Ok(time) } else { Err(BadValue::new("a time is past the year 9998").into()) }
    }
}

json_string!(Timestamp, "An RFC 3339 time, to the millisecond");

/// The time from `from` up to, but not including, `until`.
#[apply(input)]
#[derive(Copy)]
pub struct Period {
    /// Its first instant.
    pub from: Timestamp,
    /// The first instant after it.
    pub until: Timestamp,
}

impl Period {
    /// Whether `time` is at or after its start, and before its end.
    pub fn contains(&self, time: Timestamp) -> bool {
        (self.from..self.until).contains(&time)
    }

    pub(crate) fn overlaps(&self, other: &Period) -> bool {
        self.from < other.until && other.from < self.until
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from.date(), self.until.minus_ms(1).date())
    }
}
