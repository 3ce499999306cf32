//! Checking the signatures on votes and proposals, each only once.

use std::collections::HashSet;
use std::pin::pin;
use std::sync::{Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use async_trait::async_trait;
use daucus_runtime::chain::SignedVote;
use daucus_runtime::value::{Hash, PublicKey, Signature};
use malachite_signing::{Error, VerificationResult, Verifier};
use malachite_types::{ValidatorProof, VoteExtensionScope};

use super::context::{CoreProposal, CoreVote, Daucus};
use crate::replica::SignedProposal;

const REMEMBERED: usize = 4_096;

/// The core checks a vote when it arrives, and again in every certificate, our own votes too.
pub struct Signatures {
    chain: Hash,
    good: Mutex<HashSet<(Hash, Signature)>>,
}

impl Signatures {
    pub fn new(chain: Hash) -> Self {
        Self { chain, good: Mutex::default() }
    }

    pub fn vote_is_authentic(&self, signed: &SignedVote) -> bool {
        self.check(&signed.vote.validator, signed.vote.digest(&self.chain), signed.signature)
    }

    pub fn proposal_is_authentic(&self, signed: &SignedProposal) -> bool {
        self.check(&signed.proposal.proposer, signed.proposal.digest(&self.chain), signed.signature)
    }

    /// Every digest covers its signer's key, so the key need not be remembered.
    fn check(&self, key: &PublicKey, digest: Hash, signature: Signature) -> bool {
        let known = self.good.lock().unwrap_or_else(PoisonError::into_inner).contains(&(digest, signature));
        let good = known || key.verifies(&digest, &signature);
        if good && !known {
            self.remember(digest, signature);
        }
        good
    }

    pub fn remember(&self, digest: Hash, signature: Signature) {
        let mut good = self.good.lock().unwrap_or_else(PoisonError::into_inner);
        if good.len() == REMEMBERED {
            good.clear();
        }
        good.insert((digest, signature));
    }
}

#[async_trait]
impl Verifier<Daucus> for Signatures {
    async fn verify_signed_vote(
        &self,
        vote: &CoreVote,
        signature: &Signature,
        _: &PublicKey,
    ) -> Result<VerificationResult, Error> {
        Ok(VerificationResult::from_bool(
            self.vote_is_authentic(&SignedVote { vote: vote.vote, signature: *signature }),
        ))
    }

    async fn verify_signed_proposal(
        &self,
        it: &CoreProposal,
        signature: &Signature,
        _: &PublicKey,
    ) -> Result<VerificationResult, Error> {
        let signed = SignedProposal { proposal: it.proposal, signature: *signature };
        Ok(VerificationResult::from_bool(self.proposal_is_authentic(&signed)))
    }

    async fn verify_signed_vote_extension(
        &self,
        _: &VoteExtensionScope<Daucus>,
        _: &(),
        _: &Signature,
        _: &PublicKey,
    ) -> Result<VerificationResult, Error> {
        Ok(VerificationResult::Invalid)
    }

    async fn verify_validator_proof(&self, _: &ValidatorProof<Daucus>) -> Result<VerificationResult, Error> {
        Ok(VerificationResult::Invalid)
    }
}

/// Runs one of Malachite's certificate checks, which are async in name only.
pub fn at_once<T>(check: impl Future<Output = T>) -> T {
    match pin!(check).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("our signature checks never wait"),
    }
}
