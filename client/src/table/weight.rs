//! Weights in kilograms, tonnes or pounds, with the unit in the header or in the cell.

use std::fmt;

use daucus_runtime::value::Grams;

use super::problems::quoted;
use crate::Advised;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Kilogram,
    Tonne,
    Pound,
}

impl Unit {
    /// A "ton" is not among them, since it is 907, 1,000 or 1,016 kg by the country.
    pub fn named(word: &str) -> Option<Self> {
        match word.trim_end_matches('.').to_lowercase().trim_end_matches('s') {
            "kg" | "kilo" | "quilo" | "kilogram" | "quilograma" => Some(Self::Kilogram),
            "t" | "mt" | "tonne" | "tonelada" | "metricton" => Some(Self::Tonne),
            "lb" | "pound" | "libra" => Some(Self::Pound),
            _ => None,
        }
    }

    /// That of `Peso Bruto (t)` or `gross_lb`.
    pub fn in_header(header: &str) -> Option<Self> {
        header.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).and_then(Self::named)
    }

    fn micrograms(self) -> u128 {
        match self {
            Self::Kilogram => 1_000_000_000,
            Self::Tonne => 1_000_000_000_000,
            Self::Pound => 453_592_370,
        }
    }

    /// `plain` is digits, with a point. Pounds come to the nearest gram; the others must be whole grams.
    pub(super) fn grams(self, plain: &str) -> Result<Grams, Advised> {
        let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
        let exact = || {
            let scaled = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(self.micrograms())?;
            let per_gram = 10_u128.checked_pow(u32::try_from(fraction.len()).ok()? + 6)?;
            Some((u64::try_from(scaled.checked_add(per_gram / 2)? / per_gram).ok()?, scaled % per_gram == 0))
        };
        match exact() {
            Some((grams, is_whole)) if is_whole || self == Self::Pound => Ok(Grams(grams)),
            Some(_) => Err(format!("{plain} {self} is finer than a gram").into()),
            None => Err(format!("{plain} {self} is not a weight that a load can have").into()),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Kilogram => "kg",
            Self::Tonne => "t",
            Self::Pound => "lb",
        })
    }
}

/// A cell's number, and the word after it.
pub(super) fn split(text: &str) -> (&str, &str) {
    match text.rfind(|c: char| c.is_ascii_digit()) {
        Some(last) if text[last + 1..].contains(char::is_alphabetic) => (&text[..=last], text[last + 1..].trim()),
        _ => (text, ""),
    }
}

/// The unit of a cell that has `word` after its number, in a column of `stated`.
pub(super) fn unit_of(word: &str, stated: Option<Unit>) -> Result<Unit, Advised> {
    match word.to_lowercase().trim_end_matches(['.', 's']) {
        "" => stated.ok_or_else(|| "neither it nor its header has a unit; add kg, t or lb".into()),
        "ton" if stated == Some(Unit::Tonne) => Ok(Unit::Tonne),
        "ton" => Err("a ton could be metric or short; write t for tonnes, or name the column so".into()),
        _ => Unit::named(word).ok_or_else(|| format!("{} is not kg, t or lb", quoted(word)).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unit_comes_to_grams_and_only_pounds_are_rounded() {
        assert_eq!(Unit::Tonne.grams("6.75"), Ok(Grams(6_750_000)));
        assert_eq!(Unit::Kilogram.grams("3500"), Ok(Grams(3_500_000)));
        assert_eq!(Unit::Pound.grams("10000.0"), Ok(Grams(4_535_924)));
        for (unit, plain) in [(Unit::Tonne, "0.0000005"), (Unit::Kilogram, "-1"), (Unit::Tonne, &"9".repeat(40))] {
            assert!(unit.grams(plain).is_err(), "{plain}");
        }
    }

    #[test]
    fn a_cells_own_unit_goes_before_its_columns_and_a_ton_is_not_guessed_at() {
        let unit = |text, stated| unit_of(split(text).1, stated).ok();
        assert_eq!(unit("6,75 t", Some(Unit::Kilogram)), Some(Unit::Tonne));
        assert_eq!(unit("7000LBS.", None), Some(Unit::Pound));
        assert_eq!(unit("6.75E+03", Some(Unit::Kilogram)), Some(Unit::Kilogram));
        assert_eq!(unit("6 ton", Some(Unit::Tonne)), Some(Unit::Tonne));
        assert_eq!([unit("6 tons", Some(Unit::Kilogram)), unit("6", None), unit("6 m", Some(Unit::Tonne))], [None; 3]);
    }
}
