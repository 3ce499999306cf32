//! A secret at rest: in the clear, or encrypted with XChaCha20-Poly1305 under a key that Argon2id makes of a
//! passphrase.

use anyhow::{Context, anyhow, ensure};
use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};
use daucus_runtime::value::Bytes;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use super::{AskPassphrase, random_seed};

/// RFC 9106's choice for machines that cannot spare gigabytes.
const COST: Cost = Cost { memory_kib: 64 << 10, passes: 3 };
/// A damaged file must not be able to exhaust the machine.
const HIGHEST_COST: Cost = Cost { memory_kib: 2 << 20, passes: 32 };
const NONCE_BYTES: usize = 24;

/// A key file's passphrase or a hardware module's PIN, wiped from memory when it is dropped.
pub type Passphrase = Zeroizing<String>;

/// How a key file keeps its secret.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Secret {
    /// In the clear, for anyone who can read the file.
    Plain {
        /// The 32 bytes that the key is made from.
        seed: Bytes,
    },
    /// Under a passphrase.
    Encrypted {
        /// The memory and passes that it takes to turn the passphrase into the cipher's key.
        argon2id: Cost,
        /// Random bytes for Argon2id, new for each file.
        salt: Bytes,
        /// Random bytes for XChaCha20-Poly1305, new for each file.
        nonce: Bytes,
        /// The encrypted seed, with its authentication tag.
        ciphertext: Bytes,
    },
    /// Not here at all.
    Pkcs11(super::hsm::HsmKey),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cost {
    memory_kib: u32,
    passes: u32,
}

impl Secret {
    pub(crate) fn seal(seed: &[u8; 32], passphrase: Option<&Passphrase>) -> anyhow::Result<Self> {
        let Some(passphrase) = passphrase else { return Ok(Self::Plain { seed: Bytes(seed.into()) }) };
        let salt = Bytes(random_seed()?.into());
        let nonce = Bytes(random_seed()?[..NONCE_BYTES].into());
        let sealed = cipher(passphrase, COST, &salt)?.encrypt(nonce.0[..].try_into()?, &seed[..]);
        Ok(Self::Encrypted {
            argon2id: COST,
            salt,
            nonce,
            ciphertext: Bytes(sealed.map_err(|_| anyhow!("encryption failed"))?),
        })
    }

    /// The seed, asking for the passphrase only if it is encrypted. It fails for a key in a hardware module.
    pub fn open(&self, passphrase: AskPassphrase) -> anyhow::Result<Zeroizing<[u8; 32]>> {
        let seed = Zeroizing::new(match self {
            Self::Plain { seed } => seed.0.clone(),
            Self::Pkcs11(_) => anyhow::bail!("the key is in a hardware module, which never gives it out"),
            Self::Encrypted { argon2id, salt, nonce, ciphertext } => cipher(&passphrase()?, *argon2id, salt)?
                .decrypt(
                    nonce.0[..].try_into().context("the key file's nonce has the wrong length")?,
                    &ciphertext.0[..],
                )
                .map_err(|_| anyhow!("the passphrase is wrong, or the key file is damaged"))?,
        });
        Ok(Zeroizing::new(seed[..].try_into().context("the key file's secret has the wrong length")?))
    }

    /// How it is kept, in a few words for a list of keys.
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Plain { .. } => "unencrypted",
            Self::Pkcs11(_) => "in an HSM",
            Self::Encrypted { .. } => "encrypted",
        }
    }
}

fn cipher(passphrase: &Passphrase, cost: Cost, salt: &Bytes) -> anyhow::Result<XChaCha20Poly1305> {
    ensure!(
        cost.memory_kib <= HIGHEST_COST.memory_kib && cost.passes <= HIGHEST_COST.passes,
        "the key file's cost is over the limit"
    );
    let mut key = Zeroizing::new([0; 32]);
    Params::new(cost.memory_kib, cost.passes, 1, None)
        .and_then(|params| {
            Argon2::new(Algorithm::Argon2id, Version::V0x13, params).hash_password_into(
                passphrase.as_bytes(),
                &salt.0,
                &mut *key,
            )
        })
        .map_err(|error| anyhow!("the key file's settings are unusable: {error}"))?;
    Ok(XChaCha20Poly1305::new((&*key).into()))
}
