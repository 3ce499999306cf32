//! What is for sale: offers, and the collections that an offer can be limited to.

use macro_rules_attribute::apply;

use crate::account::{Account, Role};
use crate::certificate::{Certificate, CertificateId};
use crate::chain::Series;
use crate::credit::{Asset, Balance, CreditSymbol, Holder, Line, Selection, Shelf};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::{Flaw, Refusal};
use crate::state::{Index, IndexEntries, Record, Table};
use crate::value::{Address, Amount, List, Name, Note, Symbol, Timestamp};

/// A named set of certificates, such as one city's.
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

serial_id!(OfferId);

#[apply(data)]
pub struct Offer {
    pub id: OfferId,
    pub seller: Holder,
    pub symbol: Symbol,
    /// USDC for one tonne.
    pub price: Amount,
    pub collection: Option<Name>,
    /// The only account that may take it.
    pub buyer: Option<Address>,
    /// How much more it will sell. Absent if only the stock limits it.
    pub remaining: Option<Amount>,
    pub expires_at: Option<Timestamp>,
    pub closed: bool,
}

impl Record for Offer {
    const TABLE: Table = Table::Offer;
    type Key = OfferId;

    fn key(&self) -> OfferId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        if !self.closed {
            entries.add(Index::OpenOffersBySymbol, (&self.symbol, self.price.0));
        }
    }
}

impl Offer {
    pub fn is_open(&self, now: Timestamp) -> bool {
        !self.closed && self.expires_at.is_none_or(|expires_at| now < expires_at)
    }

    /// Finds the credits that `buyer` would get for `amount`, and counts them against the offer's limit.
    pub(crate) fn fill(&mut self, ledger: &mut Ledger, buyer: Address, amount: Amount) -> Outcome<Vec<Line>> {
        require!(self.is_open(ledger.now), Refusal::closed(Table::Offer, self.id));
        require!(self.buyer.is_none_or(|only| only == buyer), Refusal::OfferReserved { offer: self.id });
        // Governance may have raised the floor since the offer was made.
        ledger.load::<CreditSymbol>(&self.symbol)?.check_price(self.price)?;
        if let Some(available) = self.remaining {
            require!(
                amount <= available,
                Refusal::Insufficient { symbol: self.symbol.clone(), available, needed: amount }
            );
            self.remaining = Some(available.beyond(amount));
            self.closed = amount == available;
            ledger.put(self)?;
        }
        let stock = Selection { holder: self.seller, symbol: &self.symbol, amount };
        match &self.collection {
            Some(collection) => stock.take_from_collection(ledger, collection),
            None => stock.take(ledger, &List::default()),
        }
    }
}

/// Offers the vault's stock of a symbol.
#[apply(input)]
pub struct OpenOffer {
    pub symbol: Symbol,
    pub price: Amount,
    pub collection: Option<Name>,
    pub buyer: Option<Address>,
    /// The most that it will sell.
    pub limit: Option<Amount>,
    pub expires_at: Option<Timestamp>,
}

impl OpenOffer {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        self.open(ledger)
    }

    pub(crate) fn open(&self, ledger: &mut Ledger) -> Outcome {
        let Self { symbol, price, collection, buyer, limit, expires_at } = self.clone();
        ledger.load::<CreditSymbol>(&symbol)?.check_price(price.in_range()?)?;
        collection.as_ref().map(|name| ledger.load::<Collection>(name)).transpose()?;
        buyer.as_ref().map(|address| ledger.load::<Account>(address)).transpose()?;
        let remaining = limit.map(Amount::in_range).transpose()?;
        require!(expires_at.is_none_or(|expires_at| ledger.now < expires_at), Flaw::AlreadyPast);

        let id = OfferId(ledger.next_number(Series::Offer)?);
        let offer =
            Offer { id, seller: Holder::Vault, symbol, price, collection, buyer, remaining, expires_at, closed: false };
        ledger.put(&offer)?;
        ledger.emit(Event::OfferOpened { offer })
    }
}

#[apply(input)]
pub struct CloseOffer {
    pub offer: OfferId,
}

impl CloseOffer {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let offer: Offer = ledger.load(&self.offer)?;
        require!(!offer.closed, Refusal::closed(Table::Offer, offer.id));

        ledger.put(&Offer { closed: true, ..offer })?;
        ledger.emit(Event::OfferClosed { offer: self.offer })
    }
}
