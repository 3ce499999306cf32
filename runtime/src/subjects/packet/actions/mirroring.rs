//! Learning what a far certificate is, and issuing its mirror.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::names::{Asset, CertificateId, CertificateKind, LinkName, Place, Table};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::certificate::actions::Issuance;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::Movement;
use crate::subjects::link::records::{Link, Mirror, Passport};
use crate::subjects::revocation::actions::revoke;
use crate::value::{Address, Amount, Bytes, Symbol};

impl Mirror {
    pub(super) fn of(ledger: &Ledger, link: LinkName, home: CertificateId) -> Outcome<Self> {
        let unknown = || Refusal::NotFound { table: Table::Passport, id: format!("{home} of link {link}") }.into();
        ledger.get(&(link, home))?.ok_or_else(unknown)
    }

    /// Whether it is revoked, at home or here.
    pub(super) fn is_revoked(&self, ledger: &Ledger) -> Outcome<bool> {
        let certificate = self.certificate.map(|id| ledger.load_shared::<Certificate>(&id)).transpose()?;
        Ok(self.passport.revocation.is_some() || certificate.is_some_and(|it| it.revocation.is_some()))
    }

    /// A far certificate has one mirror, whose amount grows with each arrival.
    pub(super) fn issue(self, ledger: &mut Ledger, symbol: &Symbol, to: Address, amount: Amount) -> Outcome {
        if let Some(id) = self.certificate {
            let certificate: Certificate = ledger.load(&id)?;
            ledger.put(&Certificate { amount: certificate.amount.plus(amount)?, ..certificate })?;
            ledger.emit(Event::MirrorGrew { certificate: id, amount })?;
            return Movement::new(Place::Issued, to, Asset::Credits(id), amount).make(ledger);
        }
        let &Passport { certificate: home, vintage, country, verifier, document, .. } = &self.passport;
        let issuance = Issuance {
            kind: CertificateKind::Mirror,
            symbol: symbol.clone(),
            vintage,
            country,
            origin: Origin::Mirror { link: self.link, home, document, source: Box::new(self.passport.source.clone()) },
            verifier,
            shares: Vec::new(),
            is_restitution: false,
        };
        let certificate = Some(issuance.make(ledger, &[(to.into(), amount)])?);
        ledger.put(&Self { certificate, ..self })
    }
}

/// Sent by anyone, to prove what a far certificate is. It must come before the first packet of its credits. A later
/// revision brings new labels, or a revocation, which freezes the mirror. One that is known changes nothing.
#[apply(input)]
pub struct ShowPassport {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// Of a far header that has been proved.
    pub height: u64,
    /// The far chain's record.
    pub passport: Passport,
    /// That it held that record at that height.
    pub proof: Bytes,
}

impl ShowPassport {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let Self { link, height, passport, proof } = self;
        let home = passport.certificate;
        Link::open(ledger, *link)?.must_show(ledger, *height, &home, Some(passport), proof)?;
        let mirror = match ledger.get::<Mirror>(&(*link, home))? {
            None => Mirror { link: *link, passport: passport.clone(), certificate: None },
            Some(known) if !passport.adds_to(&known.passport) => return Ok(()),
            Some(known) => {
                let latest = if passport.revision > known.passport.revision { passport } else { &known.passport };
                let Passport { labels, confirmed_tonnes, revision, revised_in, .. } = latest.clone();
                let revocation = known.passport.revocation.or(passport.revocation.clone());
                Mirror {
                    passport: Passport { labels, confirmed_tonnes, revocation, revision, revised_in, ..known.passport },
                    ..known
                }
            }
        };

        ledger.put(&mirror)?;
        ledger.emit(Event::PassportShown { link: *link, passport: Box::new(mirror.passport.clone()) })?;
        match mirror.certificate.zip(mirror.passport.revocation) {
            Some((id, at_home)) if ledger.load_shared::<Certificate>(&id)?.revocation.is_none() => {
                revoke(ledger, id, &at_home.reason)
            }
            _ => Ok(()),
        }
    }
}
