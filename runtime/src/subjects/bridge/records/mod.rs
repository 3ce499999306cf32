//! Other registries' serials, and what has become of them.

mod blocklist;
mod inbound;
mod outbound;
mod serial;
mod spent;

pub use blocklist::Blocklist;
pub use inbound::{Bridged, SourceFacts};
pub use outbound::{Delivery, DeliveryOutcome, Outbound};
pub use serial::Serial;
pub use spent::Spent;
