//! The GOV that votes hold in place.

use crate::ledger::{Ledger, Outcome};
use crate::limits;
use crate::subjects::proposal::records::{Ballot, Proposal, Voter};
use crate::value::{Address, Amount, List};

impl Voter {
    pub(crate) fn open_ballots(
        ledger: &Ledger,
        account: Address,
    ) -> Outcome<List<Ballot, { limits::OPEN_VOTES_PER_ACCOUNT }>> {
        let mut open = List::default();
        for ballot in &ledger.get::<Self>(&account)?.map(|voter| voter.ballots).unwrap_or_default() {
            if ledger.load::<Proposal>(&ballot.proposal)?.is_open(ledger.now) {
                open.push(*ballot)?;
            }
        }
        Ok(open)
    }

    pub(crate) fn locked(ledger: &Ledger, account: Address) -> Outcome<Amount> {
        Ok(Self::open_ballots(ledger, account)?.iter().map(|ballot| ballot.weight).max().unwrap_or_default())
    }
}
