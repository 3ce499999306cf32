//! The receipts of purchases.

use macro_rules_attribute::apply;

use crate::names::{Holder, Index, OfferId, PurchaseId, RetirementId, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::credit::records::Line;
use crate::value::{Address, Amount, DocumentCid, Symbol, Timestamp};

/// The receipt of a purchase.
#[apply(data)]
pub struct Purchase {
    pub id: PurchaseId,
    pub buyer: Address,
    pub at: Timestamp,
    pub symbol: Symbol,
    pub amount: Amount,
    pub cost: Amount,
    pub fills: Vec<Fill>,
    pub retirement: Option<RetirementId>,
    pub document: DocumentCid,
}

/// What one offer sold.
#[apply(data)]
pub struct Fill {
    pub offer: OfferId,
    pub seller: Holder,
    pub price: Amount,
    pub cost: Amount,
    pub lines: Vec<Line>,
}

impl Record for Purchase {
    const TABLE: Table = Table::Purchase;
    type Key = PurchaseId;

    fn key(&self) -> PurchaseId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::PurchasesByBuyer, self.buyer);
        entries.add(Index::PurchasesByDocument, self.document);
    }
}

impl Purchase {
    pub fn lines(&self) -> impl Iterator<Item = Line> + '_ {
        self.fills.iter().flat_map(|fill| fill.lines.iter().copied())
    }
}
