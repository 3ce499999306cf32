//! A typed client, which tries the next node when one cannot be reached, or is out of date.

mod follow;
mod node;
mod sender;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use daucus_runtime::credit::Holder;
use daucus_runtime::value::{Hash, SignerError};
use futures::{Stream, TryStreamExt, stream};
use node::Node;
pub use sender::Sender;

use crate::api::{Balances, GetBalances, Listing, Lookup, Method, Paging};
use crate::{ApiError, limits};

const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);
/// Once no node has proved to be up to date, the best of them is taken at its word for this long.
const MAKE_DO: Duration = Duration::from_secs(5);

/// Why a [`Client`] could not do what it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// A node's address cannot be used.
    #[error("{url} is not a node's address, such as http://127.0.0.1:9944: {reason}")]
    BadUrl {
        /// The address, as it was given.
        url: String,
        /// What is wrong with it.
        reason: String,
    },
    /// No answer came, though the call may have reached the node.
    #[error("no answer from the node at {url}: {reason}")]
    Unreachable {
        /// The node that was tried last.
        url: String,
        /// The root cause, such as a refused connection or a timeout.
        reason: String,
    },
    /// An answer came, but not one that the API allows.
    #[error("the node's answer makes no sense: {0}")]
    BadReply(String),
    /// The call failed with one of the API's own errors.
    #[error(transparent)]
    Api(#[from] ApiError),
    /// One of the sender's keys could not sign.
    #[error(transparent)]
    Signer(#[from] SignerError),
    /// It may still be committed, up to its expiry.
    #[error("transaction {transaction} was sent but is not in a block yet, and may still get into one ({last})")]
    Unconfirmed {
        /// Its id, to ask `tx_getStatus` with.
        transaction: Hash,
        /// The last thing that stood in its way, in words.
        last: String,
    },
    /// Sending the same again would not help.
    #[error("{url} refused the request with HTTP status {status}; check the address, and the rules of any proxy there")]
    HttpRefusal {
        /// The address that refused.
        url: String,
        /// A 4xx status other than 408 and 429.
        status: u16,
    },
}

/// An answer from a node that says that the chain may have blocks that it lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this answer may be out of date: the node at {url} has blocks up to {height}, and may lack later ones")]
#[non_exhaustive]
pub struct Stale {
    /// The node that gave the answer.
    pub url: String,
    /// The height of that node's latest block.
    pub height: u64,
}

/// Clones share their connections.
#[derive(Clone)]
pub struct Client {
    nodes: Arc<[Node]>,
    current: Arc<AtomicUsize>,
    /// The last stale answer that was passed on, and when the other nodes were last tried for a better one.
    stale: Arc<Mutex<Option<(Stale, Instant)>>>,
    patience: Duration,
}

impl Client {
    /// A client of the node at `urls`, or of several nodes of one chain, separated by commas.
    pub fn new(urls: &str) -> Result<Self, ClientError> {
        let nodes = urls.split(',').map(str::trim).map(Node::new).collect::<Result<_, _>>()?;
        Ok(Self { nodes, current: Arc::default(), stale: Arc::default(), patience: DEFAULT_PATIENCE })
    }

    /// Sets how long to keep trying to get a transaction committed, or the next block. The default is a minute.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// How long it waits for a transaction to be committed.
    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// The nodes' addresses, in the order that they were given.
    pub fn urls(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|node| node.url.as_str())
    }

    /// Counts the moves from node to node. It only grows, so a change shows even if it comes round to the same node.
    fn turn(&self) -> usize {
        self.current.load(Ordering::Relaxed)
    }

    fn node(&self, turn: usize) -> &Node {
        &self.nodes[turn % self.nodes.len()]
    }

    /// Asks each node in turn until one that is up to date answers. If none is, the answer is that of the node with the
    /// most blocks, and [`Client::stale`] says so.
    pub async fn call<M: Method>(&self, method: &M) -> Result<M::Reply, ClientError> {
        self.call_and_note(method, &mut false).await
    }

    /// The last answer that came from a node that may be out of date, if any has.
    pub fn stale(&self) -> Option<Stale> {
        self.last_stale().as_ref().map(|(stale, _)| stale.clone())
    }

    fn last_stale(&self) -> MutexGuard<'_, Option<(Stale, Instant)>> {
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets `was_heard_elsewhere` if the call may have reached a node other than the one whose answer this is.
    async fn call_and_note<M: Method>(
        &self,
        method: &M,
        was_heard_elsewhere: &mut bool,
    ) -> Result<M::Reply, ClientError> {
        let first = self.turn();
        let searched_at = self.last_stale().as_ref().map(|(_, at)| *at);
        let searched_at = searched_at.filter(|at| at.elapsed() < MAKE_DO);
        let mut best = None::<(u64, usize, _)>;
        let mut failure = None;
        for turn in first..first + self.nodes.len() {
            *was_heard_elsewhere |= best.is_some() || matches!(failure, Some(ClientError::Unreachable { .. }));
            match self.node(turn).call(method).await {
                (Err(error @ ClientError::Unreachable { .. }), _) => failure = Some(error),
                // Another node that could not be reached may yet come back, so that failure stands.
                (Err(error @ ClientError::HttpRefusal { .. }), _) => failure = failure.or(Some(error)),
                (answer, None) => {
                    self.current.fetch_max(turn, Ordering::Relaxed);
                    return answer;
                }
                (answer, Some(height)) => {
                    if best.as_ref().is_none_or(|(most, ..)| height > *most) {
                        best = Some((height, turn, answer));
                    }
                    if searched_at.is_some() {
                        break;
                    }
                }
            }
        }
        let Some((height, turn, answer)) = best else { return Err(failure.expect("a client has at least one node")) };
        self.current.fetch_max(turn, Ordering::Relaxed);
        let stale = Stale { url: self.node(turn).url.clone(), height };
        *self.last_stale() = Some((stale, searched_at.unwrap_or_else(Instant::now)));
        answer
    }

    fn try_next_node(&self) {
        self.current.fetch_add(1, Ordering::Relaxed);
    }

    /// One record by its key, or `None` if there is none.
    pub async fn get<M: Lookup>(&self, method: M) -> Result<Option<M::Record>, ClientError> {
        Ok(self.call(&method).await?.record)
    }

    /// A whole list, a page at a time.
    pub fn pages<M: Listing>(&self, method: M) -> impl Stream<Item = Result<Vec<M::Item>, ClientError>> + '_ {
        let paging = method.paging();
        let first = method.with_paging(Paging { limit: paging.limit.or(Some(limits::PAGE_ITEMS)), ..paging });
        stream::try_unfold(Some(first), move |method| async move {
            let Some(method) = method else { return Ok(None) };
            let page = self.call(&method).await?;
            let paging = method.paging();
            let next = page.next.map(|cursor| method.with_paging(Paging { cursor: Some(cursor), ..paging }));
            Ok(Some((page.items, next)))
        })
    }

    /// A whole list.
    pub async fn list<M: Listing>(&self, method: M) -> Result<Vec<M::Item>, ClientError> {
        self.pages(method).try_concat().await
    }

    /// All of a holder's balances, however many certificates they span.
    pub async fn balances(&self, holder: Holder) -> Result<Balances, ClientError> {
        let mut whole = self.call(&GetBalances { holder, cursor: None }).await?;
        while let Some(cursor) = whole.next.take() {
            let part = self.call(&GetBalances { holder, cursor: Some(cursor) }).await?;
            for (sums, amounts) in [(&mut whole.balances, part.balances), (&mut whole.revoked, part.revoked)] {
                for (symbol, amount) in amounts {
                    let sum = sums.entry(symbol).or_default();
                    *sum = sum.plus(amount).map_err(|overflow| ClientError::BadReply(overflow.to_string()))?;
                }
            }
            whole.next = part.next;
        }
        Ok(whole)
    }
}
