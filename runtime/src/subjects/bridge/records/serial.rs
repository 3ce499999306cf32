//! Reading other registries' serial numbers. What is accepted here is part of the protocol.

use std::ops::RangeInclusive;

use crate::limits;
use crate::names::{Numbering, SerialRange};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::value::{Country, Name};

/// Leaves room to add one to any serial number.
const MOST_DIGITS: usize = 18;

/// All that a serial number says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Serial {
    /// The tonnes that it names, as numbers.
    pub range: SerialRange,
    /// Absent if its code is no country's.
    pub country: Option<Country>,
    /// The first and the last day of a Verra vintage, each as year, month and day.
    pub days: Option<[(u16, u8, u8); 2]>,
    /// The years that its vintage may be called by. A CDM serial has none.
    pub vintages: Option<RangeInclusive<u16>>,
    /// Its text before, between and after the range's two numbers.
    spelling: [String; 3],
}

impl Serial {
    /// Spaces and the case of letters do not count.
    pub fn read(text: &Name) -> Result<Self, Refusal> {
        let plain = text.replace(' ', "").to_ascii_uppercase();
        let parts: Vec<_> = plain.split('-').collect();
        let is_plain =
            parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        let serial = verra(&parts).or_else(|| gold_standard(&parts)).or_else(|| cdm(&parts));
        let is_sound = |it: &Self| is_plain && (1..=limits::AMOUNT).contains(&it.range.amount().0);
        serial.filter(is_sound).ok_or_else(|| Refusal::UnreadableSerial { serial: text.clone() })
    }

    /// As [`Serial::read`], for the forms that these rules take.
    pub(crate) fn read_under(rules: &Rules, text: &Name) -> Result<Self, Refusal> {
        let serial = Self::read(text)?;
        if rules.reads_every_real_serial {
            return Ok(serial);
        }
        let is_older = matches!(serial.range.numbering, Numbering::GoldStandard { .. })
            && serial.spelling[0].split('-').nth(3).is_some_and(|project| !project.starts_with("GS"));
        if is_older {
            return Err(Refusal::UnreadableSerial { serial: text.clone() });
        }
        Ok(Self { country: serial.country.filter(|country| *country != Country::INTERNATIONAL), ..serial })
    }

    /// The serial that the source would give to a part of this range.
    pub fn of_part(&self, part: SerialRange) -> String {
        let [before, between, after] = &self.spelling;
        format!("{before}{}{between}{}{after}", part.first, part.last)
    }

    /// Whether the two differ in their range alone.
    pub fn is_spelt_like(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

fn number<N: std::str::FromStr>(digits: &str) -> Option<N> {
    (digits.len() <= MOST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}

/// `DDMMYYYY`.
fn day(text: &str) -> Option<(u16, u8, u8)> {
    let day = number(text.get(..2)?)?;
    let month = number(text.get(2..4)?)?;
    let year = number(text.get(4..)?)?;
    (text.len() == 8 && (1..=31).contains(&day) && (1..=12).contains(&month)).then_some((year, month, day))
}

/// `batch-first-last-[VCS-]VCU-body-admin-CC-[scope-]project-DDMMYYYY-DDMMYYYY-flag`
fn verra(parts: &[&str]) -> Option<Serial> {
    let [batch, first, last, rest @ ..] = parts else { return None };
    let ["VCU", _body, _admin, country, scope @ .., project, start, end, _flag] =
        rest.strip_prefix(&["VCS"]).unwrap_or(rest)
    else {
        return None;
    };
    let numbering = Numbering::Verra { project: number(project)? };
    let start = day(start)?;
    let end = day(end)?;
    (scope.len() <= 1 && start <= end && number::<u64>(batch).is_some()).then_some(Serial {
        range: SerialRange { numbering, first: number(first)?, last: number(last)? },
        country: country.parse().ok(),
        days: Some([start, end]),
        vintages: Some(start.0..=end.0),
        spelling: [format!("{batch}-"), "-".into(), format!("-{}", rest.join("-"))],
    })
}

/// `GS1-1-CC-[GS]project-type-vintage-batch-first-last`. Older serials lack the second `GS`, and are of the same series.
fn gold_standard(parts: &[&str]) -> Option<Serial> {
    let [start @ .., first, last] = parts else { return None };
    let ["GS1", "1", country, project, _type, vintage, batch] = start else { return None };
    let numbering = Numbering::GoldStandard {
        project: number(project.strip_prefix("GS").unwrap_or(project))?,
        batch: number(batch)?,
    };
    Some(Serial {
        range: SerialRange { numbering, first: number(first)?, last: number(last)? },
        country: country.parse().ok(),
        days: None,
        vintages: Some(number(vintage)?..=number(vintage)?),
        spelling: [format!("{}-", start.join("-")), "-".into(), String::new()],
    })
}

/// `CC-5-first-2-2-0-project - CC-5-last-2-2-0-project`
fn cdm(parts: &[&str]) -> Option<Serial> {
    let ([country, "5", first, tail @ ..], [same_country, "5", last, same_tail @ ..]) = parts.split_at_checked(7)?
    else {
        return None;
    };
    let numbering = Numbering::Cdm { project: number(tail.last()?)? };
    (country == same_country && tail == same_tail).then_some(Serial {
        range: SerialRange { numbering, first: number(first)?, last: number(last)? },
        country: country.parse().ok(),
        days: None,
        vintages: None,
        spelling: [
            format!("{country}-5-"),
            format!("-{} - {country}-5-", tail.join("-")),
            format!("-{}", tail.join("-")),
        ],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<Serial> {
        Serial::read(&text.parse().unwrap()).ok()
    }

    #[test]
    fn each_form_gives_its_range_and_is_written_back_as_it_was() {
        for (text, numbering, first, last) in [
            ("77-100-109-VCS-VCU-12-VER-BR-14-10-01012020-31122020-1", Numbering::Verra { project: 10 }, 100, 109),
            ("77-100-100-VCU-034-APX-BR-10-01072019-30062020-0", Numbering::Verra { project: 10 }, 100, 100),
            ("GS1-1-KE-GS55-16-2024-901-1-20", Numbering::GoldStandard { project: 55, batch: 901 }, 1, 20),
            ("RW-5-500-2-2-0-70 - RW-5-600-2-2-0-70", Numbering::Cdm { project: 70 }, 500, 600),
        ] {
            let serial = read(text).unwrap();
            assert_eq!(serial.range, SerialRange { numbering, first, last });
            assert_eq!(serial.of_part(serial.range), text);
            assert_eq!(read(&text.to_lowercase().replace('-', " - ")), Some(serial));
        }
    }

    #[test]
    fn what_is_not_clearly_one_range_is_not_read() {
        for text in [
            "77-109-100-VCS-VCU-12-VER-BR-14-10-01012020-31122020-1",
            "77-100-109-VCS-VCU-12-VER-BR-14-15-10-01012020-31122020-1",
            "77-100-109-VCS-VCU-12-VER-BR-14-10-01132020-31122020-1",
            "77-100-109-VCS-VCU-12-VER-BR-14-10-01012020-31122020",
            "GS1-1-KE-GS55-16-2024-901-+1-20",
            "GS1-1-KE-GS55-16-2024-901-1-1000000001",
            "GS1-1-KE-GS55-16-2024-901-18446744073709551615-18446744073709551615",
            "GS1-1-KE-GS55-é-2024-901-1-20",
            "RW-5-500-2-2-0-70 - RW-5-600-2-2-0-71",
            "RW-5-500-2-2-0-70",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
