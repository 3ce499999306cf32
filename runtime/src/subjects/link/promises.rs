//! Part of the first promise: a link's totals are its credits, its mirrors and its packets.

use crate::breach::{Sums, Upheld, promise};
use crate::names::{Asset, Table};
use crate::state::State;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::records::Balance;
use crate::subjects::link::records::{Link, Mirror, Passport};
use crate::subjects::packet::records::{Packet, PacketBody, PacketStatus};

pub(crate) fn links_add_up(state: &dyn State) -> Upheld {
    state.all::<Link>().try_for_each(|link| adds_up(state, &link?))?;
    for passport in state.all::<Passport>() {
        let Passport { certificate: id, revocation, .. } = passport?;
        let agrees = state.expect::<Certificate>(&id)?.revocation == revocation;
        promise!(3, agrees, "the passport of certificate {id} does not say whether it is revoked");
    }
    Ok(())
}

fn adds_up(state: &dyn State, link: &Link) -> Upheld {
    let name = link.terms.name;
    let mut escrowed = 0;
    let mut going_home = Sums::default();
    for balance in state.records::<Balance>(&Table::Balance.span(&link.holder())) {
        let (_, Balance { asset: Asset::Credits(id), amount, .. }) = balance? else { continue };
        match state.expect::<Certificate>(&id)?.origin {
            Origin::Mirror { link, home, .. } if link == name => going_home.add(home, amount.0),
            Origin::Mirror { .. } => promise!(1, false, "link {name} holds another link's mirrors"),
            _ => escrowed += i128::from(amount.0),
        }
    }
    promise!(1, escrowed == link.escrowed.0.into(), "the escrow of link {name} is not {}", link.escrowed);

    let mut pending = 0;
    for packet in state.records::<Packet>(&Table::Packet.span(&link.terms.chain)) {
        let (_, Packet { status: PacketStatus::Pending, payload, .. }) = packet? else { continue };
        pending += 1;
        if let PacketBody::Return { lines, .. } = payload {
            lines.iter().for_each(|line| going_home.add(line.certificate, -i128::from(line.amount.0)));
        }
    }
    promise!(1, pending == link.pending, "link {name} has {pending} packets pending, not {}", link.pending);
    promise!(1, going_home.0.is_empty(), "the mirrors in the escrow of link {name} are not those on their way home");

    let mut mirrored = 0;
    for mirror in state.records::<Mirror>(&Table::Mirror.span(&name)) {
        let (_, Mirror { certificate: Some(id), passport, .. }) = mirror? else { continue };
        let certificate: Certificate = state.expect(&id)?;
        let is_frozen = passport.revocation.is_none() || certificate.revocation.is_some();
        promise!(3, is_frozen, "mirror certificate {id} can be used, and is known to be revoked at home");
        mirrored += i128::from(certificate.outstanding().0);
    }
    promise!(1, mirrored == link.mirrored.0.into(), "the mirrors of link {name} are not {}", link.mirrored);
    Ok(())
}
