//! A pool's terms and totals.

use std::fmt;

use macro_rules_attribute::apply;

use crate::checked::{down, up};
use crate::limits;
use crate::names::{Escrow, Holder, Index, PoolName, Table};
use crate::refusal::{Flaw, Refusal};
use crate::state::{IndexEntries, Record};
use crate::value::{Amount, List, Name, Symbol, listed};

/// Which credits a pool takes. It never changes, since holders rely on it.
#[apply(input)]
pub struct PoolTerms {
    /// Also the symbol of its shares, so no kind of credit may have it.
    pub name: PoolName,
    /// The one kind of credit that it holds.
    pub symbol: Symbol,
    /// The years that it takes. With none, it takes any.
    #[serde(default)]
    pub vintages: List<u16, { limits::CHOICES_PER_POOL }>,
    /// Those that it takes, such as `bold-carbon`, `bold-carbon@2` or another registry's `VM0007`. With none, it takes any.
    #[serde(default)]
    pub methodologies: List<Name, { limits::CHOICES_PER_POOL }>,
}

impl fmt::Display for PoolTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.vintages[..] {
            [] => write!(f, "{} of any vintage", self.symbol)?,
            years => write!(f, "{} of {}", self.symbol, listed(years))?,
        }
        match &self.methodologies[..] {
            [] => f.write_str(", under any methodology"),
            names => write!(f, ", under {}", listed(names)),
        }
    }
}

/// How much a pool takes. Governance can change it.
#[apply(input)]
#[derive(Copy, Default)]
pub struct PoolLimits {
    /// The most shares that there may be. Zero closes it to deposits.
    pub cap: Option<Amount>,
    /// In tonnes.
    pub smallest_deposit: Option<Amount>,
}

impl PoolLimits {
    pub(crate) fn check(self) -> Result<(), Refusal> {
        Flaw::NoDepositFits.unless(self.cap.is_none_or(|cap| cap.is_zero() || self.smallest_deposit <= Some(cap)))
    }
}

impl fmt::Display for PoolLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cap {
            Some(cap) => write!(f, "up to {cap} t in all")?,
            None => f.write_str("with no cap")?,
        }
        match self.smallest_deposit {
            Some(least) => write!(f, ", in deposits of {least} t or more"),
            None => f.write_str(", in deposits of any size"),
        }
    }
}

/// Like credits that are held together, against shares.
#[apply(data)]
pub struct Pool {
    /// Its name, and which credits it takes.
    pub terms: PoolTerms,
    /// How much it takes.
    pub limits: PoolLimits,
    /// All that accounts and its market hold. One share was given for each tonne.
    pub shares: Amount,
    /// The unrevoked tonnes that it holds. It is never more than `shares`.
    pub backing: Amount,
}

impl Record for Pool {
    const TABLE: Table = Table::Pool;
    type Key = PoolName;

    fn key(&self) -> PoolName {
        self.terms.name
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::PoolsBySymbol, &self.terms.symbol);
    }
}

impl Pool {
    /// Who holds its credits.
    pub fn holder(&self) -> Holder {
        Escrow::Pool(self.terms.name).into()
    }

    /// The tonnes that revocations have taken from its present shares, and that nobody has made good.
    pub fn missing(&self) -> Amount {
        self.shares.beyond(self.backing)
    }

    /// As much of `amount` as it is short of, which must be some.
    pub(crate) fn fill(&self, amount: Amount) -> Result<Amount, Refusal> {
        let room = self.missing();
        if room.is_zero() { Err(Refusal::PoolFull { pool: self.terms.name, room }) } else { Ok(amount.min(room)) }
    }

    /// Refuses while any is missing.
    pub fn check_whole(&self) -> Result<(), Refusal> {
        let missing = self.missing();
        if missing.is_zero() { Ok(()) } else { Err(Refusal::PoolShort { pool: self.terms.name, missing }) }
    }

    /// The tonnes that these shares redeem now, which may be none.
    pub fn worth(&self, shares: Amount) -> Amount {
        down(shares, self.backing, self.shares).unwrap_or_default()
    }

    /// The fewest shares that redeem this many tonnes; `None` if it has no backing.
    pub(crate) fn shares_for(&self, tonnes: Amount) -> Option<Amount> {
        up(tonnes, self.shares, self.backing).ok()
    }
}
