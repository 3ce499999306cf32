//! Learning what came of a packet, and refunding one that did nothing.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, LinkName, Place, Table};
use crate::refusal::Refusal;
use crate::state::Fault;
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::{Balance, Line};
use crate::subjects::link::records::{Link, Mirror};
use crate::subjects::packet::records::{Acknowledgement, Arrival, LinkedReceipt, Packet, PacketBody, PacketStatus};
use crate::subjects::revocation::actions::set_shortfall;
use crate::value::Bytes;

impl Packet {
    fn pending(ledger: &Ledger, link: &Link, sequence: u64) -> Outcome<Self> {
        let packet = ledger.get::<Self>(&(link.terms.chain, sequence))?;
        let packet = packet.ok_or_else(|| Refusal::NotFound { table: Table::Packet, id: sequence.to_string() })?;
        require!(packet.status == PacketStatus::Pending, Refusal::closed(Table::Packet, sequence));
        Ok(packet)
    }

    fn settle(self, ledger: &mut Ledger, name: LinkName, status: PacketStatus) -> Outcome {
        let escrow = Escrow::Link(name);
        let sender = self.payload.sender();
        let is_delivered = status == PacketStatus::Delivered;
        for &Line { certificate: home, amount } in self.payload.lines() {
            match self.payload {
                PacketBody::Send { .. } if !is_delivered => {
                    // Only a dishonest far side can have taken any of it back first.
                    let left = Balance::of(ledger, escrow, Asset::Credits(home))?.amount;
                    escrow.give_back_line(ledger, sender, Line { certificate: home, amount: amount.min(left) })?;
                }
                PacketBody::Return { .. } => {
                    let mirror = Mirror::of(ledger, name, home)?.certificate;
                    let line =
                        Line { certificate: mirror.ok_or_else(|| Fault::new("a mirror has no certificate"))?, amount };
                    if is_delivered {
                        withdraw(ledger, escrow, line)?
                    } else {
                        escrow.give_back_line(ledger, sender, line)?
                    }
                }
                _ => {}
            }
        }
        let link: Link = ledger.load(&name)?;
        ledger.put(&Link { pending: link.pending.saturating_sub(1), ..link })?;
        let sequence = self.sequence;
        ledger.put(&Self { status, ..self })?;
        ledger.emit(Event::PacketSettled { link: name, sequence, sender, status })
    }
}

/// Destroys mirrors that have gone home. Any shortfall of theirs is now home's alone.
fn withdraw(ledger: &mut Ledger, escrow: Escrow, Line { certificate, amount }: Line) -> Outcome {
    Movement::new(escrow, Place::Withdrawn, Asset::Credits(certificate), amount).by_ruling(true).make(ledger)?;
    let certificate @ Certificate { shortfall, .. } = ledger.load(&certificate)?;
    if shortfall.is_zero() { Ok(()) } else { set_shortfall(ledger, certificate, shortfall.beyond(amount)) }
}

/// Sent by anyone, to prove what came of a packet. If it bounced, its sender is refunded.
#[apply(input)]
pub struct AcknowledgePacket {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// Of a far header that has been proved.
    pub height: u64,
    /// The far chain's record, of a packet that is still pending here.
    pub arrival: Arrival,
    /// That it held that record at that height.
    pub proof: Bytes,
}

impl AcknowledgePacket {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let arrival @ &Arrival { sequence, .. } = &self.arrival;
        let link = Link::open(ledger, self.link)?;
        let packet = Packet::pending(ledger, &link, sequence)?;
        link.must_show(ledger, self.height, &(ledger.chain, sequence), Some(arrival), &self.proof)?;

        let status = arrival.status_of(&packet);
        if let PacketBody::Retire { retirement, .. } = packet.payload {
            let mut receipt = LinkedReceipt { status, ..ledger.load(&retirement)? };
            if let (PacketStatus::Delivered, Acknowledgement::Retired { retirement, lines }) =
                (status, &arrival.acknowledgement)
            {
                receipt.counterpart = Some(*retirement);
                receipt.lines = lines.to_vec();
            }
            ledger.put(&receipt)?;
        }
        packet.settle(ledger, self.link, status)
    }
}

/// Sent by anyone, to prove that a packet did not arrive in time, and refund its sender.
#[apply(input)]
pub struct TimeOutPacket {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// Of a far header that has been proved, and whose time is at or after the deadline.
    pub height: u64,
    /// The number of a packet that is pending, and has a deadline.
    pub sequence: u64,
    /// That the far chain held no arrival of it at that height.
    pub proof: Bytes,
}

impl TimeOutPacket {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let sequence = self.sequence;
        let link = Link::open(ledger, self.link)?;
        let packet = Packet::pending(ledger, &link, sequence)?;
        let header = link.must_show::<Arrival>(ledger, self.height, &(ledger.chain, sequence), None, &self.proof)?;
        require!(packet.deadline.is_some_and(|deadline| deadline <= header.time), Refusal::PacketStillDue { sequence });

        packet.settle(ledger, self.link, PacketStatus::TimedOut)
    }
}
