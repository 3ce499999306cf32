//! Offers.

use macro_rules_attribute::apply;

use crate::names::{Escrow, Holder, Index, OfferId, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Amount, Name, Symbol, Timestamp};

/// Credits of one symbol for sale at one price.
#[apply(data)]
pub struct Offer {
    /// Counted from 1, in the order that they were opened.
    pub id: OfferId,
    /// The vault, or the account that is reselling.
    pub seller: Holder,
    /// The kind of credit that it sells.
    pub symbol: Symbol,
    /// USDC for one tonne.
    pub price: Amount,
    /// Set if it sells only the vault's stock of one collection.
    pub collection: Option<Name>,
    /// The only account that may take it.
    pub buyer: Option<Address>,
    /// How much more it will sell. Absent if only the stock limits it.
    pub remaining: Option<Amount>,
    /// It cannot be taken from this time on. Absent if it never expires.
    pub expires_at: Option<Timestamp>,
    /// Set once it is closed, or has sold its limit. Expiry does not set this.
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
            if let Some(seller) = self.seller.account() {
                Escrow::index(entries, seller, Self::TABLE);
            }
        }
    }
}

impl Offer {
    /// Whether it is neither closed nor expired. It may still have no stock.
    pub fn is_open(&self, now: Timestamp) -> bool {
        !self.closed && self.expires_at.is_none_or(|expires_at| now < expires_at)
    }

    /// Whether `buyer` may take it while it is open, given the floor price of its symbol.
    pub fn sells_to(&self, buyer: Address, floor: Amount) -> bool {
        self.seller != buyer.into() && self.is_for(buyer) && self.clears(floor)
    }

    pub(super) fn is_for(&self, buyer: Address) -> bool {
        self.buyer.is_none_or(|only| only == buyer)
    }

    /// The floor binds the vault alone.
    pub(super) fn clears(&self, floor: Amount) -> bool {
        self.seller != Holder::Vault || self.price >= floor
    }

    /// Where the credits that it sells are.
    pub fn stock(&self) -> Holder {
        self.seller.account().map_or(self.seller, |_| Escrow::Offer(self.id).into())
    }
}
