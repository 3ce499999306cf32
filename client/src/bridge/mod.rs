//! The bridge's back office: reading the other registries' exports, and holding them against the chain.

mod arrivals;
mod benefit;
mod columns;
mod doubts;
mod export;
mod foreign;
mod gold_standard;
mod import;
mod known;
mod ranges;
mod reconcile;
mod reissue;
mod spelling;
mod verra;
mod withdrawals;

pub use export::Export;
pub use import::{BridgeImport, Depositor};
pub use reconcile::{Difference, DifferenceKind, reconcile};
pub use reissue::reissue;
pub use withdrawals::{SentBack, withdrawals};
