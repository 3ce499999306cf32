//! The proposals of one height, their blocks, and our verdict on each.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use daucus_runtime::chain::{Block, Tip};
use daucus_runtime::state::Fault;
use daucus_runtime::value::{Hash, Timestamp};

use super::Env;
use crate::replica::candidate::ExecutedBlock;
use crate::replica::voting::Entry;
use crate::replica::{Halt, Peer, Proposal, SignedProposal};

/// An honest proposer makes one; a second is enough to follow a quorum that got the other.
const PROPOSALS_PER_ROUND: usize = 2;
/// Executed blocks are large. An older one that wins after all is executed again.
const EXECUTIONS_KEPT: usize = 2;

struct Nomination {
    signed: SignedProposal,
    /// Who sent it, and so probably has its block.
    source: Option<Peer>,
    verdict: Option<bool>,
}

#[derive(Default)]
pub struct Proposals {
    offers: Vec<Nomination>,
    bodies: BTreeMap<Hash, Arc<Block>>,
    executions: VecDeque<(Hash, ExecutedBlock)>,
    /// Blocks that fail execution, and always will.
    bad: BTreeSet<Hash>,
    /// Blocks that are in the log, and that the core has been told are valid. That is never taken back.
    valid: BTreeSet<Hash>,
    built: BTreeMap<u32, Hash>,
    pub has_met_untimely_blocks: bool,
}

impl Proposals {
    /// Takes back what the log held before a restart.
    pub fn restore(&mut self, entry: &Entry) {
        match entry {
            Entry::Body(block) => drop(self.keep_body(block.clone())),
            Entry::Built(round, block) => {
                let hash = self.keep_body(block.clone());
                self.built.insert(*round, hash);
            }
            Entry::Verdict(proposal, true) => drop(self.valid.insert(proposal.block)),
            Entry::Proposal(signed) => self.add_judged(*signed),
            _ => {}
        }
    }

    fn keep_body(&mut self, block: Arc<Block>) -> Hash {
        let hash = block.header.hash();
        self.bodies.insert(hash, block);
        hash
    }

    /// Notes a proposal that the core already has.
    pub fn add_judged(&mut self, signed: SignedProposal) {
        if !self.knows(&signed.proposal) {
            self.offers.push(Nomination {
                signed,
                source: None,
                verdict: Some(self.valid.contains(&signed.proposal.block)),
            });
        }
    }

    pub fn knows(&self, proposal: &Proposal) -> bool {
        self.offers.iter().any(|offer| offer.signed.proposal == *proposal)
    }

    /// Notes a proposal that its round's proposer signed. There is always room for the one that a quorum prevoted.
    pub fn add(&mut self, signed: SignedProposal, source: Peer, has_polka: bool) {
        let rivals = || self.of_round(signed.proposal.round);
        let is_needed = has_polka && rivals().all(|rival| rival.proposal.block != signed.proposal.block);
        if rivals().count() < PROPOSALS_PER_ROUND || is_needed {
            self.offers.push(Nomination { signed, source: Some(source), verdict: None });
        }
    }

    pub fn of_round(&self, round: u32) -> impl Iterator<Item = SignedProposal> + '_ {
        self.offers.iter().map(|offer| offer.signed).filter(move |signed| signed.proposal.round == round)
    }

    /// The latest proposal of a block.
    pub fn naming(&self, hash: &Hash) -> Option<SignedProposal> {
        self.offers.iter().map(|offer| offer.signed).rfind(|signed| signed.proposal.block == *hash)
    }

    /// Keeps a block that some proposal names. One that is not whole says nothing of that proposal, and is dropped.
    pub fn add_body(&mut self, block: Arc<Block>) {
        let hash = block.header.hash();
        if self.missing_bodies().any(|(missing, _)| missing == hash) && block.is_whole() {
            self.bodies.insert(hash, block);
        }
    }

    pub fn body(&self, hash: &Hash) -> Option<Arc<Block>> {
        self.bodies.get(hash).cloned()
    }

    pub fn missing_bodies(&self) -> impl Iterator<Item = (Hash, Option<Peer>)> + '_ {
        let named = self.offers.iter().map(|offer| (offer.signed.proposal.block, offer.source));
        named.filter(|(hash, _)| !self.bodies.contains_key(hash) && !self.bad.contains(hash))
    }

    /// Our block for `round`. After a restart it is the same block, whatever the mempool holds by then.
    pub fn own_block(&mut self, round: u32, env: &mut Env) -> Result<Hash, Halt> {
        if let Some(hash) = self.built.get(&round) {
            return Ok(*hash);
        }
        let spread = env.exchange.spread(&env.chain.tip.validators, env.voter.key(), env.peers, env.host.ticks());
        let checked = env.chain.build(env.voter.key(), spread, env.host)?;
        let block = Arc::new(checked.executed.block.clone());
        env.voter.append(&Entry::Built(round, block.clone()))?;
        let hash = self.keep_body(block);
        self.built.insert(round, hash);
        self.valid.insert(hash);
        self.keep_execution(hash, checked);
        Ok(hash)
    }

    fn keep_execution(&mut self, hash: Hash, checked: ExecutedBlock) {
        self.executions.push_front((hash, checked));
        self.executions.truncate(EXECUTIONS_KEPT);
    }

    /// The result of executing a block that we hold, or `None` if it is bad.
    pub fn executed(&mut self, hash: Hash, env: &Env) -> Result<Option<ExecutedBlock>, Fault> {
        if let Some((_, checked)) = self.executions.iter().find(|(kept, _)| *kept == hash) {
            return Ok(Some(checked.clone()));
        }
        let Some(block) = self.body(&hash) else { return Ok(None) };
        match env.chain.check(&block)? {
            Ok(checked) => {
                self.keep_execution(hash, checked.clone());
                Ok(Some(checked))
            }
            Err(reason) => {
                tracing::warn!(
                    height = block.header.height,
                    proposer = %block.header.proposer,
                    "a proposed block is invalid: {reason}"
                );
                self.bodies.remove(&hash);
                self.bad.insert(hash);
                Ok(None)
            }
        }
    }

    /// The next proposal whose verdict the core has yet to hear. Those of rounds after `round` wait their turn, since a
    /// proposer could otherwise pick a late round for its wide time window.
    pub fn next_verdict(
        &mut self,
        round: u32,
        has_polka: impl Fn(u32, &Hash) -> bool,
        env: &mut Env,
    ) -> Result<Option<(SignedProposal, bool)>, Halt> {
        for index in 0..self.offers.len() {
            let Nomination { signed, verdict: before, .. } = self.offers[index];
            let proposal = signed.proposal;
            let vouched =
                proposal.polka_round.into_iter().chain([proposal.round]).any(|it| has_polka(it, &proposal.block));
            let is_open = before.is_none() && proposal.round <= round || before != Some(true) && vouched;
            if is_open && let Some(valid) = self.judge(&proposal, vouched, env)?.filter(|valid| Some(*valid) != before)
            {
                self.offers[index].verdict = Some(valid);
                return Ok(Some((signed, valid)));
            }
        }
        Ok(None)
    }

    /// `vouched` says that we hold a polka for the block: a quorum found it timely. The proposer's word is not enough.
    fn judge(&mut self, proposal: &Proposal, vouched: bool, env: &mut Env) -> Result<Option<bool>, Halt> {
        let hash = proposal.block;
        if self.valid.contains(&hash) || self.bad.contains(&hash) {
            return Ok(Some(self.valid.contains(&hash)));
        }
        let Some(block) = self.body(&hash) else { return Ok(None) };
        if !vouched {
            let timely = is_timely(block.header.time, &env.chain.tip, proposal.round, env.host.now());
            self.has_met_untimely_blocks |= !timely;
            match proposal.polka_round {
                Some(_) if !timely => return Ok(None),
                None if !timely || block.header.proposer != proposal.proposer => {
                    tracing::warn!(
                        time = %block.header.time,
                        proposer = %proposal.proposer,
                        "a proposed block is untimely, or not its proposer's"
                    );
                    return Ok(Some(false));
                }
                _ => {}
            }
        }
        let valid = self.executed(hash, env)?.is_some();
        if valid {
            env.voter.append(&Entry::Body(block))?;
            self.valid.insert(hash);
        }
        Ok(Some(valid))
    }
}

/// Whether a block's time is near enough to our clock. If the chain's time is ahead of the clock, as it is after every
/// clock has run fast, then the least step forward will do, and no larger one: the chain goes on while its time waits.
fn is_timely(time: Timestamp, tip: &Tip, round: u32, now: Timestamp) -> bool {
    let window_ms = tip.parameters.clock_tolerance_ms * (u64::from(round) + 1);
    time.ms().abs_diff(now.ms()) <= window_ms || time == tip.next_time(now)
}
