//! Retiring credits.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::names::{Asset, Escrow, Place, PurchaseId, RetirementId, Series};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Certificates, Line};
use crate::subjects::retirement::document;
use crate::subjects::retirement::records::{Dedication, RetiredLine, Retirement};
use crate::value::{Address, Amount, DocumentCid, Period, Symbol};

impl Retirement {
    pub(crate) fn next_id(ledger: &mut Ledger) -> Outcome<RetirementId> {
        ledger.next_number(Series::Retirement).map(RetirementId)
    }

    /// Retires `lines` of what `account` holds, apart from any purchase.
    pub(crate) fn of(
        ledger: &mut Ledger,
        account: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
    ) -> Outcome<RetirementId> {
        let id = Self::next_id(ledger)?;
        Self::make(ledger, id, account, symbol, lines, dedication, None).map(|()| id)
    }

    /// Burns `lines` of what `account` holds, and writes the receipt.
    pub(crate) fn make(
        ledger: &mut Ledger,
        id: RetirementId,
        account: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
        purchase: Option<PurchaseId>,
    ) -> Outcome {
        dedication.period.iter().try_for_each(Period::check)?;
        let amount = Amount::total(lines.iter().map(|line| line.amount))?;
        let lines = lines.iter().map(|line| burn(ledger, account, *line)).collect::<Outcome<_>>()?;

        let at = ledger.now;
        let symbol = symbol.clone();
        let dedication = dedication.clone();
        let document = DocumentCid::UNRENDERED;
        let mut receipt = Retirement { id, account, at, symbol, amount, lines, dedication, purchase, document };
        receipt.document = DocumentCid::of(&document::of_retirement(ledger, &receipt)?);
        ledger.put(&receipt)?;

        let Retirement { symbol, lines, dedication: Dedication { beneficiary, purpose, .. }, document, .. } = receipt;
        ledger.emit(Event::Retired { retirement: id, account, beneficiary, purpose, symbol, amount, lines, document })
    }
}

fn burn(ledger: &mut Ledger, account: Address, Line { certificate, amount }: Line) -> Outcome<RetiredLine> {
    let used = ledger.load::<Certificate>(&certificate)?.retired;
    Movement::new(account, Place::Retired, Asset::Credits(certificate), amount).make(ledger)?;
    Ok(RetiredLine { certificate, amount, first_serial: used.0 + 1, last_serial: used.plus(amount)?.0 })
}

/// Uses up some of the sender's credits for a beneficiary, and writes a receipt. It cannot be undone.
#[apply(input)]
pub struct Retire {
    /// The kind of credit to retire.
    pub symbol: Symbol,
    /// In tonnes, from the sender's balance.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest go first.
    #[serde(default)]
    pub certificates: Certificates,
    /// For whom and for what, as the receipt will say.
    pub dedication: Dedication,
}

impl Retire {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let selection = Selection { holder: sender.address.into(), symbol: &self.symbol, amount: self.amount };
        let lines = selection.take(ledger, &self.certificates)?;
        Retirement::of(ledger, sender.address, &self.symbol, &lines, &self.dedication).map(drop)
    }
}

impl Escrow {
    /// Retires some of what it holds. The receipt is its owner's, since no other account has signed for it.
    pub(crate) fn retire(
        self,
        ledger: &mut Ledger,
        owner: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
    ) -> Outcome<RetirementId> {
        for line in lines.iter() {
            self.give_back_line(ledger, owner, *line)?;
        }
        Retirement::of(ledger, owner, symbol, lines, dedication)
    }
}
