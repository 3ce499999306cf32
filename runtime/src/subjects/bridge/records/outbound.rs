//! Serials that have been sent back.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, OutboundId, SerialRange, Table};
use crate::state::Record;
use crate::value::{Address, Name, Timestamp};

/// Serials that have left the chain, for the bridge to deliver at their source.
#[apply(data)]
pub struct Outbound {
    /// Counted from 1, in the order that they were sent back.
    pub id: OutboundId,
    /// The bridged certificate that they were taken from.
    pub certificate: CertificateId,
    /// Whose credits they were.
    pub account: Address,
    /// What the bridge must deliver, one serial for each tonne.
    pub serials: SerialRange,
    /// The account at the source that should get them.
    pub destination: Name,
    /// The time of the block in which they left.
    pub at: Timestamp,
}

impl Record for Outbound {
    const TABLE: Table = Table::Outbound;
    type Key = OutboundId;

    fn key(&self) -> OutboundId {
        self.id
    }
}
