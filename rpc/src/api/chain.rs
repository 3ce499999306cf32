//! `chain_*`: the node, and the blocks that it holds.

use daucus_runtime::bridge::Blocklist;
use daucus_runtime::chain::{Charter, Commit, Header, ReportEquivocation, Transaction, ValidatorSet};
use daucus_runtime::governance::{Parameters, Pause, Protocol, Upgrade};
use daucus_runtime::usdc::Treasury;
use daucus_runtime::value::{Bytes, Hash, PublicKey, Timestamp};

use super::TxReceipt;

method! {
    /// Where this node's chain stands, and how the node is doing.
    "chain_status" GetStatus {} -> Status
}

method! {
    /// What was fixed at genesis, and what governance has set since.
    "chain_getNetwork" GetNetwork {} -> Network
}

method! {
    /// One block, with its receipts.
    "chain_getBlock" GetBlock {
        /// Counted from 0, the genesis. One that the node has not reached gives `not_found`.
        pub height: u64,
        /// Which forms of the block to send; `json` if absent.
        #[serde(default)]
        pub encoding: Encoding,
    } -> BlockView
}

method! {
    /// Blocks in order from a height. The list ends early at the latest block, or when it grows large.
    "chain_getBlocks" GetBlocks {
        /// The height of the first block. Past the latest, the list is empty.
        pub from: u64,
        /// At most 1,000; 100 if absent.
        pub limit: Option<usize>,
        /// Which forms of each block to send; `json` if absent.
        #[serde(default)]
        pub encoding: Encoding,
    } -> Vec<BlockView>
}

method! {
    /// Over a WebSocket: every block from a height, from disk and then live, with no gap or repeat.
    "chain_subscribeBlocks" SubscribeBlocks {
        /// The height of the first block, which need not have been made yet.
        pub from: u64,
        /// Which forms of each block to send; `json` if absent.
        #[serde(default)]
        pub encoding: Encoding,
    } -> BlockView
}

impl SubscribeBlocks {
    /// The method name of the notifications that carry the blocks.
    pub const NOTIFICATION: &str = "chain_block";
    /// The method that ends a subscription, given its id.
    pub const UNSUBSCRIBE: &str = "chain_unsubscribeBlocks";
}

reply! {
    /// A node's latest block, and its own account of how it is doing.
    pub struct Status {
        /// The genesis hash.
        pub chain: Hash,
        /// The height of this node's latest block.
        pub height: u64,
        /// The hash of that block's header.
        pub hash: Hash,
        /// The Merkle root of all records after that block.
        pub state_root: Hash,
        /// When that block was made, by its proposer's clock.
        pub time: Timestamp,
        /// The version of the rules that the latest block ran under.
        pub protocol: u32,
        /// An upgrade that is still to come.
        pub upgrade: Option<Upgrade>,
        /// What the node says of itself.
        #[serde(flatten)]
        pub node: NodeStatus,
    }

    /// What a node says of itself. None of it can be proved.
    #[derive(Default)]
    pub struct NodeStatus {
        /// The release of Daucus that it runs.
        pub version: String,
        /// The key that its peers know it by.
        pub node_key: Option<PublicKey>,
        /// Whether it takes part in consensus.
        pub voting: Voting,
        /// Whether it is fetching blocks that it missed.
        pub syncing: bool,
        /// Set while a node that joined by fetching the state still lacks the blocks from 1 to this one. A call that needs
        /// them is answered with `busy`.
        #[serde(default)]
        pub lacks_blocks_to: Option<u64>,
        /// Whether it is caught up, in touch with enough of the network, and getting blocks when they are due.
        pub ready: bool,
        /// The reason in words, if it is not.
        pub why_not_ready: Option<String>,
        /// Whether the chain may have blocks that it lacks, so that its answers may be out of date.
        #[serde(default)]
        pub stale: bool,
        /// What else needs its operator: a peer that cannot be reached, or a clock that is wrong.
        #[serde(default)]
        pub warnings: Vec<String>,
        /// Each validator, as this node sees it.
        #[serde(default)]
        pub validators: Vec<ValidatorStatus>,
        /// How many transactions wait in its mempool.
        pub pending_transactions: usize,
        /// The peers that it has heard from lately.
        pub peers: Vec<PeerStatus>,
        /// Conflicting votes that it has seen, ready to report.
        pub equivocations: Vec<ReportEquivocation>,
    }

    /// A node's part in consensus.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Voting {
        /// It has no validator key, or its key is not in the set.
        #[default]
        Follower,
        /// Its key is in the validator set, and its voting state is in order.
        Validator,
        /// Its voting state is lost or out of date. It follows until its operator acts.
        Suspended,
    }

    /// Another node, as this one sees it.
    pub struct PeerStatus {
        /// The key that it identifies itself with.
        pub node_key: PublicKey,
        /// Set if it is a validator.
        pub name: Option<String>,
        /// The software that it says it runs, once it has said.
        pub version: Option<String>,
        /// The height that it claims.
        pub height: u64,
        /// The version of the peer protocol that it is spoken to in.
        pub protocol: Option<u32>,
        /// How long a message takes there and back, once that has been measured.
        pub round_trip_ms: Option<u64>,
    }

    /// A member of the validator set, as this node sees it.
    #[derive(Default)]
    pub struct ValidatorStatus {
        /// The name that it was admitted under.
        pub name: String,
        /// The key that signs its votes and proposals.
        pub consensus_key: Option<PublicKey>,
        /// The key that its peers know its node by.
        pub node_key: Option<PublicKey>,
        /// Whether this node is that validator, or has heard from it in the last few seconds.
        pub connected: bool,
        /// The latest height at which this node has seen it vote.
        pub last_signed_height: Option<u64>,
        /// Blocks for which this node saw no vote of its, since this node started.
        pub missed_blocks: u64,
        /// How long a message takes there and back. Null for this node, and for one that is not connected.
        pub round_trip_ms: Option<u64>,
        /// How far its clock is ahead of this node's.
        pub clock_lead_ms: Option<i64>,
    }

    /// The network's settings and standing, as of one height.
    pub struct Network {
        /// The height of the block that this was read at.
        pub height: u64,
        /// The genesis hash, which every transaction must name.
        pub chain: Hash,
        /// What was fixed when the network was founded.
        pub charter: Charter,
        /// The settings that governance can change.
        pub parameters: Parameters,
        /// The validators who sign the next block.
        #[serde(flatten)]
        pub validators: ValidatorSet,
        /// The version of the rules, and the latest upgrade, past or to come.
        pub protocol: Protocol,
        /// Whether the registry is paused, and until when.
        pub pause: Pause,
        /// The USDC that has been deposited and paid out, in all.
        pub treasury: Treasury,
        /// The methodologies whose credits may not be bridged in.
        pub blocklist: Blocklist,
    }

    /// Which forms of a block to send. The header always comes as JSON.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Encoding {
        /// The transactions and receipts, decoded.
        #[default]
        Json,
        /// The bytes that were hashed, and the commit: what it takes to check the block.
        Bytes,
        /// The decoded form and the bytes together.
        Both,
    }

    /// A final block, in the forms that were asked for.
    pub struct BlockView {
        /// Its place in the chain, counted from 0, the genesis.
        pub height: u64,
        /// The hash of its header, which the next block names as its parent.
        pub hash: Hash,
        /// The Merkle root of all records after this block, as in the header.
        pub state_root: Hash,
        /// What the validators certified. It commits to the transactions, the receipts and the state.
        pub header: Header,
        /// In the order that they ran, refused ones included. Absent if the encoding is `bytes`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub transactions: Option<Vec<Transaction>>,
        /// One for each transaction, in order, with its events.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub receipts: Option<Vec<TxReceipt>>,
        /// What it takes to check the block. Absent if the encoding is `json`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bytes: Option<BlockBytes>,
    }

    /// A block in the exact bytes that were hashed, with the signatures that made it final.
    pub struct BlockBytes {
        /// The encoded header, from which the block's hash is made.
        pub header: Bytes,
        /// The signed transactions, in order: the leaves under the header's `transactions_root`.
        pub transactions: Vec<Bytes>,
        /// The receipts, in order: the leaves under the header's `receipts_root`.
        pub receipts: Vec<Bytes>,
        /// The validators' signatures. Another node may hold other ones for the same block.
        pub commit: Commit,
    }
}

impl PeerStatus {
    /// A peer of which only its key and the height that it claims are known.
    pub fn new(node_key: PublicKey, height: u64) -> Self {
        Self { node_key, name: None, version: None, height, protocol: None, round_trip_ms: None }
    }
}
