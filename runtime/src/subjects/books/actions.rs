//! Binding a decision to what its signer saw.

use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Matter, Table};
use crate::refusal::Refusal;
use crate::state::missing;
use crate::subjects::books::records::Stamp;
use crate::value::Timestamp;

/// How far along the chain was when a decision was made.
#[derive(Clone, Copy)]
pub(crate) enum Seen {
    /// All of the block at this height.
    Block(u64),
    /// All that came before the block of this time.
    Before(Timestamp),
}

impl Seen {
    /// Refuses if `matter` has changed since.
    pub fn must_cover(self, ledger: &Ledger, matter: Matter) -> Outcome {
        if !ledger.rules.changes_are_stamped {
            return Ok(());
        }
        let Stamp { matter, height, at } = match ledger.get(&matter)? {
            Some(stamp) => stamp,
            None => ledger.get(&Matter::Protocol)?.ok_or_else(|| missing(Table::Stamp))?,
        };
        let is_covered = match self {
            Self::Block(seen) => height <= seen,
            Self::Before(time) => at < time,
        };
        require!(is_covered, Refusal::ChangedSince { matter, height });
        Ok(())
    }
}

impl Stamp {
    /// Notes that `matter` has changed in this block.
    pub(crate) fn renew(ledger: &mut Ledger, matter: Matter) -> Outcome {
        if !ledger.rules.changes_are_stamped {
            return Ok(());
        }
        ledger.put(&Self { matter, height: ledger.height, at: ledger.now })
    }
}
