//! Loans and their terms.

use std::fmt;

use macro_rules_attribute::apply;

use crate::checked::narrow;
use crate::names::{Escrow, Index, LoanId, LoanStatus, Table, duration};
use crate::refusal::Refusal;
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Amount, Ratio, Symbol, Timestamp};

const YEAR_MS: u64 = 365 * Timestamp::DAY_MS;

/// What a borrower asks for, and promises.
#[apply(input)]
#[derive(Copy)]
pub struct LoanTerms {
    /// The USDC that the lender pays the borrower.
    pub principal: Amount,
    /// The USDC that frees the collateral, however early it is paid.
    pub repayment: Amount,
    /// From the funding to the due time. Time that the registry is paused for does not count.
    pub term_ms: u64,
}

impl LoanTerms {
    /// In words, such as "90 days".
    pub fn term(&self) -> String {
        duration(self.term_ms)
    }

    /// With simple interest at a rate for 365 days, rounded up.
    pub fn at_rate(principal: Amount, yearly: Ratio, term_ms: u64) -> Result<Self, Refusal> {
        let scaled = (u128::from(principal.0) * u128::from(yearly.0)).checked_mul(term_ms.into());
        let interest = scaled.ok_or(Refusal::Overflow)?.div_ceil(u128::from(Ratio::ONE.0) * u128::from(YEAR_MS));
        Ok(Self { principal, repayment: principal.plus(Amount(narrow(interest)?))?, term_ms })
    }
}

impl fmt::Display for LoanTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} USDC, to repay {} within {}", self.principal, self.repayment, self.term())
    }
}

/// A due time, which later pauses put back.
#[apply(data)]
#[derive(Copy)]
pub struct Deadline {
    /// As it was set.
    pub at: Timestamp,
    /// What the clock of paused time read then.
    pub paused_ms: u64,
}

impl Deadline {
    /// Where it stands when the clock of paused time reads `paused_ms`. One that has passed never comes back, since it
    /// moves no faster than time does.
    pub fn after_pauses(self, paused_ms: u64) -> Timestamp {
        self.at.plus_ms(paused_ms.saturating_sub(self.paused_ms))
    }
}

/// Its collateral is the balances of its escrow.
#[apply(data)]
pub struct Loan {
    /// Counted from 1, in the order that they were requested.
    pub id: LoanId,
    /// Whose credits secure it.
    pub borrower: Address,
    /// Who funded it. Before that, the only account that may; absent if any may.
    pub lender: Option<Address>,
    /// The kind of credit that secures it.
    pub symbol: Symbol,
    /// The tonnes that do.
    pub amount: Amount,
    /// What is lent and repaid, and for how long.
    pub terms: LoanTerms,
    /// How far it has come.
    pub status: LoanStatus,
    /// Absent until it is funded.
    pub deadline: Option<Deadline>,
    /// Whether its repayment waits in escrow, because the lender was frozen when it was made.
    pub uncollected: bool,
}

impl Record for Loan {
    const TABLE: Table = Table::Loan;
    type Key = LoanId;

    fn key(&self) -> LoanId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::LoansByStatus, self.status);
        for party in self.lender.iter().chain([&self.borrower]) {
            entries.add(Index::LoansByParty, party);
        }
        if matches!(self.status, LoanStatus::Requested | LoanStatus::Funded) {
            Escrow::index(entries, self.borrower, Self::TABLE);
        }
    }
}
