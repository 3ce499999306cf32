//! Asking for a loan, withdrawing the request, and repaying.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, Escrow, LoanId, LoanStatus, Series};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::Portion;
use crate::subjects::loan::records::{Loan, LoanTerms};
use crate::value::{Address, Timestamp};

/// Puts the sender's credits in escrow, and asks for USDC against them.
#[apply(input)]
pub struct RequestLoan {
    /// From the sender's balance.
    pub collateral: Portion,
    /// They cannot be changed. Cancel the request, and make another.
    pub terms: LoanTerms,
    /// The only account that may fund it. Absent if any may.
    pub lender: Option<Address>,
}

impl RequestLoan {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { terms, lender, .. } = self;
        let borrower = sender.address;
        require!(terms.principal.in_range()? <= terms.repayment.in_range()?, Flaw::RepaysTooLittle);
        require!((1..=limits::LOAN_DAYS * Timestamp::DAY_MS).contains(&terms.term_ms), Flaw::LoanTerms);
        require!(lender != Some(borrower), Flaw::OwnLoan);
        lender.map(|lender| ledger.load::<Account>(&lender)).transpose()?;

        let loan = Loan {
            id: LoanId(ledger.next_number(Series::Loan)?),
            borrower,
            lender,
            symbol: self.collateral.symbol.clone(),
            amount: self.collateral.amount,
            terms,
            status: LoanStatus::Requested,
            deadline: None,
            uncollected: false,
        };
        ledger.put(&loan)?;
        Escrow::Loan(loan.id).fund(ledger, borrower, &self.collateral)?;
        ledger.emit(Event::LoanRequested { loan })
    }
}

/// Sent by the borrower, to take the collateral back before anyone has lent.
#[apply(input)]
pub struct CancelLoan {
    /// It must not have been funded.
    pub loan: LoanId,
}

impl CancelLoan {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let mut loan = Loan::at_stage(ledger, self.loan, LoanStatus::Requested)?;
        sender.must_own(loan.borrower)?;

        Escrow::Loan(loan.id).give_back(ledger, loan.borrower)?;
        loan.close(ledger, LoanStatus::Cancelled)
    }
}

/// Sent by the borrower before the due time, to pay the whole repayment and get the collateral back. The USDC goes
/// through an escrow, and waits there if the lender is frozen, so that no lender can force a default.
#[apply(input)]
pub struct RepayLoan {
    /// It must have been funded.
    pub loan: LoanId,
}

impl RepayLoan {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let mut loan = Loan::at_stage(ledger, self.loan, LoanStatus::Funded)?;
        sender.must_own(loan.borrower)?;
        let due_at = loan.due_at(ledger)?;
        require!(ledger.now < due_at, Refusal::LoanOverdue { loan: loan.id, due_at });

        Movement::new(loan.borrower, Escrow::Repayment(loan.id), Asset::Usdc, loan.terms.repayment).make(ledger)?;
        Escrow::Loan(loan.id).give_back(ledger, loan.borrower)?;
        loan.uncollected = true;
        loan.close(ledger, LoanStatus::Repaid)?;
        if ledger.load::<Account>(&loan.funder()?)?.frozen { Ok(()) } else { loan.pay_lender(ledger) }
    }
}
