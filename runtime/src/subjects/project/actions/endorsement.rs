//! Endorsing a project, and changing or losing its endorser.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{MeteredIndex, ProjectId, Revocation, Role, Series};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::records::{Benefit, CreditSymbol};
use crate::subjects::project::records::{Project, ProjectTerms};
use crate::value::{Amount, List, Note};

impl Project {
    pub(super) fn endorsed(ledger: &Ledger, id: ProjectId) -> Outcome<Self> {
        let project: Self = ledger.load(&id)?;
        require!(project.is_endorsed(ledger)?, Refusal::NotEndorsed { project: id });
        Ok(project)
    }

    fn is_endorsed(&self, ledger: &Ledger) -> Outcome<bool> {
        Ok(Account::serves_as(ledger, self.endorser, Role::Endorser)? && self.revocation.is_none())
    }

    /// Every endorsement that the project of these terms has had, withdrawn ones too.
    pub(super) fn endorsements(ledger: &Ledger, terms: &ProjectTerms) -> Outcome<Vec<Self>> {
        let span = MeteredIndex::ProjectsByName.span(&terms.name_key());
        let mut namesakes = ledger.scan::<Self>(&span).collect::<Outcome<Vec<_>>>()?;
        namesakes.retain(|other| other.terms.is_same_project(terms));
        Ok(namesakes)
    }

    pub(crate) fn hand_over(ledger: &mut Ledger, id: ProjectId, endorser: &Account) -> Outcome {
        endorser.must_be(Role::Endorser)?;
        let project: Self = ledger.load(&id)?;
        require!(project.revocation.is_none(), Refusal::NotEndorsed { project: id });
        require!(project.endorser != endorser.address, Flaw::NoChange);
        require!(project.terms.account != endorser.address, Refusal::OwnWork);

        ledger.put(&Self { endorser: endorser.address, ..project })?;
        ledger.emit(Event::EndorserChanged { project: id, endorser: endorser.address })
    }

    /// The project issues no more. What it has issued stands until its certificates are revoked.
    pub(crate) fn revoke(ledger: &mut Ledger, id: ProjectId, reason: &Note) -> Outcome {
        let project: Self = ledger.load(&id)?;
        require!(project.revocation.is_none(), Refusal::NotEndorsed { project: id });
        ledger.put(&Self { revocation: Some(Revocation { at: ledger.now, reason: reason.clone() }), ..project })?;
        ledger.emit(Event::ProjectRevoked { project: id, reason: reason.clone() })
    }
}

/// Sent by an endorser, to admit a removal project, whose reports can then be approved.
#[apply(input)]
pub struct EndorseProject {
    /// What the sender vouches for. They can never be changed. If the project has been endorsed before, what was
    /// approved for it then still counts.
    pub terms: ProjectTerms,
}

impl EndorseProject {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        let terms = self.terms.clone();
        let account = terms.account;
        let symbol = terms.symbol.clone();
        let cap = terms.cap.in_range()?;
        ledger.load::<Account>(&account)?;
        require!(CreditSymbol::native(ledger, &symbol)?.benefit == Benefit::Removal, Flaw::WrongBenefit);

        require!(account != sender.address || !ledger.rules.interests_are_kept_apart, Refusal::OwnWork);
        require!(terms.durability_years > 0 || !ledger.rules.reports_have_one_vintage, Flaw::NoDurability);
        if ledger.rules.projects_have_an_identity {
            for earlier in Project::endorsements(ledger, &terms)? {
                require!(!earlier.is_endorsed(ledger)?, Refusal::AlreadyEndorsed { project: earlier.id });
            }
        }

        let id = ProjectId(ledger.next_number(Series::Project)?);
        let endorser = sender.address;
        let periods = List::default();
        let approved = Amount::ZERO;
        ledger.put(&Project { id, terms, endorser, periods, approved, revocation: None })?;
        ledger.emit(Event::ProjectEndorsed { project: id, account, symbol, cap })
    }
}

/// Sent by a project's endorser, to stop it from issuing for good. What it has issued stands.
#[apply(input)]
pub struct WithdrawEndorsement {
    /// One that the sender endorsed, and that is not revoked.
    pub project: ProjectId,
    /// Why it is withdrawn. Everyone can read it.
    pub reason: Note,
}

impl WithdrawEndorsement {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        sender.must_own(ledger.load::<Project>(&self.project)?.endorser)?;
        Project::revoke(ledger, self.project, &self.reason)
    }
}

/// Sent by an endorser, to answer for a project whose own endorser has lost that role. Its reports go on as they were.
#[apply(input)]
pub struct AdoptProject {
    /// One that is not revoked.
    pub project: ProjectId,
}

impl AdoptProject {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Endorser)?;
        sender.must_be_or_succeed(ledger, ledger.load::<Project>(&self.project)?.endorser, Role::Endorser)?;
        Project::hand_over(ledger, self.project, sender)
    }
}
