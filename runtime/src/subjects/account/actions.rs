//! Opening, re-keying and freezing accounts, and granting their roles.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Matter, Role};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::{Account, Authority};
use crate::subjects::books::actions::Seen;
use crate::subjects::books::records::Stamp;
use crate::value::{Address, Country, Note, PublicKey};

impl Authority {
    fn check(&self, ledger: &Ledger) -> Outcome {
        require!((1..=self.keys.len()).contains(&self.threshold.into()), Flaw::Threshold);
        require!(!self.keys.repeats(|key| key), Flaw::Repeats);
        ledger.charge_signatures(self.keys.len())?;
        require!(self.keys.iter().all(PublicKey::is_usable), Flaw::UnusableKey);
        Ok(())
    }
}

impl Account {
    pub(crate) fn must_be(&self, role: Role) -> Outcome {
        require!(self.roles.contains(&role), Refusal::MissingRole { account: self.address, role });
        Ok(())
    }

    pub(crate) fn must_own(&self, owner: Address) -> Outcome {
        require!(self.address == owner, Refusal::NotOwner { owner });
        Ok(())
    }

    /// Whether the account at `address` has `role` now.
    pub(crate) fn serves_as(ledger: &Ledger, address: Address, role: Role) -> Outcome<bool> {
        Ok(ledger.load::<Self>(&address)?.roles.contains(&role))
    }

    /// Refuses unless this is `keeper`, or `keeper` has lost the role in which it kept something. The sender must have that
    /// role, as its action checks.
    pub(crate) fn must_be_or_succeed(&self, ledger: &Ledger, keeper: Address, role: Role) -> Outcome {
        if Self::serves_as(ledger, keeper, role)? { self.must_own(keeper) } else { Ok(()) }
    }

    pub(crate) fn open(ledger: &mut Ledger, authority: &Authority, country: Country) -> Outcome<Address> {
        authority.check(ledger)?;
        let address = authority.address();
        ledger.create(&Account { address, country, authority: authority.clone(), roles: Vec::new(), frozen: false })?;
        ledger.emit(Event::AccountOpened { account: address, country, authority: authority.clone() })?;
        Ok(address)
    }

    pub(crate) fn set_authority(ledger: &mut Ledger, address: Address, authority: &Authority) -> Outcome {
        let account: Account = ledger.load(&address)?;
        authority.check(ledger)?;
        ledger.put(&Account { authority: authority.clone(), ..account })?;
        ledger.emit(Event::KeysChanged { account: address, authority: authority.clone() })
    }

    pub(crate) fn grant(ledger: &mut Ledger, address: Address, role: Role) -> Outcome {
        let mut account: Account = ledger.load(&address)?;
        require!(!account.roles.contains(&role), Flaw::NoChange);
        account.roles.push(role);
        account.roles.sort();
        let judges_itself = account.roles.contains(&Role::Verifier) && account.roles.contains(&Role::Operator);
        require!(!judges_itself, Refusal::RolesConflict);

        ledger.put(&account)?;
        ledger.emit(Event::RoleGranted { account: address, role })
    }

    pub(crate) fn revoke(ledger: &mut Ledger, address: Address, role: Role) -> Outcome {
        let mut account: Account = ledger.load(&address)?;
        account.must_be(role)?;
        account.roles.retain(|held| *held != role);
        ledger.put(&account)?;
        ledger.emit(Event::RoleRevoked { account: address, role })
    }

    pub(crate) fn unfreeze(ledger: &mut Ledger, account: Address) -> Outcome {
        Self::set_frozen(ledger, account, false)?;
        ledger.emit(Event::AccountUnfrozen { account })
    }

    fn set_frozen(ledger: &mut Ledger, address: Address, frozen: bool) -> Outcome {
        let account: Account = ledger.load(&address)?;
        require!(account.frozen != frozen, Flaw::NoChange);
        ledger.put(&Account { frozen, ..account })
    }
}

/// Sent by a registrar, to open an account with no roles.
#[apply(input)]
pub struct OpenAccount {
    /// Its first keys and threshold, from which its address is derived.
    pub authority: Authority,
    /// Where its holder is, which decides the symbols that it may receive.
    pub country: Country,
}

impl OpenAccount {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        Account::open(ledger, &self.authority, self.country).map(drop)
    }
}

/// Replaces the sender's own keys. Its address stays.
#[apply(input)]
pub struct RotateKeys {
    /// The keys and threshold that sign for the account from now on.
    pub authority: Authority,
}

impl RotateKeys {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        Account::set_authority(ledger, sender.address, &self.authority)
    }
}

/// Sent by a registrar, to stop an account from acting or receiving. It can still take part in governance.
#[apply(input)]
pub struct FreezeAccount {
    /// It must not be frozen already.
    pub account: Address,
    /// Why it is frozen. Everyone can read it.
    pub reason: Note,
}

impl FreezeAccount {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        Account::set_frozen(ledger, self.account, true)?;
        Stamp::renew(ledger, Matter::Freeze { account: self.account })?;
        ledger.emit(Event::AccountFrozen { account: self.account, reason: self.reason.clone() })
    }
}

/// Sent by a registrar, to let a frozen account act and receive again. It lifts whichever freeze it finds,
/// even one made after it was signed; [`LiftFreeze`] does not.
#[apply(input)]
pub struct UnfreezeAccount {
    /// It must be frozen now.
    pub account: Address,
}

impl UnfreezeAccount {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        Account::unfreeze(ledger, self.account)
    }
}

/// Sent by a registrar, to lift the freeze that it saw, and no later one.
#[apply(input)]
pub struct LiftFreeze {
    /// It must be frozen now.
    pub account: Address,
    /// The height of the latest block that the sender had seen when it decided.
    pub seen: u64,
}

impl LiftFreeze {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        Seen::Block(self.seen).must_cover(ledger, Matter::Freeze { account: self.account })?;
        Account::unfreeze(ledger, self.account)
    }
}

/// Sent by a registrar, to correct an account's country. What the account holds already stays.
#[apply(input)]
pub struct SetCountry {
    /// Any account but the sender's.
    pub account: Address,
    /// Where its holder is, which decides the symbols that it may receive from now on.
    pub country: Country,
}

impl SetCountry {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        let &Self { account, country } = self;
        let known: Account = ledger.load(&account)?;
        require!(account != sender.address, Refusal::OwnWork);
        require!(known.country != country, Flaw::NoChange);

        ledger.put(&Account { country, ..known })?;
        ledger.emit(Event::CountrySet { account, country })
    }
}
