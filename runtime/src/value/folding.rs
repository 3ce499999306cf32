//! Telling when two people have typed the same thing.
//!
//! The results are part of the protocol, so they must not move with the version of Unicode that a compiler or a crate
//! knows. That is why only the alphabets that have long been settled are folded, and any other letter counts as it is.

use super::Hash;

/// Each plain letter, with the accented ones that stand for it.
const ACCENTED: [(char, &str); 19] = [
    ('a', "àáâãäåāăą"),
    ('c', "çćĉċč"),
    ('d', "ďđ"),
    ('e', "èéêëēĕėęě"),
    ('g', "ĝğġģ"),
    ('h', "ĥħ"),
    ('i', "ìíîïĩīĭįı"),
    ('j', "ĵ"),
    ('k', "ķ"),
    ('l', "ĺļľŀł"),
    ('n', "ñńņň"),
    ('o', "òóôõöøōŏő"),
    ('r', "ŕŗř"),
    ('s', "śŝşšș"),
    ('t', "ţťŧț"),
    ('u', "ùúûüũūŭůűų"),
    ('w', "ŵ"),
    ('y', "ýÿŷ"),
    ('z', "źżž"),
];

/// Latin, Greek and Cyrillic capitals become small letters.
fn small(letter: char) -> char {
    if letter < '\u{530}' { letter.to_lowercase().next().unwrap_or(letter) } else { letter }
}

fn unaccented(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    ACCENTED.iter().find(|(_, accented)| accented.contains(letter)).map_or(letter, |(plain, _)| *plain)
}

/// A space, a mark of punctuation, or an accent that is written apart from its letter.
pub(crate) fn is_decoration(sign: char) -> bool {
    sign.is_ascii_punctuation()
        || matches!(sign, ' ' | '\u{a0}'..='\u{bf}' | '\u{300}'..='\u{36f}' | '\u{2000}'..='\u{206f}')
}

/// The same for two references that differ only in case, or in the spaces around them.
pub(crate) fn reference_key(reference: &str) -> Hash {
    let folded: String = reference.trim_matches([' ', '\u{a0}']).chars().map(small).collect();
    Hash::of("daucus/folded-reference", &folded)
}

/// The same for two names that differ only in case, accents, spaces or punctuation.
pub(crate) fn name_key(name: &str) -> Hash {
    Hash::of("daucus/folded-name", &folded(name))
}

/// A name's letters and digits alone, small and unaccented.
pub(crate) fn folded(name: &str) -> String {
    name.chars().filter(|sign| !is_decoration(*sign)).map(small).map(unaccented).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_way_of_typing_is_folded_away() {
        for typed in ["FORNO SÃO JOÃO, 2", "forno sao-joao 2", "Forno Sa\u{303}o\u{a0}Joa\u{303}o – 2"] {
            assert_eq!(name_key(typed), name_key("Forno São João 2"), "{typed}");
        }
        assert_ne!(name_key("Forno 2"), name_key("Forno 3"));
        assert_ne!(name_key("森林"), name_key("竹林"));

        assert_eq!(reference_key(" ПЛАТЁЖ-Wire-1\u{a0}"), reference_key("платёж-wire-1"));
        assert_ne!(reference_key("wire-1-2"), reference_key("wire-12"));
    }
}
