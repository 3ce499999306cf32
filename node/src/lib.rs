//! A Daucus node.
//!
//! The [`replica`] makes every decision and does no I/O of its own. The rest of this crate plugs it into the world:
//! RocksDB in the [`Store`], libp2p in `network`, and a thread and an RPC server in [`Node`].

mod backend;
mod backup;
pub mod clock;
mod config;
mod driver;
mod files;
mod home;
mod inbox;
#[doc(hidden)]
pub mod join;
#[doc(hidden)]
pub mod link;
mod member;
mod metrics;
mod network;
mod node;
pub mod replica;
mod serving;
mod store;

pub use config::{Config, Join, PeerEntry};
#[doc(inline)]
pub use daucus_keys::{read_small_file, write_atomically};
#[doc(hidden)]
pub use files::raise_file_limit;
pub use home::Home;
pub use member::MemberFile;
pub use node::Node;
pub use store::{ReplayFolder, Store};

/// Key files, from the crate `daucus-keys`.
pub mod keys {
    #[doc(inline)]
    pub use daucus_keys::{AskPassphrase, KeyFile, KeyFolder, Passphrase, Secret, random_key, random_seed};
}
