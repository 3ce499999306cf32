//! Going from height to height: when consensus starts, which messages reach it, and what happens when it decides.

use daucus_runtime::chain::{CertifiedBlock, Commit, SignedVote};
use daucus_runtime::value::PublicKey;

use super::ahead::Next;
use super::candidate::ExecutedBlock;
use super::consensus::{self, Consensus, Env, Stop};
use super::peers::QUIET_MS;
use super::{Command, Halt, Message, Peer, Replica};

/// After an empty block, our own waiting transactions do not start a height for this long. One that no proposer can
/// include would otherwise have the chain spin.
const EMPTY_BLOCK_PAUSE_MS: u64 = 250;
/// A block, its proposal and a round's two votes, with room for the next round's.
const EARLY_MESSAGES_PER_VALIDATOR: usize = 6;
/// A proposer that has stopped voting, but has the latest blocks, gets this part of the usual wait.
const LAPSED_SHARE: u64 = 16;

/// A message for the height after the one at hand, whose signature is good.
pub(super) struct Early {
    signer: PublicKey,
    peer: Peer,
    message: Message,
}

impl Replica {
    pub(super) fn receive_consensus(&mut self, peer: Peer, message: Message) -> Result<(), Halt> {
        let (height, signer) = match &message {
            Message::Vote(signed) => {
                self.watch_own_key(signed)?;
                self.note_attendance(signed);
                (signed.vote.height, signed.vote.validator)
            }
            Message::Certificate(_, votes) => {
                // Only one, so that a list of forgeries costs one check.
                let own = self.voter.as_ref().map(|voter| voter.key());
                votes
                    .iter()
                    .find(|it| Some(it.vote.validator) == own)
                    .map_or(Ok(()), |vote| self.watch_own_key(vote))?;
                let Some(first) = votes.first() else { return Ok(()) };
                (first.vote.height, first.vote.validator)
            }
            Message::Proposal(signed) | Message::ProposedBlock(signed, _) => {
                (signed.proposal.height, signed.proposal.proposer)
            }
            _ => return self.drive(|consensus, env| consensus.receive(peer, message, env)),
        };
        let next = self.chain.tip.next_height();
        if height == next {
            if self.consensus.is_none() && self.may_vote() && self.is_authentic(&message) {
                self.start_height()?;
            }
            // Replaying the log may have finished that height already.
            if height == self.chain.tip.next_height() {
                self.drive(|consensus, env| consensus.receive(peer, message, env))?;
            }
        } else if height == next + 1
            && self.is_validator()
            && self.has_room_for(signer, &message)
            && self.is_authentic(&message)
        {
            self.early.push(Early { signer, peer, message });
        }
        Ok(())
    }

    fn note_attendance(&mut self, signed: &SignedVote) {
        let vote = &signed.vote;
        let is_news = self.attendance.of(&vote.validator).last_signed < Some(vote.height);
        if is_news && vote.height <= self.chain.tip.next_height() + 1 && self.is_authentic(&Message::Vote(*signed)) {
            self.attendance.note_vote(vote.validator, vote.height);
        }
    }

    /// How long this round's proposer is worth waiting for, if that is less than usual. Once each validator has had a
    /// turn, all get the whole wait, so a wrong guess can cost some rounds but never the height.
    pub(super) fn patience_with_proposer(&self) -> Option<u64> {
        let tip = &self.chain.tip;
        let ticks = self.host.ticks();
        let round = self.consensus.as_ref()?.round();
        let key = consensus::in_turn(tip, tip.next_height(), round)?;
        let proposer = tip.validators.get(&key).filter(|_| (round as usize) < tip.validators.validators.len())?;
        let has_listened = ticks >= self.opened_at + QUIET_MS;
        if self.attendance.of(&key).last_signed >= Some(tip.next_height()) {
            None
        } else if has_listened && !self.hears(proposer) && self.peers.nobody_hears(proposer, ticks) {
            Some(0)
        } else {
            let has_lapsed = self.attendance.has_lapsed(&key, proposer.since, tip.next_height());
            let claimed = self.sync.claim_of(&proposer.member.node_key);
            let is_behind = claimed.is_some_and(|claimed| claimed.saturating_add(1) < tip.header.height);
            has_lapsed.then_some(if is_behind { 0 } else { tip.parameters.propose_timeout_ms / LAPSED_SHARE })
        }
    }

    /// Tells a peer where we stand, and what it may have missed of the height at hand.
    pub(super) fn greet(&mut self, peer: Peer) {
        self.host.command(Command::Send(peer, Message::Tip(self.chain.tip.header.height)));
        for message in self.consensus.iter().flat_map(Consensus::recap) {
            self.host.command(Command::Send(peer, message));
        }
    }

    pub(super) fn is_authentic(&self, message: &Message) -> bool {
        let tip = &self.chain.tip;
        let counts =
            |it: &SignedVote| tip.validators.get(&it.vote.validator).is_some() && self.signatures.vote_is_authentic(it);
        match message {
            Message::Vote(signed) => counts(signed),
            Message::Certificate(_, votes) => votes.first().is_some_and(counts),
            Message::Proposal(signed) | Message::ProposedBlock(signed, _) => {
                consensus::is_rightful(signed, tip, &self.signatures)
            }
            _ => false,
        }
    }

    fn has_room_for(&self, signer: PublicKey, message: &Message) -> bool {
        let kept = || self.early.iter().filter(|early| early.signer == signer).map(|early| &early.message);
        let is_block = |message: &Message| matches!(message, Message::ProposedBlock(..));
        // Anyone can wrap one good vote in a certificate, so those could crowd out the signer's own.
        !matches!(message, Message::Certificate(..))
            && kept().count() < EARLY_MESSAGES_PER_VALIDATOR
            && !kept().any(|other| is_block(other) && is_block(message) || other == message)
    }

    /// A vote by our key that our mark has never heard of means that the mark is old, or that the key runs twice.
    pub(super) fn watch_own_key(&mut self, signed: &SignedVote) -> Result<(), Halt> {
        if let Some(voter) = &mut self.voter
            && signed.vote.validator == voter.key()
            && voter.never_signed((&signed.vote).into())
            && self.signatures.vote_is_authentic(signed)
        {
            self.consensus = None;
            voter.suspend("does not know of a vote that its key signed")?;
        }
        Ok(())
    }

    pub(super) fn may_vote(&self) -> bool {
        let height = self.chain.tip.next_height();
        self.is_validator()
            && self.abstaining != Some(height)
            && self.voter.as_ref().is_some_and(|voter| voter.may_start(height))
            && !self.may_have_unseen_votes()
    }

    /// Whether the blocks that a joining node lacks could show that its mark is old.
    pub(super) fn may_have_unseen_votes(&self) -> bool {
        let reached = self.voter.as_ref().and_then(|voter| voter.voting_height()).map_or(0, |(_, height)| height);
        self.is_fetching_state() || self.standing().last_lacking() >= reached.max(1)
    }

    /// When, in ticks, we would start the next height of our own accord. An idle chain makes no blocks but heartbeats.
    pub(super) fn start_due(&self) -> Option<u64> {
        let voter = self.voter.as_ref().filter(|_| self.consensus.is_none() && self.may_vote())?;
        let tip = &self.chain.tip;
        let ticks = self.host.ticks();
        if voter.is_midway(tip.next_height()) {
            return Some(ticks);
        }
        let by_the_clock = ticks + tip.header.time.plus_ms(tip.parameters.heartbeat_ms).ms_since(self.host.now());
        // The chain's time may be far ahead of the clock.
        let heartbeat = by_the_clock.min(self.committed_at + tip.parameters.heartbeat_ms);
        let mut spread = self.exchange.spread(&tip.validators, voter.key(), &self.peers, ticks);
        let has_transactions = self.chain.mempool.includable().any(|(id, tx)| spread.lets_in(&id, tx.bytes().0.len()));
        // A new network makes its first block at once, which shows its operators that it works.
        let has_work = has_transactions || tip.header.height == 0;
        Some(if has_work { heartbeat.min(self.paced_until) } else { heartbeat })
    }

    pub(super) fn start_height(&mut self) -> Result<(), Halt> {
        let Some(voter) = &mut self.voter else { return Ok(()) };
        match Consensus::start(&mut Env {
            chain: &mut self.chain,
            voter,
            host: &mut *self.host,
            signatures: &self.signatures,
            peers: &self.peers,
            exchange: &self.exchange,
        }) {
            Ok(consensus) => self.consensus = Some(consensus),
            Err(stop) => self.stop_height(stop)?,
        }
        self.drive(|_, _| Ok(()))
    }

    /// Takes one step in the height at hand, if there is one, and commits if that decides it.
    pub(super) fn drive(
        &mut self,
        step: impl FnOnce(&mut Consensus, &mut Env) -> Result<(), Stop>,
    ) -> Result<(), Halt> {
        let (Some(consensus), Some(voter)) = (&mut self.consensus, &mut self.voter) else { return Ok(()) };
        let mut env = Env {
            chain: &mut self.chain,
            voter,
            host: &mut *self.host,
            signatures: &self.signatures,
            peers: &self.peers,
            exchange: &self.exchange,
        };
        if let Err(stop) = step(consensus, &mut env) {
            return self.stop_height(stop);
        }
        if let Some(height) = consensus.voted_at() {
            self.attendance.note_vote(env.voter.key(), height);
        }
        if let Some((block, commit)) = consensus.take_decision(&env)? {
            self.commit(block, &commit, None)?;
            self.announce_tip();
        }
        Ok(())
    }

    fn stop_height(&mut self, stop: Stop) -> Result<(), Halt> {
        let Stop::Halt(halt) = stop else {
            let height = self.chain.tip.next_height();
            tracing::error!(
                height,
                "signing would contradict an earlier signature, so this validator sits this height out"
            );
            self.consensus = None;
            self.abstaining = Some(height);
            return Ok(());
        };
        Err(halt)
    }

    /// Stores a final block. Meanwhile it executes the `following` one or, if we decided this one, builds our own.
    pub(super) fn commit(
        &mut self,
        block: ExecutedBlock,
        commit: &Commit,
        following: Option<&CertifiedBlock>,
    ) -> Result<(), Halt> {
        let is_empty = block.transactions.is_empty();
        // An empty block is followed by a pause, which a block built now would spend going stale.
        let proposer = self.consensus.take().and(self.voter.as_ref()).filter(|_| !is_empty).map(|voter| voter.key());
        self.search = Default::default();
        self.exchange.settled(&block.ids);
        block.ids.iter().zip(block.transactions.iter()).for_each(|(id, tx)| self.assemblies.supply(*id, tx));

        let spread = |key| self.exchange.spread(&self.chain.tip.validators, key, &self.peers, self.host.ticks());
        let next = following.map(Next::Adopt).or_else(|| proposer.map(|key| Next::Propose(key, spread(key))));
        let voting = self.voter.as_ref().and_then(|voter| voter.voting_height());
        self.chain.commit(block, commit, voting, next, &mut *self.host)?;

        let was_listening = following.is_none() && !self.is_behind();
        self.attendance.note_commit(&self.chain.tip, commit, was_listening);
        self.note_departures();
        self.committed_at = self.host.ticks();
        self.waiting_since = None;
        self.paced_until = self.committed_at + if is_empty { EMPTY_BLOCK_PAUSE_MS } else { 0 };
        self.due.extend(self.early.drain(..).map(|early| (early.peer, early.message)));
        self.check_protocol()
    }

    pub(super) fn check_protocol(&self) -> Result<(), Halt> {
        self.chain.tip.unknown_upgrade().map_or(Ok(()), |upgrade| Err(Halt::UpgradeNeeded(upgrade.clone())))
    }
}
