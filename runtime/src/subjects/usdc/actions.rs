//! Depositing and withdrawing USDC.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, MeteredIndex, Place, Role, Series, Table, WithdrawalId};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::Balance;
use crate::subjects::usdc::records::{Acceptance, Deposit, Payout, StandingOrder, Withdrawal, WithdrawalStatus};
use crate::value::folding::reference_key;
use crate::value::{Address, Amount, Name, Note, Reference};

impl Deposit {
    /// The deposit that counts under `reference`: the one that spells it so, or else one that spells it another way.
    fn counted(ledger: &Ledger, reference: &Reference) -> Outcome<Option<Self>> {
        if let Some(exact) = ledger.get::<Self>(reference)?.filter(|deposit| !deposit.amount.is_zero()) {
            return Ok(Some(exact));
        }
        ledger.scan(&MeteredIndex::DepositsByReference.span(&reference_key(reference))).next().transpose()
    }
}

/// Credits an account with USDC that the treasurer has received.
#[apply(input)]
pub struct DepositUsdc {
    /// Who gets the USDC. It must not be frozen.
    pub account: Address,
    /// The USDC that the treasurer received.
    pub amount: Amount,
    /// Names the payment. Each is credited once, whichever treasurer sends it, and in whichever case.
    pub reference: Reference,
}

impl DepositUsdc {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let account = self.account;
        let amount = self.amount.in_range()?;
        let reference = self.reference.clone();

        let deposit = Deposit { reference: reference.clone(), account, amount, at: ledger.now };
        if !ledger.rules.references_count_once {
            ledger.create(&deposit)?;
        } else if let Some(counted) = Deposit::counted(ledger, &reference)? {
            return Err(Refusal::AlreadyExists { table: Table::Deposit, id: counted.reference.to_string() }.into());
        } else {
            ledger.put(&deposit)?;
        }
        Movement::new(Place::Issued, account, Asset::Usdc, amount).make(ledger)?;
        ledger.emit(Event::UsdcDeposited { account, amount, reference })
    }
}

/// Sent by a treasurer, to take back what it credited in error, from the balance of the account that got it. A freeze
/// does not stop it. Once all is taken back, the reference can be used again.
#[apply(input)]
pub struct ReverseDeposit {
    /// That of the deposit.
    pub reference: Reference,
    /// The USDC that the deposit should have been, which must be less than it is. Zero if left out.
    #[serde(default)]
    pub keep: Amount,
    /// What was wrong. Everyone can read it.
    pub reason: Note,
}

impl ReverseDeposit {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let unknown = || Refusal::NotFound { table: Table::Deposit, id: self.reference.to_string() };
        // Protocol 1 credited each spelling, and a reversal that is sent again must not move on to the next.
        let deposit = match ledger.get::<Deposit>(&self.reference)? {
            Some(as_spelt) => as_spelt,
            None => Deposit::counted(ledger, &self.reference)?.ok_or_else(unknown)?,
        };
        let amount = deposit.amount.beyond(self.keep);
        require!(!amount.is_zero(), Flaw::NoChange);

        let account = deposit.account;
        let reference = deposit.reference.clone();
        ledger.put(&Deposit { amount: self.keep, ..deposit })?;
        Movement::new(account, Place::Issued, Asset::Usdc, amount).by_ruling(true).make(ledger)?;
        ledger.emit(Event::DepositReversed { account, amount, reference, reason: self.reason.clone() })
    }
}

impl Withdrawal {
    /// Gives it as it was.
    fn close(ledger: &mut Ledger, id: WithdrawalId, treasurer: &Account, status: WithdrawalStatus) -> Outcome<Self> {
        let open: Self = ledger.load(&id)?;
        require!(open.status.is_open(), Refusal::closed(Table::Withdrawal, id));
        if open.status == WithdrawalStatus::Accepted {
            treasurer.must_be_or_succeed(ledger, ledger.load::<Acceptance>(&id)?.treasurer, Role::Treasurer)?;
        }
        ledger.put(&Self { status, ..open.clone() })?;
        Ok(open)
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

/// Sent by a treasurer before it pays a withdrawal out. No other treasurer can then touch it while the sender has the
/// role, and no later freeze stops it from being settled.
#[apply(input)]
pub struct AcceptWithdrawal {
    /// It must still be pending, and its account must not be frozen.
    pub withdrawal: WithdrawalId,
}

impl AcceptWithdrawal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let withdrawal: Withdrawal = ledger.load(&self.withdrawal)?;
        let account = withdrawal.account;
        require!(withdrawal.status == WithdrawalStatus::Pending, Refusal::closed(Table::Withdrawal, withdrawal.id));
        require!(!ledger.load::<Account>(&account)?.frozen, Refusal::Frozen { account });

        ledger.put(&Withdrawal { status: WithdrawalStatus::Accepted, ..withdrawal })?;
        ledger.put(&Acceptance { withdrawal: self.withdrawal, treasurer: sender.address })?;
        ledger.emit(Event::WithdrawalAccepted { withdrawal: self.withdrawal, treasurer: sender.address })
    }
}

/// Sent by a treasurer that has paid a withdrawal out. The USDC in its escrow leaves the chain.
#[apply(input)]
pub struct SettleWithdrawal {
    /// It must be accepted, or else pending and of an account that is not frozen.
    pub withdrawal: WithdrawalId,
    /// Names the payment that the treasurer made. Each settles one withdrawal.
    pub reference: Reference,
}

impl SettleWithdrawal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let Withdrawal { id, amount, status, .. } =
            Withdrawal::close(ledger, self.withdrawal, sender, WithdrawalStatus::Settled)?;
        if ledger.rules.references_count_once {
            if let Some(Payout { reference, .. }) = ledger.get(&Payout::key_of(&self.reference))? {
                return Err(Refusal::PaymentCounted { known: reference }.into());
            }
            ledger.put(&Payout { reference: self.reference.clone(), withdrawal: id, at: ledger.now })?;
        }
        let payment = Movement::new(Escrow::Withdrawal(id), Place::Withdrawn, Asset::Usdc, amount);
        payment.by_ruling(status == WithdrawalStatus::Accepted).make(ledger)?;
        ledger.emit(Event::WithdrawalSettled { withdrawal: id, reference: self.reference.clone() })
    }
}

/// Sent by a treasurer, to give a withdrawal's USDC back to its account instead of paying it out.
#[apply(input)]
pub struct ReturnWithdrawal {
    /// It must be neither settled nor returned.
    pub withdrawal: WithdrawalId,
    /// Why it is not paid. Everyone can read it.
    pub reason: Note,
}

impl ReturnWithdrawal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let Withdrawal { id, account, amount, .. } =
            Withdrawal::close(ledger, self.withdrawal, sender, WithdrawalStatus::Returned)?;

        Movement::refund(Escrow::Withdrawal(id), account, Asset::Usdc, amount).make(ledger)?;
        ledger.emit(Event::WithdrawalReturned { withdrawal: id, reason: self.reason.clone() })
    }
}

/// Lets any treasurer withdraw all the sender's USDC for it, at each pay run.
#[apply(input)]
pub struct SetStandingOrder {
    /// Where the treasurer should pay. Everyone can read it. Absent to end the order.
    pub destination: Option<Name>,
}

impl SetStandingOrder {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let account = sender.address;
        let destination = self.destination.clone();
        // Ending one only takes a permission away, so nothing stops that.
        if destination.is_some() {
            require!(!sender.frozen, Refusal::Frozen { account });
        }
        require!(
            ledger.get::<StandingOrder>(&account)?.and_then(|order| order.destination) != destination,
            Flaw::NoChange
        );
        StandingOrder { account, destination }.save(ledger)
    }
}

impl StandingOrder {
    fn save(self, ledger: &mut Ledger) -> Outcome {
        ledger.put(&self)?;
        ledger.emit(Event::StandingOrderSet { account: self.account, destination: self.destination })
    }

    /// An order that a thief left must not outlast the account's recovery.
    pub(crate) fn end(ledger: &mut Ledger, account: Address) -> Outcome {
        if ledger.rules.payees_can_be_mended && ledger.get::<Self>(&account)?.is_some_and(|it| it.destination.is_some())
        {
            Self { account, destination: None }.save(ledger)?;
        }
        Ok(())
    }
}

/// Sent by a treasurer, to request a withdrawal of an account's USDC under its standing order. It takes whole cents, as
/// a bank pays.
#[apply(input)]
pub struct FollowStandingOrder {
    /// It must have a standing order, and at least a cent.
    pub account: Address,
}

impl FollowStandingOrder {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Treasurer)?;
        let order: StandingOrder = ledger.load(&self.account)?;
        let destination = order.destination.ok_or_else(|| Refusal::closed(Table::StandingOrder, self.account))?;
        let amount = Balance::of(ledger, self.account, Asset::Usdc)?.amount.in_whole_cents();
        let account = ledger.load(&self.account)?;
        RequestWithdrawal { amount, destination }.execute(ledger, &account)
    }
}
