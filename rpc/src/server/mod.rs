//! The server: JSON-RPC over HTTP and WebSocket, and a few plain pages, on one port.

mod backend;
mod blocks;
mod catalogue;
mod explorer;
mod lists;
mod pages;
mod proofs;
mod registry;
mod transactions;

use std::net::SocketAddr;
use std::sync::Arc;

pub use backend::{Backend, Fate, Location, Topic, View};
use jsonrpsee::server::{BatchRequestConfig, PingConfig, Server, ServerConfig, ServerHandle};
pub use pages::{Page, serve_pages};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{ApiError, limits};

/// Requests in progress may hold this much between them. More are told that the node is busy.
const REQUEST_BUDGET_KIB: usize = 128 << 10;
/// What a request holds beyond its own bytes.
const REQUEST_OVERHEAD_KIB: u32 = 32;
/// Threads that read the database or check signatures at once. Consensus has a thread of its own.
const WORKERS: usize = 4;
/// Replies and blocks queued for one WebSocket. A subscriber that does not read is simply not sent more.
const QUEUED_MESSAGES: u32 = 2;

/// A running server, which stops when this is dropped.
pub struct Running {
    pub address: SocketAddr,
    _handle: ServerHandle,
}

pub async fn serve(backend: Arc<dyn Backend>, address: SocketAddr, max_connections: u32) -> std::io::Result<Running> {
    let context = Context {
        backend,
        budget: Arc::new(Semaphore::new(REQUEST_BUDGET_KIB)),
        workers: Arc::new(Semaphore::new(WORKERS)),
    };
    let config = ServerConfig::builder()
        .max_connections(max_connections)
        .max_request_body_size(limits::REQUEST_BYTES)
        .max_response_body_size(limits::RESPONSE_BYTES)
        .set_batch_request_config(BatchRequestConfig::Limit(limits::BATCH_CALLS))
        .max_subscriptions_per_connection(limits::SUBSCRIPTIONS_PER_CONNECTION)
        .set_message_buffer_capacity(QUEUED_MESSAGES)
        .enable_ws_ping(PingConfig::new().max_failures(4))
        .build();
    let pages = tower::ServiceBuilder::new().layer(pages::layer_for(context.clone()));
    let server = Server::builder().set_config(config).set_http_middleware(pages).build(address).await?;
    Ok(Running { address: server.local_addr()?, _handle: server.start(catalogue::module(context)) })
}

/// What every handler works with.
#[derive(Clone)]
struct Context {
    backend: Arc<dyn Backend>,
    budget: Arc<Semaphore>,
    workers: Arc<Semaphore>,
}

impl Context {
    fn admit(&self, request_bytes: usize) -> Result<OwnedSemaphorePermit, ApiError> {
        let kib = u32::try_from(request_bytes >> 10).unwrap_or(u32::MAX).saturating_add(REQUEST_OVERHEAD_KIB);
        self.budget.clone().try_acquire_many_owned(kib).map_err(|_| ApiError::busy("too many requests are in progress"))
    }

    /// Runs slow work off the async threads.
    async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let worker = self.workers.clone().acquire_owned().await.map_err(ApiError::internal)?;
        let job = move || {
            let _held_until_done = worker;
            job()
        };
        tokio::task::spawn_blocking(job).await.map_err(ApiError::internal)?
    }

    /// Answers from one snapshot of the database.
    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&dyn View) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let backend = self.backend.clone();
        self.work(move || query(&*backend.view()?)).await
    }
}
