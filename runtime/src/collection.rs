//! Collections: named sets of certificates, which an offer of the vault's stock can be limited to.

use macro_rules_attribute::apply;

use crate::account::{Account, Role};
use crate::certificate::{Certificate, CertificateId};
use crate::credit::{Asset, Balance, Holder, Shelf};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::state::{Record, Table};
use crate::value::{Name, Note};

#[apply(data)]
pub struct Collection {
    pub name: Name,
    pub description: Option<Note>,
}

impl Record for Collection {
    const TABLE: Table = Table::Collection;
    type Key = Name;

    fn key(&self) -> Name {
        self.name.clone()
    }
}

#[apply(input)]
pub struct CreateCollection {
    pub name: Name,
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
    pub collection: Name,
    pub certificate: CertificateId,
    pub member: bool,
}

impl SetCollectionMember {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let Collection { name, .. } = ledger.load(&self.collection)?;
        let mut certificate: Certificate = ledger.load(&self.certificate)?;
        certificate.collections.retain(|listed| *listed != name);
        certificate.collections.append(self.member.then(|| name.clone()))?;

        ledger.put(&certificate)?;
        let stock = Balance::of(ledger, Holder::Vault, Asset::Credits(certificate.id))?;
        if !stock.amount.is_zero() {
            ledger.put(&Balance { shelf: Some(Shelf::of(&certificate, Holder::Vault)), ..stock })?;
        }
        ledger.emit(Event::CollectionChanged { collection: name, certificate: certificate.id, member: self.member })
    }
}
