//! The names of other registries' methodologies, which differ in case and punctuation.

/// A name's runs of letters, and of digits.
#[derive(PartialEq, Eq)]
pub(crate) struct ForeignMethodology(Vec<Vec<u8>>);

impl ForeignMethodology {
    pub fn new(name: &str) -> Self {
        let capitals = name.to_ascii_uppercase().into_bytes();
        let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
        let runs = capitals.chunk_by(|one, other| kind(one) == kind(other));
        Self(runs.filter(|run| run[0].is_ascii_alphanumeric()).map(Vec::from).collect())
    }

    /// Each that a registry lists in one field.
    pub fn each_of(stated: &str) -> impl Iterator<Item = Self> {
        stated.split([';', ',']).map(Self::new)
    }

    /// The same, less what is only more of a title: after a comma, a methodology starts with two capitals.
    pub fn distinct_in(stated: &str) -> impl Iterator<Item = Self> {
        let is_code = |part: &str| part.trim_start().bytes().take_while(u8::is_ascii_uppercase).count() >= 2;
        let parts = stated.split(';').flat_map(|entry| entry.split(',').enumerate());
        parts
            .filter(move |(place, part)| *place == 0 || is_code(part))
            .map(|(_, part)| Self::new(part))
            .filter(|it| !it.is_blank())
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it starts with `other`, since some registries follow a code with its title.
    pub fn is(&self, other: &Self) -> bool {
        !other.is_blank() && self.0.starts_with(&other.0)
    }
}
