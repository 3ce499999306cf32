//! The names of holders and of what they hold.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::{BundleId, CertificateId, LinkName, LoanId, OfferId, PoolName, PurchaseId, VestingId, WithdrawalId};
use crate::value::{Address, BadValue, KeyPart, encode};

macro_rules! name {
    ($item:item) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize, BorshSchema)]
        #[repr(u8)]
        #[borsh(use_discriminant = true)]
        #[non_exhaustive]
        $item
    };
}

/// What a balance is of.
#[macro_rules_attribute::apply(name)]
pub enum Asset {
    /// The money that credits are bought with, which the treasurer holds off the chain.
    Usdc = 1,
    /// The weight behind votes on proposals. Genesis fixes how much there is.
    Gov = 2,
    /// The credits of one certificate.
    Credits(CertificateId) = 3,
    /// Claims on a pool's credits. They are not credits themselves.
    Shares(PoolName) = 4,
}

/// Gives each kind of escrow its fixed number, and the word that it is written and read with.
macro_rules! escrows {
    ($($(#[$doc:meta])* $kind:ident($id:ty) = $number:literal, $word:literal;)*) => {
        /// Value set aside for one purpose, which only that purpose's actions can move.
        #[macro_rules_attribute::apply(name)]
        pub enum Escrow { $($(#[$doc])* $kind($id) = $number,)* }

        impl Escrow {
            fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$kind(id) => write!(f, "{}:{id}", $word),)* }
            }

            /// `None` if no escrow goes by that word.
            fn read(word: &str, id: &str) -> Option<Result<Self, BadValue>> {
                match word {
                    $($word => Some(id.parse().map(Self::$kind)),)*
                    _ => None,
                }
            }
        }
    };
}

escrows! {
    /// The USDC that a purchase owes to those who did the work.
    Rewards(PurchaseId) = 1, "rewards";
    /// USDC that waits for the treasurer to pay it out.
    Withdrawal(WithdrawalId) = 2, "withdrawal";
    /// Credits that their holder is reselling.
    Offer(OfferId) = 3, "offer";
    /// Credits that are yet to be released.
    Vesting(VestingId) = 4, "vesting";
    /// Credits that change hands as one.
    Bundle(BundleId) = 5, "bundle";
    /// The credits behind a pool's shares.
    Pool(PoolName) = 6, "pool";
    /// The shares and the USDC that a pool's market trades from.
    Market(PoolName) = 7, "market";
    /// The credits that secure a loan.
    Loan(LoanId) = 8, "loan";
    /// A loan's repayment, until its lender can receive it.
    Repayment(LoanId) = 9, "repayment";
    /// The credits that are mirrored over a link, or on their way; and the mirrors that are on their way home.
    Link(LinkName) = 10, "link";
}

/// Whoever or whatever can have a balance.
#[macro_rules_attribute::apply(name)]
pub enum Holder {
    /// The account at this address, which spends with its own keys.
    Account(Address) = 1,
    /// Credits issued for MassIDs and not yet sold.
    Vault = 2,
    /// Credits kept to make good a shortfall.
    Buffer = 3,
    /// Value set aside for one purpose, such as a purchase's rewards, a resale offer or a pool.
    Escrow(Escrow) = 4,
}

/// One end of a movement: a holder, or a way into or out of the ledger.
#[macro_rules_attribute::apply(name)]
pub enum Place {
    /// A balance in the ledger.
    Held(Holder) = 1,
    /// Where new credits and shares, deposited USDC and the GOV of genesis come from. A reversed deposit and redeemed
    /// shares go back there.
    Issued = 2,
    /// Where credits go once their benefit is claimed.
    Retired = 3,
    /// Where credits go that are destroyed without a retirement.
    Cancelled = 4,
    /// Paid out, or sent back to another registry or network.
    Withdrawn = 5,
}

impl Asset {
    /// The certificate whose credits these are; `None` for any other asset.
    pub fn certificate(self) -> Option<CertificateId> {
        if let Self::Credits(id) = self { Some(id) } else { None }
    }

    /// The pool whose shares these are; `None` for any other asset.
    pub fn pool(self) -> Option<PoolName> {
        if let Self::Shares(pool) = self { Some(pool) } else { None }
    }
}

impl Place {
    /// Whose balance it is; `None` for a way into or out of the ledger.
    pub fn holder(self) -> Option<Holder> {
        if let Self::Held(holder) = self { Some(holder) } else { None }
    }

    /// Its address, if it is an account's own balance.
    pub fn account(self) -> Option<Address> {
        self.holder()?.account()
    }
}

impl Holder {
    /// Its address, if it is an account. An escrow gives `None`, whoever owns it.
    pub fn account(self) -> Option<Address> {
        if let Self::Account(address) = self { Some(address) } else { None }
    }
}

impl From<Address> for Holder {
    fn from(address: Address) -> Self {
        Self::Account(address)
    }
}

impl From<Escrow> for Holder {
    fn from(escrow: Escrow) -> Self {
        Self::Escrow(escrow)
    }
}

impl<H: Into<Holder>> From<H> for Place {
    fn from(holder: H) -> Self {
        Self::Held(holder.into())
    }
}

impl KeyPart for Holder {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(encode(self));
    }
}

impl KeyPart for Asset {
    fn write_key(&self, key: &mut Vec<u8>) {
        match self {
            Self::Usdc => key.push(1),
            Self::Gov => key.push(2),
            Self::Credits(certificate) => (3_u8, certificate).write_key(key),
            Self::Shares(pool) => (4_u8, pool).write_key(key),
        }
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usdc => f.write_str("USDC"),
            Self::Gov => f.write_str("GOV"),
            Self::Credits(certificate) => write!(f, "certificate:{certificate}"),
            Self::Shares(pool) => write!(f, "shares:{pool}"),
        }
    }
}

impl FromStr for Asset {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        match text.split_once(':').unwrap_or((text, "")) {
            ("USDC", "") => Ok(Self::Usdc),
            ("GOV", "") => Ok(Self::Gov),
            ("certificate", id) => id.parse().map(Self::Credits),
            ("shares", pool) => pool.parse().map(Self::Shares),
            _ => Err(BadValue::expected(text, "an asset")),
        }
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Account(address) => address.fmt(f),
            Self::Vault => f.write_str("vault"),
            Self::Buffer => f.write_str("buffer"),
            Self::Escrow(escrow) => escrow.write(f),
        }
    }
}

impl FromStr for Holder {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("vault", "") => Self::Vault,
            ("buffer", "") => Self::Buffer,
            (word, id) => match Escrow::read(word, id) {
                Some(escrow) => Self::Escrow(escrow?),
                None => Self::Account(text.parse()?),
            },
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Held(holder) => holder.fmt(f),
            Self::Issued => f.write_str("issued"),
            Self::Retired => f.write_str("retired"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Withdrawn => f.write_str("withdrawn"),
        }
    }
}

impl FromStr for Place {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Ok(match text {
            "issued" => Self::Issued,
            "retired" => Self::Retired,
            "cancelled" => Self::Cancelled,
            "withdrawn" => Self::Withdrawn,
            _ => Self::Held(text.parse()?),
        })
    }
}

json_string!(Asset, "USDC, GOV, the credits of one certificate as certificate:ID, or a pool's shares as shares:NAME");

json_string!(Holder, "An address, vault, buffer, or an escrow such as rewards:ID");

json_string!(Place, "A holder, or issued, retired, cancelled or withdrawn");
