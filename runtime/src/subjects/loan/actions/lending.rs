//! Funding a loan, giving it more time, and being paid in USDC or in credits.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, Escrow, LoanId, LoanStatus};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::Line;
use crate::subjects::loan::records::{Deadline, Loan};
use crate::subjects::settings::records::PausedTime;
use crate::value::{Address, Timestamp};

impl Deadline {
    fn set(ledger: &Ledger, at: Timestamp) -> Outcome<Self> {
        Ok(Self { at, paused_ms: PausedTime::read_ms(ledger)? })
    }
}

/// Pays a borrower the principal, and starts the term. It is refused unless the sender could take all the collateral now.
#[apply(input)]
pub struct FundLoan {
    /// A request that names the sender as its lender, or nobody.
    pub loan: LoanId,
}

impl FundLoan {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let loan @ Loan { id, borrower, terms, .. } = Loan::at_stage(ledger, self.loan, LoanStatus::Requested)?;
        let lender = sender.address;
        require!(lender != borrower, Flaw::OwnLoan);
        sender.must_own(loan.lender.unwrap_or(lender))?;
        Escrow::Loan(id).check_handover(ledger, lender)?;

        Movement::new(lender, borrower, Asset::Usdc, terms.principal).make(ledger)?;
        let due_at = ledger.now.plus_ms(terms.term_ms);
        let deadline = Some(Deadline::set(ledger, due_at)?);
        ledger.put(&Loan { lender: Some(lender), status: LoanStatus::Funded, deadline, ..loan })?;
        ledger.emit(Event::LoanFunded { loan: id, borrower, lender, principal: terms.principal, due_at })
    }
}

/// Sent by the lender, to put the due time back, even after it has passed. The repayment stays the same.
#[apply(input)]
pub struct ExtendLoan {
    /// It must have been funded, and neither repaid nor seized.
    pub loan: LoanId,
    /// Later than the present one, and within ten years from now.
    pub due_at: Timestamp,
}

impl ExtendLoan {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let loan @ Loan { id, borrower, .. } = Loan::at_stage(ledger, self.loan, LoanStatus::Funded)?;
        sender.must_own(loan.funder()?)?;
        require!(self.due_at > ledger.now, Flaw::AlreadyPast);
        require!(self.due_at > loan.due_at(ledger)?, Flaw::NotLater);
        require!(self.due_at.ms_since(ledger.now) <= limits::LOAN_DAYS * Timestamp::DAY_MS, Flaw::LoanTerms);

        ledger.put(&Loan { deadline: Some(Deadline::set(ledger, self.due_at)?), ..loan })?;
        ledger.emit(Event::LoanExtended { loan: id, borrower, due_at: self.due_at })
    }
}

/// Sent by the lender from the due time on, to take all the collateral in place of the repayment, revoked credits too.
#[apply(input)]
pub struct SeizeCollateral {
    /// It must have been funded, and not repaid.
    pub loan: LoanId,
    /// Who gets the unrevoked credits, for a lender whose country may no longer receive them. Absent for the lender.
    pub to: Option<Address>,
}

impl SeizeCollateral {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let mut loan = Loan::at_stage(ledger, self.loan, LoanStatus::Funded)?;
        sender.must_own(loan.funder()?)?;
        let due_at = loan.due_at(ledger)?;
        require!(ledger.now >= due_at, Refusal::LoanNotDue { loan: loan.id, due_at });

        let escrow = Escrow::Loan(loan.id);
        for (_, Line { certificate, amount }) in escrow.contents(ledger)? {
            let is_revoked = ledger.load_shared::<Certificate>(&certificate)?.revocation.is_some();
            let to = self.to.filter(|_| !is_revoked).unwrap_or(sender.address);
            Movement::new(escrow, to, Asset::Credits(certificate), amount).even_if_revoked(ledger)?.make(ledger)?;
        }
        loan.close(ledger, LoanStatus::Seized)
    }
}

/// Sent by anyone, to pass on a repayment that was made while its lender was frozen.
#[apply(input)]
pub struct CollectRepayment {
    /// Its repayment must still be in escrow.
    pub loan: LoanId,
}

impl CollectRepayment {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let loan = Loan::at_stage(ledger, self.loan, LoanStatus::Repaid)?;
        require!(loan.uncollected, Flaw::NoChange);
        loan.pay_lender(ledger)
    }
}
