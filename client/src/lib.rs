//! What a client does beyond calling a node. It links neither RocksDB nor libp2p, and prints nothing.
//!
//! - [`plan`] and [`bridge`] read people's files and the chain, and work out which actions are needed. They hold no key.
//! - [`sending`] takes those actions to the chain, in as many transactions as they need, or only tries them.
//! - [`relay`] carries packets between two linked networks.
//! - [`reports`], [`index`], [`audit`] and [`ipfs`] give out what the chain holds.
//!
//! Errors are `anyhow`'s. Those that a program may want to act on downcast to [`sending::Refused`], [`table::BadFile`]
//! or [`Advised`].

mod advice;
pub mod audit;
mod batches;
pub mod books;
pub mod bridge;
pub mod evidence;
mod in_force;
pub mod index;
pub mod ipfs;
mod kubo;
pub mod lookup;
mod names;
mod pdf;
pub mod period;
pub mod plan;
pub mod relay;
pub mod reports;
pub mod sending;
pub mod table;
mod watcher;
#[doc(hidden)]
pub mod words;

pub use advice::{Advice, Advised};
pub use batches::{FieldChange, Listed, MapDraft, waste_code};
pub use in_force::InForce;
pub use names::NameList;
pub use watcher::{Silence, Watcher};
