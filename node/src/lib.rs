//! A Daucus node.
//!
//! The [`replica`] makes every decision and does no I/O of its own. The rest of this crate plugs it into the world:
//! RocksDB in [`store`], libp2p in `network`, and a thread and an RPC server in [`Node`].

mod backend;
pub mod clock;
mod config;
mod driver;
mod home;
mod inbox;
pub mod keys;
mod member;
mod network;
mod node;
pub mod replica;
pub mod store;

pub use config::{Config, PeerEntry};
pub use home::{Home, read_small_file, write_atomically};
pub use member::MemberFile;
pub use node::Node;
