//! The records that the chain keeps about itself.

use macro_rules_attribute::apply;

use crate::state::{Record, Table};
use crate::value::{Address, Amount, Hash, Name, Reference, Timestamp};

/// What was fixed when the network was founded.
#[apply(data)]
pub struct Charter {
    pub name: Name,
    /// The fingerprint of the key that members hash participants' names with.
    pub participant_key: Hash,
    pub gov_supply: Amount,
}

impl Record for Charter {
    const TABLE: Table = Table::Charter;
    type Key = ();

    fn key(&self) {}
}

/// The latest block's height and time. Every block writes it, so no two heights share a state root.
#[apply(data)]
#[derive(Copy)]
pub struct Clock {
    pub height: u64,
    pub time: Timestamp,
}

impl Record for Clock {
    const TABLE: Table = Table::Clock;
    type Key = ();

    fn key(&self) {}
}

/// Things that the chain numbers from 1.
#[apply(word)]
pub enum Series {
    Submission = 1,
    RecordedMassId = 2,
    Certificate = 3,
    Offer = 4,
    Purchase = 5,
    Retirement = 6,
    Withdrawal = 7,
    Project = 8,
    Report = 9,
    Proposal = 10,
    Vesting = 11,
    Mandate = 12,
    Bundle = 13,
    Reserves = 14,
    Outbound = 15,
}

/// The last number given in one series.
#[apply(data)]
pub struct Counter {
    pub series: Series,
    pub last: u64,
}

impl Record for Counter {
    const TABLE: Table = Table::Counter;
    type Key = Series;

    fn key(&self) -> Series {
        self.series
    }
}

/// Where one of an account's 256 independent nonce sequences stands.
#[apply(data)]
pub struct Nonce {
    pub account: Address,
    pub lane: u8,
    pub next: u64,
}

impl Record for Nonce {
    const TABLE: Table = Table::Nonce;
    type Key = (Address, u8);

    fn key(&self) -> Self::Key {
        (self.account, self.lane)
    }
}

/// A reference under which a sender's transaction has succeeded.
#[apply(data)]
pub struct UsedReference {
    pub account: Address,
    pub reference: Reference,
    pub transaction: Hash,
    /// The hash of its actions, which tells a retry from a conflict.
    pub actions: Hash,
}

impl Record for UsedReference {
    const TABLE: Table = Table::Reference;
    type Key = (Address, Reference);

    fn key(&self) -> Self::Key {
        (self.account, self.reference.clone())
    }
}
