//! What a joining node asks, and what it is told.

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use daucus_rpc::api::CertifiedHeader;
use daucus_runtime::chain::{CertifiedBlock, Commit, Header, Receipt, Tip, ValidatorSet, merkle};
use daucus_runtime::state::Branch;
use daucus_runtime::value::{Bytes, Hash, List, encode};

/// A walk has at most 15 subtrees waiting at each of its 64 levels.
const BRANCHES: usize = 1_024;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Question {
    /// For an [`Anchor`] at this height or above, whose state the peer then holds on to.
    Anchor { least_height: u64 } = 1,
    /// For a [`Chunk`](daucus_runtime::state::Chunk) of that state, with `bytes` or more unless it is all that is wanted.
    Chunk { wanted: List<Branch, BRANCHES>, bytes: u32 } = 2,
    /// For a list of [`OldBlock`]s, from this one backwards.
    Blocks { last: u64, bytes: u32 } = 3,
    /// For the next piece of the last answer.
    More = 4,
}

impl Question {
    pub fn longest_answer(&self) -> usize {
        match self {
            // Room for a block with all the events that its work could pay for.
            Self::Blocks { .. } => 128 << 20,
            // Room for thousands of validator changes, or for a node whose leaves are all the largest records.
            _ => 16 << 20,
        }
    }
}

/// Part of an encoded answer. One of no bytes says that there is no answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Piece {
    pub bytes: Bytes,
    pub has_more: bool,
}

impl Piece {
    /// The size of each but an answer's last.
    pub const BYTES: usize = 2 << 20;
}

/// A final header, and each earlier block that changed the validators with the set that it left.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Anchor {
    pub header: Header,
    pub commit: Commit,
    pub changes: Vec<(Header, Commit, ValidatorSet)>,
}

impl Anchor {
    /// Whether each set of validators, from those of the genesis on, signed for the next, and the last for the header.
    pub fn follows_from(&self, genesis: &Tip) -> bool {
        let Self { header, commit, changes } = self.clone();
        CertifiedHeader::new(header, commit, changes).verify(genesis).is_ok()
    }
}

/// All that a node keeps of a block.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct OldBlock {
    pub certified: CertifiedBlock,
    pub receipts: Vec<Receipt>,
    pub signers: ValidatorSet,
    /// The validators that it left, if they are others.
    pub successors: Option<ValidatorSet>,
}

impl OldBlock {
    pub fn header(&self) -> &Header {
        &self.certified.block.header
    }

    /// Whether every part of it is that of the block with this hash.
    pub fn is(&self, hash: Hash) -> bool {
        let header = self.header();
        header.hash() == hash
            && self.successors.as_ref().unwrap_or(&self.signers).hash() == header.next_validators
            && self.certified.commit.verify(header, &self.signers).is_ok()
            && self.certified.block.is_whole()
            && merkle::root(self.receipts.iter().map(encode)) == header.receipts_root
    }
}
