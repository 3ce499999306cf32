//! Serials that have been sent back.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, OutboundId, SerialRange, Table};
use crate::state::Record;
use crate::value::{Address, Name, Timestamp};

/// Serials that have left the chain, for the bridge to deliver at their source.
#[apply(data)]
pub struct Outbound {
    pub id: OutboundId,
    pub certificate: CertificateId,
    pub account: Address,
    pub serials: SerialRange,
    pub destination: Name,
    pub at: Timestamp,
}

impl Record for Outbound {
    const TABLE: Table = Table::Outbound;
    type Key = OutboundId;

    fn key(&self) -> OutboundId {
        self.id
    }
}
