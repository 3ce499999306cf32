//! A folder of account keys, one file a name.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daucus_genesis::ParticipantKey;
use daucus_runtime::value::SecretKey;

use super::{AskPassphrase, KeyFile, Passphrase};
use crate::write_atomically;

const NAME_BYTES: usize = 48;

/// A folder that gives account keys their names, and holds the members' participant key.
#[derive(Clone, Debug)]
pub struct KeyFolder(PathBuf);

impl KeyFolder {
    /// Names the folder, without making or reading it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder itself, as it was given.
    pub fn path(&self) -> &Path {
        &self.0
    }

    fn file(&self, name: &str) -> anyhow::Result<PathBuf> {
        let fits = name.len() <= NAME_BYTES
            && name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'));
        ensure!(
            fits,
            "{name:?} cannot name a key: use up to {NAME_BYTES} letters, digits, dots, hyphens and underscores"
        );
        Ok(self.0.join(format!("{name}.json")))
    }

    /// The key of that name, or `None` if there is none or no key could be so named.
    pub fn get(&self, name: &str) -> anyhow::Result<Option<KeyFile>> {
        self.file(name).ok().filter(|path| path.exists()).map(|path| KeyFile::read(&path)).transpose()
    }

    /// Fails if the name is taken, or is not fit to name a key.
    pub fn check_unused(&self, name: &str) -> anyhow::Result<()> {
        ensure!(!self.file(name)?.exists(), "there is already a key named {name} in {}", self.0.display());
        Ok(())
    }

    /// Saves a key under a name that is not yet taken.
    pub fn add(&self, name: &str, key: &KeyFile) -> anyhow::Result<()> {
        self.check_unused(name)?;
        key.create(&self.file(name)?)
    }

    /// Every key, by name. Files that are not keys are passed over.
    pub fn list(&self) -> Vec<(String, KeyFile)> {
        let entries = std::fs::read_dir(&self.0).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
        let mut keys: Vec<_> = names.filter_map(|name| Some((name.clone(), self.get(&name).ok()??))).collect();
        keys.sort_by(|(a, _), (b, _)| a.cmp(b));
        keys
    }

    fn sandbox_marker(&self) -> PathBuf {
        self.0.join("UNENCRYPTED")
    }

    /// Whether this is a testnet's folder, where new keys get no passphrase.
    pub fn is_sandbox(&self) -> bool {
        self.sandbox_marker().exists()
    }

    /// Marks the folder as a testnet's, so that new keys get no passphrase.
    pub fn mark_as_sandbox(&self) -> anyhow::Result<()> {
        write_atomically(&self.sandbox_marker(), b"These keys are for a local test network. They are not encrypted.\n")
    }

    fn participant_key_file(&self) -> PathBuf {
        self.0.join("participants.key")
    }

    /// The key that the members share, to hash participants' names with.
    pub fn participant_key(&self, passphrase: AskPassphrase) -> anyhow::Result<ParticipantKey> {
        let path = self.participant_key_file();
        ensure!(
            path.exists(),
            "{} has no participant key; get the members' with `daucus keys participants import`",
            self.0.display()
        );
        let key = KeyFile::read(&path)?.secret_key(passphrase).context("cannot open the participant key")?;
        Ok(ParticipantKey(*key.seed()))
    }

    /// Saves the members' shared key, encrypted if there is a passphrase. It never replaces one.
    pub fn set_participant_key(&self, key: &ParticipantKey, passphrase: Option<&Passphrase>) -> anyhow::Result<()> {
        KeyFile::of(&SecretKey::from_seed(&key.0), passphrase)?.create(&self.participant_key_file())
    }
}
