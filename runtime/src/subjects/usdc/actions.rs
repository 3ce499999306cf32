//! Depositing and withdrawing USDC.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, Place, Role, Series, Table, WithdrawalId};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Movement;
use crate::subjects::usdc::records::{Deposit, Withdrawal, WithdrawalStatus};
use crate::value::{Address, Amount, Name, Note, Reference};

/// Credits an account with USDC that the treasurer has received.
#[apply(input)]
pub struct DepositUsdc {
    /// Who gets the USDC. It must not be frozen.
    pub account: Address,
    /// The USDC that the treasurer received.
    pub amount: Amount,
    /// Names the payment. Each is credited once, whichever treasurer sends it.
    pub reference: Reference,
}

impl DepositUsdc {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let account = self.account;
        let amount = self.amount.in_range()?;
        let reference = self.reference.clone();

        ledger.create(&Deposit { reference: reference.clone(), account, amount, at: ledger.now })?;
        Movement::new(Place::Issued, account, Asset::Usdc, amount).make(ledger)?;
        ledger.emit(Event::UsdcDeposited { account, amount, reference })
    }
}

impl Withdrawal {
    fn close(ledger: &mut Ledger, id: WithdrawalId, status: WithdrawalStatus) -> Outcome<Self> {
        let pending: Self = ledger.load(&id)?;
        require!(pending.status == WithdrawalStatus::Pending, Refusal::closed(Table::Withdrawal, id));
        let closed = Self { status, ..pending };
        ledger.put(&closed)?;
        Ok(closed)
    }
}

/// Puts the sender's USDC in escrow until the treasurer pays it out or returns it.
#[apply(input)]
pub struct RequestWithdrawal {
    /// In USDC, from the sender's balance.
    pub amount: Amount,
    /// Where the treasurer should pay. Everyone can read it.
    pub destination: Name,
}

impl RequestWithdrawal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let account = sender.address;
        let amount = self.amount.in_range()?;
        let id = WithdrawalId(ledger.next_number(Series::Withdrawal)?);
        let destination = self.destination.clone();
        let status = WithdrawalStatus::Pending;

        Movement::new(account, Escrow::Withdrawal(id), Asset::Usdc, amount).make(ledger)?;
        ledger.put(&Withdrawal { id, account, amount, destination, requested_at: ledger.now, status })?;
        ledger.emit(Event::WithdrawalRequested { withdrawal: id, account, amount })
    }
}

/// Sent by a treasurer that has paid a withdrawal out. The USDC in its escrow leaves the chain.
#[apply(input)]
pub struct SettleWithdrawal {
    /// It must still be pending.
    pub withdrawal: WithdrawalId,
    /// Names the payment that the treasurer made.
    pub reference: Reference,
}

impl SettleWithdrawal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let Withdrawal { id, amount, .. } = Withdrawal::close(ledger, self.withdrawal, WithdrawalStatus::Settled)?;

        Movement::new(Escrow::Withdrawal(id), Place::Withdrawn, Asset::Usdc, amount).make(ledger)?;
        ledger.emit(Event::WithdrawalSettled { withdrawal: id, reference: self.reference.clone() })
    }
}

/// Sent by a treasurer, to give a withdrawal's USDC back to its account instead of paying it out.
#[apply(input)]
pub struct ReturnWithdrawal {
    /// It must still be pending.
    pub withdrawal: WithdrawalId,
    /// Why it is not paid. Everyone can read it.
    pub reason: Note,
}

impl ReturnWithdrawal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let Withdrawal { id, account, amount, .. } =
            Withdrawal::close(ledger, self.withdrawal, WithdrawalStatus::Returned)?;

        Movement::refund(Escrow::Withdrawal(id), account, Asset::Usdc, amount).make(ledger)?;
        ledger.emit(Event::WithdrawalReturned { withdrawal: id, reason: self.reason.clone() })
    }
}
