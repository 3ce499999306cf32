//! Escrows of credits. Resale offers, vesting and bundles all fill, empty and hand over theirs through these.
//!
//! Each has an owner: the account that it goes back to, whatever stands in the way of other movements, and whose
//! freeze holds for it too.

use macro_rules_attribute::apply;

use super::{Asset, Balance, Certificates, Escrow, Holder, Line, Movement, Selection};
use crate::custody::{Bundle, Vesting};
use crate::ledger::{Ledger, Outcome};
use crate::offer::Offer;
use crate::retirement::{Dedication, Retirement, RetirementId};
use crate::state::{Fault, Index, IndexEntries, Record, State, Table};
use crate::usdc::Withdrawal;
use crate::value::{Address, Amount, Symbol};

/// Some of the sender's credits of one symbol.
#[apply(input)]
pub struct Portion {
    pub symbol: Symbol,
    pub amount: Amount,
    #[serde(default)]
    pub certificates: Certificates,
}

impl Escrow {
    /// Absent for a purchase's rewards, which belong to many.
    pub(super) fn owner(self, ledger: &Ledger) -> Outcome<Option<Address>> {
        Ok(match self {
            Self::Rewards(_) => None,
            Self::Withdrawal(id) => Some(ledger.load::<Withdrawal>(&id)?.account),
            Self::Offer(id) => ledger.load::<Offer>(&id)?.seller.account(),
            Self::Vesting(id) => Some(ledger.load::<Vesting>(&id)?.funder),
            Self::Bundle(id) => Some(ledger.load::<Bundle>(&id)?.owner),
        })
    }

    pub(crate) fn fund(self, ledger: &mut Ledger, funder: Address, portion: &Portion) -> Outcome {
        let Portion { symbol, amount, certificates } = portion;
        let lines = Selection { holder: funder.into(), symbol, amount: *amount }.take(ledger, certificates)?;
        Movement::make_all(ledger, funder, self, &lines)
    }

    /// All that it holds, revoked credits too, by symbol and then by age.
    pub(crate) fn contents(self, ledger: &Ledger) -> Outcome<Vec<(Symbol, Line)>> {
        let holdings = ledger.scan(&Index::HoldingsByAge.span(&Holder::from(self))).map(|held| match held? {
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

    /// Retires some of what it holds. The receipt is its owner's, since no other account has signed for it.
    pub(crate) fn retire(
        self,
        ledger: &mut Ledger,
        owner: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
    ) -> Outcome<RetirementId> {
        lines.iter().try_for_each(|line| self.give_back_line(ledger, owner, *line))?;
        Retirement::of(ledger, owner, symbol, lines, dedication)
    }

    fn give_back_line(self, ledger: &mut Ledger, owner: Address, line: Line) -> Outcome {
        Movement::refund(self, owner, Asset::Credits(line.certificate), line.amount).make(ledger)
    }

    /// Refuses unless all that it holds could move to `account`.
    pub(crate) fn check_handover(self, ledger: &Ledger, account: Address) -> Outcome {
        self.contents(ledger)?.into_iter().try_for_each(|(_, Line { certificate, amount })| {
            Movement::new(self, account, Asset::Credits(certificate), amount).check(ledger).map(drop)
        })
    }

    /// Lists the record of an open escrow under its owner.
    pub(crate) fn index(entries: &mut IndexEntries, owner: Address, table: Table) {
        entries.add(Index::EscrowsByOwner, (owner, table));
    }

    /// The escrow whose record has this key, as an entry of [`Index::EscrowsByOwner`] gives it.
    pub fn of_record(state: &dyn State, key: &[u8]) -> Result<Self, Fault> {
        let stored = || state.get(key)?.ok_or_else(|| Fault::new("an index lists an escrow that does not exist"));
        match Table::of(key) {
            Some(Table::Offer) => Ok(Self::Offer(Offer::from_stored(&stored()?)?.id)),
            Some(Table::Vesting) => Ok(Self::Vesting(Vesting::from_stored(&stored()?)?.id)),
            _ => Ok(Self::Bundle(Bundle::from_stored(&stored()?)?.id)),
        }
    }
}
