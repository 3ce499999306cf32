//! The user's keys, and the passphrase that opens them.

use std::cell::OnceCell;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use daucus_keys::{KeyFile, KeyFolder, Passphrase};
use daucus_runtime::account::Authority;
use daucus_runtime::value::{Address, PublicKey, Signer};

pub struct Keystore {
    pub folder: KeyFolder,
    passphrase_file: Option<PathBuf>,
    passphrase: OnceCell<Passphrase>,
    keys: OnceCell<Vec<(String, KeyFile)>>,
}

/// The account that a name stands for.
pub fn address_of(key: &KeyFile) -> Option<Address> {
    key.account.or(key.public_key.map(|key| Authority::single(key).address()))
}

impl Keystore {
    pub fn new(folder: PathBuf, passphrase_file: Option<PathBuf>) -> Self {
        Self { folder: KeyFolder::new(folder), passphrase_file, passphrase: OnceCell::new(), keys: OnceCell::new() }
    }

    /// Another folder, with this one's passphrase file unless it has its own.
    pub fn another(&self, folder: Option<PathBuf>, passphrase_file: Option<PathBuf>) -> Self {
        Self::new(folder.unwrap_or_else(|| self.folder.path().into()), passphrase_file.or(self.passphrase_file.clone()))
    }

    pub fn keys(&self) -> &[(String, KeyFile)] {
        self.keys.get_or_init(|| self.folder.list())
    }

    pub fn named(&self, name: &str) -> anyhow::Result<KeyFile> {
        self.folder.get(name)?.with_context(|| {
            format!("there is no key named {name:?} in {}; `daucus keys list` shows them", self.folder.path().display())
        })
    }

    /// A key's name, or a public key in hexadecimal.
    pub fn public_key(&self, text: &str) -> anyhow::Result<PublicKey> {
        text.parse()
            .or_else(|_| self.named(text)?.public_key.with_context(|| format!("{text} names an account, not a key")))
    }

    pub fn signer(&self, name: &str) -> anyhow::Result<Arc<dyn Signer>> {
        Ok(self
            .named(name)?
            .signer(&|| self.passphrase())
            .with_context(|| format!("cannot sign with key {name}"))?
            .into())
    }

    pub fn has_passphrase_file(&self) -> bool {
        self.passphrase_file.is_some()
    }

    /// Asked for once, however many keys it opens.
    pub fn passphrase(&self) -> anyhow::Result<Passphrase> {
        if let Some(known) = self.passphrase.get() {
            return Ok(known.clone());
        }
        let given = match &self.passphrase_file {
            Some(path) => Passphrase::new(daucus_keys::read_small_file(path)?.trim_end_matches(['\r', '\n']).into()),
            None => ask("Passphrase: ")?,
        };
        ensure!(!given.is_empty(), "the passphrase is empty");
        Ok(self.passphrase.get_or_init(|| given).clone())
    }

    /// What to encrypt a new key with: nothing in a testnet's folder.
    pub fn new_passphrase(&self) -> anyhow::Result<Option<Passphrase>> {
        if self.folder.is_sandbox() {
            return Ok(None);
        }
        let passphrase = self.passphrase()?;
        ensure!(self.has_passphrase_file() || ask("The same again: ")? == passphrase, "the two passphrases differ");
        Ok(Some(passphrase))
    }
}

fn ask(prompt: &str) -> anyhow::Result<Passphrase> {
    ensure!(
        std::io::stdin().is_terminal(),
        "a passphrase is needed, and there is no terminal to ask at; use --passphrase-file"
    );
    Ok(Passphrase::new(rpassword::prompt_password(prompt)?))
}
