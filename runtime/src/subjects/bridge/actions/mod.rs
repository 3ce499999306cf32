//! Bringing credits in, sending them back, and following their source.

mod blocklist;
mod delivery;
mod inbound;
mod outbound;
mod range;
mod reissue;
mod spent;

pub use delivery::{ConfirmDelivered, ReturnOutbound};
pub use inbound::{BridgeIn, SetLabels};
pub use outbound::{BridgeOut, ConfirmRetired};
pub use reissue::{Reissue, Replacement};
pub use spent::ReportSpent;
