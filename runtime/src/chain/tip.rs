//! Where the chain stands.

use super::Header;
use crate::ledger::Occasion;
use crate::rules::Rules;
use crate::state::{Fault, State};
use crate::subjects::books::records::Clock;
use crate::subjects::settings::records::{Parameters, Protocol, Upgrade};
use crate::subjects::validator::records::ValidatorSet;
use crate::value::Timestamp;

/// The latest header, with what its state says about the next block.
#[derive(Clone, Debug)]
pub struct Tip {
    /// That of the block which the next must follow.
    pub header: Header,
    /// Those who vote on the next block.
    pub validators: ValidatorSet,
    /// The settings as the latest block left them.
    pub parameters: Parameters,
    /// The version of the rules, with any upgrade that governance has scheduled.
    pub protocol: Protocol,
}

impl Tip {
    /// The protocol of the block after it.
    pub fn next_protocol(&self) -> u32 {
        self.protocol.version_at(self.next_height())
    }

    /// Gathers the tip from `state`, which must be the one that the block of `header` left.
    pub fn read(state: &dyn State, header: Header) -> Result<Self, Fault> {
        Ok(Self {
            header,
            validators: state.expect(&())?,
            parameters: state.expect(&())?,
            protocol: state.expect(&())?,
        })
    }

    /// The height of the block that is still to be decided.
    pub fn next_height(&self) -> u64 {
        self.header.height + 1
    }

    /// The time for a block made when a clock reads `now`: always later than its parent's.
    pub fn next_time(&self, now: Timestamp) -> Timestamp {
        now.max(self.header.time.plus_ms(1))
    }

    /// The upgrade that this release cannot follow, if the next block is under it.
    pub fn unknown_upgrade(&self) -> Option<&Upgrade> {
        let is_unknown = Rules::of(self.next_protocol()).is_none();
        self.protocol.upgrade.as_ref().filter(|_| is_unknown)
    }

    /// The next block, if it is made at `time`.
    pub(crate) fn next_block(&self, time: Timestamp) -> Result<Occasion, Fault> {
        let clock = Clock { height: self.next_height(), time };
        Ok(Occasion { chain: self.header.chain, clock, rules: self.protocol.rules_at(clock.height)? })
    }
}
