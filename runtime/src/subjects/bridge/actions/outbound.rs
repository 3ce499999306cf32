//! What the bridge owes the source: sending tonnes back, and retiring there what was retired here.

use macro_rules_attribute::apply;

use super::range::whole_tonnes;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, CertificateId, OutboundId, Place, Role, SerialRange, Series};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::{Bridged, Outbound};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::Movement;
use crate::subjects::link::records::Passport;
use crate::subjects::revocation::actions::set_shortfall;
use crate::value::{Amount, Evidence, Name};

/// Sends whole tonnes of the sender's back to their source, from the top of the certificate's range.
#[apply(input)]
pub struct BridgeOut {
    /// The bridged certificate whose credits go back.
    pub certificate: CertificateId,
    /// In whole tonnes.
    pub amount: Amount,
    /// The account at the source that should get them. Everyone can read it.
    pub destination: Name,
}

impl BridgeOut {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Self { certificate, amount, destination } = self.clone();
        let mut bridged = ledger.load::<Bridged>(&certificate)?;
        let tonnes = whole_tonnes(amount)?;
        let account = sender.address;
        if ledger.rules.serials_are_followed {
            bridged.set_cancelled_aside(ledger, &ledger.load(&certificate)?)?;
        }
        // Retirements take from the bottom, and both come out of balances, so the two can never meet.
        Movement::new(account, Place::Withdrawn, Asset::Credits(certificate), amount).make(ledger)?;
        let last = bridged.range.last - bridged.withdrawn_tonnes;
        let serials = SerialRange { first: last + 1 - tonnes, last, ..bridged.range };
        bridged.withdrawn_tonnes += tonnes;
        ledger.put(&bridged)?;
        let id = OutboundId(ledger.next_number(Series::Outbound)?);
        let outbound = Outbound { id, certificate, account, serials, destination, at: ledger.now };
        ledger.put(&outbound)?;
        ledger.emit(Event::BridgedOut { outbound })
    }
}

/// Attests that the source has retired the bottom of a certificate's range, for retirements made here.
#[apply(input)]
pub struct ConfirmRetired {
    /// The bridged certificate whose credits were retired here.
    pub certificate: CertificateId,
    /// In whole tonnes and in all, earlier confirmations included.
    pub total: Amount,
    /// The CIDs of files that show the retirement at the source. There must be at least one.
    pub evidence: Evidence,
}

impl ConfirmRetired {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let Self { certificate, total, evidence } = self.clone();
        let bridged = ledger.load::<Bridged>(&certificate)?;
        Bridged::must_be_kept_by(ledger, certificate, sender)?;
        let confirmed_tonnes = whole_tonnes(total)?;
        let here @ Certificate { retired, .. } = &ledger.load(&certificate)?;
        require!(!evidence.is_empty(), Flaw::NoEvidence);
        require!(
            confirmed_tonnes <= Bridged::retired_tonnes(here),
            Refusal::NotRetiredHere { total, retired: *retired }
        );
        // Mirrors can be retired after a reissue has given their serials to another certificate.
        let live = bridged.live().map_or(Amount::ZERO, |live| live.amount());
        require!(total <= live || !ledger.rules.credits_cross_links, Refusal::NotRetiredHere { total, retired: live });
        require!(confirmed_tonnes > bridged.confirmed_tonnes, Flaw::NoChange);

        if here.revocation.is_some() && ledger.rules.serials_are_followed {
            let made_good = total.min(*retired).beyond(bridged.confirmed());
            set_shortfall(ledger, here.clone(), here.shortfall.beyond(made_good).max(here.outstanding()))?;
        }
        Passport::revise(ledger, certificate, |passport| passport.confirmed_tonnes = confirmed_tonnes)?;
        ledger.put(&Bridged { confirmed_tonnes, ..bridged })?;
        ledger.emit(Event::RetirementConfirmed { certificate, total, evidence })
    }
}
