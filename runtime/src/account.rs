//! Accounts: who may send transactions, with which keys, in which roles.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::state::{Index, IndexEntries, Record, Table};
use crate::value::{Address, Country, Hash, List, Note, PublicKey, listed};

/// What governance has trusted an account to do.
#[apply(word)]
pub enum Role {
    Registrar = 1,
    Integrator = 2,
    Verifier = 3,
    Endorser = 4,
    Operator = 5,
    Treasurer = 6,
    Bridge = 7,
    Pauser = 8,
}

/// Any `threshold` of these distinct keys speak for an account.
#[apply(input)]
pub struct Authority {
    pub threshold: u8,
    pub keys: List<PublicKey, { limits::KEYS_PER_ACCOUNT }>,
}

impl Authority {
    pub fn single(key: PublicKey) -> Self {
        Self { threshold: 1, keys: [key].into() }
    }

    /// The address of an account opened with this authority, in whichever order the keys are listed.
    pub fn address(&self) -> Address {
        let mut keys = self.keys.to_vec();
        keys.sort();
        Address(Hash::of("daucus/address", &(self.threshold, keys)).shortened())
    }

    fn check(&self, ledger: &Ledger) -> Outcome {
        require!((1..=self.keys.len()).contains(&self.threshold.into()), Flaw::Threshold);
        require!(!self.keys.repeats(|key| key), Flaw::Repeats);
        ledger.charge_signatures(self.keys.len())?;
        require!(self.keys.iter().all(PublicKey::is_usable), Flaw::UnusableKey);
        Ok(())
    }
}

impl std::fmt::Display for Authority {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &*self.keys {
            [key] => write!(f, "the key {key}"),
            keys => write!(f, "any {} of the keys {}", self.threshold, listed(keys)),
        }
    }
}

#[apply(data)]
pub struct Account {
    pub address: Address,
    pub country: Country,
    pub authority: Authority,
    pub roles: Vec<Role>,
    /// A frozen account can neither act nor receive, except to take part in governance.
    pub frozen: bool,
}

impl Record for Account {
    const TABLE: Table = Table::Account;
    type Key = Address;

    fn key(&self) -> Address {
        self.address
    }

    fn index(&self, entries: &mut IndexEntries) {
        self.authority.keys.iter().for_each(|key| entries.add(Index::AccountsByKey, key));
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

#[apply(input)]
pub struct OpenAccount {
    pub authority: Authority,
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
    pub authority: Authority,
}

impl RotateKeys {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        Account::set_authority(ledger, sender.address, &self.authority)
    }
}

#[apply(input)]
pub struct FreezeAccount {
    pub account: Address,
    pub reason: Note,
}

impl FreezeAccount {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        Account::set_frozen(ledger, self.account, true)?;
        ledger.emit(Event::AccountFrozen { account: self.account, reason: self.reason.clone() })
    }
}

#[apply(input)]
pub struct UnfreezeAccount {
    pub account: Address,
}

impl UnfreezeAccount {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Registrar)?;
        Account::unfreeze(ledger, self.account)
    }
}
