//! Receiving a packet.
//!
//! A refusal writes nothing, so its sender could never learn of one. Whatever is wrong with the packet itself is
//! therefore found first, and written down as a bounce.

use std::collections::BTreeSet;

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, LinkName, RetirementId, Table};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::{Balance, CreditSymbol, Line};
use crate::subjects::link::records::{Link, Mirror};
use crate::subjects::packet::records::{
    Acknowledgement, Arrival, Bounce, LinkedReceipt, Packet, PacketBody, PacketStatus,
};
use crate::subjects::retirement::records::{Dedication, Retirement};
use crate::value::{Address, Amount, Bytes, Symbol};

/// Returns early with a bounce, if there is one.
macro_rules! bounce {
    ($why:expr) => {
        if let Some(why) = $why {
            return Ok(Acknowledgement::Bounced { why });
        }
    };
    ($why:expr, if $condition:expr) => {
        bounce!($condition.then_some($why))
    };
}

/// Sent by anyone, to prove a far network's packet and carry it out. It succeeds even if the packet bounces.
#[apply(input)]
pub struct ReceivePacket {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// Of a far header that has been proved.
    pub height: u64,
    /// The far chain's record. It must be pending, must not have arrived, and must not be past its deadline.
    pub packet: Packet,
    /// That it held that record at that height.
    pub proof: Bytes,
}

impl ReceivePacket {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let packet @ &Packet { sequence, .. } = &self.packet;
        let link = Link::open(ledger, self.link)?;
        let chain = link.terms.chain;
        link.must_show(ledger, self.height, &(ledger.chain, sequence), Some(packet), &self.proof)?;
        let has_come = ledger.get::<Arrival>(&(chain, sequence))?.is_some();
        require!(!has_come, Refusal::AlreadyExists { table: Table::Arrival, id: sequence.to_string() });
        if let Some(deadline) = packet.deadline {
            require!(ledger.now < deadline, Refusal::PacketExpired { sequence, deadline });
        }
        require!(packet.status == PacketStatus::Pending, Refusal::closed(Table::Packet, sequence));

        let acknowledgement = carry_out(ledger, &link, &packet.payload)?;
        let arrival = Arrival { chain, sequence, packet: packet.hash(), at: ledger.now, acknowledgement };
        ledger.put(&arrival)?;
        ledger.emit(Event::PacketArrived { link: self.link, payload: packet.payload.clone(), arrival })
    }
}

fn carry_out(ledger: &mut Ledger, link: &Link, payload: &PacketBody) -> Outcome<Acknowledgement> {
    let lines = payload.lines();
    let certificates: BTreeSet<_> = lines.iter().map(|line| line.certificate).collect();
    let is_sound = certificates.len() == lines.len().max(1) && lines.iter().all(|line| line.amount.in_range().is_ok());
    bounce!(Bounce::Unsound, if !is_sound);
    match payload {
        PacketBody::Send { to, symbol, .. } => mirror(ledger, link, *to, symbol, lines),
        PacketBody::Return { to, symbol, .. } => release(ledger, link, *to, symbol, lines),
        PacketBody::Retire { retirement, dedication, symbol, .. } => {
            retire(ledger, link, *retirement, dedication, symbol, lines)
        }
    }
}

fn mirror(ledger: &mut Ledger, link: &Link, to: Address, symbol: &Symbol, lines: &[Line]) -> Outcome<Acknowledgement> {
    bounce!(Bounce::Unsound, if lines.len() > limits::CERTIFICATES_PER_SENDING);
    let Some(own) = link.terms.name.mirror_of(symbol).filter(|_| link.limits.symbols.contains(symbol)) else {
        return Ok(Acknowledgement::Bounced { why: Bounce::SymbolNotTaken });
    };
    let mirrors =
        lines.iter().map(|line| Mirror::of(ledger, link.terms.name, line.certificate)).collect::<Outcome<Vec<_>>>()?;
    let benefit = mirrors[0].passport.benefit;
    for mirror in &mirrors {
        bounce!(Bounce::Unsound, if mirror.passport.symbol != *symbol || mirror.passport.benefit != benefit);
        bounce!(Bounce::Revoked, if mirror.is_revoked(ledger)?);
    }
    let known = ledger.get::<CreditSymbol>(&own)?;
    bounce!(Bounce::SymbolNotTaken, if known.as_ref().is_some_and(|known| known.retired || known.benefit != benefit));
    bounce!(Bounce::OverCap, if Amount::total(lines.iter().map(|line| line.amount))? > link.limits.cap.beyond(link.mirrored));
    bounce!(fault_of_receiver(ledger, to, known.as_ref())?);

    if known.is_none() {
        CreditSymbol::add(ledger, &own, benefit, Amount::ZERO)?;
    }
    for (mirror, line) in mirrors.into_iter().zip(lines) {
        mirror.issue(ledger, &own, to, line.amount)?;
    }
    Ok(Acknowledgement::Delivered)
}

/// What was revoked meanwhile comes home frozen, so that its holder can be covered.
fn release(ledger: &mut Ledger, link: &Link, to: Address, symbol: &Symbol, lines: &[Line]) -> Outcome<Acknowledgement> {
    bounce!(fault_of_claim(ledger, link, symbol, lines)?);
    bounce!(fault_of_receiver(ledger, to, Some(&ledger.load(symbol)?))?);

    for &Line { certificate, amount } in lines {
        Movement::new(link.holder(), to, Asset::Credits(certificate), amount).even_if_revoked(ledger)?.make(ledger)?;
    }
    Ok(Acknowledgement::Delivered)
}

/// The mirrors are gone, so this is done even for credits that are revoked. Those count in their shortfall.
fn retire(
    ledger: &mut Ledger,
    link: &Link,
    counterpart: RetirementId,
    dedication: &Dedication,
    symbol: &Symbol,
    lines: &[Line],
) -> Outcome<Acknowledgement> {
    bounce!(fault_of_claim(ledger, link, symbol, lines)?);
    bounce!(Bounce::Unsound, if dedication.period.is_some_and(|period| period.check().is_err()));

    let Retirement { id: retirement, lines, .. } =
        Retirement::from_afar(ledger, link.terms.name, symbol, lines, dedication)?;
    ledger.put(&LinkedReceipt {
        retirement,
        link: link.terms.name,
        is_home: true,
        status: PacketStatus::Delivered,
        counterpart: Some(counterpart),
        lines: Vec::new(),
    })?;
    Ok(Acknowledgement::Retired { retirement, lines: lines.try_into().map_err(|_| Refusal::Overflow)? })
}

/// No more can come back than the escrow holds of this network's own credits.
fn fault_of_claim(ledger: &Ledger, link: &Link, symbol: &Symbol, lines: &[Line]) -> Outcome<Option<Bounce>> {
    for &Line { certificate, amount } in lines {
        if Balance::of(ledger, link.holder(), Asset::Credits(certificate))?.amount < amount {
            return Ok(Some(Bounce::OverEscrow));
        }
        let certificate = ledger.load_shared::<Certificate>(&certificate)?;
        if certificate.symbol != *symbol || matches!(certificate.origin, Origin::Mirror { .. }) {
            return Ok(Some(Bounce::Unsound));
        }
    }
    Ok(None)
}

fn fault_of_receiver(ledger: &Ledger, to: Address, symbol: Option<&CreditSymbol>) -> Outcome<Option<Bounce>> {
    Ok(match ledger.get::<Account>(&to)? {
        None => Some(Bounce::UnknownReceiver),
        Some(account) if account.frozen => Some(Bounce::FrozenReceiver),
        Some(account) => {
            symbol.is_some_and(|it| !it.countries.admits(account.country)).then_some(Bounce::BarredReceiver)
        }
    })
}
