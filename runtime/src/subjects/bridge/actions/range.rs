//! What all the bridge's actions ask of a range of serials.

use crate::ledger::{Ledger, Outcome, require};
use crate::names::{CertificateId, Holder, Matter, MeteredIndex, Role, SerialRange};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::Stamp;
use crate::subjects::bridge::records::{Bridged, Serial, Spent};
use crate::subjects::certificate::actions::Issuance;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::value::{Amount, Name};

/// Refuses a range of which some is live or spent.
pub(super) fn check_free(ledger: &Ledger, range: SerialRange) -> Outcome {
    if let Some((Bridged { certificate, .. }, serials)) = Bridged::overlapping(ledger, range).next().transpose()? {
        return Err(Refusal::SerialsLive { certificate, serials }.into());
    }
    match Spent::within(ledger, range).next().transpose()? {
        Some(serials) => Err(Refusal::SerialsSpent { serials }.into()),
        None => Ok(()),
    }
}

pub(super) fn whole_tonnes(amount: Amount) -> Result<u64, Refusal> {
    let tonnes = amount.in_range()?.whole_units();
    Flaw::NotWholeTonnes.unless(tonnes * Amount::whole(1).0 == amount.0).map(|()| tonnes)
}

impl Bridged {
    /// Each certificate in which some of `range` is live, with those serials.
    pub(super) fn overlapping<'a>(
        ledger: &'a Ledger,
        range: SerialRange,
    ) -> impl Iterator<Item = Outcome<(Self, SerialRange)>> + 'a {
        let span = MeteredIndex::LiveSerials.span(&range.numbering).starting_at(&range.first);
        ledger.scan::<Self>(&span).map_while(move |found| match found {
            Ok(bridged) => bridged.live()?.overlap(range).map(|shared| Ok((bridged, shared))),
            Err(abort) => Some(Err(abort)),
        })
    }

    /// Refuses a bridge other than the certificate's own, while that one has the role and has not been overruled.
    pub(super) fn must_be_kept_by(ledger: &Ledger, certificate: CertificateId, bridge: &Account) -> Outcome {
        if !ledger.rules.bridges_keep_their_own {
            return Ok(());
        }
        let keeper = ledger.load::<Certificate>(&certificate)?.verifier;
        if ledger.get::<Stamp>(&Matter::Overruling { certificate })?.is_some() {
            require!(bridge.address != keeper, Refusal::OwnWork);
            return Ok(());
        }
        bridge.must_be_or_succeed(ledger, keeper, Role::Bridge)
    }

    /// Issues a part of this range, which must no longer be live, to those who held it before.
    pub(super) fn restore(
        self,
        ledger: &mut Ledger,
        bridge: &Account,
        range: SerialRange,
        recipients: &[(Holder, Amount)],
    ) -> Outcome<CertificateId> {
        let Certificate { kind, symbol, vintage, country, .. } = ledger.load(&self.certificate)?;
        // A part's numbers can have more digits than the whole's first, and so not fit where the whole did.
        let serial = Serial::read(&self.serial)?.of_part(range).parse::<Name>();
        let serial = serial.map_err(|_| Refusal::UnreadableSerial { serial: self.serial.clone() })?;
        let origin = Origin::Bridged { serial: serial.clone(), range };
        let issuance = Issuance {
            kind,
            symbol,
            vintage,
            country,
            origin,
            verifier: bridge.address,
            shares: Vec::new(),
            is_restitution: true,
        };
        let certificate = issuance.make(ledger, recipients)?;
        ledger.put(&Self { certificate, serial, range, confirmed_tonnes: 0, withdrawn_tonnes: 0, ..self })?;
        Ok(certificate)
    }
}
