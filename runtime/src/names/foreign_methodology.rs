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

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it starts with `other`, since some registries follow a code with its title.
    pub fn is(&self, other: &Self) -> bool {
        !other.is_blank() && self.0.starts_with(&other.0)
    }
}
