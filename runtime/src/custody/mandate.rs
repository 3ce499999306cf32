//! Mandates: an agent, such as a shop's till, retires from a holder's balance, up to a limit and once per reference.

use macro_rules_attribute::apply;

use crate::account::Account;
use crate::chain::Series;
use crate::credit::{Certificates, CreditSymbol, Selection};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::{Flaw, Refusal};
use crate::retirement::{Dedication, Retirement, RetirementId};
use crate::state::{Record, Table};
use crate::value::{Address, Amount, Reference, Symbol, Timestamp};

serial_id!(MandateId);

/// It sets nothing aside: the holder's credits stay free until the agent retires them.
#[apply(data)]
pub struct Mandate {
    pub id: MandateId,
    pub holder: Address,
    pub agent: Address,
    pub symbol: Symbol,
    pub limit: Amount,
    pub used: Amount,
    pub expires_at: Option<Timestamp>,
    pub ended: bool,
}

impl Record for Mandate {
    const TABLE: Table = Table::Mandate;
    type Key = MandateId;

    fn key(&self) -> MandateId {
        self.id
    }
}

impl Mandate {
    pub fn is_open(&self, now: Timestamp) -> bool {
        !self.ended && self.expires_at.is_none_or(|expires_at| now < expires_at)
    }

    fn open(ledger: &Ledger, id: MandateId) -> Outcome<Self> {
        let mandate: Self = ledger.load(&id)?;
        require!(mandate.is_open(ledger.now), Refusal::closed(Table::Mandate, id));
        Ok(mandate)
    }
}

#[apply(data)]
pub struct MandateUse {
    pub mandate: MandateId,
    pub reference: Reference,
    pub retirement: RetirementId,
}

impl Record for MandateUse {
    const TABLE: Table = Table::MandateUse;
    type Key = (MandateId, Reference);

    fn key(&self) -> Self::Key {
        (self.mandate, self.reference.clone())
    }
}

/// Lets an agent retire the sender's credits of one symbol.
#[apply(input)]
pub struct GrantMandate {
    pub agent: Address,
    pub symbol: Symbol,
    pub limit: Amount,
    pub expires_at: Option<Timestamp>,
}

impl GrantMandate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Self { agent, symbol, limit, expires_at } = self.clone();
        ledger.load::<Account>(&agent)?;
        ledger.load::<CreditSymbol>(&symbol)?;
        let (id, holder, limit) = (MandateId(ledger.next_number(Series::Mandate)?), sender.address, limit.in_range()?);
        let mandate = Mandate { id, holder, agent, symbol, limit, used: Amount::ZERO, expires_at, ended: false };
        require!(mandate.is_open(ledger.now), Flaw::AlreadyPast);

        ledger.put(&mandate)?;
        ledger.emit(Event::MandateGranted { mandate })
    }
}

/// Sent by the holder or by the agent.
#[apply(input)]
pub struct EndMandate {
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

/// Sent by the agent. The receipt is the holder's.
#[apply(input)]
pub struct RetireUnderMandate {
    pub mandate: MandateId,
    pub amount: Amount,
    /// Names the sale that this answers for.
    pub reference: Reference,
    pub dedication: Dedication,
}

impl RetireUnderMandate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let (id, amount, reference) = (self.mandate, self.amount, self.reference.clone());
        if let Some(MandateUse { retirement, .. }) = ledger.get(&(id, reference.clone()))? {
            return Err(Refusal::AlreadyRetired { reference, retirement }.into());
        }
        let mandate = Mandate::open(ledger, id)?;
        sender.must_own(mandate.agent)?;
        let (holder, symbol, left) = (mandate.holder, &mandate.symbol, mandate.limit.beyond(mandate.used));
        require!(amount <= left, Refusal::OverMandate { amount, left });

        let lines = Selection { holder: holder.into(), symbol, amount }.take(ledger, &Certificates::default())?;
        let retirement = Retirement::of(ledger, holder, symbol, &lines, &self.dedication)?;
        ledger.put(&Mandate { used: mandate.used.plus(amount)?, ..mandate })?;
        ledger.put(&MandateUse { mandate: id, reference: reference.clone(), retirement })?;
        ledger.emit(Event::MandateUsed { mandate: id, reference, retirement })
    }
}
