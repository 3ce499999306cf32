//! The Daucus API.
//!
//! Each JSON-RPC method is a struct of its named parameters in [`api`]. The [`Client`], the server and the OpenRPC
//! document all come from those structs, so they cannot drift apart.

pub mod api;
mod client;
mod error;
#[cfg(feature = "server")]
pub mod server;
mod standing;
mod trace;
pub mod verify;

pub use client::{Client, ClientError, Sender, Stale};
pub use error::ApiError;
pub use standing::{Concern, Loss};

/// On each HTTP reply of a node that may be out of date. Its value is the node's height.
const STALE_HEADER: &str = "daucus-stale";

/// The bounds of the API.
pub mod limits {
    /// The largest request: room for one transaction in hexadecimal, or for simulating one in JSON.
    pub const REQUEST_BYTES: u32 = 8 << 20;
    /// The largest reply, to one call or to a whole batch.
    pub const RESPONSE_BYTES: u32 = 96 << 20;
    /// Calls in one JSON-RPC batch.
    pub const BATCH_CALLS: u32 = 100;
    /// The size of a page when a call gives no `limit`.
    pub const DEFAULT_PAGE_ITEMS: usize = 100;
    /// The highest `limit` that a call may give, and the most ids in one `registry_getMassIds`.
    pub const PAGE_ITEMS: usize = 1_000;
    /// A page ends early once it has looked at this many records, however few passed the filter.
    pub const PAGE_SCAN: usize = 10_000;
    /// A page of records or blocks ends early once it holds this many encoded bytes.
    pub const PAGE_BYTES: usize = 4 << 20;
    /// Keys in one proof: room for a receipt over 1,000 certificates, and their origins.
    pub const PROOF_KEYS: usize = 4_096;
    /// Transactions in one `tx_submitMany`.
    pub const SUBMITTED_AT_ONCE: usize = 256;
    /// How long `tx_submitAndWait` and `tx_submitMany` wait.
    pub const WAIT_MS: u64 = 20_000;
    /// Block subscriptions that one WebSocket may have open at once.
    pub const SUBSCRIPTIONS_PER_CONNECTION: u32 = 4;
}
