//! Admitting and dismissing validators.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::Table;
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::validator::records::{Candidate, SignedVote, Validator, ValidatorSet};
use crate::value::PublicKey;

impl ValidatorSet {
    pub(crate) fn admit(ledger: &mut Ledger, candidate: &Candidate, power: u64) -> Outcome {
        let member = &candidate.member;
        require!((1..=limits::VALIDATOR_POWER).contains(&power), Flaw::ValidatorPower);
        ledger.charge_signatures(2)?;
        let chain = (ledger.height > 0).then_some(&ledger.chain);
        require!(candidate.consents_to(chain), Refusal::NoConsent { validator: member.consensus_key });

        let mut set: Self = ledger.only()?;
        // Among three or more, a newcomer with a third of the power could stop the chain alone.
        require!(set.validators.len() < 3 || power * 2 < set.total_power(), Flaw::ValidatorPower);
        if ledger.rules.newcomers_count_together {
            let seated = set.validators.iter().filter(|validator| validator.since <= ledger.height);
            let seated_power: u64 = seated.clone().map(|validator| validator.power).sum();
            let new_power = set.total_power() - seated_power + power;
            require!(seated.count() < 3 || new_power * 2 < seated_power, Flaw::ValidatorPower);
        }
        set.validators.push(Validator { member: member.clone(), power, since: ledger.height + 1 })?;
        let repeats =
            set.validators.repeats(|v| v.member.consensus_key) || set.validators.repeats(|v| v.member.node_key);
        require!(!repeats, Refusal::AlreadyExists { table: Table::Validators, id: member.consensus_key.to_string() });

        ledger.put(&set)?;
        ledger.emit(Event::ValidatorAdded { member: member.clone(), power })
    }

    pub(crate) fn dismiss(ledger: &mut Ledger, key: &PublicKey) -> Outcome {
        let mut set: Self = ledger.only()?;
        set.serving(key)?;
        require!(set.validators.len() > 1, Refusal::LastValidator);

        set.validators.retain(|validator| validator.member.consensus_key != *key);
        ledger.put(&set)?;
        ledger.emit(Event::ValidatorRemoved { validator: *key })
    }
}

/// Shows that a validator signed two conflicting votes, which removes it. Anyone may send it.
#[apply(input)]
#[derive(Copy)]
pub struct ReportEquivocation {
    /// A vote that the validator signed in its present term.
    pub first: SignedVote,
    /// Its vote of the same kind, height and round, with a different `block`.
    pub second: SignedVote,
}

impl ReportEquivocation {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let vote = self.first.vote;
        ledger.charge_signatures(2)?;
        let authentic = self.first.is_authentic(&ledger.chain) && self.second.is_authentic(&ledger.chain);
        require!(authentic && vote.conflicts_with(&self.second.vote), Flaw::NotEquivocation);
        let since = ledger.only::<ValidatorSet>()?.serving(&vote.validator)?.since;
        require!(vote.height >= since, Refusal::StaleEvidence { height: vote.height, since });

        ledger.emit(Event::EquivocationProven { validator: vote.validator, height: vote.height })?;
        ValidatorSet::dismiss(ledger, &vote.validator)
    }
}
