//! A transaction on its way between signers.

use std::path::Path;

use anyhow::{Context, ensure};
use daucus_runtime::account::Authority;
use daucus_runtime::chain::Transaction;
use daucus_runtime::value::PublicKey;
use serde::{Deserialize, Serialize};

use crate::table::read_text;

const FORMAT: u32 = 1;

/// A transaction with the signatures that it has so far.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransactionFile {
    format: u32,
    /// The sender's keys when the file was made, so that an offline signer can see who must still sign. It is not
    /// signed: the chain goes by its own record.
    pub authority: Authority,
    /// What is signed, and by whom.
    pub transaction: Transaction,
}

impl TransactionFile {
    pub(super) fn new(authority: Authority, transaction: Transaction) -> Self {
        Self { format: FORMAT, authority, transaction }
    }

    /// Refuses a file that was changed after a key signed it.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Self::parse(&read_text(path)?)
            .with_context(|| format!("{} is not a transaction that can be used", path.display()))
    }

    fn parse(json: &str) -> anyhow::Result<Self> {
        let file: Self = serde_json::from_str(json)?;
        ensure!(file.format == FORMAT, "it has format {}, and this release reads format {FORMAT}", file.format);
        let id = file.transaction.body.id();
        for signed in &file.transaction.signatures {
            ensure!(signed.key.verifies(&id, &signed.signature), "it was changed after key {} signed it", signed.key);
        }
        Ok(file)
    }

    /// Writes it whole or not at all.
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        daucus_keys::write_atomically(path, (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    /// The keys that have signed.
    pub fn signers(&self) -> Vec<PublicKey> {
        self.transaction.signatures.iter().map(|signed| signed.key).collect()
    }

    /// The keys of the sender that have not.
    pub fn yet_to_sign(&self) -> Vec<PublicKey> {
        self.authority.keys.iter().copied().filter(|key| !self.signers().contains(key)).collect()
    }

    /// How many more must sign before it can be sent.
    pub fn signatures_missing(&self) -> usize {
        usize::from(self.authority.threshold).saturating_sub(self.authority.keys.len() - self.yet_to_sign().len())
    }
}
