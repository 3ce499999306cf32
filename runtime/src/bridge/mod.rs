//! The bridge: credits of Verra and Gold Standard, which a bridge account holds locked at their source.
//!
//! A source serial is **live** in one certificate, **out** once it has been sent back, or **spent** once the source has
//! retired or cancelled it. Only unknown and out serials can come in. Ranges are compared as numbers, never as text, so
//! no respelling of a serial gets it in twice.

mod blocklist;
mod inbound;
mod outbound;
mod serial;
mod spent;

pub use blocklist::Blocklist;
pub use inbound::{BridgeIn, Bridged, SetLabels, SourceFacts};
pub use outbound::{BridgeOut, ConfirmRetired, Outbound, OutboundId};
pub use serial::{Numbering, Serial, SerialRange};
pub use spent::{ReportSpent, Spent};

/// The symbols of bridged credits start with this, and no other credits are issued under such a symbol.
pub(crate) const SYMBOL_PREFIX: &str = "X-";
