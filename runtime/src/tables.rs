//! The type of record that each table holds.

use crate::names::Table;
use crate::state::{Record, RecordVisitor};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::{Charter, Clock, Counter, Nonce, Stamp, UsedReference};
use crate::subjects::bridge::records::{Blocklist, Bridged, Delivery, Outbound, Spent};
use crate::subjects::bundle::records::Bundle;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::collection::records::Collection;
use crate::subjects::credit::records::{Balance, CreditSymbol, Supply};
use crate::subjects::hold::records::Hold;
use crate::subjects::link::records::{FarHeader, FarValidators, Link, Mirror, Passport};
use crate::subjects::loan::records::Loan;
use crate::subjects::mandate::records::{Mandate, MandateUse};
use crate::subjects::market::records::{Liquidity, Market};
use crate::subjects::mass_id::records::{Load, MassIdRecord, Story};
use crate::subjects::methodology::records::MethodologyRecord;
use crate::subjects::offer::records::Offer;
use crate::subjects::packet::records::{Arrival, LinkedReceipt, Packet};
use crate::subjects::participant::records::{Accreditation, Alias, Analysis, Ceiling, FreshLink, Participant, Tally};
use crate::subjects::pool::records::{Pool, PoolStock};
use crate::subjects::project::records::{Project, Report, WithdrawnReport};
use crate::subjects::proposal::records::{Proposal, Voter};
use crate::subjects::purchase::records::Purchase;
use crate::subjects::reserves::records::{CurrentReserves, Reserves};
use crate::subjects::retirement::records::Retirement;
use crate::subjects::revocation::records::Cover;
use crate::subjects::reward::records::{Claim, Forfeit, Rewards};
use crate::subjects::settings::records::{Parameters, Pause, PausedTime, Protocol};
use crate::subjects::usdc::records::{Acceptance, Deposit, Payout, StandingOrder, Treasury, Withdrawal};
use crate::subjects::validator::records::ValidatorSet;
use crate::subjects::vesting::records::Vesting;

macro_rules! records {
    ($($table:ident => $record:ty,)*) => {
        $(const _: () = assert!(<$record>::TABLE as u8 == Table::$table as u8, "a record names another's table");)*

        impl Table {
            /// Runs `visitor` with the type of record that this table holds.
            pub fn visit<V: RecordVisitor>(self, visitor: V) -> V::Output {
                match self { $(Table::$table => visitor.visit::<$record>(),)* }
            }
        }
    };
}

records! {
    Charter => Charter,
    Clock => Clock,
    Counter => Counter,
    Nonce => Nonce,
    Reference => UsedReference,
    Validators => ValidatorSet,
    Parameters => Parameters,
    Protocol => Protocol,
    Pause => Pause,
    Proposal => Proposal,
    Voter => Voter,
    Account => Account,
    Participant => Participant,
    Accreditation => Accreditation,
    Methodology => MethodologyRecord,
    MassId => MassIdRecord,
    Load => Load,
    Certificate => Certificate,
    Symbol => CreditSymbol,
    Balance => Balance,
    Supply => Supply,
    Treasury => Treasury,
    Deposit => Deposit,
    Withdrawal => Withdrawal,
    Collection => Collection,
    Offer => Offer,
    Purchase => Purchase,
    Rewards => Rewards,
    Claim => Claim,
    Retirement => Retirement,
    Project => Project,
    Report => Report,
    Vesting => Vesting,
    Mandate => Mandate,
    MandateUse => MandateUse,
    Bundle => Bundle,
    Reserves => Reserves,
    BridgedCertificate => Bridged,
    Spent => Spent,
    Outbound => Outbound,
    Blocklist => Blocklist,
    Stamp => Stamp,
    Ceiling => Ceiling,
    Analysis => Analysis,
    Tally => Tally,
    Payout => Payout,
    WithdrawnReport => WithdrawnReport,
    CurrentReserves => CurrentReserves,
    Delivery => Delivery,
    Acceptance => Acceptance,
    Story => Story,
    Hold => Hold,
    Cover => Cover,
    Forfeit => Forfeit,
    Alias => Alias,
    StandingOrder => StandingOrder,
    FreshLink => FreshLink,
    Pool => Pool,
    PoolStock => PoolStock,
    Market => Market,
    Liquidity => Liquidity,
    Loan => Loan,
    PausedTime => PausedTime,
    Link => Link,
    FarValidators => FarValidators,
    FarHeader => FarHeader,
    Passport => Passport,
    Mirror => Mirror,
    Packet => Packet,
    Arrival => Arrival,
    LinkedReceipt => LinkedReceipt,
}
