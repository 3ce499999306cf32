//! Following the chain's blocks, through restarts and from node to node.

use std::collections::VecDeque;
use std::time::Duration;

use futures::{Stream, stream};
use jsonrpsee::core::client::{Subscription, SubscriptionClientT};
use jsonrpsee::ws_client::{PingConfig, WsClient, WsClientBuilder};
use tokio::time::{Instant, sleep, timeout};

use super::node::{Named, explain};
use super::{Client, ClientError};
use crate::api::{BlockView, Encoding, GetBlocks, Method, SubscribeBlocks};
use crate::{ApiError, limits};

/// A reader that falls further behind than this loses its subscription, and catches up by pages.
const QUEUED_BLOCKS: usize = 8;
/// A node that is silent this long may be idle, or may be cut off from its peers, so the next one is asked.
const SILENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(100);

impl Client {
    /// Every block from height `from`, in order and for ever, with no gap or repeat.
    ///
    /// It yields an error once no node has answered for the client's patience, and goes on from the same block if it is
    /// read again. The blocks are the node's word; a [`Follower`](crate::verify::Follower) checks them.
    pub fn blocks(&self, from: u64, encoding: Encoding) -> impl Stream<Item = Result<BlockView, ClientError>> + use<> {
        let feed = Feed { client: self.clone(), next: from, encoding, page: VecDeque::new(), live: None };
        stream::unfold(feed, |mut feed| async move { Some((feed.next_block().await, feed)) })
    }
}

struct Feed {
    client: Client,
    next: u64,
    encoding: Encoding,
    page: VecDeque<BlockView>,
    live: Option<(Subscription<BlockView>, WsClient)>,
}

impl Feed {
    async fn next_block(&mut self) -> Result<BlockView, ClientError> {
        let block = self.receive().await?;
        if block.height != self.next {
            self.page = VecDeque::new();
            self.live = None;
            self.client.try_next_node();
            return Err(ClientError::BadReply(format!("it sent block {} in place of {}", block.height, self.next)));
        }
        self.next += 1;
        Ok(block)
    }

    async fn receive(&mut self) -> Result<BlockView, ClientError> {
        let mut failing_since = None;
        loop {
            if let Some(block) = self.page.pop_front() {
                return Ok(block);
            }
            if let Some((subscription, _)) = &mut self.live {
                match timeout(SILENCE, subscription.next()).await {
                    Ok(Some(Ok(block))) => return Ok(block),
                    Ok(_) => {}
                    Err(_) => self.client.try_next_node(),
                }
                self.live = None;
                sleep(PAUSE).await;
            }
            match self.refill().await {
                Ok(()) => failing_since = None,
                Err(ClientError::Unreachable { .. } | ClientError::Api(ApiError::Busy { .. }))
                    if failing_since.get_or_insert_with(Instant::now).elapsed() < self.client.patience =>
                {
                    self.client.try_next_node();
                    sleep(PAUSE).await;
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Fetches a page of blocks or, if there are none yet, subscribes to those to come.
    async fn refill(&mut self) -> Result<(), ClientError> {
        let from = self.next;
        let encoding = self.encoding;
        self.page = self.client.call(&GetBlocks { from, limit: None, encoding }).await?.into();
        if !self.page.is_empty() {
            return Ok(());
        }
        let url = &self.client.node(self.client.turn()).url;
        let builder = WsClientBuilder::new()
            .max_response_size(limits::RESPONSE_BYTES)
            .max_buffer_capacity_per_subscription(QUEUED_BLOCKS)
            .enable_ws_ping(PingConfig::new());
        let socket = builder.build(url.replacen("http", "ws", 1)).await.map_err(|error| explain(url, error))?;
        let request = SubscribeBlocks { from, encoding };
        let subscription = socket.subscribe(SubscribeBlocks::NAME, Named(&request), SubscribeBlocks::UNSUBSCRIBE).await;
        self.live = Some((subscription.map_err(|error| explain(url, error))?, socket));
        Ok(())
    }
}
