//! Bringing credits in, sending them back, and following their source.

mod blocklist;
mod inbound;
mod outbound;
mod spent;

pub use inbound::{BridgeIn, SetLabels};
pub use outbound::{BridgeOut, ConfirmRetired};
pub use spent::ReportSpent;
