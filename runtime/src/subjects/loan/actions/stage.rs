//! The steps that both sides of a loan share.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, LoanId, LoanStatus};
use crate::refusal::Refusal;
use crate::state::Fault;
use crate::subjects::credit::actions::Movement;
use crate::subjects::loan::records::Loan;
use crate::subjects::settings::records::PausedTime;
use crate::value::{Address, Timestamp};

impl Loan {
    pub(super) fn at_stage(ledger: &Ledger, id: LoanId, needed: LoanStatus) -> Outcome<Self> {
        let loan @ Self { status, .. } = ledger.load(&id)?;
        require!(status == needed, Refusal::WrongLoanStatus { loan: id, status, needed });
        Ok(loan)
    }

    /// Of one that has been funded.
    pub(super) fn funder(&self) -> Outcome<Address> {
        Ok(self.lender.ok_or_else(|| Fault::new("a funded loan has no lender"))?)
    }

    /// Of one that has been funded.
    pub(super) fn due_at(&self, ledger: &Ledger) -> Outcome<Timestamp> {
        let deadline = self.deadline.ok_or_else(|| Fault::new("a funded loan has no due time"))?;
        Ok(deadline.after_pauses(PausedTime::read_ms(ledger)?))
    }

    pub(super) fn close(&mut self, ledger: &mut Ledger, status: LoanStatus) -> Outcome {
        self.status = status;
        ledger.put(self)?;
        ledger.emit(Event::LoanClosed { loan: self.clone() })
    }

    /// Passes the repayment on from its escrow.
    pub(super) fn pay_lender(self, ledger: &mut Ledger) -> Outcome {
        let loan = self.id;
        let lender = self.funder()?;
        let amount = self.terms.repayment;
        Movement::new(Escrow::Repayment(loan), lender, Asset::Usdc, amount).make(ledger)?;
        ledger.put(&Self { uncollected: false, ..self })?;
        ledger.emit(Event::RepaymentCollected { loan, lender, amount })
    }
}
