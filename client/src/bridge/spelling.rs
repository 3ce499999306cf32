//! Serials as exports spell them. The chain reads one spelling of each form, so the others are put into that here.

use daucus_runtime::bridge::Serial;
use daucus_runtime::value::BadValue;

use super::foreign;

/// What people write around and between the two ends of a range.
const FILLERS: [&str; 9] = ["TO", "FROM", "START", "END", "SERIAL", "NUMBER", "NO", "BLOCK", "AND"];

pub fn read_serial(text: &str) -> Result<Serial, BadValue> {
    // Word processors and spreadsheets make dashes of hyphens.
    let plain = text.replace(['–', '—', '‑'], "-");
    Serial::read(&plain.parse()?).or_else(|refusal| {
        let respelt = cdm(&plain).and_then(|text| Serial::read(&text.parse().ok()?).ok());
        respelt.ok_or_else(|| match foreign::kind_of(&plain) {
            Some(kind) => BadValue::new(format!("it is one of {kind}, which are not bridged")),
            None => BadValue::new(refusal),
        })
    })
}

/// One end of a CDM range, after its country: the unit's type, its number, two periods, an activity and the project. The
/// activity is 0 for all but forests, so it can be told from the project where the hyphen between them is lost.
fn end(country: &str, numbers: &[&str]) -> Option<String> {
    let (start, project) = match numbers {
        [start @ .., "0", project] if start.len() == 4 => (start, *project),
        [start @ .., joined] if start.len() == 4 => (start, joined.strip_prefix('0')?),
        _ => return None,
    };
    Some(format!("{country}-{}-0-{}", start.join("-"), project.parse::<u64>().ok()?))
}

/// Two whole ends, one end that holds both numbers, or one end alone, which is then one tonne.
fn cdm(text: &str) -> Option<String> {
    let text = text.to_ascii_uppercase();
    let mut parts = Vec::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()) {
        let (letters, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
        parts.extend([letters, digits].into_iter().filter(|part| !part.is_empty() && !FILLERS.contains(part)));
    }
    let (country, numbers) = parts.split_first()?;
    let (first, last) = match numbers.iter().position(|part| part == country) {
        Some(place) => (end(country, &numbers[..place])?, end(country, &numbers[place + 1..])?),
        None => match *numbers {
            [kind, first, last, one, other, "0", project] => (
                end(country, &[kind, first, one, other, "0", project])?,
                end(country, &[kind, last, one, other, "0", project])?,
            ),
            _ => (end(country, numbers)?, end(country, numbers)?),
        },
    };
    Some(format!("{first} - {last}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_cdm_range_is_that_range_and_an_unclear_one_is_not_read() {
        let expected = read_serial("TH-5-1001-2-2-0-70 - TH-5-1010-2-2-0-70").unwrap();
        for text in [
            "TH-5-1001-2-2-0-70 to TH-5-1010-2-2-0-70",
            "TH-5-1001-2-2-070 - TH-5-1010-2-2-070",
            "th5-1001-2-2-0-70/TH5-1010-2-2-0-0070",
            "Start: TH-5-1001-2-2-0-70, End: TH-5-1010-2-2-0-70",
            "TH-5-1001-1010-2-2-0-70",
        ] {
            assert_eq!(read_serial(text).unwrap(), expected, "{text}");
        }
        for text in [
            "TH-5-1001-2-2-170 - TH-5-1010-2-2-170",
            "TH-5-1001-2-2-0-70 to TH-5-1010-2-2-0-71",
            "TH-5-1,001-2-2-0-70 to TH-5-1,010-2-2-0-70",
            "TH-5-1001-2-2-0-70 to 1010",
            "TH-5-1001-2-2-0-70 - IN-5-1010-2-2-0-70",
            "1001-1010",
        ] {
            assert!(read_serial(text).is_err(), "{text}");
        }
    }
}
