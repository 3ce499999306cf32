//! How a withdrawal to the source ends: delivered there, or returned here, once.

use macro_rules_attribute::apply;

use super::range::check_free;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{MeteredIndex, OutboundId, Role, SerialRange, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::{Bridged, Delivery, DeliveryOutcome, Outbound};
use crate::value::{Address, Evidence};

impl Outbound {
    /// The pending withdrawals that some of `range` is out under, each with those serials. A later withdrawal of a serial
    /// shows that it came back from an earlier one, of which protocol 1 kept no record.
    fn owing(ledger: &Ledger, range: SerialRange) -> Outcome<Vec<(Self, SerialRange)>> {
        let span = MeteredIndex::OutboundBySerials.span(&range.numbering).starting_at(&range.first);
        let mut withdrawals = ledger.scan::<Self>(&span).collect::<Outcome<Vec<_>>>()?;
        withdrawals.sort_by_key(|outbound| outbound.id);

        let mut unexplained = vec![range];
        let mut owing = Vec::new();
        for outbound in withdrawals.into_iter().rev() {
            let Some(shared) = unexplained.iter().find_map(|part| part.overlap(outbound.serials)) else { continue };
            unexplained = unexplained.iter().flat_map(|part| part.without([outbound.serials])).collect();
            if ledger.get::<Delivery>(&outbound.id)?.is_none() {
                owing.push((outbound, shared));
            }
        }
        Ok(owing)
    }

    /// Lets serials that are still owed at the source come in only for the account that they are owed to. That returns
    /// each withdrawal that they cover.
    pub(super) fn take_back(ledger: &mut Ledger, range: SerialRange, to: Address, evidence: &Evidence) -> Outcome {
        for (outbound, serials) in Self::owing(ledger, range)? {
            require!(outbound.account == to, Refusal::SerialsOwed { outbound: outbound.id, serials });
            if serials == outbound.serials {
                outbound.close(ledger, DeliveryOutcome::Returned, evidence)?;
            }
        }
        Ok(())
    }

    /// One that `bridge` answers for, and that has not ended.
    fn pending(ledger: &Ledger, id: OutboundId, bridge: &Account) -> Outcome<Self> {
        bridge.must_be(Role::Bridge)?;
        let outbound: Self = ledger.load(&id)?;
        Bridged::must_be_kept_by(ledger, outbound.certificate, bridge)?;
        require!(ledger.get::<Delivery>(&id)?.is_none(), Refusal::closed(Table::Outbound, id));
        Ok(outbound)
    }

    fn close(&self, ledger: &mut Ledger, outcome: DeliveryOutcome, evidence: &Evidence) -> Outcome {
        require!(!evidence.is_empty(), Flaw::NoEvidence);
        let delivery = Delivery { outbound: self.id, outcome, evidence: evidence.clone(), at: ledger.now };
        ledger.put(&delivery)?;
        ledger.emit(Event::OutboundClosed { delivery })
    }
}

/// Attests that the source has put a withdrawal's serials in their owner's account. Anyone may then deposit them again.
#[apply(input)]
pub struct ConfirmDelivered {
    /// A pending withdrawal, from one of the sender's certificates.
    pub outbound: OutboundId,
    /// The CIDs of files that show the delivery. There must be at least one.
    pub evidence: Evidence,
}

impl ConfirmDelivered {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        Outbound::pending(ledger, self.outbound, sender)?.close(ledger, DeliveryOutcome::Delivered, &self.evidence)
    }
}

/// Gives a withdrawal that the source would not take back to the account that made it, on a new certificate. No freeze,
/// country rule, blocklist or retired symbol stops that.
#[apply(input)]
pub struct ReturnOutbound {
    /// A pending withdrawal, from one of the sender's certificates.
    pub outbound: OutboundId,
    /// The CIDs of files that show the serials to be still locked. There must be at least one.
    pub evidence: Evidence,
}

impl ReturnOutbound {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let outbound = Outbound::pending(ledger, self.outbound, sender)?;
        let range = outbound.serials;
        let is_all_owed =
            matches!(&Outbound::owing(ledger, range)?[..], [(only, serials)] if *only == outbound && *serials == range);
        require!(is_all_owed, Refusal::closed(Table::Outbound, outbound.id));
        check_free(ledger, range)?;

        let source = Bridged { evidence: self.evidence.clone(), ..ledger.load(&outbound.certificate)? };
        source.restore(ledger, sender, range, &[(outbound.account.into(), range.amount())])?;
        outbound.close(ledger, DeliveryOutcome::Returned, &self.evidence)
    }
}
