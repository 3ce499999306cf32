//! Granting, using and ending mandates.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{MandateId, MeteredIndex, Series, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Selection;
use crate::subjects::credit::records::{Certificates, CreditSymbol};
use crate::subjects::mandate::records::{Mandate, MandateUse};
use crate::subjects::retirement::records::{Dedication, Retirement};
use crate::value::{Address, Amount, Reference, Symbol, Timestamp};

impl Mandate {
    fn open(ledger: &Ledger, id: MandateId) -> Outcome<Self> {
        let mandate: Self = ledger.load(&id)?;
        require!(mandate.is_open(ledger.now), Refusal::closed(Table::Mandate, id));
        Ok(mandate)
    }

    /// Refuses a sale that has been retired under another mandate between the same parties.
    fn check_unused(&self, ledger: &Ledger, reference: &Reference) -> Outcome {
        for kin in ledger.scan::<Self>(&MeteredIndex::MandatesByParties.span(&self.parties())) {
            if let Some(MandateUse { retirement, reference, .. }) = ledger.get(&(kin?.id, reference.clone()))? {
                return Err(Refusal::AlreadyRetired { reference, retirement }.into());
            }
        }
        Ok(())
    }
}

/// Lets an agent retire the sender's credits of one symbol.
#[apply(input)]
pub struct GrantMandate {
    /// The account that may retire them.
    pub agent: Address,
    /// The one kind of credit that the agent may retire.
    pub symbol: Symbol,
    /// The most that the agent may retire in all, in tonnes.
    pub limit: Amount,
    /// It cannot be used from this time on. Absent if it lasts until it is ended.
    pub expires_at: Option<Timestamp>,
}

impl GrantMandate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Self { agent, symbol, limit, expires_at } = self.clone();
        ledger.load::<Account>(&agent)?;
        CreditSymbol::named(ledger, &symbol)?;
        let id = MandateId(ledger.next_number(Series::Mandate)?);
        let holder = sender.address;
        let limit = limit.in_range()?;
        let mandate = Mandate { id, holder, agent, symbol, limit, used: Amount::ZERO, expires_at, ended: false };
        require!(mandate.is_open(ledger.now), Flaw::AlreadyPast);

        ledger.put(&mandate)?;
        ledger.emit(Event::MandateGranted { mandate })
    }
}

/// Ends a mandate for good. The holder or the agent may send it.
#[apply(input)]
pub struct EndMandate {
    /// The mandate to end for good. It must not have ended or expired.
    pub mandate: MandateId,
}

impl EndMandate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let mandate = Mandate::open(ledger, self.mandate)?;
        if sender.address != mandate.agent {
            sender.must_own(mandate.holder)?;
        }

        ledger.put(&Mandate { ended: true, ..mandate })?;
        ledger.emit(Event::MandateEnded { mandate: self.mandate })
    }
}

/// Sent by a mandate's agent, to retire under it. The receipt is the holder's.
#[apply(input)]
pub struct RetireUnderMandate {
    /// An open mandate that names the sender as its agent.
    pub mandate: MandateId,
    /// In tonnes, within what is left of the limit. The holder's oldest credits go first.
    pub amount: Amount,
    /// Names the sale that this answers for. It counts once, under all the holder's mandates for this agent and symbol.
    pub reference: Reference,
    /// For whom and for what, as the receipt will say.
    pub dedication: Dedication,
}

impl RetireUnderMandate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let id = self.mandate;
        let amount = self.amount;
        let reference = self.reference.clone();
        if let Some(MandateUse { retirement, .. }) = ledger.get(&(id, reference.clone()))? {
            return Err(Refusal::AlreadyRetired { reference, retirement }.into());
        }
        let mandate = Mandate::open(ledger, id)?;
        sender.must_own(mandate.agent)?;
        if ledger.rules.references_count_once {
            mandate.check_unused(ledger, &reference)?;
        }
        let holder = mandate.holder;
        let symbol = &mandate.symbol;
        let left = mandate.limit.beyond(mandate.used);
        require!(amount <= left, Refusal::OverMandate { amount, left });

        let lines = Selection { holder: holder.into(), symbol, amount }.take(ledger, &Certificates::default())?;
        let retirement = Retirement::of(ledger, holder, symbol, &lines, &self.dedication)?;
        ledger.put(&Mandate { used: mandate.used.plus(amount)?, ..mandate })?;
        ledger.put(&MandateUse { mandate: id, reference: reference.clone(), retirement })?;
        ledger.emit(Event::MandateUsed { mandate: id, reference, retirement })
    }
}
