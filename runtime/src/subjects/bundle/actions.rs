//! Packing, handing over, retiring and unpacking bundles.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{BundleId, Escrow, Series, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::bundle::records::{Bundle, BundleStatus};
use crate::subjects::credit::records::Portion;
use crate::subjects::retirement::records::Dedication;
use crate::value::{Address, List, Name};

impl Bundle {
    fn packed(ledger: &Ledger, id: BundleId, sender: &Account) -> Outcome<Self> {
        let bundle: Self = ledger.load(&id)?;
        require!(bundle.status == BundleStatus::Packed, Refusal::closed(Table::Bundle, id));
        sender.must_own(bundle.owner)?;
        Ok(bundle)
    }

    fn close(self, ledger: &mut Ledger, status: BundleStatus) -> Outcome {
        let bundle = self.id;
        ledger.put(&Self { status, ..self })?;
        ledger.emit(Event::BundleClosed { bundle, status })
    }
}

/// Packs some of the sender's credits, of one symbol or several.
#[apply(input)]
pub struct CreateBundle {
    /// What to call the bundle. It need not be unique.
    pub name: Name,
    /// What goes in, from the sender's balance. There must be at least one portion.
    pub credits: List<Portion, { limits::PORTIONS_PER_BUNDLE }>,
}

impl CreateBundle {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        require!(!self.credits.is_empty(), Flaw::EmptyList);
        let id = BundleId(ledger.next_number(Series::Bundle)?);
        let name = self.name.clone();
        let owner = sender.address;

        ledger.put(&Bundle { id, name: name.clone(), owner, status: BundleStatus::Packed, retirements: Vec::new() })?;
        for portion in self.credits.iter() {
            Escrow::Bundle(id).fund(ledger, owner, portion)?;
        }
        ledger.emit(Event::BundleCreated { bundle: id, owner, name })
    }
}

/// Hands a bundle to another account. It is refused wherever a transfer of any credit in the bundle would be.
#[apply(input)]
pub struct TransferBundle {
    /// A packed bundle that the sender owns.
    pub bundle: BundleId,
    /// Its new owner, which cannot be the sender.
    pub to: Address,
}

impl TransferBundle {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let bundle = Bundle::packed(ledger, self.bundle, sender)?;
        let to = self.to;
        require!(to != sender.address, Refusal::SentToSelf);
        Escrow::Bundle(bundle.id).check_handover(ledger, to)?;

        ledger.put(&Bundle { owner: to, ..bundle })?;
        ledger.emit(Event::BundleTransferred { bundle: self.bundle, from: sender.address, to })
    }
}

/// Retires all of it, with a receipt for each symbol.
#[apply(input)]
pub struct RetireBundle {
    /// A packed bundle that the sender owns.
    pub bundle: BundleId,
    /// For whom and for what. It goes on every receipt.
    pub dedication: Dedication,
}

impl RetireBundle {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let mut bundle = Bundle::packed(ledger, self.bundle, sender)?;
        let escrow = Escrow::Bundle(self.bundle);
        for of_one_symbol in escrow.contents(ledger)?.chunk_by(|(one, _), (other, _)| one == other) {
            let symbol = &of_one_symbol[0].0;
            let lines: Vec<_> = of_one_symbol.iter().map(|(_, line)| *line).collect();
            bundle.retirements.push(escrow.retire(ledger, bundle.owner, symbol, &lines, &self.dedication)?);
        }
        bundle.close(ledger, BundleStatus::Retired)
    }
}

/// Puts all of it back in the owner's balance, revoked credits too.
#[apply(input)]
pub struct UnpackBundle {
    /// A packed bundle that the sender owns.
    pub bundle: BundleId,
}

impl UnpackBundle {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let bundle = Bundle::packed(ledger, self.bundle, sender)?;
        Escrow::Bundle(bundle.id).give_back(ledger, bundle.owner)?;
        bundle.close(ledger, BundleStatus::Unpacked)
    }
}
