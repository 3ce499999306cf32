//! Carrying out what Malachite's core asks for.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use daucus_runtime::chain::{Commit, ReportEquivocation, SignedVote};
use daucus_runtime::value::{Hash, PublicKey, Signature};
use malachite_consensus::{
    ConsensusMsg, Effect, LivenessMsg, Resumable, Resume, SignedConsensusMsg, VoteExtensionError,
};
use malachite_signing::VerifierExt;
use malachite_types::{self as core, SignedMessage};

use super::context::{Daucus, number};
use super::proposals::Proposals;
use super::signatures::at_once;
use super::{Env, Stop, inputs};
use crate::replica::packet::{Outline, Packet};
use crate::replica::voting::{Deadline, Entry, Position, Step};
use crate::replica::{Command, Message, SignedProposal};

/// No wait grows past this many times its first length.
const LONGEST_WAIT: u64 = 30;
/// A prevote and a precommit of this round, and of the last.
const OWN_VOTES_KEPT: usize = 4;

/// What the host keeps for the core during one height.
#[derive(Default)]
pub struct Effects {
    pub proposals: Proposals,
    /// When each timer was set and is due, in ticks. They go with the height, so none can fire in another.
    pub timers: BTreeMap<(Deadline, u32), Range<u64>>,
    /// The latest, oldest first.
    pub own_votes: VecDeque<SignedVote>,
    /// The round that the core wants our block for. It is answered only once the core has returned.
    pub wanted: Option<u32>,
    pub decision: Option<(Hash, Commit)>,
    pub replaying: bool,
    pub reported: BTreeSet<PublicKey>,
    last_signature: Option<Signature>,
}

impl Effects {
    pub fn handle(&mut self, effect: Effect<Daucus>, env: &mut Env) -> Result<Resume<Daucus>, Stop> {
        let chain = env.chain.tip.header.chain;
        match effect {
            Effect::ScheduleTimeout(timeout, _) => self.schedule(inputs::our_timeout(timeout), env),
            Effect::CancelTimeout(timeout, _) => drop(self.timers.remove(&inputs::our_timeout(timeout))),
            Effect::CancelAllTimeouts(_) => self.timers.clear(),

            Effect::StartRound(height, round, proposer, ..) => {
                env.voter.sync()?;
                if number(round) > 0 {
                    tracing::info!(%height, %round, %proposer, "trying another round");
                }
            }
            Effect::GetValue(_, round, ..) => self.wanted = Some(number(round)),
            Effect::WalAppend(_, input, _) => {
                if let Some(entry) = inputs::to_entry(&input).filter(|entry| !self.replaying || self.just_signed(entry))
                {
                    env.voter.append(&entry)?;
                }
            }
            Effect::Decide(certificate, ..) => {
                env.voter.sync()?;
                self.decision = Some((certificate.value_id, inputs::our_commit(&certificate)));
            }
            Effect::Finalize(_, _, evidence, _) => {
                report(evidence.votes.iter().flat_map(|(_, pairs)| pairs), &mut self.reported, env)
            }

            Effect::SignVote(it, resume) => {
                let signature = self.sign((&it.vote).into(), it.vote.digest(&chain), env)?;
                return Ok(resume.resume_with(SignedMessage::new(it, signature)));
            }
            Effect::SignProposal(it, resume) => {
                let position = Position { height: it.proposal.height, round: it.proposal.round, step: Step::Proposal };
                let signature = self.sign(position, it.proposal.digest(&chain), env)?;
                return Ok(resume.resume_with(SignedMessage::new(it, signature)));
            }

            Effect::PublishConsensusMsg(message, _) => {
                env.voter.sync()?;
                match message {
                    SignedConsensusMsg::Vote(vote) => self.publish_vote(inputs::our_vote(&vote), env),
                    SignedConsensusMsg::Proposal(proposal) => self.publish(inputs::our_proposal(&proposal), env),
                }
            }
            // The core publishes the proposal next, and its block goes with it, whoever built it.
            Effect::RestreamProposal(..) => {}
            Effect::RepublishVote(vote, _) | Effect::PublishLivenessMsg(LivenessMsg::Vote(vote), _) => {
                env.broadcast(Message::Vote(inputs::our_vote(&vote)));
            }
            Effect::PublishLivenessMsg(LivenessMsg::PolkaCertificate(polka), _) => {
                env.broadcast(inputs::polka_message(&polka))
            }
            Effect::RepublishRoundCertificate(certificate, _)
            | Effect::PublishLivenessMsg(LivenessMsg::SkipRoundCertificate(certificate), _) => {
                env.broadcast(inputs::round_message(&certificate));
            }

            Effect::VerifySignature(SignedMessage { message, signature }, _, resume) => {
                return Ok(resume.resume_with(match message {
                    ConsensusMsg::Vote(it) => {
                        env.signatures.vote_is_authentic(&SignedVote { vote: it.vote, signature })
                    }
                    ConsensusMsg::Proposal(it) => {
                        env.signatures.proposal_is_authentic(&SignedProposal { proposal: it.proposal, signature })
                    }
                }));
            }
            Effect::VerifyCommitCertificate(it, set, thresholds, resume) => {
                return Ok(resume
                    .resume_with(at_once(env.signatures.verify_commit_certificate(&Daucus, &it, &set, thresholds))));
            }
            Effect::VerifyPolkaCertificate(it, set, thresholds, resume) => {
                return Ok(resume
                    .resume_with(at_once(env.signatures.verify_polka_certificate(&Daucus, &it, &set, thresholds))));
            }
            Effect::VerifyRoundCertificate(it, set, thresholds, resume) => {
                return Ok(resume
                    .resume_with(at_once(env.signatures.verify_round_certificate(&Daucus, &it, &set, thresholds))));
            }

            // Votes have no extensions, and sync happens outside the core, so these are never asked for.
            Effect::ExtendVote(.., resume) => return Ok(resume.resume_with(None)),
            Effect::VerifyVoteExtension(.., resume) => {
                return Ok(resume.resume_with(Err(VoteExtensionError::InvalidVoteExtension)));
            }
            Effect::VerifyExtendedCommitCertificate(..)
            | Effect::CertVerifiedSyncValue(..)
            | Effect::CertRejectedSyncValue(..) => {}
        }
        Ok(Resume::Continue)
    }

    /// Each round waits half as long again as the first, so that a slow network gets through in the end.
    fn schedule(&mut self, timer @ (deadline, round): (Deadline, u32), env: &Env) {
        let parameters = &env.chain.tip.parameters;
        let halves = (2 + u64::from(round)).min(2 * LONGEST_WAIT);
        let wait = match deadline {
            Deadline::Propose => parameters.propose_timeout_ms * halves / 2,
            Deadline::Prevote | Deadline::Precommit => parameters.vote_timeout_ms * halves / 2,
            Deadline::Resend => parameters.vote_timeout_ms * 2,
        };
        let ticks = env.host.ticks();
        self.timers.insert(timer, ticks..ticks + wait);
    }

    fn sign(&mut self, position: Position, digest: Hash, env: &mut Env) -> Result<Signature, Stop> {
        let signature = env.voter.sign(position, digest)?.ok_or(Stop::Abstain)?;
        env.signatures.remember(digest, signature);
        self.last_signature = Some(signature);
        Ok(signature)
    }

    /// During a replay, all else is in the log already.
    fn just_signed(&self, entry: &Entry) -> bool {
        match entry {
            Entry::Vote(SignedVote { signature, .. }) | Entry::Proposal(SignedProposal { signature, .. }) => {
                self.last_signature == Some(*signature)
            }
            _ => false,
        }
    }

    fn publish_vote(&mut self, signed: SignedVote, env: &mut Env) {
        if self.own_votes.len() == OWN_VOTES_KEPT {
            self.own_votes.pop_front();
        }
        self.own_votes.push_back(signed);
        env.broadcast(Message::Vote(signed));
    }

    /// Everyone gets the proposal. Only validators get its block, and those of version 2 only its outline.
    fn publish(&mut self, signed: SignedProposal, env: &mut Env) {
        self.proposals.add_judged(signed);
        env.broadcast(Message::Proposal(signed));
        let Some(block) = self.proposals.body(&signed.proposal.block) else { return };
        let mut outline = None;
        let others = env.chain.tip.validators.validators.iter().filter(|it| it.member.consensus_key != env.voter.key());
        for peer in others.map(|validator| validator.member.node_key) {
            if env.peers.is_linked(&peer) {
                env.host
                    .send(peer, outline.get_or_insert_with(|| Packet::Proposed(signed, Arc::new(Outline::of(&block)))));
            } else {
                env.host.command(Command::Send(peer, Message::ProposedBlock(signed, block.clone())));
            }
        }
    }
}

/// Reports the first conflict of each validator that is not yet among `reported`.
pub fn report<'a>(
    conflicts: impl Iterator<Item = &'a core::DoubleVote<Daucus>>,
    reported: &mut BTreeSet<PublicKey>,
    env: &mut Env,
) {
    for (first, second) in conflicts.filter(|(first, _)| reported.insert(first.vote.validator)) {
        let evidence = ReportEquivocation { first: inputs::our_vote(first), second: inputs::our_vote(second) };
        env.host.command(Command::Equivocation(Box::new(evidence)));
    }
}
