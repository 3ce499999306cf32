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
use malachite_types::{ValuePayload, VoteExtensionPolicy};
pub(super) use signatures::Signatures;

use super::candidate::Checked;
use super::chain::Chain;
use super::voting::{Deadline, Voter};
use super::{Command, Halt, Host, Message, Peer, SignedProposal};

/// How long a block may trail its proposal before we ask for it, and then between askings.
const BODY_PATIENCE_MS: u64 = 250;

/// The parts of the replica that a height works with.
pub(super) struct Env<'a> {
    pub chain: &'a mut Chain,
    pub voter: &'a mut Voter,
    pub host: &'a mut dyn Host,
    pub signatures: &'a Signatures,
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
    /// When to ask for missing blocks, and how often we have.
    fetch: Option<(u64, usize)>,
}

impl Consensus {
    /// Starts the height after the tip, replaying whatever the log holds of it before anything new is heard.
    pub fn start(env: &mut Env) -> Result<Self, Stop> {
        let (height, validators) = (Height(env.chain.tip.next_height()), Validators::from(&env.chain.tip.validators));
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
        let mut this = Self { core, effects: Effects::default(), fetch: None };
        this.feed(Input::StartHeight(height, validators, false, None, VoteExtensionPolicy::Disabled), env)?;

        entries.iter().for_each(|entry| this.effects.proposals.restore(entry));
        let inputs: Vec<_> = entries.iter().filter_map(inputs::from_entry).collect();
        this.core.index_wal_entries(&inputs);
        this.effects.replaying = true;
        inputs.into_iter().try_for_each(|input| this.feed(input, env))?;
        this.effects.replaying = false;
        this.core.reset_entries_index();

        this.settle(env)?;
        Ok(this)
    }

    fn round(&self) -> u32 {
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

    pub fn body(&self, hash: &Hash) -> Option<Arc<Block>> {
        self.effects.proposals.body(hash)
    }

    pub fn next_deadline(&self) -> Option<u64> {
        self.effects.timers.values().copied().chain(self.fetch.map(|(due, _)| due)).min()
    }

    /// Fires the timers that are due.
    pub fn tick(&mut self, peers: &[Peer], env: &mut Env) -> Result<(), Stop> {
        let ticks = env.host.ticks();
        while let Some((timer @ (deadline, round), _)) =
            { self.effects.timers.extract_if(.., |_, due| *due <= ticks).next() }
        {
            if timer == (Deadline::Resend, self.round()) {
                self.effects.proposals.of_round(round).for_each(|signed| env.broadcast(Message::Proposal(signed)));
            }
            self.feed(inputs::timeout(deadline, round), env)?;
        }
        if let Some((_, tries)) = self.fetch.filter(|(due, _)| *due <= ticks) {
            for (hash, source) in self.effects.proposals.missing_bodies() {
                let in_turn = tries.checked_rem(peers.len()).map(|turn| peers[turn]);
                let peer = source.filter(|_| tries == 0).or(in_turn);
                peer.into_iter().for_each(|peer| env.host.command(Command::Send(peer, Message::GetBody(hash))));
            }
            self.fetch = Some((ticks + BODY_PATIENCE_MS, tries + 1));
        }
        self.settle(env)
    }

    /// Gives the core all that it is owed: our block if it asked for one, and each verdict that has become possible.
    fn settle(&mut self, env: &mut Env) -> Result<(), Stop> {
        while self.effects.decision.is_none() {
            let (round, core) = (self.round(), &self.core);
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
        let first_asking = (env.host.ticks() + BODY_PATIENCE_MS, 0);
        self.fetch = self.effects.proposals.missing_bodies().next().map(|_| self.fetch.unwrap_or(first_asking));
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
    pub fn take_decision(&mut self, env: &Env) -> Result<Option<(Checked, Commit)>, Halt> {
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
