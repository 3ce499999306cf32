//! Who is in touch with us, in which version of the peer protocol, and whom they are in touch with.

use std::collections::BTreeMap;

use daucus_runtime::chain::{Validator, ValidatorSet};
use daucus_runtime::value::{PublicKey, Timestamp};

use super::Peer;
use super::packet::Pulse;

/// Peers announce their tip twice a second. One that has been silent for this long is not counted on.
pub(super) const QUIET_MS: u64 = 4_000;

#[derive(Default)]
struct Contact {
    /// Absent until its first word, which gives its height. Till then we cannot know that we are not behind it.
    heard_at: Option<u64>,
    /// Whether it speaks version 2.
    is_linked: bool,
    /// The validators that it does not hear.
    unheard: Option<Vec<PublicKey>>,
    clock_lead_ms: Option<i64>,
    window_bytes: usize,
}

#[derive(Default)]
pub(super) struct Peers(BTreeMap<Peer, Contact>);

impl Peers {
    pub fn heard(&mut self, peer: Peer, ticks: u64) {
        self.0.entry(peer).or_default().heard_at = Some(ticks);
    }

    pub fn add(&mut self, peer: Peer, is_linked: bool) {
        self.0.insert(peer, Contact { is_linked, ..Contact::default() });
    }

    pub fn forget(&mut self, peer: &Peer) {
        self.0.remove(peer);
    }

    pub fn note_pulse(&mut self, peer: Peer, pulse: Pulse, now: Timestamp) {
        let contact = self.0.entry(peer).or_default();
        contact.window_bytes = pulse.window_bytes as usize;
        contact.unheard = Some(pulse.unheard.into_vec());
        contact.clock_lead_ms = pulse.clock.ms().checked_signed_diff(now.ms());
    }

    /// Every peer that is connected, however quiet.
    pub fn all(&self) -> impl Iterator<Item = Peer> + '_ {
        self.0.keys().copied()
    }

    pub fn is_linked(&self, peer: &Peer) -> bool {
        self.0.get(peer).is_some_and(|contact| contact.is_linked)
    }

    pub fn hears(&self, peer: &Peer, ticks: u64) -> bool {
        self.0.get(peer).and_then(|contact| contact.heard_at).is_some_and(|heard_at| ticks < heard_at + QUIET_MS)
    }

    /// Whether `peer` has said that it does not hear this validator.
    pub fn misses(&self, peer: &Peer, validator: &PublicKey) -> bool {
        self.0.get(peer).and_then(|contact| contact.unheard.as_ref()).is_some_and(|unheard| unheard.contains(validator))
    }

    /// Whether neither we nor any peer that says whom it hears can hear this validator.
    pub fn nobody_hears(&self, validator: &Validator, ticks: u64) -> bool {
        let mut witnesses = self.0.iter().filter(|(peer, _)| self.hears(peer, ticks)).flat_map(|(_, it)| &it.unheard);
        !self.hears(&validator.member.node_key, ticks)
            && witnesses.all(|unheard| unheard.contains(&validator.member.consensus_key))
    }

    /// What it says that its link to us carries in a round trip.
    pub fn window_bytes(&self, peer: &Peer) -> usize {
        self.0.get(peer).map_or(0, |contact| contact.window_bytes)
    }

    /// How far its clock is ahead of ours, less the time that its word took to come.
    pub fn clock_lead_ms(&self, peer: &Peer) -> Option<i64> {
        self.0.get(peer)?.clock_lead_ms
    }
}

/// The validator that runs this peer, if one does.
pub(super) fn validator_at<'a>(set: &'a ValidatorSet, peer: &Peer) -> Option<&'a Validator> {
    set.validators.iter().find(|validator| validator.member.node_key == *peer)
}

/// The voting power of the validators that pass a test.
pub(super) fn power_of(set: &ValidatorSet, counts: impl Fn(&Validator) -> bool) -> u64 {
    set.validators.iter().filter(|validator| counts(validator)).map(|validator| validator.power).sum()
}
