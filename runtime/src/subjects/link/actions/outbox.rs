//! Putting a packet where a relayer can prove it.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::names::LinkName;
use crate::subjects::link::records::Link;
use crate::subjects::packet::records::{Packet, PacketBody, PacketStatus};
use crate::value::Timestamp;

impl Packet {
    pub(crate) fn post(
        ledger: &mut Ledger,
        name: LinkName,
        payload: PacketBody,
        deadline: Option<Timestamp>,
    ) -> Outcome {
        let link: Link = ledger.load(&name)?;
        let sequence = link.sent + 1;
        let status = PacketStatus::Pending;
        let packet = Self { chain: link.terms.chain, sequence, payload, sent_at: ledger.now, deadline, status };

        ledger.put(&Link { sent: sequence, pending: link.pending + 1, ..link })?;
        ledger.put(&packet)?;
        ledger.emit(Event::PacketSent { link: name, packet })
    }
}
