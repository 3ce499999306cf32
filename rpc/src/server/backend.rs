//! What the server needs from a node.

use std::time::Duration;

use daucus_runtime::chain::{CertifiedBlock, Commit, Header, Receipt, ValidatorSet, Verified};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::{Hash, Timestamp};
use futures::future::BoxFuture;
use http::Uri;
use tokio::sync::{oneshot, watch};

use super::{Earnings, Page, Topic, Trail};
use crate::ApiError;
use crate::api::{NodeStatus, TxReceipt};

/// Resolves when a waiting transaction is committed, or dropped from the mempool.
pub type Fate = oneshot::Receiver<Result<TxReceipt, ApiError>>;

/// The node behind a server: its database, its mempool and its condition.
pub trait Backend: Send + Sync {
    /// A snapshot of the database at the latest height.
    fn view(&self) -> Result<Box<dyn View + '_>, Fault>;

    /// What the node says of itself, for `chain_status` and `/ready`.
    fn status(&self) -> NodeStatus;

    /// The latest height, as it changes.
    fn heights(&self) -> watch::Receiver<u64>;

    /// Offers a transaction to the mempool.
    fn submit(&self, transaction: Verified) -> BoxFuture<'_, Result<Fate, ApiError>>;

    /// Whether the transaction with this id is in the mempool.
    fn is_pending(&self, id: Hash) -> BoxFuture<'_, Result<bool, ApiError>>;

    /// Why the chain may have blocks that this node lacks, if it may. It is asked for every request.
    fn staleness(&self) -> Option<String> {
        None
    }

    /// The page at an address that the server itself has nothing at, such as an explorer's.
    fn page(&self, _view: &dyn View, _uri: &Uri) -> Option<Page> {
        None
    }

    /// The other sites whose pages may use the API, such as `https://example.org`. `None` lets any.
    fn allowed_origins(&self) -> Option<&[String]> {
        None
    }

    /// Hears of what the server does, to count it.
    fn note(&self, _activity: Activity) {}
}

/// Something that the server has done.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Activity {
    /// It answered a call, or a `page`. The outcome is `ok`, `refused`, `busy` or `failed`.
    Call {
        /// The method's name, `page`, or `unadmitted` for a call that there was no room to start.
        method: &'static str,
        /// `failed` is the node's own fault, and `refused` is any other error but `busy`.
        outcome: &'static str,
        /// How long the answer took to work out, without the time to send it.
        took: Duration,
    },
    /// It has this many connections now.
    Connections(usize),
    /// It ended a connection, for one of the [`Activity::REASONS_TO_DROP`].
    Dropped(&'static str),
}

impl Activity {
    /// Every reason that [`Activity::Dropped`] can give.
    pub const REASONS_TO_DROP: &[&str] = &["full", "evicted", "idle", "stalled", "unread"];
}

/// The database as it was at one height.
pub trait View {
    /// The records and indexes after the latest block.
    fn state(&self) -> &dyn State;

    /// The latest header.
    fn tip(&self) -> &Header;

    /// The node's clock when the snapshot was taken.
    fn now(&self) -> Timestamp;

    /// A block's header and the signatures on it, or `None` past the latest.
    fn header(&self, height: u64) -> Result<Option<(Header, Commit)>, Fault>;

    /// A whole block and the signatures on it, or `None` past the latest.
    fn block(&self, height: u64) -> Result<Option<CertifiedBlock>, Fault>;

    /// A block's receipts, in order. There are none past the latest.
    fn receipts(&self, height: u64) -> Result<Vec<Receipt>, Fault>;

    /// The receipt at a place in the chain. It is a fault if there is none.
    fn receipt(&self, location: Location) -> Result<Receipt, Fault>;

    /// Where the transaction with this id is, if it is in a block.
    fn locate(&self, transaction: &Hash) -> Result<Option<Location>, Fault>;

    /// The height of the block with this hash.
    fn height_of(&self, block: &Hash) -> Result<Option<u64>, Fault>;

    /// The transactions on a topic, in order, from the one that follows `after`.
    fn history(
        &self,
        topic: Topic,
        after: Option<Location>,
        descending: bool,
    ) -> Box<dyn Iterator<Item = Result<Location, Fault>> + '_>;

    /// The same for any trail. A store that keeps only topics gives a fault for the others.
    fn trail(
        &self,
        trail: Trail,
        after: Option<Location>,
        descending: bool,
    ) -> Box<dyn Iterator<Item = Result<Location, Fault>> + '_> {
        match trail {
            Trail::Topic(topic) => self.history(topic, after, descending),
            _ => Box::new(std::iter::once(Err(Fault::new(format_args!("this store keeps no list for {trail:?}"))))),
        }
    }

    /// Each height whose block changed the validators, with the set that it left.
    fn validator_changes(&self) -> Result<Vec<(u64, ValidatorSet)>, Fault>;

    /// The totals of a payee's rewards. This reads every transaction that moved money, so a large store keeps them.
    fn earnings(&self, payee: Payee) -> Result<Earnings, Fault> {
        let mut sum = Earnings::default();
        for at in self.trail(Trail::Money, None, false) {
            Earnings::of(&self.receipt(at?)?)
                .into_iter()
                .filter(|(to, _)| *to == payee)
                .for_each(|(_, more)| sum.add(more));
        }
        Ok(sum)
    }

    /// The first `count` transactions' ids from `start` on, and as many blocks' hashes, if the store has them in order.
    fn hashes_from(&self, _start: Hash, _count: usize) -> Result<Vec<Hash>, Fault> {
        Ok(Vec::new())
    }
}

/// A transaction's place in the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The height of its block.
    pub height: u64,
    /// Its place in that block, counted from 0.
    pub index: u32,
}

impl Location {
    /// Big-endian, so that byte order is chain order.
    pub fn to_bytes(self) -> Vec<u8> {
        [&self.height.to_be_bytes()[..], &self.index.to_be_bytes()].concat()
    }

    /// Undoes [`Location::to_bytes`]. `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (height, index) = bytes.split_first_chunk()?;
        Some(Self { height: u64::from_be_bytes(*height), index: u32::from_be_bytes(index.try_into().ok()?) })
    }
}
