//! Key files, for nodes and for accounts alike, and the folder that gives account keys their names.

mod files;
mod folder;
mod hsm;
mod sealed;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use daucus_runtime::value::{Address, PublicKey, SecretKey, Signer};
pub use files::{read_small_file, read_versioned, write_atomically};
pub use folder::KeyFolder;
pub use sealed::{Passphrase, Secret};
use serde::{Deserialize, Serialize};

use crate::files::write_secret;

const FORMAT: u32 = 1;

/// Asks for the passphrase, only when something turns out to need one.
pub type AskPassphrase<'a> = &'a dyn Fn() -> anyhow::Result<Passphrase>;

/// A key as it is kept on disk, or just the public name of a key or an account.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyFile {
    format: u32,
    /// Absent in a file that only names an account.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public_key: Option<PublicKey>,
    /// The account that the name stands for, where that is not the one that this key alone would open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<Address>,
    /// Absent in a file that only names someone else's key or account.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<Secret>,
}

/// Fresh bytes from the operating system's secure source of randomness.
pub fn random_seed() -> anyhow::Result<[u8; 32]> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| anyhow::anyhow!("the system gave no random numbers: {error}"))?;
    Ok(seed)
}

/// A new signing key, from a [`random_seed`].
pub fn random_key() -> anyhow::Result<SecretKey> {
    Ok(SecretKey::from_seed(&zeroize::Zeroizing::new(random_seed()?)))
}

impl KeyFile {
    /// Encrypted if there is a passphrase.
    pub fn of(key: &SecretKey, passphrase: Option<&Passphrase>) -> anyhow::Result<Self> {
        Ok(Self { secret: Some(Secret::seal(key.seed(), passphrase)?), ..Self::naming(Some(key.public_key()), None) })
    }

    /// A new key inside a PKCS#11 token.
    pub fn in_hsm(module: PathBuf, token: String, pin: AskPassphrase) -> anyhow::Result<Self> {
        let (key, public_key) = hsm::HsmKey::generate(module, token, pin)?;
        Ok(Self { secret: Some(Secret::Pkcs11(key)), ..Self::naming(Some(public_key), None) })
    }

    /// A file with no secret, which only names a key, an account or both.
    pub fn naming(public_key: Option<PublicKey>, account: Option<Address>) -> Self {
        Self { format: FORMAT, public_key, account, secret: None }
    }

    /// Reads a key file, leaving its secret sealed.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        read_versioned(path, FORMAT, "key file")
    }

    /// Refuses to replace a file: a key that is overwritten is gone.
    pub fn create(&self, path: &Path) -> anyhow::Result<()> {
        ensure!(!path.exists(), "{} already exists", path.display());
        write_secret(path, zeroize::Zeroizing::new(serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    /// The key itself, for uses that a hardware module cannot serve.
    pub fn secret_key(&self, passphrase: AskPassphrase) -> anyhow::Result<SecretKey> {
        let Some(secret) = &self.secret else { bail!("the file names a key, but does not hold it") };
        let key = SecretKey::from_seed(&*secret.open(passphrase)?);
        ensure!(Some(key.public_key()) == self.public_key, "the file's secret does not match its public key");
        Ok(key)
    }

    /// Opens the key for signing, whether it is in the file or in a hardware module.
    pub fn signer(&self, passphrase: AskPassphrase) -> anyhow::Result<Box<dyn Signer>> {
        match (&self.secret, self.public_key) {
            (Some(Secret::Pkcs11(key)), Some(public_key)) => key.signer(public_key, passphrase),
            _ => Ok(Box::new(self.secret_key(passphrase)?)),
        }
    }
}
