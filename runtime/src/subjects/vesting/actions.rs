//! Making a vesting, releasing its tranches and returning the rest.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Escrow, Series, Table, VestingId};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Certificates, Portion};
use crate::subjects::vesting::records::{Condition, Tranche, Vesting, VestingTerms};
use crate::value::{Amount, Period};

impl VestingTerms {
    fn check(&self, ledger: &Ledger) -> Outcome {
        require!(!self.tranches.is_empty(), Flaw::EmptyList);
        require!(ledger.now < self.reclaimable_at, Flaw::AlreadyPast);
        ledger.load::<Account>(&self.recipient)?;
        self.retire.iter().flat_map(|dedication| &dedication.period).try_for_each(Period::check)?;
        for Tranche { amount, condition } in &self.tranches {
            amount.in_range()?;
            match condition {
                Condition::Date { at } => require!(*at < self.reclaimable_at, Flaw::ReclaimedTooSoon),
                Condition::Milestone { approver, .. } => drop(ledger.load::<Account>(approver)?),
            }
        }
        Ok(())
    }
}

impl Vesting {
    fn open(ledger: &Ledger, id: VestingId) -> Outcome<Self> {
        let vesting: Self = ledger.load(&id)?;
        require!(vesting.is_open(), Refusal::closed(Table::Vesting, id));
        Ok(vesting)
    }
}

/// Puts the sum of the tranches in escrow, from the sender's balance.
#[apply(input)]
pub struct CreateVesting {
    /// Who gets what, and when. They can never be changed.
    pub terms: VestingTerms,
    /// The certificates to take from, in order. With none, the oldest go first.
    #[serde(default)]
    pub certificates: Certificates,
}

impl CreateVesting {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let Self { terms, certificates } = self.clone();
        terms.check(ledger)?;
        let id = VestingId(ledger.next_number(Series::Vesting)?);
        let funder = sender.address;
        let recipient = terms.recipient;
        let symbol = terms.symbol.clone();
        let unreleased = terms.tranches.iter().map(|tranche| tranche.amount).collect();
        let vesting = Vesting { id, funder, terms, unreleased, returned: Amount::ZERO };
        let amount = vesting.left();

        ledger.put(&vesting)?;
        Escrow::Vesting(id).fund(ledger, funder, &Portion { symbol: symbol.clone(), amount, certificates })?;
        if ledger.rules.vesting_checks_its_recipient && vesting.terms.retire.is_none() {
            Escrow::Vesting(id).check_handover(ledger, recipient)?;
        }
        ledger.emit(Event::VestingCreated { vesting: id, funder, recipient, symbol, amount })
    }
}

/// Releases one tranche, counted from 1, or as much of it as revocations have left.
#[apply(input)]
pub struct ReleaseVesting {
    /// One that has something left to release.
    pub vesting: VestingId,
    /// Its place in the terms. Anyone may release one whose date has come; only its approver, a milestone.
    pub tranche: u32,
}

impl ReleaseVesting {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { vesting: id, tranche } = self;
        let mut vesting = Vesting::open(ledger, id)?;
        let VestingTerms { recipient, symbol, tranches, retire, .. } = &vesting.terms;
        let mut all = tranches.iter().zip(&mut vesting.unreleased).zip(1..);
        let found = all.find(|((_, unreleased), number)| *number == tranche && !unreleased.is_zero());
        let ((Tranche { condition, .. }, unreleased), _) =
            found.ok_or(Refusal::NothingToRelease { vesting: id, tranche })?;
        match *condition {
            Condition::Date { at } => require!(at <= ledger.now, Refusal::TooEarly { not_before: at }),
            Condition::Milestone { approver, .. } => sender.must_own(approver)?,
        }

        let due = Selection { holder: Escrow::Vesting(id).into(), symbol, amount: *unreleased };
        let amount = Some(due.available(ledger)?).filter(|good| !good.is_zero()).unwrap_or(due.amount);
        let lines = Selection { amount, ..due }.take(ledger, &Certificates::default())?;
        *unreleased = unreleased.minus(amount)?;
        match retire {
            Some(dedication) => drop(Escrow::Vesting(id).retire(ledger, vesting.funder, symbol, &lines, dedication)?),
            None => Movement::make_all(ledger, Escrow::Vesting(id), *recipient, &lines)?,
        }
        ledger.emit(Event::VestingReleased { vesting: id, tranche, amount })?;
        ledger.put(&vesting)
    }
}

/// Gives all that is unreleased back to the funder. The recipient may send it at any time, and the funder once the
/// vesting is reclaimable.
#[apply(input)]
pub struct ReturnVesting {
    /// One that has something left to release.
    pub vesting: VestingId,
}

impl ReturnVesting {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let mut vesting = Vesting::open(ledger, self.vesting)?;
        let id = vesting.id;
        let not_before = vesting.terms.reclaimable_at;
        // One who vests to itself has bound itself, and is no freer for being the recipient.
        if sender.address == vesting.funder || sender.address != vesting.terms.recipient {
            sender.must_own(vesting.funder)?;
            require!(not_before <= ledger.now, Refusal::TooEarly { not_before });
        }

        Escrow::Vesting(id).give_back(ledger, vesting.funder)?;
        vesting.returned = vesting.left();
        vesting.unreleased.fill(Amount::ZERO);
        ledger.put(&vesting)?;
        ledger.emit(Event::VestingReturned { vesting: id, amount: vesting.returned })
    }
}
