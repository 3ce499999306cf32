//! Which span each list of links' records reads.

use daucus_runtime::link::PacketStatus;
use daucus_runtime::state::{Index, KeyPart, Span, Table};
use daucus_runtime::value::Timestamp;

use super::lists::{RecordList, is};
use crate::api::*;

impl RecordList for ListLinks {
    fn span(&self) -> Option<Span> {
        self.chain.map(|chain| Index::LinksByChain.span(&chain))
    }
}

impl RecordList for ListFarValidators {}

impl RecordList for ListFarHeaders {
    fn span(&self) -> Option<Span> {
        self.link.map(|link| Index::FarHeadersByProof.span(&link))
    }
}

impl RecordList for ListPassports {
    fn span(&self) -> Option<Span> {
        let mut first = vec![Index::PassportsByRevision as u8];
        self.revised_since?.write_key(&mut first);
        Some(Index::PassportsByRevision.span(&()).after(&first))
    }
}

impl RecordList for ListMirrors {
    fn span(&self) -> Option<Span> {
        self.link.map(|link| Table::Mirror.span(&link))
    }
}

impl RecordList for ListPackets {
    fn span(&self) -> Option<Span> {
        match (self.pending, self.chain) {
            (Some(true), Some(chain)) => Some(Index::PendingPackets.span(&chain)),
            (Some(true), None) => Some(Index::PendingPackets.span(&())),
            (_, chain) => chain.map(|chain| Table::Packet.span(&chain)),
        }
    }

    fn keeps(&self, packet: &Self::Item, _: Timestamp) -> bool {
        is(&self.pending, &(packet.status == PacketStatus::Pending))
    }
}

impl RecordList for ListArrivals {
    fn span(&self) -> Option<Span> {
        self.chain.map(|chain| Table::Arrival.span(&chain))
    }
}

impl RecordList for ListLinkedReceipts {}
