//! Pools, and what each holds.

mod record;
mod stock;

pub use record::{Pool, PoolLimits, PoolTerms};
pub use stock::{PoolStock, Provenance};
