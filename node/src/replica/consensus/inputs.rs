//! Between the core's inputs and our own messages and log entries. Only our formats are sent or stored, so a new
//! release of Malachite cannot change them.

use daucus_runtime::chain::{Commit, KeySignature, SignedVote};
use malachite_consensus::{Input, ProposedValue};
use malachite_types::{self as core, CommitCertificate, PolkaCertificate, PolkaSignature, RoundCertificate};
use malachite_types::{
    RoundCertificateType, RoundSignature, SignedMessage, Timeout, TimeoutKind, Validity, ValueOrigin, Vote,
};

use super::context::{Address, CoreVote, Daucus, Height, Value, number};
use crate::replica::message::Votes;
use crate::replica::voting::{Deadline, Entry};
use crate::replica::{CertificateKind, Message, Proposal, SignedProposal};

pub fn vote(signed: SignedVote) -> Input<Daucus> {
    Input::Vote(SignedMessage::new(signed.vote.into(), signed.signature))
}

pub fn our_vote(signed: &core::SignedVote<Daucus>) -> SignedVote {
    SignedVote { vote: signed.message.vote, signature: signed.signature }
}

pub fn proposal(signed: SignedProposal) -> Input<Daucus> {
    Input::Proposal(SignedMessage::new(signed.proposal.into(), signed.signature))
}

pub fn our_proposal(signed: &core::SignedProposal<Daucus>) -> SignedProposal {
    SignedProposal { proposal: signed.message.proposal, signature: signed.signature }
}

pub fn verdict(proposal: Proposal, valid: bool) -> Input<Daucus> {
    let value = ProposedValue {
        height: Height(proposal.height),
        round: proposal.round.into(),
        valid_round: proposal.polka_round.into(),
        proposer: Address(proposal.proposer),
        value: Value(proposal.block),
        validity: Validity::from_bool(valid),
    };
    Input::ProposedValue(value, ValueOrigin::Consensus)
}

pub fn timeout(deadline: Deadline, round: u32) -> Input<Daucus> {
    let kind = match deadline {
        Deadline::Propose => TimeoutKind::Propose,
        Deadline::Prevote => TimeoutKind::Prevote,
        Deadline::Precommit => TimeoutKind::Precommit,
        Deadline::Resend => TimeoutKind::Rebroadcast,
    };
    Input::TimeoutElapsed(Timeout::new(round.into(), kind))
}

pub fn our_timeout(timeout: Timeout) -> (Deadline, u32) {
    let deadline = match timeout.kind {
        TimeoutKind::Propose => Deadline::Propose,
        TimeoutKind::Prevote => Deadline::Prevote,
        TimeoutKind::Precommit => Deadline::Precommit,
        // The core waits to finalise only when it is given a target time, and it is given none.
        TimeoutKind::Rebroadcast | TimeoutKind::FinalizeHeight(_) => Deadline::Resend,
    };
    (deadline, number(timeout.round))
}

/// The first vote gives the height and round. Any other that differs fails the core's signature check.
pub fn certificate(kind: CertificateKind, votes: &Votes) -> Option<Input<Daucus>> {
    let first = votes.first()?.vote;
    let height = Height(first.height);
    let round = first.round.into();
    let of_round = |cert_type| {
        let signature = |signed: &SignedVote| {
            let vote = CoreVote::from(signed.vote);
            RoundSignature::new(vote.vote_type(), *vote.value(), *vote.validator_address(), signed.signature)
        };
        Input::RoundCertificate(RoundCertificate {
            height,
            round,
            cert_type,
            round_signatures: votes.iter().map(signature).collect(),
        })
    };
    Some(match kind {
        CertificateKind::Polka => {
            let polka_signatures =
                votes.iter().map(|it| PolkaSignature::new(Address(it.vote.validator), it.signature)).collect();
            Input::PolkaCertificate(PolkaCertificate { height, round, value_id: first.block?, polka_signatures })
        }
        CertificateKind::Skip => of_round(RoundCertificateType::Skip),
        CertificateKind::Precommit => of_round(RoundCertificateType::Precommit),
    })
}

fn our_votes(votes: impl Iterator<Item = core::SignedVote<Daucus>>) -> Votes {
    votes.map(|vote| our_vote(&vote)).collect::<Vec<_>>().try_into().unwrap_or_default()
}

pub fn polka_message(polka: &PolkaCertificate<Daucus>) -> Message {
    Message::Certificate(CertificateKind::Polka, our_votes(polka.votes(&Daucus)))
}

pub fn round_message(certificate: &RoundCertificate<Daucus>) -> Message {
    let kind = match certificate.cert_type {
        RoundCertificateType::Skip => CertificateKind::Skip,
        RoundCertificateType::Precommit => CertificateKind::Precommit,
    };
    Message::Certificate(kind, our_votes(certificate.votes(&Daucus)))
}

pub fn our_commit(certificate: &CommitCertificate<Daucus>) -> Commit {
    let signatures =
        certificate.commit_signatures.iter().map(|it| KeySignature { key: it.address.0, signature: it.signature });
    Commit {
        round: number(certificate.round),
        signatures: signatures.collect::<Vec<_>>().try_into().unwrap_or_default(),
    }
}

/// How the log keeps an input. The core asks for no others to be kept.
pub fn to_entry(input: &Input<Daucus>) -> Option<Entry> {
    Some(match input {
        Input::Vote(vote) => Entry::Vote(our_vote(vote)),
        Input::Proposal(proposal) => Entry::Proposal(our_proposal(proposal)),
        Input::PolkaCertificate(polka) => Entry::Polka(our_votes(polka.votes(&Daucus))),
        Input::TimeoutElapsed(timeout) => {
            let (deadline, round) = our_timeout(*timeout);
            Entry::Timeout(deadline, round)
        }
        Input::ProposedValue(it, _) => {
            let height = it.height.0;
            let round = number(it.round);
            let polka_round = it.valid_round.as_u32();
            Entry::Verdict(
                Proposal { height, round, block: it.value.0, polka_round, proposer: it.proposer.0 },
                it.validity.is_valid(),
            )
        }
        _ => return None,
    })
}

pub fn from_entry(entry: &Entry) -> Option<Input<Daucus>> {
    match entry {
        Entry::Vote(signed) => Some(vote(*signed)),
        Entry::Proposal(signed) => Some(proposal(*signed)),
        Entry::Verdict(proposal, valid) => Some(verdict(*proposal, *valid)),
        Entry::Polka(votes) => certificate(CertificateKind::Polka, votes),
        Entry::Timeout(deadline, round) => Some(timeout(*deadline, *round)),
        Entry::Body(_) | Entry::Built(..) => None,
    }
}
