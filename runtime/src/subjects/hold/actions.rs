//! Placing and lifting holds.

use std::collections::BTreeSet;

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Matter, MeteredIndex, Role};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::hold::records::{Held, Hold};
use crate::subjects::mass_id::records::MassIdRecord;

use crate::value::Note;

impl Hold {
    pub(crate) fn on(ledger: &Ledger, held: &Held) -> Outcome<Option<Self>> {
        Ok(ledger.get::<Self>(held)?.filter(|hold| !hold.lifted))
    }
}

/// The holds that are in force.
#[derive(Default)]
pub(crate) struct Holds(BTreeSet<Held>);

impl Holds {
    pub fn in_force(ledger: &Ledger) -> Outcome<Self> {
        if !ledger.rules.sales_heed_holds {
            return Ok(Self::default());
        }
        ledger
            .scan::<Hold>(&MeteredIndex::HoldsInForce.span(&()))
            .map(|hold| Ok(hold?.on))
            .collect::<Outcome<_>>()
            .map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn touch(&self, certificate: &Certificate) -> bool {
        !self.is_empty() && certificate.holdable().iter().any(|held| self.0.contains(held))
    }
}

/// Sent by an operator, to keep some of the vault's credits off sale until the hold is lifted. No pool takes them
/// either; otherwise no holder is stopped.
#[apply(input)]
pub struct PlaceHold {
    /// A batch that exists, or any participant. It also covers credits that are issued later.
    pub on: Held,
    /// Why. Everyone can read it.
    pub reason: Note,
}

impl PlaceHold {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        if let Held::MassId { mass_id } = &self.on {
            ledger.load::<MassIdRecord>(mass_id)?;
        }
        require!(Hold::on(ledger, &self.on)?.is_none(), Flaw::NoChange);
        let limit = limits::HOLDS_IN_FORCE;
        let in_force = ledger.scan_keys(&MeteredIndex::HoldsInForce.span(&()))?.collect::<Outcome<Vec<_>>>()?.len();
        require!(in_force < limit, Refusal::ListFull { limit: limit as u64 });

        let hold =
            Hold { on: self.on, reason: self.reason.clone(), height: ledger.height, at: ledger.now, lifted: false };
        ledger.put(&hold)?;
        ledger.emit(Event::HoldSet { hold })
    }
}

/// Sent by an operator, to lift the hold that it saw, and no later one.
#[apply(input)]
pub struct LiftHold {
    /// It must be on hold now.
    pub on: Held,
    /// The height of the latest block that the sender had seen when it decided.
    pub seen: u64,
}

impl LiftHold {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let hold = Hold::on(ledger, &self.on)?.ok_or(Refusal::from(Flaw::NoChange))?;
        require!(hold.height <= self.seen, Refusal::ChangedSince { matter: Matter::Hold, height: hold.height });

        let hold = Hold { lifted: true, ..hold };
        ledger.put(&hold)?;
        ledger.emit(Event::HoldSet { hold })
    }
}
