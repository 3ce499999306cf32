//! The receipts of purchases.

use macro_rules_attribute::apply;

use crate::names::{Holder, Index, OfferId, PurchaseId, RetirementId, Table};
use crate::refusal::Refusal;
use crate::state::{IndexEntries, Record};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::Line;
use crate::subjects::methodology::records::{Payee, RewardRole};
use crate::value::{Address, Amount, DocumentCid, Symbol, Timestamp};

/// The receipt of a purchase.
#[apply(data)]
pub struct Purchase {
    /// Counted from 1, in the order that they were made.
    pub id: PurchaseId,
    /// The account that paid, and got the credits. [`Purchase::FOR_COVER`] where the buffer paid, to cover a shortfall.
    pub buyer: Address,
    /// The time of the block in which it was made.
    pub at: Timestamp,
    /// The one kind of credit that was bought.
    pub symbol: Symbol,
    /// The tonnes bought, from all its offers.
    pub amount: Amount,
    /// The USDC paid, to the vault and to resellers together.
    pub cost: Amount,
    /// One for each order, in the buyer's order.
    pub fills: Vec<Fill>,
    /// Set if some or all of it was retired as it was bought.
    pub retirement: Option<RetirementId>,
    /// The CID of its provenance document.
    pub document: DocumentCid,
}

/// What one offer sold.
#[apply(data)]
pub struct Fill {
    /// The offer that the buyer's order named.
    pub offer: OfferId,
    /// The vault, or the account that was reselling.
    pub seller: Holder,
    /// USDC for one tonne.
    pub price: Amount,
    /// The USDC paid for these credits, rounded up.
    pub cost: Amount,
    /// The credits handed over, by certificate.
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
    /// The buyer of the vault's credits that governance covers a shortfall with. Nobody has its keys, and its offer is 0.
    pub const FOR_COVER: Address = Address([0; 20]);

    /// The USDC that one certificate's credits earned a payee, in one role.
    pub fn earned(&self, certificate: &Certificate, role: RewardRole, payee: Payee) -> Result<Amount, Refusal> {
        let mut earned = Amount::ZERO;
        for fill in self.fills.iter().filter(|fill| fill.seller == Holder::Vault) {
            for line in fill.lines.iter().filter(|line| line.certificate == certificate.id) {
                for share in certificate.shares.iter().filter(|share| (share.role, share.payee) == (role, payee)) {
                    earned = earned.plus(line.amount.share_at(fill.price, share.share)?)?;
                }
            }
        }
        Ok(earned)
    }
    /// All the credits bought, in the order that they were handed over. A certificate may come more than once.
    pub fn lines(&self) -> impl Iterator<Item = Line> + '_ {
        self.fills.iter().flat_map(|fill| fill.lines.iter().copied())
    }
}
