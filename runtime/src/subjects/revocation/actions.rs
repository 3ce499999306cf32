//! Revoking, sweeping aside, and covering a shortfall.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, CertificateId, CertificateKind, Escrow, Holder, MassId, Matter, Place, Revocation, Role};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::Stamp;
use crate::subjects::bridge::records::Bridged;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Balance, Certificates, Supply};
use crate::subjects::link::records::Passport;
use crate::subjects::mass_id::records::{Load, MassIdRecord};
use crate::subjects::participant::records::Tally;
use crate::subjects::pool::records::Pool;
use crate::subjects::purchase::records::Purchase;
use crate::subjects::revocation::records::Cover;
use crate::subjects::reward::records::Entitlement;
use crate::value::{Amount, Note, Symbol};

/// Voids a certificate for good. Its credits in the vault and the buffer are cancelled, and the rest freeze. Receipts and
/// rewards stand. An operator sends it or, for a bridged certificate, its bridge.
#[apply(input)]
pub struct RevokeCertificate {
    /// It must not be revoked already.
    pub certificate: CertificateId,
    /// Why it is revoked. Everyone can read it.
    pub reason: Note,
}

impl RevokeCertificate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let certificate =
            if ledger.rules.bridges_keep_their_own { ledger.get::<Certificate>(&self.certificate)? } else { None };
        match certificate.filter(|certificate| certificate.kind == CertificateKind::Bridged) {
            Some(bridged) => {
                sender.must_be(Role::Bridge)?;
                sender.must_be_or_succeed(ledger, bridged.verifier, Role::Bridge)?;
            }
            None => sender.must_be(Role::Operator)?,
        }
        revoke(ledger, self.certificate, &self.reason)
    }
}

/// Governance revokes a bridged certificate when it does not believe the bridge. So the bridge's confirmations go too,
/// and only another bridge can reissue it.
pub(crate) fn overrule(ledger: &mut Ledger, id: CertificateId, reason: &Note) -> Outcome {
    if let Some(bridged) = ledger.get::<Bridged>(&id)? {
        ledger.put(&Bridged { confirmed_tonnes: 0, ..bridged })?;
        Stamp::renew(ledger, Matter::Overruling { certificate: id })?;
    }
    revoke(ledger, id, reason)
}

pub(crate) fn revoke(ledger: &mut Ledger, id: CertificateId, reason: &Note) -> Outcome {
    let before @ Certificate { amount, withdrawn, retired, kind, .. } = ledger.load(&id)?;
    require!(before.revocation.is_none(), Refusal::CertificateRevoked { certificate: id });

    // What went back to another registry counts for nobody here, and what that registry has retired is good.
    let mut shortfall = amount.minus(withdrawn)?;
    if kind == CertificateKind::Bridged && ledger.rules.serials_are_followed {
        let mut bridged: Bridged = ledger.load(&id)?;
        shortfall = shortfall.minus(bridged.confirmed().min(retired))?;
        // Or a reissue would take the serials of cancelled credits for good ones.
        bridged.set_cancelled_aside(ledger, &before)?;
    }
    let mut was_sold = false;
    for holder in [Holder::Vault, Holder::Buffer] {
        let Balance { asset, amount, .. } = Balance::of(ledger, holder, Asset::Credits(id))?;
        Movement::new(holder, Place::Cancelled, asset, amount).make(ledger)?;
        shortfall = shortfall.minus(amount)?;
        was_sold |= holder == Holder::Buffer && !amount.is_zero() && ledger.rules.gifts_count_as_sold;
    }
    Pool::write_down(ledger, &before)?;
    let revocation = Some(Revocation { at: ledger.now, reason: reason.clone() });
    Passport::revise(ledger, id, |passport| passport.revocation = revocation.clone())?;
    let certificate = Certificate { revocation, ..ledger.load(&id)? };
    // None of its credits ever counted for anyone, so its origin may be certified again.
    if let Origin::MassId { mass_id, .. } = &certificate.origin
        && shortfall.is_zero()
        && !was_sold
    {
        let mut record: MassIdRecord = ledger.load(mass_id)?;
        record.certificates.retain(|counted| *counted != id);
        ledger.put(&record)?;
    }
    set_shortfall(ledger, certificate, shortfall)?;
    ledger.emit(Event::CertificateRevoked { certificate: id, reason: reason.clone(), shortfall })
}

pub(crate) fn set_shortfall(ledger: &mut Ledger, certificate: Certificate, shortfall: Amount) -> Outcome {
    Supply::update(ledger, &certificate, |totals| {
        totals.shortfall = totals.shortfall.minus(certificate.shortfall)?.plus(shortfall)?;
        Ok(())
    })?;
    ledger.put(&Certificate { shortfall, ..certificate })
}

/// Revokes a MassID and its certificates. Its weight returns to its load only if none of their credits were sold.
#[apply(input)]
pub struct RevokeMassId {
    /// It may be at any stage, but must not be revoked already.
    pub mass_id: MassId,
    /// Why it is revoked. It is kept on the MassID, and on each certificate revoked with it.
    pub reason: Note,
}

impl RevokeMassId {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        revoke_mass_id(ledger, self.mass_id, &self.reason)
    }
}

pub(crate) fn revoke_mass_id(ledger: &mut Ledger, mass_id: MassId, reason: &Note) -> Outcome {
    for id in MassIdRecord::unrevoked(ledger, &mass_id)?.certificates {
        if ledger.load::<Certificate>(&id)?.revocation.is_none() {
            revoke(ledger, id, reason)?;
        }
    }

    let mut record: MassIdRecord = ledger.load(&mass_id)?;
    let counted = record.tallies();
    if let Some(claim) = record.claim.take_if(|_| record.certificates.is_empty()) {
        Load::release(ledger, claim)?;
    }
    record.revocation = Some(Revocation { at: ledger.now, reason: reason.clone() });
    ledger.put(&record)?;
    Tally::restate(ledger, &counted, &record.tallies())?;
    ledger.emit(Event::MassIdRevoked { mass_id, reason: reason.clone() })
}

/// Takes the sender's revoked credits out of the way of selection by age, which pays to skip them. It keeps them, so
/// they can still be replaced.
#[apply(input)]
pub struct SweepRevoked {
    /// Revoked certificates whose credits the sender has not swept aside yet. There must be at least one.
    pub certificates: Certificates,
}

impl SweepRevoked {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        require!(!self.certificates.is_empty(), Flaw::EmptyList);
        for &certificate in &self.certificates {
            revoked(ledger, certificate)?;
            let held = Balance::of(ledger, sender.address, Asset::Credits(certificate))?;
            require!(held.shelf.is_some(), Flaw::NoChange);
            ledger.put(&Balance { shelf: None, ..held })?;
            ledger.emit(Event::HoldingSwept { account: sender.address, certificate })?;
        }
        Ok(())
    }
}

pub(crate) fn revoked(ledger: &Ledger, id: CertificateId) -> Outcome<Certificate> {
    let certificate: Certificate = ledger.load(&id)?;
    require!(certificate.revocation.is_some(), Refusal::NotRevoked { certificate: id });
    Ok(certificate)
}

/// Gives good credits to the buffer, for governance to cover shortfalls with. They cannot be taken back.
#[apply(input)]
pub struct DonateToBuffer {
    /// The kind of credit to give. It can cover only shortfalls of the same symbol.
    pub symbol: Symbol,
    /// In tonnes, from the sender's balance.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest go first.
    #[serde(default)]
    pub certificates: Certificates,
}

impl DonateToBuffer {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let selection = Selection { holder: sender.address.into(), symbol: &self.symbol, amount: self.amount };
        let lines = selection.take(ledger, &self.certificates)?;
        Movement::make_all(ledger, sender.address, Holder::Buffer, &lines)
    }
}

/// Where the credits that cover a shortfall come from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Buffer,
    /// The buffer's USDC pays for them at this price, which may be zero.
    Vault {
        price: Amount,
    },
}

/// Takes a revoked certificate's part of these allocations.
pub(crate) fn forfeit(ledger: &mut Ledger, id: CertificateId, entitlements: &[Entitlement]) -> Outcome {
    require!(!entitlements.is_empty(), Flaw::EmptyList);
    let certificate = revoked(ledger, id)?;
    entitlements.iter().try_for_each(|entitlement| entitlement.forfeit(ledger, &certificate))
}

/// Reduces a shortfall with good credits of the same symbol. They replace what `holder` has frozen or, with no holder,
/// are cancelled against what nobody holds any more.
pub(crate) fn cover(
    ledger: &mut Ledger,
    id: CertificateId,
    amount: Amount,
    holder: Option<Holder>,
    source: Source,
) -> Outcome {
    let certificate = revoked(ledger, id)?;
    require!(!matches!(holder, Some(Holder::Escrow(Escrow::Link(_)))), Flaw::NotAHolder);
    let pool = match holder {
        Some(Holder::Escrow(Escrow::Pool(name))) => Some(ledger.load::<Pool>(&name)?),
        _ => None,
    };
    let open = match holder {
        Some(holder) => Balance::of(ledger, holder, Asset::Credits(id))?.amount,
        None => certificate.shortfall.beyond(certificate.outstanding()),
    };
    require!(amount <= open, Refusal::CoverTooLarge { amount, open });
    // Each redemption lowers what a pool is short of, and none may defeat a cover that is being voted on.
    let amount = pool.as_ref().map_or(Ok(amount), |pool| pool.fill(amount))?;
    let from = if let Source::Buffer = source { Holder::Buffer } else { Holder::Vault };
    let oldest = Certificates::default();
    let lines = match &pool {
        Some(pool) => pool.choose(ledger, from, amount, &oldest)?,
        None => Selection { holder: from, symbol: &certificate.symbol, amount }.take(ledger, &oldest)?,
    };
    if let Source::Vault { price } = source {
        Purchase::for_cover(ledger, certificate.symbol.clone(), lines.clone(), price)?;
    }
    if holder.is_none() && ledger.rules.cover_is_followed {
        let earlier = ledger.get::<Cover>(&id)?.map(|cover| cover.lines).unwrap_or_default();
        let limit = limits::CERTIFICATES_PER_TRANSACTION;
        require!(earlier.len() + lines.len() <= limit, Refusal::ListFull { limit: limit as u64 });
        ledger.put(&Cover { certificate: id, lines: [earlier, lines.clone()].concat() })?;
    }

    let shortfall = certificate.shortfall.minus(amount)?;
    set_shortfall(ledger, certificate, shortfall)?;
    let is_ruling = ledger.rules.cover_is_a_ruling;
    if let Some(holder) = holder {
        Movement::new(holder, Place::Cancelled, Asset::Credits(id), amount).by_ruling(is_ruling).make(ledger)?;
    }
    for line in lines {
        let to = holder.map_or(Place::Cancelled, Place::from);
        Movement::new(from, to, Asset::Credits(line.certificate), line.amount).by_ruling(is_ruling).make(ledger)?;
    }
    let owner = match holder {
        Some(Holder::Escrow(Escrow::Pool(pool))) => {
            return ledger.emit(Event::PoolCovered { pool, certificate: id, amount });
        }
        Some(Holder::Escrow(escrow)) => escrow.owner(ledger)?,
        other => other.and_then(Holder::account),
    };
    ledger.emit(Event::ShortfallCovered { certificate: id, amount, holder: owner })
}
