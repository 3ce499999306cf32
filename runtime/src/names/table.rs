//! The numbers of the tables of records, and of the indexes over them.

use macro_rules_attribute::apply;

use crate::value::{KeyPart, key_under};

/// The lowest first byte of an index entry's key.
pub(crate) const FIRST_INDEX: u8 = 0x80;
/// The indexes from here on serve queries.
const FIRST_QUERY_INDEX: u8 = 0x90;

macro_rules! tables {
    ($($table:ident = $number:literal,)*) => {
        /// The first byte of a record's key.
        #[apply(word)]
        pub enum Table { $($table = $number,)* }

        const _: () = assert!($($number < FIRST_INDEX)&&*, "from there on, a key is an index entry's");

        impl Table {
            pub const ALL: &[Table] = &[$(Table::$table),*];

            /// The table that `key` is in, or `None` for an index entry.
            pub fn of(key: &[u8]) -> Option<Self> {
                match key.first()? {
                    $($number => Some(Table::$table),)*
                    _ => None,
                }
            }
        }
    };
}

tables! {
    Charter = 1,
    Clock = 2,
    Counter = 3,
    Nonce = 4,
    Reference = 5,
    Validators = 6,
    Parameters = 7,
    Protocol = 8,
    Pause = 9,
    Proposal = 10,
    Voter = 11,
    Account = 12,
    Participant = 13,
    Accreditation = 14,
    Methodology = 15,
    MassId = 16,
    Load = 17,
    Certificate = 18,
    Symbol = 19,
    Balance = 20,
    Supply = 21,
    Treasury = 22,
    Deposit = 23,
    Withdrawal = 24,
    Collection = 25,
    Offer = 26,
    Purchase = 27,
    Rewards = 28,
    Claim = 29,
    Retirement = 30,
    Project = 31,
    Report = 32,
    Vesting = 33,
    Mandate = 34,
    MandateUse = 35,
    Bundle = 36,
    Reserves = 37,
    BridgedCertificate = 38,
    Spent = 39,
    Outbound = 40,
    Blocklist = 41,
}

impl Table {
    pub fn key(self, key: &impl KeyPart) -> Vec<u8> {
        key_under(self as u8, key)
    }
}

/// The first byte of an index entry's key.
///
/// Execution reads the first three, so they are part of the protocol. The rest serve queries: they are unmetered and
/// invisible to execution, so a release can add one without forking the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Index {
    HoldingsByAge = 0x80,
    CollectionStockByAge = 0x81,
    LiveSerials = 0x82,

    AccountsByKey = 0x90,
    ParticipantsByAccount = 0x91,
    MassIdsByStage = 0x92,
    MassIdsByNumber = 0x93,
    MassIdsToCertify = 0x94,
    MassIdsByDocument = 0x95,
    CertificatesByMassId = 0x96,
    CertificatesByCollection = 0x97,
    CertificatesByDocument = 0x98,
    OpenOffersBySymbol = 0x99,
    PurchasesByBuyer = 0x9a,
    PurchasesByDocument = 0x9b,
    RetirementsByAccount = 0x9c,
    RetirementsByBeneficiary = 0x9d,
    RetirementsByDocument = 0x9e,
    MassIdsBySubmission = 0x9f,
    EscrowsByOwner = 0xa0,
}

impl Index {
    pub(crate) fn is_metered(key: &[u8]) -> bool {
        key.first().is_some_and(|first| *first < FIRST_QUERY_INDEX)
    }
}

/// The indexes that execution may read.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum MeteredIndex {
    HoldingsByAge = metered(Index::HoldingsByAge),
    CollectionStockByAge = metered(Index::CollectionStockByAge),
    LiveSerials = metered(Index::LiveSerials),
}

const fn metered(index: Index) -> u8 {
    assert!(FIRST_INDEX <= index as u8 && (index as u8) < FIRST_QUERY_INDEX, "execution may not read a query index");
    index as u8
}
