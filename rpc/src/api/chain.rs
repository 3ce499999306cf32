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
        pub height: u64,
        #[serde(default)]
        pub encoding: Encoding,
    } -> BlockView
}

method! {
    /// Blocks in order from a height. The list ends early at the latest block, or when it grows large.
    "chain_getBlocks" GetBlocks {
        pub from: u64,
        /// At most 1,000; 100 if absent.
        pub limit: Option<usize>,
        #[serde(default)]
        pub encoding: Encoding,
    } -> Vec<BlockView>
}

method! {
    /// Over a WebSocket: every block from a height, from disk and then live, with no gap or repeat.
    "chain_subscribeBlocks" SubscribeBlocks {
        pub from: u64,
        #[serde(default)]
        pub encoding: Encoding,
    } -> BlockView
}

impl SubscribeBlocks {
    pub const NOTIFICATION: &str = "chain_block";
    pub const UNSUBSCRIBE: &str = "chain_unsubscribeBlocks";
}

reply! {
    pub struct Status {
        /// The genesis hash.
        pub chain: Hash,
        pub height: u64,
        pub hash: Hash,
        pub state_root: Hash,
        pub time: Timestamp,
        pub protocol: u32,
        /// An upgrade that is still to come.
        pub upgrade: Option<Upgrade>,
        #[serde(flatten)]
        pub node: NodeStatus,
    }

    /// What a node says of itself. None of it can be proved.
    #[derive(Default)]
    pub struct NodeStatus {
        pub version: String,
        pub node_key: Option<PublicKey>,
        pub voting: Voting,
        /// Whether it is fetching blocks that it missed.
        pub syncing: bool,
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
        pub pending_transactions: usize,
        pub peers: Vec<PeerStatus>,
        /// Conflicting votes that it has seen, ready to report.
        pub equivocations: Vec<ReportEquivocation>,
    }

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Voting {
        /// It has no validator key, or its key is not in the set.
        #[default]
        Follower,
        Validator,
        /// Its voting state is lost or out of date. It follows until its operator acts.
        Suspended,
    }

    pub struct PeerStatus {
        pub node_key: PublicKey,
        /// Set if it is a validator.
        pub name: Option<String>,
        pub version: Option<String>,
        /// The height that it claims.
        pub height: u64,
        /// The version of the peer protocol that it is spoken to in.
        pub protocol: Option<u32>,
        pub round_trip_ms: Option<u64>,
    }

    #[derive(Default)]
    pub struct ValidatorStatus {
        pub name: String,
        pub consensus_key: Option<PublicKey>,
        pub node_key: Option<PublicKey>,
        /// Whether this node is that validator, or has heard from it in the last few seconds.
        pub connected: bool,
        /// The latest height at which this node has seen it vote.
        pub last_signed_height: Option<u64>,
        /// Blocks for which this node saw no vote of its, since this node started.
        pub missed_blocks: u64,
        pub round_trip_ms: Option<u64>,
        /// How far its clock is ahead of this node's.
        pub clock_lead_ms: Option<i64>,
    }

    pub struct Network {
        pub height: u64,
        pub chain: Hash,
        pub charter: Charter,
        pub parameters: Parameters,
        #[serde(flatten)]
        pub validators: ValidatorSet,
        pub protocol: Protocol,
        pub pause: Pause,
        pub treasury: Treasury,
        pub blocklist: Blocklist,
    }

    /// Which forms of a block to send. The header always comes as JSON.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Encoding {
        #[default]
        Json,
        /// The bytes that were hashed, and the commit: what it takes to check the block.
        Bytes,
        Both,
    }

    pub struct BlockView {
        pub height: u64,
        pub hash: Hash,
        pub state_root: Hash,
        pub header: Header,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub transactions: Option<Vec<Transaction>>,
        /// One for each transaction, in order, with its events.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub receipts: Option<Vec<TxReceipt>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bytes: Option<BlockBytes>,
    }

    pub struct BlockBytes {
        pub header: Bytes,
        pub transactions: Vec<Bytes>,
        pub receipts: Vec<Bytes>,
        pub commit: Commit,
    }
}

impl PeerStatus {
    pub fn new(node_key: PublicKey, height: u64) -> Self {
        Self { node_key, name: None, version: None, height, protocol: None, round_trip_ms: None }
    }
}
