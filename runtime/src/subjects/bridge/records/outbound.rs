//! Serials that have been sent back.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, Index, OutboundId, SerialRange, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Evidence, Name, Timestamp};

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

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::OutboundBySerials, (self.serials.numbering, self.serials.last));
        entries.add(Index::OutboundByAccount, self.account);
    }
}

/// How a withdrawal to the source ended.
#[apply(word)]
pub enum DeliveryOutcome {
    /// The serials are in their owner's account at the source. Anyone who gets them there may deposit them again.
    Delivered = 1,
    /// The source would not take them, and they are their owner's credits here again.
    Returned = 2,
}

/// The end of a withdrawal to the source. One that has none is pending.
#[apply(data)]
pub struct Delivery {
    /// The withdrawal that has ended.
    pub outbound: OutboundId,
    /// Where its serials went.
    pub outcome: DeliveryOutcome,
    /// The CIDs of files that show it.
    pub evidence: Evidence,
    /// The time of the block that ended it.
    pub at: Timestamp,
}

impl Record for Delivery {
    const TABLE: Table = Table::Delivery;
    type Key = OutboundId;

    fn key(&self) -> OutboundId {
        self.outbound
    }
}
