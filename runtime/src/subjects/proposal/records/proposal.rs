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
    /// Counted from 1, in the order that they were made.
    pub id: ProposalId,
    /// The account that made it, which alone may cancel it.
    pub proposer: Address,
    /// One line that tells voters what it is for.
    pub title: Name,
    /// The case for it, in the proposer's words.
    pub description: Option<Note>,
    /// Made in order, and all or none, when it is executed.
    pub changes: List<Change, { limits::CHANGES_PER_PROPOSAL }>,
    /// The GOV that has voted for it.
    pub support: Amount,
    /// It passes with more than this.
    pub needed: Amount,
    /// No vote can be cast from this time on, though one can still be withdrawn.
    pub voting_ends_at: Timestamp,
    /// How long it must wait between passing and being executed.
    pub timelock_ms: u64,
    /// Set while it has enough support: the end of its timelock.
    pub executable_at: Option<Timestamp>,
    /// It cannot be executed from this time on, even if it has passed.
    pub expires_at: Timestamp,
    /// Set once it has been executed or cancelled.
    pub outcome: Option<ProposalStatus>,
}

/// Where a proposal stands.
#[apply(word)]
pub enum ProposalStatus {
    /// It has too little support so far, and votes can still be cast.
    Voting = 1,
    /// It has passed, and is waiting out its timelock.
    Timelocked = 2,
    /// Its timelock is over, and anyone may execute it.
    Executable = 3,
    /// Its changes have been made.
    Executed = 4,
    /// Its proposer has closed it.
    Cancelled = 5,
    /// Voting is over and it has too little support, or it was not executed in time.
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
    /// Where it stands at `now`. Time alone can change that, with nothing written.
    pub fn status(&self, now: Timestamp) -> ProposalStatus {
        self.outcome.unwrap_or(match self.executable_at {
            None if now < self.voting_ends_at => ProposalStatus::Voting,
            Some(executable_at) if now < executable_at => ProposalStatus::Timelocked,
            Some(_) if now < self.expires_at => ProposalStatus::Executable,
            _ => ProposalStatus::Expired,
        })
    }

    /// The time of the block that took it. It expires a voting period after its voting and its timelock.
    pub fn made_at(&self) -> Timestamp {
        let voting_period_ms = self.expires_at.ms_since(self.voting_ends_at).saturating_sub(self.timelock_ms);
        self.voting_ends_at.minus_ms(voting_period_ms)
    }

    pub(crate) fn is_open(&self, now: Timestamp) -> bool {
        matches!(self.status(now), ProposalStatus::Voting | ProposalStatus::Timelocked | ProposalStatus::Executable)
    }
}

/// An account's vote for one proposal.
#[apply(data)]
#[derive(Copy)]
pub struct Ballot {
    /// What it supports.
    pub proposal: ProposalId,
    /// The GOV that the account held when it voted.
    pub weight: Amount,
}

/// An account's recent votes. The same GOV can vote on many proposals, but cannot move while any of them is open.
#[apply(data)]
pub struct Voter {
    /// The holder of GOV that cast them.
    pub account: Address,
    /// One for each proposal. Those of closed proposals are dropped when it next casts or withdraws a vote.
    pub ballots: List<Ballot, { limits::OPEN_VOTES_PER_ACCOUNT }>,
}

impl Record for Voter {
    const TABLE: Table = Table::Voter;
    type Key = Address;

    fn key(&self) -> Address {
        self.account
    }
}
