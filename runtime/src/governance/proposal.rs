//! Proposals and votes.

use macro_rules_attribute::apply;

use super::{Change, Parameters};
use crate::account::Account;
use crate::chain::{Charter, Series};
use crate::credit::{Asset, Balance};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::state::{Record, Table};
use crate::value::{Address, Amount, List, Name, Note, Ratio, Timestamp};

serial_id!(ProposalId);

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

    fn is_open(&self, now: Timestamp) -> bool {
        matches!(self.status(now), ProposalStatus::Voting | ProposalStatus::Timelocked | ProposalStatus::Executable)
    }

    fn open(ledger: &Ledger, id: ProposalId) -> Outcome<Self> {
        let proposal: Self = ledger.load(&id)?;
        require!(proposal.is_open(ledger.now), Refusal::closed(Table::Proposal, id));
        Ok(proposal)
    }

    /// Makes `weight` the vote of `account`, in place of any that it had cast.
    fn count(mut self, ledger: &mut Ledger, account: Address, weight: Amount) -> Outcome {
        let mut ballots = Voter::open_ballots(ledger, account)?;
        let before =
            ballots.iter().find(|ballot| ballot.proposal == self.id).map_or(Amount::ZERO, |ballot| ballot.weight);
        require!(weight != before, Flaw::NoChange);
        ballots.retain(|ballot| ballot.proposal != self.id);
        ballots.append((!weight.is_zero()).then_some(Ballot { proposal: self.id, weight }))?;

        self.support = self.support.minus(before)?.plus(weight)?;
        let timelock_end = self.executable_at.unwrap_or(ledger.now.plus_ms(self.timelock_ms));
        self.executable_at = (self.support > self.needed).then_some(timelock_end);
        ledger.put(&Voter { account, ballots })?;
        ledger.put(&self)?;
        ledger.emit(Event::Voted { proposal: self.id, account, weight })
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

impl Voter {
    fn open_ballots(ledger: &Ledger, account: Address) -> Outcome<List<Ballot, { limits::OPEN_VOTES_PER_ACCOUNT }>> {
        let mut open = List::default();
        for ballot in &ledger.get::<Self>(&account)?.map(|voter| voter.ballots).unwrap_or_default() {
            if ledger.load::<Proposal>(&ballot.proposal)?.is_open(ledger.now) {
                open.push(*ballot)?;
            }
        }
        Ok(open)
    }

    pub(crate) fn locked(ledger: &Ledger, account: Address) -> Outcome<Amount> {
        Ok(Self::open_ballots(ledger, account)?.iter().map(|ballot| ballot.weight).max().unwrap_or_default())
    }
}

fn voting_weight(ledger: &Ledger, account: &Account) -> Outcome<Amount> {
    let weight = Balance::of(ledger, account.address, Asset::Gov)?.amount;
    require!(!weight.is_zero(), Refusal::NoVotingWeight);
    Ok(weight)
}

#[apply(input)]
pub struct Propose {
    pub title: Name,
    pub description: Option<Note>,
    /// Made in order, and all or none.
    pub changes: List<Change, { limits::CHANGES_PER_PROPOSAL }>,
}

impl Propose {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        voting_weight(ledger, sender)?;
        let Self { title, description, changes } = self.clone();
        require!(!changes.is_empty(), Flaw::EmptyList);
        // A slip is better found now than after the vote and the timelock.
        ledger.rehearse(|scratch| changes.iter().try_for_each(|change| change.apply(scratch)))?;

        let Parameters { approval_basis_points, voting_period_ms, timelock_ms, .. } = ledger.only()?;
        let voting_ends_at = ledger.now.plus_ms(voting_period_ms);
        let proposal = Proposal {
            id: ProposalId(ledger.next_number(Series::Proposal)?),
            proposer: sender.address,
            title,
            description,
            changes,
            support: Amount::ZERO,
            needed: Amount(Ratio::basis_points(approval_basis_points).of(ledger.only::<Charter>()?.gov_supply.0)?),
            voting_ends_at,
            timelock_ms,
            executable_at: None,
            expires_at: voting_ends_at.plus_ms(timelock_ms).plus_ms(voting_period_ms),
            outcome: None,
        };
        ledger.put(&proposal)?;
        ledger.emit(Event::Proposed { proposal: proposal.id, title: proposal.title })
    }
}

/// Votes for a proposal with all the sender's GOV. There is no vote against: not voting is one.
#[apply(input)]
pub struct CastVote {
    pub proposal: ProposalId,
}

impl CastVote {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let weight = voting_weight(ledger, sender)?;
        let proposal = Proposal::open(ledger, self.proposal)?;
        require!(ledger.now < proposal.voting_ends_at, Refusal::closed(Table::Proposal, proposal.id));
        proposal.count(ledger, sender.address, weight)
    }
}

/// Takes a vote back. If that leaves too few, the timelock starts afresh when the proposal next passes.
#[apply(input)]
pub struct WithdrawVote {
    pub proposal: ProposalId,
}

impl WithdrawVote {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        Proposal::open(ledger, self.proposal)?.count(ledger, sender.address, Amount::ZERO)
    }
}

#[apply(input)]
pub struct ExecuteProposal {
    pub proposal: ProposalId,
}

impl ExecuteProposal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let proposal = Proposal::open(ledger, self.proposal)?;
        let Proposal { id, support, needed, executable_at, .. } = proposal;
        let not_before = executable_at.ok_or(Refusal::NotApproved { proposal: id, support, needed })?;
        require!(ledger.now >= not_before, Refusal::TooEarly { not_before });

        proposal.changes.iter().try_for_each(|change| change.apply(ledger))?;
        ledger.put(&Proposal { outcome: Some(ProposalStatus::Executed), ..proposal })?;
        ledger.emit(Event::ProposalExecuted { proposal: id })
    }
}

/// Sent by the proposer, to close a proposal and free its voters' GOV.
#[apply(input)]
pub struct CancelProposal {
    pub proposal: ProposalId,
}

impl CancelProposal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let proposal = Proposal::open(ledger, self.proposal)?;
        sender.must_own(proposal.proposer)?;
        ledger.put(&Proposal { outcome: Some(ProposalStatus::Cancelled), ..proposal })?;
        ledger.emit(Event::ProposalCancelled { proposal: self.proposal })
    }
}
