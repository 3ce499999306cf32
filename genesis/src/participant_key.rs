//! Turning a business's name or tax number into its participant id, on the client.

use daucus_runtime::participant::ParticipantId;
use daucus_runtime::value::{BadValue, Hash};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The one secret that a network's members share. Without it, nobody can test a guessed name against an id.
#[derive(Clone)]
pub struct ParticipantKey(pub [u8; 32]);

impl ParticipantKey {
    /// What genesis holds, so that a client can tell that it has the right key.
    pub fn fingerprint(&self) -> Hash {
        Hash::of("daucus/participant-key", &self.0)
    }

    /// The id of a name or tax number. Text that is already an id is that id.
    pub fn id(&self, name: &str) -> Result<ParticipantId, BadValue> {
        if let Ok(id) = name.trim().parse() {
            return Ok(id);
        }
        match normalise(name) {
            normal if normal.is_empty() => Err(BadValue::expected(name, "a name or a tax number")),
            normal => Ok(ParticipantId(blake3::keyed_hash(&self.0, normal.as_bytes()).into())),
        }
    }
}

/// Drops what differs between two typings of one name: case, accents, punctuation and spacing. A tax number keeps
/// only its digits, less the leading zeros that spreadsheets lose.
fn normalise(name: &str) -> String {
    // Other scripts' marks are vowels and voicing, not accents.
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain: String = name.nfkd().filter(|c| !is_accent(c)).flat_map(char::to_lowercase).collect();
    let words: Vec<_> =
        plain.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c)).filter(|it| !it.is_empty()).collect();
    if words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
        words.concat().trim_start_matches('0').to_owned()
    } else {
        words.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_typings_of_one_business_have_one_id() {
        let id = |name| ParticipantKey([1; 32]).id(name).unwrap();
        assert_eq!(id("  Compostagem  São João Ltda."), id("COMPOSTAGEM SAO JOAO LTDA"));
        assert_eq!(id("04.252.011/0001-10"), id("4252011000110"));
        assert_ne!(id("Sítio 1 2"), id("Sítio 12"));
        assert_ne!(id("バス"), id("ハス"));
        assert_ne!(id("hauler"), ParticipantKey([2; 32]).id("hauler").unwrap());
        assert!(ParticipantKey([1; 32]).id(" - ").is_err());
    }
}
