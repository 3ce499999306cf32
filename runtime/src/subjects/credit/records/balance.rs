//! Balances, and their totals by symbol and vintage.

use macro_rules_attribute::apply;

use crate::names::{Asset, Escrow, Holder, Index, Place, Table};
use crate::refusal::Refusal;
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Amount, Name, Symbol};

/// How much of one asset one holder has.
#[apply(data)]
pub struct Balance {
    /// An account, the vault, the buffer or an escrow.
    pub holder: Holder,
    /// USDC, GOV, the credits of one certificate, or a pool's shares.
    pub asset: Asset,
    /// In tonnes for credits; otherwise in shares, USDC or GOV.
    pub amount: Amount,
    /// Absent for all but credits, and for revoked ones that were swept aside.
    pub shelf: Option<Shelf>,
}

/// Where selection by age finds a holding. It repeats facts of the certificate because an index entry must follow
/// from its own record alone.
#[apply(data)]
pub struct Shelf {
    /// The certificate's symbol, within which selection looks.
    pub symbol: Symbol,
    /// The certificate's year. The oldest is taken first.
    pub vintage: u16,
    /// Kept for the vault's stock only.
    pub collections: Vec<Name>,
}

impl Record for Balance {
    const TABLE: Table = Table::Balance;
    type Key = (Holder, Asset);

    fn key(&self) -> Self::Key {
        (self.holder, self.asset)
    }

    fn index(&self, entries: &mut IndexEntries) {
        let Some(Shelf { symbol, vintage, collections }) = self.shelf.as_ref().filter(|_| !self.amount.is_zero())
        else {
            return;
        };
        entries.add(Index::HoldingsByAge, (self.holder, symbol, vintage));
        for collection in collections.iter() {
            entries.add(Index::CollectionStockByAge, (collection, symbol, vintage));
        }
    }
}

/// Where the credits of one symbol and vintage are.
#[apply(data)]
pub struct Supply {
    /// The kind of credit that is counted.
    pub symbol: Symbol,
    /// The year of the certificates that are counted.
    pub vintage: u16,
    /// In tonnes, summed over those certificates.
    pub totals: Totals,
}

/// `issued` is the sum of all the others but `shortfall`.
#[apply(data)]
#[derive(Copy, Default)]
pub struct Totals {
    /// All that was ever issued, wherever it is now.
    pub issued: Amount,
    /// In the vault.
    pub available: Amount,
    /// In accounts and escrows, revoked credits included.
    pub held: Amount,
    /// Kept in the buffer, to cover shortfalls.
    pub buffer: Amount,
    /// Used up for a beneficiary.
    pub retired: Amount,
    /// Destroyed with no claim to their benefit.
    pub cancelled: Amount,
    /// Sent back to the registry that they came from.
    pub withdrawn: Amount,
    /// Revoked after they had left the vault, and not yet made good.
    pub shortfall: Amount,
}

impl Totals {
    /// The total that counts `place`.
    pub(crate) fn at(&mut self, place: Place) -> &mut Amount {
        match place {
            Place::Issued => &mut self.issued,
            Place::Held(Holder::Vault) => &mut self.available,
            Place::Held(Holder::Buffer) => &mut self.buffer,
            Place::Held(Holder::Account(_) | Holder::Escrow(_)) => &mut self.held,
            Place::Retired => &mut self.retired,
            Place::Cancelled => &mut self.cancelled,
            Place::Withdrawn => &mut self.withdrawn,
        }
    }

    /// Adds each total to its like. It is refused if one overflows.
    pub fn plus(self, other: Self) -> Result<Self, Refusal> {
        Ok(Self {
            issued: self.issued.plus(other.issued)?,
            available: self.available.plus(other.available)?,
            held: self.held.plus(other.held)?,
            buffer: self.buffer.plus(other.buffer)?,
            retired: self.retired.plus(other.retired)?,
            cancelled: self.cancelled.plus(other.cancelled)?,
            withdrawn: self.withdrawn.plus(other.withdrawn)?,
            shortfall: self.shortfall.plus(other.shortfall)?,
        })
    }
}

impl Record for Supply {
    const TABLE: Table = Table::Supply;
    type Key = (Symbol, u16);

    fn key(&self) -> Self::Key {
        (self.symbol.clone(), self.vintage)
    }
}

impl Escrow {
    /// Lists the record of an open escrow under its owner.
    pub(crate) fn index(entries: &mut IndexEntries, owner: Address, table: Table) {
        entries.add(Index::EscrowsByOwner, (owner, table));
    }
}
