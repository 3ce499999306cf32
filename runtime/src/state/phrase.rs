//! Finding a record from part of its name.

use super::{IndexEntries, KeyPart, Span};
use crate::names::{Index, Table};
use crate::value::folding::{folded, is_decoration};

/// A name can be found from each of its first this many words.
const WORDS: usize = 16;
/// An index entry holds no more of a name than this.
const INDEXED_BYTES: usize = 24;
/// From here on are the scripts that put no spaces between words.
const UNSPACED: char = '\u{2e80}';

/// What is left of a name from the start of each of its words, whatever its case, accents and punctuation.
fn tails(name: &str) -> impl Iterator<Item = String> {
    let before = [' '].into_iter().chain(name.chars());
    let is_accent = |sign| matches!(sign, '\u{300}'..='\u{36f}');
    let starts = name.char_indices().zip(before).filter(move |&((_, sign), before)| {
        !is_decoration(sign) && (sign >= UNSPACED || (is_decoration(before) && !is_accent(before)))
    });
    starts.take(WORDS).map(|((start, _), _)| folded(&name[start..]))
}

/// Unlike a text's key it has no end, so it is a prefix of every longer one.
struct Prefix<'a>(&'a str);

impl KeyPart for Prefix<'_> {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.0.bytes().take(INDEXED_BYTES));
    }
}

impl IndexEntries {
    /// Lets a [`Phrase`] find this record of `table` by `name`.
    pub(crate) fn add_name(&mut self, table: Table, name: &str) {
        tails(name).for_each(|tail| self.add(Index::Names, (table, Prefix(&tail), 0_u8)));
    }
}

/// Some words of a name, or their starts, in any order and however they are typed.
#[derive(Clone, Debug)]
pub struct Phrase(Vec<String>);

impl Phrase {
    /// `None` if `text` has nothing but spaces and punctuation.
    pub fn of(text: &str) -> Option<Self> {
        let words: Vec<_> = text.split_whitespace().map(folded).filter(|word| !word.is_empty()).collect();
        (!words.is_empty()).then_some(Self(words))
    }

    /// Whether `name` has each of its words, or all of them run together.
    pub fn is_in(&self, name: &str) -> bool {
        let tails: Vec<_> = tails(name).collect();
        let has = |word: &String| tails.iter().any(|tail| tail.starts_with(word));
        self.0.iter().all(has) || has(&self.0.concat())
    }

    /// For each word, the index entries of the records of `table` that may have it.
    pub fn spans_by_word(&self, table: Table) -> impl Iterator<Item = Span> {
        self.0.iter().map(move |word| Index::Names.span(&(table, Prefix(word))))
    }

    /// The entries of those that may have all the words run together.
    pub fn span_as_one_word(&self, table: Table) -> Span {
        Index::Names.span(&(table, Prefix(&self.0.concat())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_from_the_starts_of_its_words() {
        for (typed, name, is_found) in [
            ("sao joao", "Padaria São João Ltda.", true),
            ("LTDA pad", "Padaria São João Ltda.", true),
            ("sao joao", "Padaria Sa\u{303}o-Joa\u{303}o", true),
            ("o", "Sa\u{303}o", false),
            ("aria", "Padaria São João Ltda.", false),
            ("sao jose", "Padaria São João Ltda.", false),
            ("11222333", "11.222.333/0001-81", true),
            ("11 222 333", "11222333000181", true),
            ("竹林", "東京竹林", true),
        ] {
            assert_eq!(Phrase::of(typed).unwrap().is_in(name), is_found, "{typed} in {name}");
        }
        assert!(Phrase::of(" .- ").is_none());
    }
}
