//! Escrows of credits. Resale offers, vesting, bundles and loans all fill, empty and hand over theirs through these.
//!
//! Each has an owner: the account that it goes back to, whatever stands in the way of other movements, and whose
//! freeze holds for it too.

use super::{Movement, Selection};
use crate::ledger::{Ledger, Outcome};
use crate::names::{Asset, Escrow, Holder, MeteredIndex, Table};
use crate::state::{Fault, Record, State};
use crate::subjects::bundle::records::Bundle;
use crate::subjects::credit::records::{Balance, Line, Portion};
use crate::subjects::loan::records::Loan;
use crate::subjects::offer::records::Offer;
use crate::subjects::vesting::records::Vesting;
use crate::value::{Address, Symbol};

impl Escrow {
    pub(crate) fn fund(self, ledger: &mut Ledger, funder: Address, portion: &Portion) -> Outcome {
        let Portion { symbol, amount, certificates } = portion;
        let lines = Selection { holder: funder.into(), symbol, amount: *amount }.take(ledger, certificates)?;
        Movement::make_all(ledger, funder, self, &lines)
    }

    /// All that it holds, revoked credits too, by symbol and then by age.
    pub(crate) fn contents(self, ledger: &Ledger) -> Outcome<Vec<(Symbol, Line)>> {
        let holdings = ledger.scan(&MeteredIndex::HoldingsByAge.span(&Holder::from(self))).map(|held| match held? {
            Balance { asset: Asset::Credits(certificate), amount, shelf: Some(shelf), .. } => {
                Ok((shelf.symbol, Line { certificate, amount }))
            }
            _ => Err(Fault::new("an index lists a holding that is not on a shelf").into()),
        });
        holdings.collect()
    }

    pub(crate) fn give_back(self, ledger: &mut Ledger, owner: Address) -> Outcome {
        self.contents(ledger)?.into_iter().try_for_each(|(_, line)| self.give_back_line(ledger, owner, line))
    }

    pub(crate) fn give_back_line(self, ledger: &mut Ledger, owner: Address, line: Line) -> Outcome {
        Movement::refund(self, owner, Asset::Credits(line.certificate), line.amount).make(ledger)
    }

    /// Refuses unless all that it holds could move to `account`.
    pub(crate) fn check_handover(self, ledger: &Ledger, account: Address) -> Outcome {
        self.contents(ledger)?.into_iter().try_for_each(|(_, Line { certificate, amount })| {
            Movement::new(self, account, Asset::Credits(certificate), amount).check(ledger).map(drop)
        })
    }

    /// The escrow whose record has this key, as the index of escrows by owner gives it.
    pub fn of_record(state: &dyn State, key: &[u8]) -> Result<Self, Fault> {
        let stored = || state.get(key)?.ok_or_else(|| Fault::new("an index lists an escrow that does not exist"));
        match Table::of(key) {
            Some(Table::Offer) => Ok(Self::Offer(Offer::from_stored(&stored()?)?.id)),
            Some(Table::Vesting) => Ok(Self::Vesting(Vesting::from_stored(&stored()?)?.id)),
            Some(Table::Bundle) => Ok(Self::Bundle(Bundle::from_stored(&stored()?)?.id)),
            Some(Table::Loan) => Ok(Self::Loan(Loan::from_stored(&stored()?)?.id)),
            _ => Err(Fault::new("an index lists a record that has no escrow")),
        }
    }
}
