//! Governance: holders of GOV vote on changes, which wait out a timelock and are then executed by anyone.
//!
//! Nothing is swept block by block. A deadline is looked at when an action meets it.

mod change;
mod parameters;
mod pause;
mod proposal;
mod protocol;

pub use change::Change;
pub use parameters::{Parameter, Parameters};
pub use pause::{Pause, PauseRegistry};
pub use proposal::{Ballot, CancelProposal, CastVote, ExecuteProposal, Proposal, ProposalId, ProposalStatus, Propose};
pub use proposal::{Voter, WithdrawVote};
pub use protocol::{Protocol, Upgrade};
