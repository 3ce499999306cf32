//! The receipts of retirements.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, Index, PurchaseId, RetirementId, Table};
use crate::state::{IndexEntries, Record};
use crate::value::folding::name_key;
use crate::value::{Address, Amount, Country, DocumentCid, Hash, Name, Note, Period, Symbol, Timestamp};

/// What credits are retired for.
#[apply(word)]
#[derive(Default)]
pub enum Purpose {
    /// Offsets by the beneficiary's own choice.
    #[default]
    Voluntary = 1,
    /// Meets an obligation under a law or a scheme.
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
    /// The kind of claim that is made. Voluntary unless stated.
    #[serde(default)]
    pub purpose: Purpose,
    /// Where the consumption that this answers for took place.
    pub country: Option<Country>,
    /// When it took place.
    pub period: Option<Period>,
    /// Anything else that the receipt should say. Everyone can read it.
    pub note: Option<Note>,
}

impl Dedication {
    /// A voluntary dedication that names the beneficiary and nothing else.
    pub fn to(beneficiary: Name) -> Self {
        Self { beneficiary, identifier: None, purpose: Purpose::default(), country: None, period: None, note: None }
    }

    /// What a beneficiary's name or identifier is indexed under, whatever its case.
    pub fn search_key(text: &str) -> Hash {
        Hash::of("daucus/beneficiary", &text.trim().to_lowercase())
    }

    /// The same, whatever its accents, spaces and punctuation too.
    pub fn name_key(text: &str) -> Hash {
        name_key(text)
    }
}

/// Serial numbers count the grams of one certificate from 1. Both ends are included.
#[apply(data)]
#[derive(Copy)]
pub struct RetiredLine {
    /// The certificate whose grams these are.
    pub certificate: CertificateId,
    /// In tonnes.
    pub amount: Amount,
    /// One more than the grams that the certificate had retired before.
    pub first_serial: u64,
    /// The grams that the certificate had retired in all, once these were.
    pub last_serial: u64,
}

/// The receipt of a retirement.
#[apply(data)]
pub struct Retirement {
    /// Counted from 1, in the order that they were made.
    pub id: RetirementId,
    /// Whose credits they were. [`Retirement::FROM_AFAR`] where their mirrors were retired on a linked network.
    pub account: Address,
    /// The time of the block in which they were retired.
    pub at: Timestamp,
    /// The one kind of credit that was retired.
    pub symbol: Symbol,
    /// The tonnes retired: the sum of its lines.
    pub amount: Amount,
    /// The certificates that they came from, with their serial numbers.
    pub lines: Vec<RetiredLine>,
    /// For whom, and for what, they were retired.
    pub dedication: Dedication,
    /// The purchase that it was part of.
    pub purchase: Option<PurchaseId>,
    /// The CID of its provenance document.
    pub document: DocumentCid,
}

impl Retirement {
    /// The account on a receipt that only gives serials to another network's. Nobody has its keys.
    pub const FROM_AFAR: Address = Address([0; 20]);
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
            entries.add(Index::RetirementsByName, Dedication::name_key(text));
            entries.add_name(Self::TABLE, text);
        }
        entries.add(Index::RetirementsBySymbol, &self.symbol);
        for line in &self.lines {
            entries.add(Index::RetirementsByCertificate, line.certificate);
        }
    }
}
