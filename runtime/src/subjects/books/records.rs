//! The chain's own records.

use macro_rules_attribute::apply;

use crate::names::{Matter, Series, Table};
use crate::state::Record;
use crate::value::{Address, Amount, Hash, Name, Reference, Timestamp};

/// What was fixed when the network was founded.
#[apply(data)]
pub struct Charter {
    /// What the founders called the network.
    pub name: Name,
    /// The fingerprint of the key that members hash participants' names with.
    pub participant_key: Hash,
    /// All the GOV that there will ever be: the sum of what genesis gave out.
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
    /// Genesis is at height 0.
    pub height: u64,
    /// The time that the block states, against which its deadlines are judged.
    pub time: Timestamp,
}

impl Record for Clock {
    const TABLE: Table = Table::Clock;
    type Key = ();

    fn key(&self) {}
}

/// The last number given in one series.
#[apply(data)]
pub struct Counter {
    /// The kind of thing that it numbers.
    pub series: Series,
    /// Also how many have been given, since numbers start at 1.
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
    /// The sender whose transactions it puts in order.
    pub account: Address,
    /// Which of the account's sequences this is.
    pub lane: u8,
    /// The nonce that the lane's next transaction must carry.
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
    /// The sender. Other accounts may use the same reference.
    pub account: Address,
    /// As the sender chose it.
    pub reference: Reference,
    /// The id of the transaction that succeeded.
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

/// When a matter last changed. A decision that rests on it, and was made before then, is refused.
#[apply(data)]
#[derive(Copy)]
pub struct Stamp {
    /// What changed.
    pub matter: Matter,
    /// The block in which it did.
    pub height: u64,
    /// The time of that block.
    pub at: Timestamp,
}

impl Record for Stamp {
    const TABLE: Table = Table::Stamp;
    type Key = Matter;

    fn key(&self) -> Matter {
        self.matter
    }
}
