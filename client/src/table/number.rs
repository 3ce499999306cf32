//! Numbers as spreadsheets write them: `1234.5`, `1.234,5`, `1,234.5`, `1 234,5`.

use daucus_runtime::value::BadValue;

use super::problems::quoted;
use crate::{Advice, Advised};

/// What stands between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

/// What may stand between thousands, whichever the decimal mark is.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Whether these are a number's digits in threes, or all in one piece.
fn are_thousands(groups: &[&str]) -> bool {
    match groups {
        [] | [_] => true,
        [first, rest @ ..] => {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
        }
    }
}

/// `text` in plain form, if it is a number when read with this decimal mark.
fn read_with(text: &str, decimal: Decimal) -> Option<String> {
    let (mark, grouping) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let text = text.strip_prefix('+').unwrap_or(text);
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let groups: Vec<_> = whole.split(|mark| mark == grouping || SPACERS.contains(&mark)).collect();
    let well_grouped = are_thousands(&groups) && !(whole.is_empty() && fraction.is_empty());
    let whole = groups.concat();
    let fraction = fraction.trim_end_matches('0');
    let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    (well_grouped && all_digits).then(|| format!("{whole:0>1}.{fraction:0<1}"))
}

/// A computed number carries binary noise (6750.7 - 3500.1 is 3250.6000000000004), far below any unit that we count in.
pub fn without_noise(plain: String) -> String {
    let is_noisy = plain.split_once('.').is_some_and(|(_, fraction)| fraction.len() > 9) || plain.contains("e-");
    let rounded = plain.parse::<f64>().ok().filter(|_| is_noisy).map(|number| format!("{number:.9}"));
    rounded.map_or(plain, |rounded| rounded.trim_end_matches('0').trim_end_matches('.').into())
}

/// The decimal mark that the file's numbers show, if they agree.
pub(super) fn infer<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Decimal> {
    super::unanimous(texts.filter_map(|text| {
        match (read_with(text, Decimal::Point), read_with(text, Decimal::Comma)) {
            (Some(_), None) => Some(Decimal::Point),
            (None, Some(_)) => Some(Decimal::Comma),
            _ => None,
        }
    }))
}

/// `5e-05` or `6.750E+03`. One whose digits stop short of the units may have been rounded, and is refused.
fn with_exponent(text: &str) -> Option<Result<String, Advised>> {
    let plain = text.replace(',', ".");
    let (digits, exponent) = plain.split_once(['e', 'E'])?;
    let number = plain.parse::<f64>().ok().filter(|number| (0.0..1e15).contains(number))?;
    let decimals = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    if number > 0.0 && exponent.parse::<usize>().is_ok_and(|exponent| exponent > decimals) {
        let trouble = format!("{text} may have been rounded by a spreadsheet; show the column with all its digits");
        return Some(Err(trouble.into()));
    }
    Some(Ok(without_noise(number.to_string())))
}

/// `$5`, `US$ 5` or `5 USDC`, as `5`. Another currency's sign stays, and so is refused.
pub(super) fn without_dollars(text: &str) -> &str {
    let bare = |sign| text.strip_prefix(sign).or(text.strip_suffix(sign));
    ["USDC", "USD", "US$", "$"].into_iter().find_map(bare).map_or(text, str::trim)
}

/// `text` in plain form.
pub(super) fn read(text: &str, decimal: Option<Decimal>) -> Result<String, Advised> {
    if let Some(number) = with_exponent(text) {
        return number;
    }
    match [Decimal::Point, Decimal::Comma]
        .map(|mark| read_with(text, mark).filter(|_| decimal.is_none_or(|it| it == mark)))
    {
        [Some(point), Some(comma)] if point != comma => {
            Err(Advice::NameDecimalMark.about(format_args!("{text:?} could be {point} or {comma}")))
        }
        [Some(plain), _] | [_, Some(plain)] => Ok(without_noise(plain)),
        [None, None] => Err(format!("{} is not a positive number", quoted(text)).into()),
    }
}

/// `28571`, `28,571`, `28.571`, `28 571` or `28571.000`. Where only a whole number can stand, none of those is ambiguous,
/// and `28.000` is read as thousands.
pub(crate) fn whole(text: &str) -> Result<u64, BadValue> {
    let readings = [Decimal::Point, Decimal::Comma].map(|decimal| read_with(text, decimal));
    let wholes = readings.iter().filter_map(|plain| plain.as_ref()?.strip_suffix(".0")?.parse().ok());
    wholes.max().ok_or_else(|| BadValue::expected(text, "a whole number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_may_have_a_dollar_sign_and_no_other() {
        let sum = |text| read(without_dollars(text), None).ok();
        for text in ["$1,234.50", "US$ 1.234,50", "1234.5 USDC", "USD\u{a0}1234.5"] {
            assert_eq!(sum(text).unwrap(), "1234.5", "{text}");
        }
        assert_eq!([sum("R$ 5"), sum("5 R$"), sum("-$5")], [None, None, None]);
    }

    #[test]
    fn a_number_that_can_be_read_one_way_is_read() {
        for text in ["1234.5", "1234,50", "1.234,5", "1,234.5", "1 234,5", "1'234.500000"] {
            assert_eq!(read(text, None).unwrap(), "1234.5", "{text}");
        }
        assert_eq!(read("1.234.567", None).unwrap(), "1234567.0");
        assert_eq!(read("0,125", None).unwrap(), "0.125");
        assert_eq!(read("3250.6000000000004", None).unwrap(), "3250.6");
        assert_eq!(read("5E-05", None).unwrap(), "0.00005");
        assert_eq!(read("6,750E+03", None).unwrap(), "6750");
        for text in ["-1", "NaN", "6.75E+03", "1e3", "12,34.5", "1.2.3", ".", "(5)"] {
            assert!(read(text, None).is_err(), "{text}");
        }
    }

    #[test]
    fn an_ambiguous_number_is_settled_by_the_rest_of_the_file_or_refused() {
        assert_eq!(
            read("1.234", infer(["1.234", "500"].into_iter())).unwrap_err().advice(),
            Some(Advice::NameDecimalMark)
        );
        assert!(read("1.234", infer(["2,5", "2.5"].into_iter())).is_err());
        assert_eq!(read("1.234", infer(["1.234", "2,5"].into_iter())).unwrap(), "1234.0");
        assert_eq!(read("1.234", infer(["1.234", "2.5"].into_iter())).unwrap(), "1.234");
    }

    #[test]
    fn a_whole_number_has_its_thousands_in_threes_and_no_fraction() {
        for text in ["28571", "28,571", "28.571", "28 571", "28571.0", "28571.000", "28.571,00", "28,571.000"] {
            assert_eq!(whole(text), Ok(28_571), "{text}");
        }
        for text in ["0.500", "1,2,345", "28571.5", "1234,567", "", "-1"] {
            assert!(whole(text).is_err(), "{text}");
        }
    }
}
