//! The gateway: a store for buyers, payouts for payees, desks for officers and a REST API for integrators, in front of
//! one or more nodes.
//!
//! It keeps what must stay off the chain, in SQLite. People's keys stay in their browsers, so it plans and relays their
//! transactions, and cannot sign them. `routes.rs` lists all that it answers, and who may ask.

mod access;
mod config;
mod database;
mod desks;
mod documents;
mod failure;
mod folder;
mod limits;
mod pages;
mod payouts;
mod people;
mod portfolio;
mod relay;
mod routes;
mod sandbox;
mod secret;
mod server;
mod shallow;
mod store;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

pub use config::GatewayConfig;
use database::Database;
use daucus_genesis::ParticipantKey;
use daucus_rpc::Client;
use daucus_runtime::value::Timestamp;
pub use documents::{Credentials, Enrolled};
use failure::Outcome;
pub use folder::GatewayFolder;
use tokio::sync::{Notify, Semaphore};

/// What every request is answered from.
struct Gateway {
    config: GatewayConfig,
    nodes: Client,
    database: Database,
    participant_key: ParticipantKey,
    rates: access::Rates,
    /// Wakes the outbox when a document has changed.
    news: Notify,
    heavy_workers: Arc<Semaphore>,
    large_bodies: Semaphore,
    origins: store::Origins,
}

type Shared = axum::extract::State<Arc<Gateway>>;
type Reply = Outcome<axum::Json<serde_json::Value>>;

fn now() -> Timestamp {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Timestamp::from_ms(since.as_millis().try_into().unwrap_or(u64::MAX))
}

impl Gateway {
    /// Does work that reads files or draws PDFs, on one of a few threads of its own.
    async fn heavy<T: Send + 'static>(
        self: Arc<Self>,
        work: impl AsyncFnOnce(&Self) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let worker = self.heavy_workers.clone().acquire_owned().await?;
        let runtime = tokio::runtime::Handle::current();
        let job = move || {
            let _held_until_done = worker;
            runtime.block_on(work(&self))
        };
        tokio::task::spawn_blocking(job).await?
    }
}
