//! A member's own list of businesses, which gives the chain's hashes their names back.

use std::collections::HashMap;
use std::path::Path;

use anyhow::ensure;
use daucus_genesis::ParticipantKey;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::reward::Payee;
use daucus_runtime::value::{Address, Name};

use crate::table::Kind::Text;
use crate::table::Presence::Optional;
use crate::table::{Column, Conventions, Sheet};

const COLUMNS: &[Column] = &[
    Column("participant", Text, Optional),
    Column("name|nome", Text, Optional),
    Column("tax_number|tax id|cnpj|cpf", Text, Optional),
];

/// The name of each participant that a member knows. It never leaves the member's machine.
#[derive(Default)]
pub struct NameList {
    participants: HashMap<ParticipantId, Name>,
    accounts: HashMap<Address, String>,
}

impl NameList {
    /// Reads a table with any of the columns `participant`, `name` and `tax_number`. Batches may call a business by any.
    pub fn read(path: &Path, key: &ParticipantKey, conventions: &Conventions) -> anyhow::Result<Self> {
        let table = Sheet::open(path, COLUMNS, conventions)?;
        ensure!(COLUMNS.iter().any(|column| table.has(column.name())), "{} has no column of names", path.display());
        let rows = table.each(|row| {
            let cells = ["name", "participant", "tax_number"].map(|column| row.text::<Name>(column).optional());
            Some(cells.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect::<Vec<_>>())
        })?;
        let mut names = HashMap::new();
        for spellings in rows {
            for id in spellings.iter().filter_map(|spelling| key.id(spelling).ok()) {
                names.entry(id).or_insert_with(|| spellings[0].clone());
            }
        }
        Ok(Self { participants: names, accounts: HashMap::new() })
    }

    /// Absent for a business that is not on the list.
    pub fn name_of(&self, id: &ParticipantId) -> Option<&Name> {
        self.participants.get(id)
    }

    /// Its name or, failing that, its id.
    pub fn called(&self, id: &ParticipantId) -> String {
        self.name_of(id).map_or_else(|| id.to_string(), ToString::to_string)
    }

    /// Every business that it names.
    pub fn participants(&self) -> impl Iterator<Item = (&ParticipantId, &Name)> {
        self.participants.iter()
    }

    /// Gives a business a name, unless it has one.
    pub fn name_participant(&mut self, id: ParticipantId, name: Name) {
        self.participants.entry(id).or_insert(name);
    }

    /// Gives an account a name too, unless it has one.
    pub fn name_account(&mut self, address: Address, name: String) {
        self.accounts.entry(address).or_insert(name);
    }

    /// Its name or, failing that, its address.
    pub fn account(&self, address: &Address) -> String {
        self.accounts.get(address).cloned().unwrap_or_else(|| address.to_string())
    }

    /// Its address, after its name if it has one. A name is only the user's own word.
    pub(crate) fn with_address(&self, address: &Address) -> String {
        self.accounts.get(address).map_or_else(|| address.to_string(), |name| format!("{name} ({address})"))
    }

    /// As [`NameList::called`] or [`NameList::account`].
    pub fn payee(&self, payee: &Payee) -> String {
        match payee {
            Payee::Participant(id) => self.called(id),
            Payee::Account(address) => self.account(address),
        }
    }

    /// Whether it names no business.
    pub fn is_empty(&self) -> bool {
        self.participants.is_empty()
    }
}
