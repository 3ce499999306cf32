//! The promise of a link, which takes both its ends to check: a gram is usable in one place at most, and retired once at
//! most.

use crate::breach::{Sums, Upheld, promise};
use crate::names::{Asset, Table};
use crate::state::{Fault, State};
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::records::Balance;
use crate::subjects::link::records::{Link, Mirror};
use crate::subjects::packet::records::{Acknowledgement, Arrival, LinkedReceipt, Packet, PacketBody, PacketStatus};
use crate::subjects::retirement::records::Retirement;
use crate::value::Hash;

/// One network's state, with its end of a link.
#[derive(Clone, Copy)]
pub struct LinkEnd<'a> {
    /// The hash of its genesis.
    pub chain: Hash,
    /// Its records.
    pub state: &'a dyn State,
    /// Its link to the other.
    pub link: &'a Link,
}

impl<'a> LinkEnd<'a> {
    /// Each packet that it has sent, with its arrival at the other end.
    fn packets(self, other: Self) -> impl Iterator<Item = Result<(Packet, Option<Arrival>), Fault>> + 'a {
        self.state.records::<Packet>(&Table::Packet.span(&other.chain)).map(move |found| {
            let (_, packet) = found?;
            let arrival = other.state.record(&(self.chain, packet.sequence))?;
            Ok((packet, arrival))
        })
    }
}

/// Checks both ends of a link together. Neither may have been shown a block of the other's beyond the state that is given.
pub fn check_link(one: LinkEnd, other: LinkEnd) -> Upheld {
    for (home, far) in [(one, other), (other, one)] {
        packets_end_one_way(home, far)?;
        mirrors_are_backed(home, far)?;
    }
    Ok(())
}

fn packets_end_one_way(sender: LinkEnd, receiver: LinkEnd) -> Upheld {
    let name = sender.link.terms.name;
    let mut unexplained = receiver.state.scan(&Table::Arrival.span(&sender.chain)).count();
    for found in sender.packets(receiver) {
        let (packet @ Packet { sequence, status, .. }, arrival) = found?;
        let Some(arrival) = arrival else {
            let is_open = matches!(status, PacketStatus::Pending | PacketStatus::TimedOut);
            promise!(1, is_open, "packet {sequence} of link {name} is {status}, and never arrived");
            continue;
        };
        unexplained -= 1;
        promise!(1, arrival.packet == packet.hash(), "another packet arrived as number {sequence} of link {name}");
        let agrees = status == PacketStatus::Pending || status == arrival.status_of(&packet);
        promise!(
            1,
            agrees,
            "packet {sequence} of link {name} is {status}, and was {} there",
            arrival.status_of(&packet)
        );

        if let (PacketBody::Retire { retirement: own, .. }, Acknowledgement::Retired { retirement, lines }) =
            (&packet.payload, &arrival.acknowledgement)
        {
            let at_home: Retirement = receiver.state.expect(retirement)?;
            let known: LinkedReceipt = sender.state.expect(own)?;
            let is_whole = at_home.lines == **lines && at_home.amount == sender.state.expect::<Retirement>(own)?.amount;
            let is_known =
                status == PacketStatus::Pending || (known.counterpart == Some(*retirement) && known.lines == **lines);
            promise!(
                2,
                is_whole && is_known,
                "retirement {own}, over link {name}, is not retirement {retirement} at home"
            );
        }
    }
    promise!(1, unexplained == 0, "{unexplained} packets arrived that link {name} never sent");
    Ok(())
}

/// Home's escrow is exactly the mirrors that are held or cancelled, and what is on its way in either direction.
fn mirrors_are_backed(home: LinkEnd, far: LinkEnd) -> Upheld {
    let mut unbacked = Sums::default();
    for mirror in far.state.records::<Mirror>(&Table::Mirror.span(&far.link.terms.name)) {
        let (_, Mirror { certificate: Some(id), passport, .. }) = mirror? else { continue };
        let Certificate { amount, retired, withdrawn, .. } = far.state.expect(&id)?;
        unbacked.add(passport.certificate, amount.beyond(retired).beyond(withdrawn).0);
    }
    for (sender, receiver, is_from_home) in [(home, far, true), (far, home, false)] {
        for found in sender.packets(receiver) {
            let (packet, arrival) = found?;
            let is_pending = packet.status == PacketStatus::Pending;
            let has_worked = arrival.is_some_and(|arrival| arrival.status_of(&packet) == PacketStatus::Delivered);
            let sign = match (&packet.payload, is_from_home) {
                (PacketBody::Send { .. }, true) if is_pending && !has_worked => 1,
                (PacketBody::Retire { .. }, false) if !has_worked => 1,
                (PacketBody::Return { .. }, false) if is_pending && has_worked => -1,
                _ => continue,
            };
            packet
                .payload
                .lines()
                .iter()
                .for_each(|line| unbacked.add(line.certificate, sign * i128::from(line.amount.0)));
        }
    }
    for balance in home.state.records::<Balance>(&Table::Balance.span(&home.link.holder())) {
        let (_, Balance { asset: Asset::Credits(id), amount, .. }) = balance? else { continue };
        if !matches!(home.state.expect::<Certificate>(&id)?.origin, Origin::Mirror { .. }) {
            unbacked.add(id, -i128::from(amount.0));
        }
    }
    let name = home.link.terms.name;
    if let Some((id, grams)) = unbacked.0.first_key_value() {
        promise!(1, false, "the mirrors of certificate {id} differ by {grams} grams from the escrow of link {name}");
    }
    Ok(())
}
