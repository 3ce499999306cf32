//! The ledger's rules, as scenarios on a chain in memory. The five promises are checked after every transaction.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod audits;
mod bridge;
mod credits;
mod custody;
mod edges;
mod formats;
mod governance;
mod layers;
mod layouts;
mod links;
mod markets;
mod mended;
mod model;
mod paths;
mod pinned;
mod properties;
mod registry;
mod revocation;
mod rewards;
mod schema;
mod search;
mod signatures;
mod transactions;
mod upgrades;
mod vectors;
mod weights;
