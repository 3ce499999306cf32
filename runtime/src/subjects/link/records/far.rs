//! What a link has been shown of the far chain.

use macro_rules_attribute::apply;

use crate::names::{Index, LinkName, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::validator::records::ValidatorSet;
use crate::value::{Hash, Timestamp};

/// Who signs the far chain's blocks after some height.
#[apply(input)]
pub struct Anchor {
    /// The last block before their term, or any block within it.
    pub height: u64,
    /// As the far chain's state gives them at that height.
    pub validators: ValidatorSet,
}

impl Anchor {
    /// A line for each validator, for a voter to compare with what the far network publishes.
    pub fn in_words(&self) -> Vec<String> {
        let validators = self.validators.validators.iter();
        validators
            .map(|it| format!("Trust {} with power {}, and key {}.", it.member.name, it.power, it.member.consensus_key))
            .collect()
    }
}

/// The validators that a link trusts now.
#[apply(data)]
pub struct FarValidators {
    /// The link.
    pub link: LinkName,
    /// From governance, or from the last handover that was proved.
    pub anchor: Anchor,
}

impl Record for FarValidators {
    const TABLE: Table = Table::FarValidators;
    type Key = LinkName;

    fn key(&self) -> LinkName {
        self.link
    }
}

/// A far header that was certified.
#[apply(data)]
#[derive(Copy)]
pub struct FarHeader {
    /// The link that it was proved to.
    pub link: LinkName,
    /// That link's era at the time.
    pub era: u32,
    /// Its height.
    pub height: u64,
    /// Its hash, which no other header of that height may differ from.
    pub hash: Hash,
    /// Its time, against which a packet's deadline is judged.
    pub time: Timestamp,
    /// What proofs under it lead to.
    pub state_root: Hash,
    /// The hash of the validators that signed it.
    pub validators: Hash,
    /// The hash of those that it names for the next block.
    pub next_validators: Hash,
    /// The block of this chain in which it was proved.
    pub proved_in: u64,
}

impl Record for FarHeader {
    const TABLE: Table = Table::FarHeader;
    type Key = (LinkName, u32, u64);

    fn key(&self) -> Self::Key {
        (self.link, self.era, self.height)
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::FarHeadersByProof, (self.link, self.proved_in));
    }
}
