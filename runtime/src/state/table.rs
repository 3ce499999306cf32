//! Tables of records, and the indexes over them.

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use macro_rules_attribute::apply;

use super::key::key_under;
use super::{Fault, KeyPart, Span};
use crate::value::decode;
use crate::{account, bridge, certificate, chain, collection, credit, custody, governance, mass_id, methodology};
use crate::{offer, participant, project, purchase, retirement, reward, usdc};

/// One kind of fact that the ledger keeps. A record holds its own key, so a proof of one explains itself.
pub trait Record:
    BorshSerialize + BorshDeserialize + BorshSchema + serde::Serialize + serde::de::DeserializeOwned + Clone
{
    const TABLE: Table;
    /// Stored ahead of the record, so that a later layout can be told from this one.
    const VERSION: u8 = 1;
    type Key: KeyPart;

    fn key(&self) -> Self::Key;

    /// Lists the record in the indexes that it belongs to.
    fn index(&self, _entries: &mut IndexEntries) {}

    fn to_stored(&self) -> Vec<u8> {
        crate::value::encode(&(Self::VERSION, self))
    }

    fn from_stored(bytes: &[u8]) -> Result<Self, Fault> {
        let unreadable =
            |cause| Fault::new(format_args!("a record in the {} table is unreadable: {cause}", Self::TABLE));
        match bytes.split_first() {
            Some((version, rest)) if *version == Self::VERSION => decode(rest).map_err(|e| unreadable(e.to_string())),
            _ => Err(unreadable("its version is unknown".into())),
        }
    }

    /// The keys of this record's index entries. The value of each is the record's own key.
    fn index_keys(&self) -> Vec<Vec<u8>> {
        let mut entries = IndexEntries(Vec::new());
        self.index(&mut entries);
        entries.0.iter_mut().for_each(|key| self.key().write_key(key));
        entries.0
    }
}

/// Work that can be done on a table whose record type is known only at run time.
pub trait RecordVisitor {
    type Output;

    fn visit<R: Record>(self) -> Self::Output;
}

macro_rules! tables {
    ($($table:ident = $number:literal => $record:ty,)*) => {
        /// The first byte of a record's key.
        #[apply(word)]
        pub enum Table { $($table = $number,)* }

        impl Table {
            pub const ALL: &[Table] = &[$(Table::$table),*];

            /// The table that `key` is in, or `None` for an index entry.
            pub fn of(key: &[u8]) -> Option<Self> {
                match key.first()? {
                    $($number => Some(Table::$table),)*
                    _ => None,
                }
            }

            pub fn visit<V: RecordVisitor>(self, visitor: V) -> V::Output {
                match self { $(Table::$table => visitor.visit::<$record>(),)* }
            }
        }
    };
}

tables! {
    Charter = 1 => chain::Charter,
    Clock = 2 => chain::Clock,
    Counter = 3 => chain::Counter,
    Nonce = 4 => chain::Nonce,
    Reference = 5 => chain::UsedReference,
    Validators = 6 => chain::ValidatorSet,
    Parameters = 7 => governance::Parameters,
    Protocol = 8 => governance::Protocol,
    Pause = 9 => governance::Pause,
    Proposal = 10 => governance::Proposal,
    Voter = 11 => governance::Voter,
    Account = 12 => account::Account,
    Participant = 13 => participant::Participant,
    Accreditation = 14 => participant::Accreditation,
    Methodology = 15 => methodology::MethodologyRecord,
    MassId = 16 => mass_id::MassIdRecord,
    Load = 17 => mass_id::Load,
    Certificate = 18 => certificate::Certificate,
    Symbol = 19 => credit::CreditSymbol,
    Balance = 20 => credit::Balance,
    Supply = 21 => credit::Supply,
    Treasury = 22 => usdc::Treasury,
    Deposit = 23 => usdc::Deposit,
    Withdrawal = 24 => usdc::Withdrawal,
    Collection = 25 => collection::Collection,
    Offer = 26 => offer::Offer,
    Purchase = 27 => purchase::Purchase,
    Rewards = 28 => reward::Rewards,
    Claim = 29 => reward::Claim,
    Retirement = 30 => retirement::Retirement,
    Project = 31 => project::Project,
    Report = 32 => project::Report,
    Vesting = 33 => custody::Vesting,
    Mandate = 34 => custody::Mandate,
    MandateUse = 35 => custody::MandateUse,
    Bundle = 36 => custody::Bundle,
    Reserves = 37 => custody::Reserves,
    BridgedCertificate = 38 => bridge::Bridged,
    Spent = 39 => bridge::Spent,
    Outbound = 40 => bridge::Outbound,
    Blocklist = 41 => bridge::Blocklist,
}

impl Table {
    pub fn key(self, key: &impl KeyPart) -> Vec<u8> {
        key_under(self as u8, key)
    }

    /// The records whose keys start with `prefix`.
    pub fn span(self, prefix: &impl KeyPart) -> Span {
        Span::under(self.key(prefix))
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
    /// The entries that start with `prefix`.
    pub fn span(self, prefix: &impl KeyPart) -> Span {
        Span::under(key_under(self as u8, prefix))
    }

    /// The entries of every index.
    pub fn all() -> Span {
        Span { start: vec![Self::HoldingsByAge as u8], end: vec![u8::MAX], descending: false }
    }

    pub(crate) fn is_metered(key: &[u8]) -> bool {
        key.first().is_some_and(|first| *first < Self::AccountsByKey as u8)
    }
}

/// Where a record says which indexes list it.
pub struct IndexEntries(Vec<Vec<u8>>);

impl IndexEntries {
    /// Lists the record in `index`, sorted by `order` and then by its own key.
    pub fn add(&mut self, index: Index, order: impl KeyPart) {
        self.0.push(key_under(index as u8, &order));
    }
}
