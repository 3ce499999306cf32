//! Hosting Malachite's Tendermint core for one height.
//!
//! Locks, vote counting, round changes, certificates and evidence are the core's. Judging blocks, keeping time, signing
//! and surviving a crash are ours.

mod context;
mod effects;
mod inputs;
mod proposals;
mod signatures;

use std::sync::Arc;

pub use context::proposer_index;
use context::{Address, Daucus, Height, Validators, Value, number};
use daucus_runtime::chain::{Block, Commit, Tip};
use daucus_runtime::value::{Hash, PublicKey};
use effects::Effects;
use malachite_consensus::{Error, Input, LocallyProposedValue, MAX_FUTURE_ROUND_LOOKAHEAD, Params, State, process};
use malachite_types::{Threshold, ValuePayload, VoteExtensionPolicy, VoteType};
pub(super) use signatures::Signatures;

use super::candidate::ExecutedBlock;
use super::chain::Chain;
use super::exchange::Exchange;
use super::peers::Peers;
use super::voting::{Deadline, Voter};
use super::{Command, Halt, Host, Message, Peer, SignedProposal};

/// The parts of the replica that a height works with.
pub(super) struct Env<'a> {
    pub chain: &'a mut Chain,
    pub voter: &'a mut Voter,
    pub host: &'a mut dyn Host,
    pub signatures: &'a Signatures,
    pub peers: &'a Peers,
    pub exchange: &'a Exchange,
}

impl Env<'_> {
    fn broadcast(&mut self, message: Message) {
        self.host.command(Command::Broadcast(message));
    }
}

/// Why a height cannot go on.
pub(super) enum Stop {
    Halt(Halt),
    /// The mark forbids what the core wants signed. We sit this height out, and fetch its block when it is decided.
    Abstain,
}

impl<E: Into<Halt>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Halt(error.into())
    }
}

pub(super) struct Consensus {
    core: State<Daucus>,
    effects: Effects,
}

impl Consensus {
    /// Starts the height after the tip, replaying whatever the log holds of it before anything new is heard.
    pub fn start(env: &mut Env) -> Result<Self, Stop> {
        let height = Height(env.chain.tip.next_height());
        let validators = Validators::from(&env.chain.tip.validators);
        let entries = env.voter.start(height.0)?;
        let params = Params {
            address: Address(env.voter.key()),
            threshold_params: Default::default(),
            // With `ProposalOnly` the core would call every signed proposal valid without asking.
            value_payload: ValuePayload::ProposalAndParts,
            enabled: true,
        };
        // It is given messages of its own height only, so it needs no queue.
        let core = State::new(Daucus, height, validators.clone(), params, 1, 1);
        let mut this = Self { core, effects: Effects::default() };
        this.feed(Input::StartHeight(height, validators, false, None, VoteExtensionPolicy::Disabled), env)?;

        for entry in entries.iter() {
            this.effects.proposals.restore(entry);
        }
        let inputs: Vec<_> = entries.iter().filter_map(inputs::from_entry).collect();
        this.core.index_wal_entries(&inputs);
        this.effects.replaying = true;
        for input in inputs {
            this.feed(input, env)?;
        }
        this.effects.replaying = false;
        this.core.reset_entries_index();

        this.settle(env)?;
        Ok(this)
    }

    pub fn round(&self) -> u32 {
        number(self.core.round())
    }

    /// Takes in a message of this height.
    pub fn receive(&mut self, peer: Peer, message: Message, env: &mut Env) -> Result<(), Stop> {
        match message {
            Message::Vote(vote) => self.feed(inputs::vote(vote), env)?,
            Message::Certificate(kind, votes) => {
                inputs::certificate(kind, &votes).map_or(Ok(()), |it| self.feed(it, env))?
            }
            Message::Proposal(signed) => self.note_proposal(signed, peer, env),
            Message::ProposedBlock(signed, block) => {
                self.note_proposal(signed, peer, env);
                self.effects.proposals.add_body(block);
            }
            Message::Body(block) => self.effects.proposals.add_body(block),
            _ => {}
        }
        self.settle(env)
    }

    fn note_proposal(&mut self, signed: SignedProposal, peer: Peer, env: &Env) {
        let proposal = &signed.proposal;
        if !self.effects.proposals.knows(proposal)
            && proposal.round <= self.round().saturating_add(MAX_FUTURE_ROUND_LOOKAHEAD)
            && is_rightful(&signed, &env.chain.tip, env.signatures)
        {
            let has_polka = self.core.polka_certificate(proposal.round.into(), &proposal.block).is_some();
            self.effects.proposals.add(signed, peer, has_polka);
        }
    }

    /// A block that we hold, and a proposal of it.
    pub fn proposed(&self, hash: &Hash) -> Option<(SignedProposal, Arc<Block>)> {
        self.effects.proposals.naming(hash).zip(self.effects.proposals.body(hash))
    }

    /// Each block that is proposed and that we lack, and who sent its proposal.
    pub fn missing_bodies(&self) -> impl Iterator<Item = (Hash, Option<Peer>)> + '_ {
        self.effects.proposals.missing_bodies()
    }

    /// This height, if we have voted in it.
    pub fn voted_at(&self) -> Option<u64> {
        self.effects.own_votes.back().map(|signed| signed.vote.height)
    }

    pub fn has_met_untimely_blocks(&self) -> bool {
        self.effects.proposals.has_met_untimely_blocks
    }

    /// This round's proposals and our latest votes, for a peer that was not there to hear them.
    pub fn recap(&self) -> impl Iterator<Item = Message> + '_ {
        let proposals = self.effects.proposals.of_round(self.round()).map(Message::Proposal);
        proposals.chain(self.effects.own_votes.iter().copied().map(Message::Vote))
    }

    /// Each timer, with when it is due. Safety never rests on a timer, so one fires early if waiting cannot help:
    /// for a proposer that is worth only so much `patience`, or for precommits once a quorum has precommitted nil.
    fn timers(&self, patience: Option<u64>) -> impl Iterator<Item = (u64, (Deadline, u32))> + '_ {
        self.effects.timers.iter().map(move |(&timer @ (deadline, round), waiting)| {
            let is_nil =
                || self.core.driver.votes().is_threshold_met(&round.into(), VoteType::Precommit, Threshold::Nil);
            let wait = match deadline {
                Deadline::Propose
                    if round == self.round() && self.effects.proposals.of_round(round).next().is_none() =>
                {
                    patience
                }
                Deadline::Precommit if is_nil() => Some(0),
                _ => None,
            };
            (wait.map_or(waiting.end, |wait| waiting.end.min(waiting.start + wait)), timer)
        })
    }

    pub fn next_deadline(&self, patience: Option<u64>) -> Option<u64> {
        self.timers(patience).map(|(due, _)| due).min()
    }

    /// Fires the timers that are due. `patience` is with the proposer of the round at hand.
    pub fn tick(&mut self, patience: Option<u64>, env: &mut Env) -> Result<(), Stop> {
        let ticks = env.host.ticks();
        let first_round = self.round();
        while let Some((_, timer @ (deadline, round))) =
            { self.timers(patience.filter(|_| self.round() == first_round)).find(|(due, _)| *due <= ticks) }
        {
            self.effects.timers.remove(&timer);
            if timer == (Deadline::Resend, self.round()) {
                self.effects.proposals.of_round(round).for_each(|signed| env.broadcast(Message::Proposal(signed)));
            }
            self.feed(inputs::timeout(deadline, round), env)?;
        }
        self.settle(env)
    }

    /// Gives the core all that it is owed: our block if it asked for one, and each verdict that has become possible.
    fn settle(&mut self, env: &mut Env) -> Result<(), Stop> {
        while self.effects.decision.is_none() {
            let round = self.round();
            let core = &self.core;
            let has_polka = |round: u32, block: &Hash| core.polka_certificate(round.into(), block).is_some();
            if self.effects.wanted.take() == Some(round) {
                let block = Value(self.effects.proposals.own_block(round, env)?);
                self.feed(Input::Propose(LocallyProposedValue::new(self.core.height(), round.into(), block)), env)?;
            } else if let Some((signed, valid)) = self.effects.proposals.next_verdict(round, has_polka, env)? {
                self.feed(inputs::verdict(signed.proposal, valid), env)?;
                self.feed(inputs::proposal(signed), env)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn feed(&mut self, input: Input<Daucus>, env: &mut Env) -> Result<(), Stop> {
        if self.effects.decision.is_some() {
            return Ok(());
        }
        // `process!` would log a handler's error and go on, letting a vote out after a failed write.
        // `?` leaves instead.
        let processed: Result<(), Error<Daucus>> = process!(
            input: input,
            state: &mut self.core,
            metrics: &(),
            with: effect => Ok::<_, std::convert::Infallible>(self.effects.handle(effect, env)?)
        );
        // At once, and not only when the height ends: a stalled chain is when operators most need to know.
        let evidence = self.core.driver.votes().evidence();
        effects::report(evidence.iter().flat_map(|(_, pairs)| pairs), &mut self.effects.reported, env);
        match processed {
            Err(error @ Error::ReplayDivergence(..)) => return Err(Halt::Divergence(error.to_string()).into()),
            Err(error) => tracing::warn!("consensus refused an input: {error}"),
            Ok(()) => {}
        }
        Ok(())
    }

    /// The block that was decided, ready to commit.
    pub fn take_decision(&mut self, env: &Env) -> Result<Option<(ExecutedBlock, Commit)>, Halt> {
        let Some((hash, commit)) = self.effects.decision.take() else { return Ok(None) };
        let refused =
            || Halt::Disagreement { height: env.chain.tip.next_height(), reason: "it does not execute".into() };
        Ok(Some((self.effects.proposals.executed(hash, env)?.ok_or_else(refused)?, commit)))
    }
}

/// The key whose turn it would be to propose, among the tip's validators.
pub(super) fn in_turn(tip: &Tip, height: u64, round: u32) -> Option<PublicKey> {
    let validators = &tip.validators.validators;
    validators.get(proposer_index(validators.len(), height, round)).map(|validator| validator.member.consensus_key)
}

/// Whether a proposal is well formed, and signed by the one whose turn it would be among the tip's validators.
pub(super) fn is_rightful(signed: &SignedProposal, tip: &Tip, signatures: &Signatures) -> bool {
    let proposal = &signed.proposal;
    in_turn(tip, proposal.height, proposal.round) == Some(proposal.proposer)
        && proposal.polka_round < Some(proposal.round)
        && signatures.proposal_is_authentic(signed)
}
