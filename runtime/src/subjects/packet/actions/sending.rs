//! Sending credits to a linked network, or mirrors home.

use macro_rules_attribute::apply;

use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, LinkName};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Line, Portion};
use crate::subjects::link::records::{Link, Passport};
use crate::subjects::packet::records::{HomeLines, Packet, PacketBody};
use crate::value::{Address, Amount, Timestamp};

/// Sends some of the sender's credits to an account of a linked network, or some of its mirrors home. They wait in escrow
/// until it is proved what came of them. Revoked mirrors can go home too, by naming their certificates.
#[apply(input)]
pub struct SendOverLink {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// An account there. If it is unknown, frozen or barred, the credits come back.
    pub to: Address,
    /// From the sender's balance, and of 250 certificates at most.
    pub credits: Portion,
    /// How long it has to arrive, from this block. After that it can be refunded.
    pub lifetime_ms: u64,
}

impl SendOverLink {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Portion { symbol, amount, certificates } = &self.credits;
        let link = Link::open(ledger, self.link)?;
        require!((1..=limits::PACKET_DAYS * Timestamp::DAY_MS).contains(&self.lifetime_ms), Flaw::LinkPeriod);
        let lines = Selection { holder: sender.address.into(), symbol, amount: *amount }.take(ledger, certificates)?;
        let limit = limits::CERTIFICATES_PER_SENDING;
        let would_fit = Amount::total(lines.iter().take(limit).map(|line| line.amount))?;
        require!(lines.len() <= limit, Refusal::SpansTooMany { limit: limit as u64, would_fit });

        let mut outward = HomeLines::default();
        let mut homeward = HomeLines::default();
        for Line { certificate: id, amount } in lines {
            let certificate = ledger.load_shared::<Certificate>(&id)?;
            let mut movement = Movement::new(sender.address, link.holder(), Asset::Credits(id), amount);
            match certificate.origin {
                Origin::Mirror { link, home, .. } if link == self.link => {
                    homeward.push(Line { certificate: home, amount })?;
                    movement = movement.even_if_revoked(ledger)?;
                }
                Origin::Mirror { .. } => return Err(self.not_linkable().into()),
                _ => {
                    Passport::issue(ledger, id)?;
                    outward.push(Line { certificate: id, amount })?;
                }
            }
            movement.make(ledger)?;
        }

        let payload = if let Some(symbol) = self.link.home_of(symbol).filter(|_| outward.is_empty()) {
            PacketBody::Return { sender: sender.address, to: self.to, symbol, lines: homeward }
        } else {
            require!(homeward.is_empty() && link.limits.symbols.contains(symbol), self.not_linkable());
            let room = link.limits.cap.beyond(link.escrowed);
            require!(*amount <= room, Refusal::LinkFull { link: self.link, room });
            PacketBody::Send { sender: sender.address, to: self.to, symbol: symbol.clone(), lines: outward }
        };
        Packet::post(ledger, self.link, payload, Some(ledger.now.plus_ms(self.lifetime_ms)))
    }

    fn not_linkable(&self) -> Refusal {
        Refusal::NotLinkable { link: self.link, symbol: self.credits.symbol.clone() }
    }
}
