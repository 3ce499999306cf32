//! Packets, and what came of them. Other chains read these bytes, so no protocol may change their layout.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{Index, LinkName, RetirementId, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::credit::records::Line;
use crate::subjects::link::records::Passport;
use crate::subjects::retirement::records::{Dedication, RetiredLine};
use crate::value::{Address, Amount, Hash, List, Symbol, Timestamp};

/// Credits, by the numbers that their certificates have at home.
pub type HomeLines = List<Line, { limits::CERTIFICATES_PER_TRANSACTION }>;

/// What a packet asks of the network that it is for. Each `symbol` is the one that the credits have at home.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum PacketBody {
    /// Gives `to` mirrors of credits that their home now holds in escrow.
    Send { sender: Address, to: Address, symbol: Symbol, lines: HomeLines } = 1,
    /// Gives `to` the credits that these mirrors stood for.
    Return { sender: Address, to: Address, symbol: Symbol, lines: HomeLines } = 2,
    /// Retires the credits whose mirrors the sender's receipt, `retirement`, has used up.
    Retire { sender: Address, retirement: RetirementId, dedication: Dedication, symbol: Symbol, lines: HomeLines } = 3,
}

impl PacketBody {
    /// The account that sent it, on the network that it comes from.
    pub fn sender(&self) -> Address {
        let (Self::Send { sender, .. } | Self::Return { sender, .. } | Self::Retire { sender, .. }) = self;
        *sender
    }

    /// Its credits.
    pub fn lines(&self) -> &[Line] {
        let (Self::Send { lines, .. } | Self::Return { lines, .. } | Self::Retire { lines, .. }) = self;
        lines
    }

    /// Their tonnes.
    pub fn amount(&self) -> Amount {
        Amount(self.lines().iter().fold(0, |sum, line| sum.saturating_add(line.amount.0)))
    }
}

impl fmt::Display for PacketBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = self.amount();
        match self {
            Self::Send { to, symbol, .. } => write!(f, "{amount} {symbol} for {to}"),
            Self::Return { to, symbol, .. } => write!(f, "{amount} {symbol} home, for {to}"),
            Self::Retire { symbol, dedication, .. } => {
                write!(f, "{amount} {symbol} to be retired at home, for {}", dedication.beneficiary)
            }
        }
    }
}

/// Why a packet that arrived in time did nothing.
#[apply(word)]
pub enum Bounce {
    /// Its receiver has no account there.
    UnknownReceiver = 1,
    /// Its receiver is frozen.
    FrozenReceiver = 2,
    /// Its receiver's country may not hold those credits.
    BarredReceiver = 3,
    /// That end of the link does not take the symbol.
    SymbolNotTaken = 4,
    /// It would pass the cap of that end.
    OverCap = 5,
    /// One of its certificates is revoked.
    Revoked = 6,
    /// It would take more than home holds in escrow.
    OverEscrow = 7,
    /// No honest network would send it.
    Unsound = 8,
    /// Another packet arrived under its number, from a fork.
    Displaced = 9,
}

impl Bounce {
    /// For people.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::UnknownReceiver => "the receiver has no account there",
            Self::FrozenReceiver => "the receiver is frozen",
            Self::BarredReceiver => "the receiver's country may not hold them",
            Self::SymbolNotTaken => "that network does not take the symbol",
            Self::OverCap => "it would pass that network's cap",
            Self::Revoked => "a certificate was revoked",
            Self::OverEscrow => "home holds fewer in escrow",
            Self::Unsound => "it is unsound",
            Self::Displaced => "a fork's packet took its number",
        }
    }
}

/// Where a packet stands, for the network that sent it.
#[apply(tagged)]
#[derive(Copy)]
#[serde(deny_unknown_fields)]
pub enum PacketStatus {
    /// Nothing has been proved of it yet. It may have arrived.
    Pending = 1,
    /// It arrived, and did what it asked.
    Delivered = 2,
    /// It arrived and did nothing, so any credits have been refunded.
    Bounced { why: Bounce } = 3,
    /// It did not arrive before its deadline, so its credits have been refunded.
    TimedOut = 4,
}

impl fmt::Display for PacketStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pending => f.write_str("pending"),
            Self::Delivered => f.write_str("delivered"),
            Self::Bounced { why } => write!(f, "bounced: {}", why.in_words()),
            Self::TimedOut => f.write_str("timed out"),
        }
    }
}

/// One thing that this network asks of a linked one.
#[apply(input)]
pub struct Packet {
    /// The chain that it is for.
    pub chain: Hash,
    /// Counted from 1, for each chain. Packets may arrive in any order.
    pub sequence: u64,
    /// What it asks.
    pub payload: PacketBody,
    /// The time of the block that sent it.
    pub sent_at: Timestamp,
    /// It can arrive only in a block from before this time. A retirement has none.
    pub deadline: Option<Timestamp>,
    /// What has become of it.
    pub status: PacketStatus,
}

impl Packet {
    /// Of all but its status.
    pub fn hash(&self) -> Hash {
        Hash::of("daucus/packet", &(self.chain, self.sequence, &self.payload, self.sent_at, self.deadline))
    }
}

impl Record for Packet {
    const TABLE: Table = Table::Packet;
    type Key = (Hash, u64);

    fn key(&self) -> Self::Key {
        (self.chain, self.sequence)
    }

    fn index(&self, entries: &mut IndexEntries) {
        if self.status == PacketStatus::Pending {
            entries.add(Index::PendingPackets, self.chain);
        }
    }
}

/// What a packet did on arriving.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Acknowledgement {
    /// Its receiver has the credits.
    Delivered = 1,
    /// Its credits were retired, on the receipt `retirement`, and have these serials.
    Retired { retirement: RetirementId, lines: List<RetiredLine, { limits::CERTIFICATES_PER_TRANSACTION }> } = 2,
    /// Nothing.
    Bounced { why: Bounce } = 3,
}

/// That a linked network's packet has come, so that it never can again.
#[apply(input)]
pub struct Arrival {
    /// The chain that sent it.
    pub chain: Hash,
    /// Its number there.
    pub sequence: u64,
    /// Its hash.
    pub packet: Hash,
    /// The time of the block that received it.
    pub at: Timestamp,
    /// What it did.
    pub acknowledgement: Acknowledgement,
}

impl Arrival {
    /// The status that it gives the packet of its number.
    pub fn status_of(&self, packet: &Packet) -> PacketStatus {
        match self.acknowledgement {
            _ if self.packet != packet.hash() => PacketStatus::Bounced { why: Bounce::Displaced },
            Acknowledgement::Bounced { why } => PacketStatus::Bounced { why },
            _ => PacketStatus::Delivered,
        }
    }
}

impl Record for Arrival {
    const TABLE: Table = Table::Arrival;
    type Key = (Hash, u64);

    fn key(&self) -> Self::Key {
        (self.chain, self.sequence)
    }
}

/// One retirement of mirrors has two receipts. The one on the far side is the beneficiary's, and the one at home has the
/// serials.
#[apply(data)]
pub struct LinkedReceipt {
    /// The receipt on this network.
    pub retirement: RetirementId,
    /// The link that the other is across.
    pub link: LinkName,
    /// Whether this network is the credits' home.
    pub is_home: bool,
    /// What became of the packet that asked home to retire them.
    pub status: PacketStatus,
    /// The other receipt. Absent until home's is known.
    pub counterpart: Option<RetirementId>,
    /// On the far side, home's certificates and serials, once they are known.
    pub lines: Vec<RetiredLine>,
}

impl LinkedReceipt {
    /// Whether the credits of `passport` are still to be retired at their home, or at a registry that they came from.
    pub fn is_pending(&self, passport: &Passport) -> bool {
        let mut lines = self.lines.iter().filter(|line| line.certificate == passport.certificate);
        self.status != PacketStatus::Delivered || lines.any(|line| passport.is_pending_at_source(line.last_serial))
    }
}

impl Record for LinkedReceipt {
    const TABLE: Table = Table::LinkedReceipt;
    type Key = RetirementId;

    fn key(&self) -> RetirementId {
        self.retirement
    }
}
