//! How a replica is doing and, when that is badly, why.

use daucus_rpc::api::{ValidatorStatus, Voting};
use daucus_runtime::chain::Validator;
use daucus_runtime::value::listed;

use super::peers::power_of;
use super::{Peer, Replica};
use crate::join::Standing;

/// How a replica is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Health {
    /// Whether it takes part in consensus.
    pub voting: Voting,
    /// Whether a peer is well ahead of it, so that it is catching up.
    pub syncing: bool,
    /// Whether it is caught up, in touch with enough of the network, and getting blocks when they are due.
    pub ready: bool,
    /// How many transactions wait in its mempool.
    pub pending_transactions: usize,
    /// Each peer that has been heard from lately, and the height that it claims.
    pub peers: Vec<(Peer, u64)>,
}

/// Its [`Health`], and all else that an operator may ask.
#[derive(Clone, Debug, Default)]
pub(crate) struct Condition {
    pub health: Health,
    pub trouble: Option<Trouble>,
    /// What needs an operator, and does not keep the node from being ready.
    pub warnings: Vec<String>,
    pub validators: Vec<ValidatorStatus>,
    pub round: u32,
    pub mempool_bytes: usize,
    /// How many rounds the blocks since the start took.
    pub rounds: u64,
    /// How long a block has been due, if one is.
    pub waiting_ms: Option<u64>,
    pub lacks_blocks_to: Option<u64>,
}

/// Why a node is not ready.
#[derive(Clone, Debug)]
pub(crate) struct Trouble {
    pub why: String,
    /// Whether the chain may have blocks that this node lacks.
    pub is_stale: bool,
}

impl Replica {
    /// How it is doing at this moment.
    pub fn health(&self) -> Health {
        self.health_given(self.trouble().as_ref())
    }

    fn health_given(&self, trouble: Option<&Trouble>) -> Health {
        Health {
            voting: self.voting(),
            syncing: self.is_behind(),
            ready: trouble.is_none(),
            pending_transactions: self.chain.mempool.len(),
            peers: self.sync.peers().filter(|(peer, _)| self.peers.hears(peer, self.host.ticks())).collect(),
        }
    }

    pub(crate) fn condition(&self) -> Condition {
        let trouble = self.trouble();
        let lacks_blocks_to = Some(self.standing().last_lacking()).filter(|last| *last > 0);
        let mut warnings = self.clock_faults();
        warnings.extend(lacks_blocks_to.map(|last| format!("it lacks blocks 1 to {last}, and is fetching them")));
        Condition {
            lacks_blocks_to,
            health: self.health_given(trouble.as_ref()),
            trouble,
            warnings,
            validators: self.chain.tip.validators.validators.iter().map(|it| self.status_of(it)).collect(),
            round: self.consensus.as_ref().map_or(0, |consensus| consensus.round()),
            mempool_bytes: self.chain.mempool.bytes(),
            rounds: self.attendance.rounds,
            waiting_ms: self.waiting_since.map(|_| self.waiting_ms()),
        }
    }

    fn voting(&self) -> Voting {
        match self.voter.as_ref().filter(|_| self.is_validator()) {
            None => Voting::Follower,
            Some(voter) if voter.is_suspended() => Voting::Suspended,
            Some(_) => Voting::Validator,
        }
    }

    fn status_of(&self, validator: &Validator) -> ValidatorStatus {
        let member = &validator.member;
        let mut status = ValidatorStatus::default();
        let record = self.attendance.of(&member.consensus_key);
        status.name = member.name.to_string();
        status.consensus_key = Some(member.consensus_key);
        status.node_key = Some(member.node_key);
        status.connected = self.hears(validator);
        status.last_signed_height = record.last_signed;
        status.missed_blocks = record.missed_blocks;
        status.clock_lead_ms = self.peers.clock_lead_ms(&member.node_key).filter(|_| status.connected);
        status
    }

    /// Starts the count of how long a block has been due, or ends it.
    pub(super) fn watch_for_work(&mut self) {
        let is_due = self.chain.mempool.has_includable() || self.consensus.is_some() || self.is_heartbeat_overdue();
        self.waiting_since = if is_due { self.waiting_since.or(Some(self.host.ticks())) } else { None };
    }

    fn is_heartbeat_overdue(&self) -> bool {
        self.host.ticks() > self.committed_at + self.chain.tip.parameters.heartbeat_ms
    }

    fn waiting_ms(&self) -> u64 {
        self.waiting_since.map_or(0, |since| self.host.ticks() - since)
    }

    fn trouble(&self) -> Option<Trouble> {
        let tip = &self.chain.tip;
        let ticks = self.host.ticks();
        let height = tip.header.height;
        let total_power = tip.validators.total_power();
        let stale = |why| Some(Trouble { why, is_stale: true });
        if let Standing::FetchingState { height, .. } = self.standing() {
            let records = self.joining.records;
            return stale(format!(
                "it is fetching the state as of block {height}; {records} records have come since it started"
            ));
        }
        if self.is_behind() {
            return stale(format!("it is catching up, from block {height}"));
        }
        let heard_power = power_of(&tip.validators, |validator| self.hears(validator));
        let is_voting = self.voting() == Voting::Validator;
        if is_voting && heard_power * 3 <= total_power * 2 {
            let why = format!(
                "it is in touch with too few validators, and does not hear {}",
                self.names(|it| !self.hears(it))
            );
            // Without a third of the power, the others cannot make a block either.
            return Some(Trouble { why, is_stale: heard_power * 3 < total_power });
        }
        if heard_power < total_power && !self.peers.all().any(|peer| self.peers.hears(&peer, ticks)) && !is_voting {
            return stale("it is in touch with no peer".into());
        }
        if let Some(signed) = self.voter.as_ref().and_then(|voter| voter.signed_height()).filter(|it| *it > height + 1)
        {
            return stale(format!(
                "its database ends at block {height}, but its key has signed at height {signed}. Blocks are missing: let \
                 it fetch them from a peer, or restore a backup that has them. If they are lost for good, see \
                 `daucus voting resume --help`"
            ));
        }
        // Long enough for a round to fail by every one of its timeouts, and for the next to succeed.
        let patience_ms = 2 * (tip.parameters.propose_timeout_ms + 2 * tip.parameters.vote_timeout_ms);
        (self.waiting_ms() > patience_ms).then(|| Trouble {
            why: format!("a block has been due for {} s: {}", self.waiting_ms() / 1_000, self.cause_of_stall()),
            is_stale: !is_voting,
        })
    }

    fn cause_of_stall(&self) -> String {
        let set = &self.chain.tip.validators;
        let next = self.chain.tip.next_height();
        let is_silent = |it: &Validator| self.attendance.of(&it.member.consensus_key).last_signed < Some(next);
        let silent_power = power_of(set, is_silent);
        let Some(consensus) = &self.consensus else {
            return match self.voting() {
                Voting::Suspended if silent_power == set.total_power() => {
                    "this validator does not vote; see its log".into()
                }
                Voting::Validator if self.may_vote() => {
                    "the waiting transactions are still on their way to the other validators".into()
                }
                Voting::Validator if self.may_have_unseen_votes() => {
                    "this validator votes once it has the blocks since its last vote".into()
                }
                Voting::Validator => format!(
                    "this validator's voting state does not let it vote at height {next}; see `daucus voting resume --help`"
                ),
                _ => "its peers send none, so they are cut off or the chain has stopped".into(),
            };
        };
        if silent_power * 3 >= set.total_power() {
            return format!("no vote for block {next} has come from {}", self.names(is_silent));
        }
        let clocks = self.clock_faults();
        if consensus.has_met_untimely_blocks() || !clocks.is_empty() {
            let detail = if clocks.is_empty() { "check that each follows NTP".into() } else { clocks.join("; ") };
            return format!("the validators' clocks disagree: {detail}");
        }
        format!("the validators vote, and have not agreed by round {}; their links may be too slow", consensus.round())
    }

    fn clock_faults(&self) -> Vec<String> {
        let tip = &self.chain.tip;
        let now = self.host.now();
        let tolerance_ms = tip.parameters.clock_tolerance_ms;
        let mut faults = Vec::new();
        if tip.header.time.ms_since(now) > tolerance_ms {
            faults.push(format!(
                "the chain's time, {}, is {} s ahead of this machine's clock. If the clock is wrong, set it by NTP. If it \
                 is right, the validators' clocks once ran ahead, and the chain's time stands still until then",
                tip.header.time,
                tip.header.time.ms_since(now) / 1_000
            ));
        }
        for validator in tip.validators.validators.iter().filter(|validator| self.hears(validator)) {
            let lead_ms = self.peers.clock_lead_ms(&validator.member.node_key).unwrap_or_default();
            if lead_ms.unsigned_abs() > tolerance_ms {
                let name = &validator.member.name;
                let side = if lead_ms > 0 { "ahead of" } else { "behind" };
                let seconds = lead_ms.unsigned_abs() / 1_000;
                faults.push(format!("the clock of {name} is {seconds} s {side} this machine's; set both by NTP"));
            }
        }
        faults
    }

    fn names(&self, is_meant: impl Fn(&Validator) -> bool) -> String {
        listed(self.chain.tip.validators.validators.iter().filter(|it| is_meant(it)).map(|it| &it.member.name))
    }
}
