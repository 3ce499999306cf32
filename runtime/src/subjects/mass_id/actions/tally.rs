//! Keeping the monthly tallies in step with the MassIDs that they add up.

use crate::ledger::{Ledger, Outcome};
use crate::state::Record;
use crate::subjects::participant::records::Tally;
use crate::value::Amount;

impl Tally {
    /// Takes out what a MassID added `before` a change, and puts in what it adds `after`.
    pub(crate) fn restate(ledger: &mut Ledger, before: &[Self], after: &[Self]) -> Outcome {
        for part in before.iter().filter(|part| !after.contains(part)) {
            let total = Self::total_at(ledger, part)?.minus(part.total)?;
            ledger.put(&Self { total, ..*part })?;
        }
        for part in after.iter().filter(|part| !before.contains(part)) {
            let total = Self::total_at(ledger, part)?.plus(part.total)?;
            ledger.put(&Self { total, ..*part })?;
        }
        Ok(())
    }

    fn total_at(ledger: &Ledger, part: &Self) -> Outcome<Amount> {
        Ok(ledger.get::<Self>(&part.key())?.map_or(Amount::ZERO, |tally| tally.total))
    }
}
