//! Retirements: credits used up for a beneficiary. The receipt can never be moved or changed.

use macro_rules_attribute::apply;

use crate::account::Account;
use crate::certificate::{Certificate, CertificateId};
use crate::chain::Series;
use crate::credit::{Asset, Certificates, Line, Movement, Place, Selection};
use crate::document;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::purchase::PurchaseId;
use crate::state::{Index, IndexEntries, Record, Table};
use crate::value::{Address, Amount, Country, DocumentCid, Hash, Name, Note, Period, Symbol, Timestamp};

serial_id!(RetirementId);

#[apply(word)]
#[derive(Default)]
pub enum Purpose {
    #[default]
    Voluntary = 1,
    Compliance = 2,
    /// Supports the work without offsetting anything.
    Contribution = 3,
}

/// For whom, and for what, credits are retired.
#[apply(input)]
pub struct Dedication {
    /// It needs no account.
    pub beneficiary: Name,
    /// The beneficiary's tax number, LEI or the like.
    pub identifier: Option<Name>,
    #[serde(default)]
    pub purpose: Purpose,
    /// Where the consumption that this answers for took place.
    pub country: Option<Country>,
    /// When it took place.
    pub period: Option<Period>,
    pub note: Option<Note>,
}

impl Dedication {
    pub fn to(beneficiary: Name) -> Self {
        Self { beneficiary, identifier: None, purpose: Purpose::default(), country: None, period: None, note: None }
    }

    /// What a beneficiary's name or identifier is indexed under, whatever its case.
    pub fn search_key(text: &str) -> Hash {
        Hash::of("daucus/beneficiary", &text.trim().to_lowercase())
    }
}

/// Serial numbers count the grams of one certificate from 1. Both ends are included.
#[apply(data)]
#[derive(Copy)]
pub struct RetiredLine {
    pub certificate: CertificateId,
    pub amount: Amount,
    pub first_serial: u64,
    pub last_serial: u64,
}

/// The receipt of a retirement.
#[apply(data)]
pub struct Retirement {
    pub id: RetirementId,
    /// Whose credits they were.
    pub account: Address,
    pub at: Timestamp,
    pub symbol: Symbol,
    pub amount: Amount,
    pub lines: Vec<RetiredLine>,
    pub dedication: Dedication,
    /// The purchase that it was part of.
    pub purchase: Option<PurchaseId>,
    pub document: DocumentCid,
}

impl Record for Retirement {
    const TABLE: Table = Table::Retirement;
    type Key = RetirementId;

    fn key(&self) -> RetirementId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::RetirementsByAccount, self.account);
        entries.add(Index::RetirementsByDocument, self.document);
        for text in self.dedication.identifier.iter().chain([&self.dedication.beneficiary]) {
            entries.add(Index::RetirementsByBeneficiary, Dedication::search_key(text));
        }
    }
}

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

        let (at, symbol, dedication, document) =
            (ledger.now, symbol.clone(), dedication.clone(), DocumentCid::UNRENDERED);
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

#[apply(input)]
pub struct Retire {
    pub symbol: Symbol,
    pub amount: Amount,
    #[serde(default)]
    pub certificates: Certificates,
    pub dedication: Dedication,
}

impl Retire {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let selection = Selection { holder: sender.address.into(), symbol: &self.symbol, amount: self.amount };
        let lines = selection.take(ledger, &self.certificates)?;
        Retirement::of(ledger, sender.address, &self.symbol, &lines, &self.dedication).map(drop)
    }
}
