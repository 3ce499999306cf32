//! What peers say to each other over a [link](crate::link): version 2 of the peer protocol.
//!
//! A transaction's bytes go to a node once, when it asks for them. Everything else names the transaction.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use daucus_runtime::chain::{Block, Commit, Header, Verified};
use daucus_runtime::limits;
use daucus_runtime::value::{Bytes, Hash, List, PublicKey, Timestamp};

use super::message::{BLOCKS_PER_MESSAGE, TRANSACTIONS_PER_MESSAGE};
use super::{Message, SignedProposal};
use crate::join::{Piece, Question};
use crate::link::Lane;

const IDS_PER_PACKET: usize = 1_024;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Packet {
    /// Anything that version 1 can say.
    Message(Message) = 1,
    Pulse(Pulse) = 2,
    /// A proposal, with the outline of its block.
    Proposed(SignedProposal, Arc<Outline>) = 3,
    /// Asks for the proposal and the outline of a block that is not yet decided.
    GetOutline(Hash) = 4,
    /// Asks for final blocks from this height on: as outlines if they are recent, and otherwise whole.
    GetOutlines(u64) = 5,
    Outlines(List<(Outline, Commit), BLOCKS_PER_MESSAGE>) = 6,
    /// The sender holds these transactions.
    Have(List<Notice, IDS_PER_PACKET>) = 7,
    /// Each is answered, in [`Packet::Transactions`] or in [`Packet::Lack`].
    Want(Urgency, List<ShortId, IDS_PER_PACKET>) = 8,
    Transactions(Urgency, List<Bytes, TRANSACTIONS_PER_MESSAGE>) = 9,
    Lack(List<ShortId, IDS_PER_PACKET>) = 10,
    /// From a node that is [joining](crate::join), with a number that the answer repeats. It is not for the replica.
    Question(u32, Question) = 11,
    Answer(u32, Piece) = 12,
}

impl Packet {
    pub fn lane(&self) -> Lane {
        match self {
            Self::Message(Message::Blocks(_) | Message::Body(_)) | Self::Outlines(_) | Self::Answer(..) => Lane::Blocks,
            Self::Message(Message::ProposedBlock(..)) | Self::Transactions(Urgency::Needed, _) => Lane::Needed,
            Self::Message(Message::Transactions(_)) | Self::Transactions(Urgency::Spreading, _) => Lane::Spreading,
            Self::Message(_) | Self::Pulse(_) | Self::GetOutline(_) | Self::GetOutlines(_) => Lane::Votes,
            Self::Proposed(..) | Self::Want(Urgency::Needed, _) | Self::Transactions(Urgency::Unasked, _) => {
                Lane::Prompt
            }
            Self::Have(_) | Self::Want(..) | Self::Lack(_) | Self::Question(..) => Lane::Notices,
        }
    }
}

/// Why a transaction is wanted, or sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Urgency {
    /// It is small and new, so asking first would only cost a round trip.
    Unasked = 1,
    /// A block is waiting for it.
    Needed = 2,
    Spreading = 3,
}

/// What a node tells its peers twice a second.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Pulse {
    pub clock: Timestamp,
    /// What its link to this peer carries in a round trip. The peer asks it for a few times that at once.
    pub window_bytes: u32,
    /// The validators that it does not hear directly, by consensus key. Peers pass their votes on to it.
    pub unheard: List<PublicKey, { limits::VALIDATORS }>,
}

/// The start of the hash of a transaction's bytes. Two can be made to agree, which costs a block's being fetched whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct ShortId(pub u64);

impl ShortId {
    pub fn of(transaction: &Bytes) -> Self {
        Self(u64::from_le_bytes(Hash::of_bytes("daucus/short-id", &transaction.0).shortened()))
    }
}

/// Enough about a transaction to decide when to ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Notice {
    pub id: ShortId,
    pub bytes: u32,
    /// The start of its sender's address, so that senders can take turns.
    pub sender: [u8; 2],
}

impl Notice {
    pub(super) fn of(id: ShortId, tx: &Verified) -> Self {
        let [first, second, ..] = tx.body().sender.0;
        Self { id, bytes: tx.bytes().0.len().try_into().unwrap_or(u32::MAX), sender: [first, second] }
    }
}

/// A block that names its transactions. Only its header is signed, so it is believed only once they hash to that.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Outline {
    pub header: Header,
    pub transactions: List<ShortId, { limits::TRANSACTIONS_PER_BLOCK }>,
}

impl Outline {
    pub(super) fn of(block: &Block) -> Self {
        let ids: Vec<_> = block.transactions.iter().map(ShortId::of).collect();
        Self { header: block.header.clone(), transactions: ids.try_into().unwrap_or_default() }
    }
}

/// `items` in as few lists as will hold them.
pub(super) fn in_lists<T: Clone, const MAX: usize>(items: &[T]) -> impl Iterator<Item = List<T, MAX>> {
    items.chunks(MAX).map(|part| part.to_vec().try_into().unwrap_or_default())
}
