//! Accounts and their keys.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{Index, Role, Table};
use crate::state::{IndexEntries, Record};
use crate::value::{Address, Country, Hash, List, PublicKey, listed};

/// Any `threshold` of these distinct keys speak for an account.
#[apply(input)]
pub struct Authority {
    /// How many of the keys must sign: from one to all of them.
    pub threshold: u8,
    /// Ed25519 public keys, each listed once.
    pub keys: List<PublicKey, { limits::KEYS_PER_ACCOUNT }>,
}

impl Authority {
    /// The authority of one key that signs alone.
    pub fn single(key: PublicKey) -> Self {
        Self { threshold: 1, keys: [key].into() }
    }

    /// The address of an account opened with this authority, in whichever order the keys are listed.
    pub fn address(&self) -> Address {
        let mut keys = self.keys.to_vec();
        keys.sort();
        Address(Hash::of("daucus/address", &(self.threshold, keys)).shortened())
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

/// A sender of transactions, and a holder of credits, USDC and GOV.
#[apply(data)]
pub struct Account {
    /// Derived from its first keys and threshold. It stays when they change.
    pub address: Address,
    /// Set by a registrar. It decides the symbols that it may receive.
    pub country: Country,
    /// The keys that sign for it now.
    pub authority: Authority,
    /// What governance has trusted it to do.
    pub roles: Vec<Role>,
    /// A frozen account can neither act nor receive, except in governance and to take back its own permissions.
    pub frozen: bool,
}

impl Record for Account {
    const TABLE: Table = Table::Account;
    type Key = Address;

    fn key(&self) -> Address {
        self.address
    }

    fn index(&self, entries: &mut IndexEntries) {
        for key in self.authority.keys.iter() {
            entries.add(Index::AccountsByKey, key);
        }
        for role in &self.roles {
            entries.add(Index::AccountsByRole, role);
        }
    }
}
