//! Numbers, times and words, as every page writes them.

use std::fmt::Display;

use daucus_runtime::credit::CreditSymbol;
use daucus_runtime::value::{Amount, Period, Symbol, Timestamp};
use maud::{Markup, html};

use crate::{Rendered, Request};

fn grouped(mut number: String) -> String {
    let whole = number.find('.').unwrap_or(number.len());
    (1..=whole.saturating_sub(1) / 3).for_each(|group| number.insert(whole - 3 * group, ','));
    number
}

/// Every decimal place, and commas between the thousands.
pub fn number(value: impl Display) -> Markup {
    html! { span.number { (grouped(value.to_string())) } }
}

/// A number, and what it counts.
pub fn amount(value: impl Display, unit: impl Display) -> Markup {
    html! { (number(value)) " " (unit) }
}

/// No sum of the ledger's amounts comes near the limit.
pub fn sum(amounts: impl IntoIterator<Item = Amount>) -> Amount {
    Amount(amounts.into_iter().fold(0, |sum, amount| sum.saturating_add(amount.0)))
}

/// What a symbol's amounts count, such as `tonnes CO2e`. USDC and GOV count only themselves.
pub fn unit(request: &Request, symbol: &Symbol) -> Rendered<&'static str> {
    Ok(request.record::<CreditSymbol>(symbol)?.map_or("", |it| it.benefit.unit()))
}

/// A user's own words, which cannot turn the text around them.
pub fn words(text: impl Display) -> Markup {
    html! { bdi.words { (text) } }
}

/// A sentence of the ledger's, with its amounts and times written as the pages write them.
pub fn prose(sentence: impl Display) -> Markup {
    let sentence = sentence.to_string();
    let rewritten = |token: &str| {
        let (opening, token) = token.split_at(usize::from(token.starts_with('(')));
        let word = token.trim_end_matches([',', '.', ':', ';', ')']);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_amount = word
            .split_once('.')
            .is_some_and(|(whole, part)| is_digits(whole) && is_digits(part) && [3, 6].contains(&part.len()));
        let at = word.parse::<Timestamp>().ok().filter(|_| word.ends_with('Z'));
        let plain = if is_amount { grouped(word.into()) } else { at.map_or(word.into(), minute) };
        format!("{opening}{plain}{}", &token[word.len()..])
    };
    words(sentence.split(' ').map(rewritten).collect::<Vec<_>>().join(" "))
}

pub fn code(text: impl Display) -> Markup {
    html! { code { (text) } }
}

fn minute(at: Timestamp) -> String {
    at.to_string().get(..16).unwrap_or_default().replace('T', " ") + " UTC"
}

pub fn time(at: Timestamp) -> Markup {
    html! { time datetime=(at) { (minute(at)) } }
}

/// A period, of which either end may be open.
pub fn period(period: Period) -> String {
    match (period.from == Timestamp::default(), period.until == Timestamp::MAX) {
        (true, true) => "with no end".into(),
        (true, false) => format!("until {}", period.until.minus_ms(1).date()),
        (false, true) => format!("from {}, with no end", period.from.date()),
        (false, false) => period.to_string(),
    }
}

/// A word of the ledger's, such as `in_transit`, as people write it.
pub fn label(word: impl Display) -> String {
    let word = word.to_string().replace('_', " ");
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_has_its_amounts_and_times_rewritten_and_nothing_else() {
        let said = prose("Sold 1234.500000 of 20261 (12000.250 kg) at 2026-10-01T08:30:00Z, for 1234.5.").into_string();
        assert!(
            said.contains("Sold 1,234.500000 of 20261 (12,000.250 kg) at 2026-10-01 08:30 UTC, for 1234.5."),
            "{said}"
        );
    }
}
