//! Proposals, and the votes on them.

use macro_rules_attribute::apply;

use super::Change;
use crate::limits;
use crate::names::{ProposalId, Table};
use crate::state::Record;
use crate::value::{Address, Amount, List, Name, Note, Timestamp};

/// A proposal keeps the terms that were in force when it was made, so changing them cannot rush or sink it.
#[apply(data)]
pub struct Proposal {
    pub id: ProposalId,
    pub proposer: Address,
    pub title: Name,
    pub description: Option<Note>,
    pub changes: List<Change, { limits::CHANGES_PER_PROPOSAL }>,
    /// The GOV that has voted for it.
    pub support: Amount,
    /// It passes with more than this.
    pub needed: Amount,
    pub voting_ends_at: Timestamp,
    pub timelock_ms: u64,
    /// Set while it has enough support: the end of its timelock.
    pub executable_at: Option<Timestamp>,
    pub expires_at: Timestamp,
    /// Set once it has been executed or cancelled.
    pub outcome: Option<ProposalStatus>,
}

#[apply(word)]
pub enum ProposalStatus {
    Voting = 1,
    Timelocked = 2,
    Executable = 3,
    Executed = 4,
    Cancelled = 5,
    Expired = 6,
}

impl Record for Proposal {
    const TABLE: Table = Table::Proposal;
    type Key = ProposalId;

    fn key(&self) -> ProposalId {
        self.id
    }
}

impl Proposal {
    pub fn status(&self, now: Timestamp) -> ProposalStatus {
        self.outcome.unwrap_or(match self.executable_at {
            None if now < self.voting_ends_at => ProposalStatus::Voting,
            Some(executable_at) if now < executable_at => ProposalStatus::Timelocked,
            Some(_) if now < self.expires_at => ProposalStatus::Executable,
            _ => ProposalStatus::Expired,
        })
    }

    pub(crate) fn is_open(&self, now: Timestamp) -> bool {
        matches!(self.status(now), ProposalStatus::Voting | ProposalStatus::Timelocked | ProposalStatus::Executable)
    }
}

#[apply(data)]
#[derive(Copy)]
pub struct Ballot {
    pub proposal: ProposalId,
    pub weight: Amount,
}

/// An account's recent votes. The same GOV can vote on many proposals, but cannot move while any of them is open.
#[apply(data)]
pub struct Voter {
    pub account: Address,
    pub ballots: List<Ballot, { limits::OPEN_VOTES_PER_ACCOUNT }>,
}

impl Record for Voter {
    const TABLE: Table = Table::Voter;
    type Key = Address;

    fn key(&self) -> Address {
        self.account
    }
}
