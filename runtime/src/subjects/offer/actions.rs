//! Opening, filling and closing offers.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Escrow, Holder, OfferId, Role, Series, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::collection::records::Collection;
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{CreditSymbol, Line, Portion};
use crate::subjects::offer::records::Offer;
use crate::value::{Address, Amount, List, Name, Symbol, Timestamp};

impl Offer {
    /// Hands `amount` over to `buyer`, and counts it against the offer's limit.
    pub(crate) fn fill(&mut self, ledger: &mut Ledger, buyer: Address, amount: Amount) -> Outcome<Vec<Line>> {
        require!(self.is_open(ledger.now), Refusal::closed(Table::Offer, self.id));
        require!(self.is_for(buyer), Refusal::OfferReserved { offer: self.id });
        // Governance may have raised the floor since the offer was made.
        self.check_price(ledger)?;
        if let Some(available) = self.remaining {
            require!(
                amount <= available,
                Refusal::Insufficient { symbol: self.symbol.clone(), available, needed: amount }
            );
            self.remaining = Some(available.beyond(amount));
            self.closed = amount == available;
            ledger.put(self)?;
        }
        let stock = Selection { holder: self.stock(), symbol: &self.symbol, amount };
        let lines = match &self.collection {
            Some(collection) => stock.take_from_collection(ledger, collection)?,
            None => stock.take(ledger, &List::default())?,
        };
        Movement::make_all(ledger, self.stock(), buyer, &lines)?;
        Ok(lines)
    }

    fn check_price(&self, ledger: &Ledger) -> Outcome {
        let price = self.price.in_range()?;
        let floor = CreditSymbol::named(ledger, &self.symbol)?.floor_price;
        require!(self.clears(floor), Refusal::BelowFloor { price, floor });
        Ok(())
    }

    fn post(self, ledger: &mut Ledger) -> Outcome {
        self.check_price(ledger)?;
        self.collection.as_ref().map(|name| ledger.load::<Collection>(name)).transpose()?;
        self.buyer.as_ref().map(|address| ledger.load::<Account>(address)).transpose()?;
        self.remaining.map(Amount::in_range).transpose()?;
        require!(self.is_open(ledger.now), Flaw::AlreadyPast);

        ledger.put(&self)?;
        ledger.emit(Event::OfferOpened { offer: self })
    }
}

/// Offers the vault's stock of a symbol.
#[apply(input)]
pub struct OpenOffer {
    /// The kind of credit to sell.
    pub symbol: Symbol,
    /// USDC for one tonne, and no less than the symbol's floor.
    pub price: Amount,
    /// Limits it to the certificates of one collection. Absent to sell from all the stock.
    pub collection: Option<Name>,
    /// The only account that may take it. Absent if any may.
    pub buyer: Option<Address>,
    /// The most that it will sell.
    pub limit: Option<Amount>,
    /// It cannot be taken from this time on. Absent if it never expires.
    pub expires_at: Option<Timestamp>,
}

impl OpenOffer {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        self.open(ledger)
    }

    pub(crate) fn open(&self, ledger: &mut Ledger) -> Outcome {
        let Self { symbol, price, collection, buyer, limit: remaining, expires_at } = self.clone();
        let id = OfferId(ledger.next_number(Series::Offer)?);
        let seller = Holder::Vault;
        Offer { id, seller, symbol, price, collection, buyer, remaining, expires_at, closed: false }.post(ledger)
    }
}

/// Puts the sender's credits in escrow, for sale in whole or in parts. Buyers pay the sender directly.
#[apply(input)]
pub struct Resell {
    /// What is for sale, from the sender's balance.
    pub credits: Portion,
    /// USDC for one tonne. The symbol's floor does not apply.
    pub price: Amount,
    /// The only account that may take it. Absent if any may.
    pub buyer: Option<Address>,
    /// It cannot be taken from this time on. Absent if it never expires.
    pub expires_at: Option<Timestamp>,
}

impl Resell {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { price, buyer, expires_at, .. } = self;
        require!(buyer != Some(sender.address), Refusal::SentToSelf);
        let id = OfferId(ledger.next_number(Series::Offer)?);
        let seller = sender.address.into();
        let symbol = self.credits.symbol.clone();
        let remaining = Some(self.credits.amount);

        Offer { id, seller, symbol, price, collection: None, buyer, remaining, expires_at, closed: false }
            .post(ledger)?;
        Escrow::Offer(id).fund(ledger, sender.address, &self.credits)
    }
}

/// Sent by an operator for the vault's offers. A reseller's is closed by the seller or, once it has expired, by anyone,
/// and what is left goes back to the seller.
#[apply(input)]
pub struct CloseOffer {
    /// It may have expired, but must not be closed or have sold its limit.
    pub offer: OfferId,
}

impl CloseOffer {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let offer: Offer = ledger.load(&self.offer)?;
        let is_own = offer.seller == sender.address.into();
        require!(is_own || !sender.frozen, Refusal::Frozen { account: sender.address });
        require!(!offer.closed, Refusal::closed(Table::Offer, offer.id));
        match offer.seller.account() {
            None => sender.must_be(Role::Operator)?,
            Some(seller) => {
                if offer.is_open(ledger.now) {
                    sender.must_own(seller)?;
                }
                Escrow::Offer(offer.id).give_back(ledger, seller)?;
            }
        }

        ledger.put(&Offer { closed: true, ..offer })?;
        ledger.emit(Event::OfferClosed { offer: self.offer })
    }
}
