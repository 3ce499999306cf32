//! Which validators are voting.
//!
//! A commit holds only the first signatures that made a quorum, so it alone would make the most distant validator look
//! absent. Every vote that we hear counts, late or nil.

use std::collections::BTreeMap;

use daucus_runtime::chain::{Commit, Tip};
use daucus_runtime::value::PublicKey;

/// A validator's votes may trail the chain by this many heights before it has missed one.
const LEEWAY: u64 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Register {
    /// The latest height at which we have seen it vote.
    pub last_signed: Option<u64>,
    pub missed_blocks: u64,
}

pub(super) struct Attendance {
    records: BTreeMap<PublicKey, Register>,
    /// Our height when we began to watch.
    since: u64,
    /// How many rounds the blocks that we have seen took.
    pub rounds: u64,
}

impl Attendance {
    pub fn new(height: u64) -> Self {
        Self { records: BTreeMap::new(), since: height, rounds: 0 }
    }

    pub fn of(&self, validator: &PublicKey) -> Register {
        self.records.get(validator).copied().unwrap_or_default()
    }

    pub fn note_vote(&mut self, validator: PublicKey, height: u64) {
        let record = self.records.entry(validator).or_default();
        record.last_signed = record.last_signed.max(Some(height));
    }

    /// Notes the commit that made `tip`. Nobody misses a block that was made while we were not listening.
    pub fn note_commit(&mut self, tip: &Tip, commit: &Commit, was_listening: bool) {
        let height = tip.header.height;
        if height > self.since {
            self.rounds += u64::from(commit.round) + 1;
        }
        for signed in commit.signatures.iter() {
            self.note_vote(signed.key, height);
        }
        self.records.retain(|key, _| tip.validators.get(key).is_some());
        if !was_listening {
            self.since = height;
        }
        for validator in &tip.validators.validators {
            let key = validator.member.consensus_key;
            if self.has_lapsed(&key, validator.since, height) {
                self.records.entry(key).or_default().missed_blocks += 1;
            }
        }
    }

    /// Whether a validator in office since `since` has voted at none of the last few heights before `height`.
    pub fn has_lapsed(&self, validator: &PublicKey, since: u64, height: u64) -> bool {
        self.of(validator).last_signed.unwrap_or_default().max(self.since).max(since) + LEEWAY < height
    }
}
