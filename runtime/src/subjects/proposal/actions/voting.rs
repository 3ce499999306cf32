//! Proposing, voting and executing.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, ProposalId, Series, Table};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::books::actions::Seen;
use crate::subjects::books::records::Charter;
use crate::subjects::credit::records::Balance;
use crate::subjects::proposal::records::{Ballot, Change, Proposal, ProposalStatus, Voter};
use crate::subjects::settings::records::Parameters;
use crate::value::{Address, Amount, List, Name, Note, Ratio};

impl Proposal {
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
        if !weight.is_zero() {
            ballots.push(Ballot { proposal: self.id, weight })?;
        }

        self.support = self.support.minus(before)?.plus(weight)?;
        let timelock_end = self.executable_at.unwrap_or(ledger.now.plus_ms(self.timelock_ms));
        self.executable_at = (self.support > self.needed).then_some(timelock_end);
        ledger.put(&Voter { account, ballots })?;
        ledger.put(&self)?;
        ledger.emit(Event::Voted { proposal: self.id, account, weight })
    }
}

fn voting_weight(ledger: &Ledger, account: &Account) -> Outcome<Amount> {
    let weight = Balance::of(ledger, account.address, Asset::Gov)?.amount;
    require!(!weight.is_zero(), Refusal::NoVotingWeight);
    Ok(weight)
}

/// Sent by a holder of GOV, to put changes to a vote. It is refused if they could not be made now, and casts no vote.
#[apply(input)]
pub struct Propose {
    /// One line that tells voters what it is for.
    pub title: Name,
    /// The case for it, for voters to read.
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
    /// One whose voting has not ended. The GOV cannot move until it closes or the vote is withdrawn.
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
    /// An open proposal that the sender has voted for.
    pub proposal: ProposalId,
}

impl WithdrawVote {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        Proposal::open(ledger, self.proposal)?.count(ledger, sender.address, Amount::ZERO)
    }
}

/// Makes the changes of a proposal that has passed. Anyone may send it.
#[apply(input)]
pub struct ExecuteProposal {
    /// It must have waited out its timelock, and not have expired.
    pub proposal: ProposalId,
}

impl ExecuteProposal {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let proposal = Proposal::open(ledger, self.proposal)?;
        let Proposal { id, support, needed, executable_at, .. } = proposal;
        let not_before = executable_at.ok_or(Refusal::NotApproved { proposal: id, support, needed })?;
        require!(ledger.now >= not_before, Refusal::TooEarly { not_before });

        for matter in proposal.changes.iter().filter_map(Change::rests_on) {
            Seen::Before(proposal.made_at()).must_cover(ledger, matter)?;
        }
        for change in proposal.changes.iter() {
            change.apply(ledger)?;
        }
        ledger.put(&Proposal { outcome: Some(ProposalStatus::Executed), ..proposal })?;
        ledger.emit(Event::ProposalExecuted { proposal: id })
    }
}

/// Sent by the proposer, to close a proposal and free its voters' GOV.
#[apply(input)]
pub struct CancelProposal {
    /// An open proposal of the sender's, even one that has passed.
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
