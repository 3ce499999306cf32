//! The lists that a store keeps of the transactions about one thing.

use std::collections::BTreeSet;

use daucus_runtime::chain::Receipt;
use daucus_runtime::credit::{Escrow, Holder};
use daucus_runtime::event::Event;
use daucus_runtime::governance::ProposalId;
use daucus_runtime::pool::PoolName;
use daucus_runtime::retirement::RetirementId;
use daucus_runtime::reward::Payee;
use daucus_runtime::state::KeyPart;
use daucus_runtime::value::Address;

/// Someone whom transactions are looked up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// Those that an account sent, or whose events name it.
    Account(Address),
    /// Those that allocated it rewards.
    Payee(Payee),
}

impl Topic {
    /// Every topic that a receipt's transaction is listed under.
    pub fn of(receipt: &Receipt) -> BTreeSet<Self> {
        let mut topics: BTreeSet<_> = receipt.sender.map(Self::Account).into_iter().collect();
        for event in &receipt.events {
            topics.extend(event.accounts().into_iter().map(Self::Account));
            if let Event::RewardsFixed { allocations, .. } = event {
                topics.extend(allocations.iter().map(|allocation| Self::Payee(allocation.payee)));
            }
        }
        topics
    }
}

impl KeyPart for Topic {
    fn write_key(&self, key: &mut Vec<u8>) {
        match self {
            Self::Account(address) => (1_u8, address).write_key(key),
            Self::Payee(payee) => (2_u8, payee).write_key(key),
        }
    }
}

/// Anything that transactions are looked up by. New kinds go here, since programs may match every [`Topic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Trail {
    /// Those of an account or a payee.
    Topic(Topic),
    /// Whatever brings USDC in, pays it out, or moves it to or from an escrow.
    Money,
    /// Those that made a proposal, voted on it, or ended it.
    Proposal(ProposalId),
    /// The one that made a retirement.
    Retirement(RetirementId),
    /// The one that closed an offer, a bundle or a loan.
    Closing(Escrow),
    /// Those that swapped with a pool's market, or added to it.
    Market(PoolName),
}

impl Trail {
    /// Every trail that a receipt's transaction is on.
    pub fn of(receipt: &Receipt) -> BTreeSet<Self> {
        let topics = Topic::of(receipt).into_iter().map(Self::Topic);
        let money = receipt.events.iter().any(super::books::is_of_money).then_some(Self::Money);
        topics.chain(money).chain(receipt.events.iter().filter_map(Self::of_record)).collect()
    }

    fn of_record(event: &Event) -> Option<Self> {
        match event {
            Event::Proposed { proposal, .. }
            | Event::Voted { proposal, .. }
            | Event::ProposalExecuted { proposal }
            | Event::ProposalCancelled { proposal } => Some(Self::Proposal(*proposal)),
            Event::Retired { retirement, .. } => Some(Self::Retirement(*retirement)),
            Event::OfferClosed { offer } => Some(Self::Closing(Escrow::Offer(*offer))),
            Event::BundleClosed { bundle, .. } => Some(Self::Closing(Escrow::Bundle(*bundle))),
            Event::LoanClosed { loan } => Some(Self::Closing(Escrow::Loan(loan.id))),
            Event::Swapped { market, .. } | Event::LiquidityAdded { market, .. } => Some(Self::Market(market.pool)),
            _ => None,
        }
    }
}

impl KeyPart for Trail {
    fn write_key(&self, key: &mut Vec<u8>) {
        match self {
            Self::Topic(topic) => topic.write_key(key),
            Self::Money => 3_u8.write_key(key),
            Self::Proposal(id) => (4_u8, id).write_key(key),
            Self::Retirement(id) => (5_u8, id).write_key(key),
            Self::Closing(escrow) => (6_u8, Holder::Escrow(*escrow)).write_key(key),
            Self::Market(pool) => (7_u8, pool).write_key(key),
        }
    }
}
