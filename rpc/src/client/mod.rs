//! A typed client, which tries the next node when one cannot be reached.

mod follow;
mod sender;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use daucus_runtime::credit::Holder;
use daucus_runtime::value::{Hash, SignerError};
use futures::{Stream, TryStreamExt, stream};
use jsonrpsee::core::client::{ClientT, Error as RpcError};
use jsonrpsee::core::traits::ToRpcParams;
use jsonrpsee::http_client::HttpClient;
pub use sender::Sender;
use serde_json::value::RawValue;

use crate::api::{Balances, GetBalances, Listing, Lookup, Method, Paging};
use crate::{ApiError, limits};

const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    #[error("{url} is not a node's address, such as http://127.0.0.1:9944: {reason}")]
    BadUrl { url: String, reason: String },
    #[error("no answer from the node at {url}: {reason}")]
    Unreachable { url: String, reason: String },
    #[error("the node's answer makes no sense: {0}")]
    BadReply(String),
    #[error(transparent)]
    Api(#[from] ApiError),
    #[error(transparent)]
    Signer(#[from] SignerError),
    /// It may still be committed, up to its expiry.
    #[error("transaction {transaction} was sent but is not in a block yet, and may still get into one ({last})")]
    Unconfirmed { transaction: Hash, last: String },
}

/// Clones share their connections.
#[derive(Clone)]
pub struct Client {
    nodes: Arc<[(String, HttpClient)]>,
    current: Arc<AtomicUsize>,
    patience: Duration,
}

struct Named<'a, M>(&'a M);

impl<M: Method> ToRpcParams for Named<'_, M> {
    fn to_rpc_params(self) -> Result<Option<Box<RawValue>>, serde_json::Error> {
        serde_json::value::to_raw_value(self.0).map(Some)
    }
}

impl Client {
    /// A client of the node at `urls`, or of several nodes of one chain, separated by commas.
    pub fn new(urls: &str) -> Result<Self, ClientError> {
        let connect = |url: &str| {
            let builder = HttpClient::builder()
                .max_request_size(limits::REQUEST_BYTES)
                .max_response_size(limits::RESPONSE_BYTES)
                .request_timeout(Duration::from_millis(limits::WAIT_MS * 2));
            let client = builder
                .build(url)
                .map_err(|error| ClientError::BadUrl { url: url.into(), reason: root_cause(&error) })?;
            Ok((url.to_owned(), client))
        };
        let nodes = urls.split(',').map(str::trim).map(connect).collect::<Result<_, ClientError>>()?;
        Ok(Self { nodes, current: Arc::default(), patience: DEFAULT_PATIENCE })
    }

    /// Sets how long to keep trying to get a transaction committed, or the next block. The default is a minute.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub fn urls(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|(url, _)| url.as_str())
    }

    /// Counts the moves from node to node. It only grows, so a change shows even if it comes round to the same node.
    fn turn(&self) -> usize {
        self.current.load(Ordering::Relaxed)
    }

    fn node(&self, turn: usize) -> &(String, HttpClient) {
        &self.nodes[turn % self.nodes.len()]
    }

    pub async fn call<M: Method>(&self, method: &M) -> Result<M::Reply, ClientError> {
        let mut tries_left = self.nodes.len();
        loop {
            let turn = self.turn();
            let (url, node) = self.node(turn);
            let error = match node.request(M::NAME, Named(method)).await {
                Ok(reply) => return Ok(reply),
                Err(error) => explain(url, error),
            };
            tries_left -= 1;
            if !matches!(error, ClientError::Unreachable { .. }) || tries_left == 0 {
                return Err(error);
            }
            self.current.fetch_max(turn + 1, Ordering::Relaxed);
        }
    }

    fn try_next_node(&self) {
        self.current.fetch_add(1, Ordering::Relaxed);
    }

    pub async fn get<M: Lookup>(&self, method: M) -> Result<Option<M::Record>, ClientError> {
        Ok(self.call(&method).await?.record)
    }

    /// A whole list, a page at a time.
    pub fn pages<M: Listing>(&self, method: M) -> impl Stream<Item = Result<Vec<M::Item>, ClientError>> + '_ {
        let paging = method.paging();
        let first = method.with_paging(Paging { limit: paging.limit.or(Some(limits::PAGE_ITEMS)), ..paging });
        stream::try_unfold(Some(first), move |method| async move {
            let Some(method) = method else { return Ok(None) };
            let (page, paging) = (self.call(&method).await?, method.paging());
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

fn explain(url: &str, error: RpcError) -> ClientError {
    match error {
        RpcError::Call(error) => {
            ApiError::from_object(&error).map_or_else(|| ClientError::BadReply(error.message().into()), Into::into)
        }
        RpcError::ParseError(error) => ClientError::BadReply(error.to_string()),
        error => ClientError::Unreachable { url: url.into(), reason: root_cause(&error) },
    }
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
