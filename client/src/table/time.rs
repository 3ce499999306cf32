//! Dates and times as spreadsheets write them. This machine's own time zone never counts.

use std::str::FromStr;

use daucus_runtime::value::Timestamp;
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};

use super::cell::Cell;
use super::grid::Form;
use super::problems::quoted;
use crate::{Advice, Advised};

/// The first letters of each month, in English and in Portuguese.
const MONTHS: [&str; 2] =
    ["jan feb mar apr may jun jul aug sep oct nov dec", "jan fev mar abr mai jun jul ago set out nov dez"];

/// How to read a date such as 03/04/2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// Day first.
    Dmy,
    /// Month first.
    Mdy,
}

/// A time zone, read from its name or from its offset.
#[derive(Clone, Debug)]
pub struct Zone(TimeZone);

impl FromStr for Zone {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let zone = offset(text).map(TimeZone::fixed).or_else(|| TimeZone::get(text).ok());
        zone.map(Self).ok_or_else(|| "it is not a time zone, such as America/Sao_Paulo or -03:00".into())
    }
}

/// `Z`, `UTC`, `-03:00`, `-0300`, `GMT-3`.
fn offset(text: &str) -> Option<Offset> {
    let text = text.to_ascii_uppercase();
    let shift = ["UTC", "GMT", "Z"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(&text);
    let (sign, digits) = match shift.split_at_checked(1) {
        None if shift.is_empty() && !text.is_empty() => return Some(Offset::UTC),
        Some(("+", digits)) => (1, digits),
        Some(("-", digits)) => (-1, digits),
        _ => return None,
    };
    let (hours, minutes) = digits
        .split_once(':')
        .or_else(|| digits.split_at_checked(2).filter(|_| digits.len() == 4))
        .unwrap_or((digits, "0"));
    let hours = hours.parse::<u8>().ok()?;
    let minutes = minutes.parse::<u8>().ok().filter(|minutes| *minutes < 60)?;
    Offset::from_seconds(sign * (i32::from(hours) * 3_600 + i32::from(minutes) * 60)).ok()
}

/// The date and the time of day, which starts with the digits before the first colon, or the h of `08h10`.
fn halves(text: &str) -> (&str, &str) {
    let hour = text
        .find([':', 'h'])
        .filter(|at| text[..*at].ends_with(char::is_numeric))
        .or(text.find(':'))
        .map_or(text.len(), |colon| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (text[..hour].trim_end_matches(['T', ' ', ',']), &text[hour..])
}

fn month_named(word: &str) -> Option<i8> {
    MONTHS
        .iter()
        .flat_map(|names| (1..).zip(names.split(' ')))
        .find(|(_, name)| word.starts_with(name))
        .map(|(month, _)| month)
}

fn date(text: &str, order: DateOrder) -> Option<Date> {
    let text = text.to_lowercase();
    let parts: Vec<_> =
        text.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty() && *part != "de").collect();
    let (year, month, day) = match parts[..] {
        [all] if all.len() == 8 && all.is_ascii() => (&all[..4], &all[4..6], &all[6..]),
        [month, day, year] if month.starts_with(char::is_alphabetic) => (year, month, day),
        [year, month, day] if year.len() == 4 => (year, month, day),
        // 26-03-14 may start with the year.
        [_, month, last] if last.len() == 2 && text.contains('-') && month.starts_with(char::is_numeric) => {
            return None;
        }
        [day, month, year] if order == DateOrder::Dmy || month.starts_with(char::is_alphabetic) => (year, month, day),
        [month, day, year] => (year, month, day),
        _ => return None,
    };
    let century = if year.len() == 2 { 2_000 } else { 0 };
    Date::new(
        century + year.parse::<i16>().ok()?,
        month.parse().ok().or_else(|| month_named(month))?,
        day.parse().ok()?,
    )
    .ok()
}

fn time_of_day(text: &str) -> Option<(Time, Option<Offset>)> {
    if text.is_empty() {
        return Some((Time::midnight(), None));
    }
    let text = text.replacen('h', ":", 1);
    let (clock, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(text.len()));
    let (hour, after_hour) = clock.split_once(':')?;
    let hour = hour.parse::<u8>().ok()?;
    let rest = rest.trim().to_ascii_uppercase();
    let (hour, zone) = match rest.split_at_checked(2) {
        Some(("AM", zone)) if (1..=12).contains(&hour) => (hour % 12, zone.trim()),
        Some(("PM", zone)) if (1..=12).contains(&hour) => (hour % 12 + 12, zone.trim()),
        _ => (hour, &rest[..]),
    };
    Some((format!("{hour:02}:{after_hour}").parse().ok()?, if zone.is_empty() { None } else { Some(offset(zone)?) }))
}

/// The order that the file's dates show, if they agree.
pub(super) fn infer<'a>(texts: impl Iterator<Item = &'a str>) -> Option<DateOrder> {
    super::unanimous(texts.map(|text| halves(text).0).filter_map(|text| {
        match (date(text, DateOrder::Dmy), date(text, DateOrder::Mdy)) {
            (Some(_), None) => Some(DateOrder::Dmy),
            (None, Some(_)) => Some(DateOrder::Mdy),
            _ => None,
        }
    }))
}

pub(super) fn read(text: &str, order: Option<DateOrder>, zone: Option<&Zone>) -> Result<Timestamp, Advised> {
    let (day, clock) = halves(text);
    let readings =
        [DateOrder::Dmy, DateOrder::Mdy].map(|way| date(day, way).filter(|_| order.is_none_or(|order| order == way)));
    match (readings, time_of_day(clock)) {
        ([Some(one), Some(other)], Some(_)) if one != other => {
            Err(Advice::NameDateOrder.about(format_args!("{text:?} could be {one} or {other}")))
        }
        ([Some(date), _] | [_, Some(date)], Some((time, offset))) => {
            instant(date.to_datetime(time), offset.map(|offset| Zone(TimeZone::fixed(offset))).as_ref().or(zone))
        }
        _ => Err(format!("{} is not a date and time, such as 2026-03-02 08:10", quoted(text)).into()),
    }
}

/// A spreadsheet's number of days, as in `46216.33333`, in this century.
fn from_day_number(text: &str, form: Form) -> Option<DateTime> {
    let (days, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let day_zero = match form {
        Form::Workbook { counts_from_1904: true } => Date::constant(1904, 1, 1),
        _ => Date::constant(1899, 12, 30),
    };
    let days = days.parse::<u16>().ok()?;
    let day = day_zero.checked_add(jiff::Span::new().days(days)).ok().filter(|day| day.year() >= 2000)?;
    DateTime::from(day).checked_add(part_of_day(fraction)?).ok()
}

/// The time that the digits after a decimal mark stand for: a whole minute, if they could have been rounded from one.
fn part_of_day(digits: &str) -> Option<SignedDuration> {
    let digits = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| &digits[..digits.len().min(12)])?;
    let scale = 10_i64.pow(u32::try_from(digits.len()).ok()?);
    let scaled_seconds = i64::try_from(format!("0{digits}").parse::<u64>().ok()?).ok()? * 86_400;
    let nearest = |step: i64| (scaled_seconds + step * scale / 2) / (step * scale) * step;
    let is_minute = (nearest(60) * scale - scaled_seconds).abs() <= 86_400 / 2;
    Some(SignedDuration::from_secs(nearest(if is_minute { 60 } else { 1 })))
}

pub(super) fn of(cell: &Cell, order: Option<DateOrder>, zone: Option<&Zone>, form: Form) -> Result<Timestamp, Advised> {
    match cell {
        Cell::Time(time) => instant(*time, zone),
        Cell::Text(text) | Cell::Number(text) | Cell::Broken(text) => {
            from_day_number(text, form).map_or_else(|| read(text, order, zone), |time| instant(time, zone))
        }
    }
}

/// The time of day, if that is all that the cell holds.
pub(super) fn clock_in(cell: &Cell) -> Option<String> {
    match cell {
        // A workbook keeps one as a time on its first day.
        Cell::Time(time) => (time.year() < 1905).then(|| time.time().to_string()),
        Cell::Text(text) | Cell::Number(text) => match text.strip_prefix("0.").or(text.strip_prefix("0,")) {
            Some(fraction) => Some(Time::midnight().checked_add(part_of_day(fraction)?).ok()?.to_string()),
            None => time_of_day(text).map(|_| text.to_string()),
        },
        Cell::Broken(_) => None,
    }
}

/// One cell for a date and a time of day that have a column each.
pub(super) fn joined(day: Option<&Cell>, clock: Option<&Cell>, form: Form) -> Option<Cell> {
    let broken = |what: &str| Some(Cell::Broken(what.into()));
    let (day, clock) = match (day, clock) {
        (None, None) => return None,
        (Some(cell @ Cell::Broken(_)), _) | (_, Some(cell @ Cell::Broken(_))) => return Some(cell.clone()),
        (None, Some(_)) => return broken("a time of day with no date"),
        (Some(_), None) => return broken("a date with no time of day"),
        (Some(day), Some(clock)) => (day, clock),
    };
    let day = from_day_number(&day.spelt(), form).map_or_else(|| day.spelt(), |time| time.to_string());
    // Some programs give each half as a whole date and time.
    let whole = clock.spelt();
    let clock = clock_in(clock).or_else(|| Some(halves(&whole).1.to_owned()).filter(|half| !half.is_empty()));
    match clock {
        Some(clock) => Cell::text(&format!("{} {clock}", halves(&day).0)),
        None => broken(&format!("{}, which is not a time of day", quoted(&whole))),
    }
}

fn instant(time: DateTime, zone: Option<&Zone>) -> Result<Timestamp, Advised> {
    let zone = zone.map_or(TimeZone::UTC, |zone| zone.0.clone());
    let unclear = |_| format!("{time} is skipped or repeated by that time zone's clocks; write its offset after it");
    Timestamp::try_from(zone.to_ambiguous_timestamp(time).unambiguous().map_err(unclear)?)
        .map_err(|bad| bad.to_string().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_instant_is_read_from_each_way_of_writing_it() {
        let zone = "-03:00".parse().unwrap();
        let expected = "2026-03-25T18:10:00Z".parse().unwrap();
        for text in [
            "2026-03-25T18:10:00Z",
            "2026-03-25 15:10:00.000-03:00",
            "25/03/2026 15:10",
            "25/03/2026 15h10",
            "3/25/26 3:10 PM",
            "25.03.2026 18:10 UTC",
            "25-mar-26 15:10",
            "March 25, 2026, 15:10",
        ] {
            assert_eq!(read(text, None, Some(&zone)), Ok(expected), "{text}");
        }
        for text in
            ["2026-02-30", "26-03-14", "2026-03-25 25:00", "46106.5", "25/03/2026 15:10 BRT", "1969-12-31", "é:é"]
        {
            assert!(read(text, None, None).is_err(), "{text}");
        }
    }

    #[test]
    fn a_spreadsheets_number_of_days_is_read_alone_or_in_two_halves() {
        let text = Form::Text { delimiter: ',' };
        let number = |digits: &str| Cell::Number(digits.into());
        let read = |cell: &Cell, form| of(cell, None, None, form).ok();
        let expected = "2026-07-13T08:00:00Z".parse().ok();
        for digits in ["46216.33333", "46216,3333", "46216.333333333336"] {
            assert_eq!(read(&number(digits), text), expected, "{digits}");
        }
        assert_eq!(read(&number("44754.33333"), Form::Workbook { counts_from_1904: true }), expected);
        assert_eq!(read(&joined(Some(&number("46216")), Some(&number("0.33333")), text).unwrap(), text), expected);
        assert_eq!(read(&number("46216.33337"), text), "2026-07-13T08:00:03Z".parse().ok());
        assert_eq!([read(&number("2026"), text), read(&number("46216.-1"), text)], [None, None]);
    }

    #[test]
    fn an_ambiguous_date_is_settled_by_the_rest_of_the_file_or_refused() {
        let read_among =
            |other| read("03/04/2026", infer(["03/04/2026", other].into_iter()), None).map(Timestamp::date);
        assert_eq!(read_among("05/06/2026").unwrap_err().advice(), Some(Advice::NameDateOrder));
        assert_eq!(read_among("25/06/2026 10:00").unwrap(), "2026-04-03");
        assert_eq!(read_among("06/25/2026").unwrap(), "2026-03-04");
    }

    #[test]
    fn only_digits_are_a_part_of_a_day() {
        assert_eq!(part_of_day("50000000000000000001"), Some(SignedDuration::from_hours(12)));
        for digits in ["00000000000é000000", "500000000000x"] {
            assert_eq!(part_of_day(digits), None, "{digits}");
        }
    }
}
