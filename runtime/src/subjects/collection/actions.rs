//! Making and filling collections.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::names::{Asset, CertificateId, Holder, Role};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::collection::records::Collection;
use crate::subjects::credit::records::{Balance, Shelf};
use crate::value::{Name, Note};

/// Sent by an operator, to start an empty collection.
#[apply(input)]
pub struct CreateCollection {
    /// What offers will know it by. No other collection may have it.
    pub name: Name,
    /// What its certificates have in common, for buyers to read.
    pub description: Option<Note>,
}

impl CreateCollection {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        ledger.create(&Collection { name: self.name.clone(), description: self.description.clone() })?;
        ledger.emit(Event::CollectionCreated { collection: self.name.clone() })
    }
}

/// Puts a certificate in a collection, or takes it out.
#[apply(input)]
pub struct SetCollectionMember {
    /// The name of a collection that exists.
    pub collection: Name,
    /// It can be in 8 collections at most.
    pub certificate: CertificateId,
    /// True to put it in, false to take it out.
    pub member: bool,
}

impl SetCollectionMember {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let Collection { name, .. } = ledger.load(&self.collection)?;
        let mut certificate: Certificate = ledger.load(&self.certificate)?;
        certificate.collections.retain(|listed| *listed != name);
        if self.member {
            certificate.collections.push(name.clone())?;
        }

        ledger.put(&certificate)?;
        let stock = Balance::of(ledger, Holder::Vault, Asset::Credits(certificate.id))?;
        if !stock.amount.is_zero() {
            ledger.put(&Balance { shelf: Some(Shelf::of(&certificate, Holder::Vault)), ..stock })?;
        }
        ledger.emit(Event::CollectionChanged { collection: name, certificate: certificate.id, member: self.member })
    }
}
