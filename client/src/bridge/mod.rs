//! The bridge's back office: reading the other registries' exports, and holding them against the chain.

mod export;
mod import;
mod ranges;
mod reconcile;
mod reissue;
mod withdrawals;

pub use export::Export;
pub use import::{BridgeImport, Depositor};
pub use reconcile::{Difference, DifferenceKind, reconcile};
pub use reissue::reissue;
pub use withdrawals::{SentBack, withdrawals};
