//! Ed25519 keys and signatures. Only hashes are signed.

use ed25519_dalek::{Signer as _, SigningKey, VerifyingKey};

use super::Hash;

hex_bytes!(
    /// An ed25519 public key.
    PublicKey,
    32,
    "a public key of 64 hexadecimal digits"
);

hex_bytes!(
    /// An ed25519 signature.
    Signature,
    64,
    "a signature of 128 hexadecimal digits"
);

impl PublicKey {
    /// The strict check, for every signature but those of transactions from protocol 2 on. Other checks accept other
    /// sets of signatures, and validators that disagreed on one would fork.
    pub fn verifies(&self, digest: &Hash, signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(&signature.0);
        VerifyingKey::from_bytes(&self.0).is_ok_and(|key| key.verify_strict(&digest.0, &signature).is_ok())
    }

    /// Whether any signature could ever pass under this key.
    pub(crate) fn is_usable(&self) -> bool {
        VerifyingKey::from_bytes(&self.0).is_ok_and(|key| !key.is_weak())
    }
}

/// An ed25519 secret key, wiped from memory when dropped.
#[derive(Clone)]
pub struct SecretKey(SigningKey);

impl SecretKey {
    /// The key that these bytes always give. They must be random and kept secret.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(seed))
    }

    /// The secret bytes that the key can be made again from.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }

    /// The key that its signatures are checked with.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// Signs the 32 bytes of `digest`. The same digest always gives the same signature.
    pub fn sign(&self, digest: &Hash) -> Signature {
        Signature(self.0.sign(&digest.0).to_bytes())
    }
}

/// Something that holds a secret key: this process, or a hardware module.
pub trait Signer: Send + Sync {
    /// The key that its signatures are checked with.
    fn public_key(&self) -> PublicKey;

    /// Signs the 32 bytes of `digest`, which can fail if the key is held outside this process.
    fn try_sign(&self, digest: &Hash) -> Result<Signature, SignerError>;
}

/// Why a [`Signer`] gave no signature, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the signer failed: {0}")]
pub struct SignerError(pub String);

impl Signer for SecretKey {
    fn public_key(&self) -> PublicKey {
        self.public_key()
    }

    fn try_sign(&self, digest: &Hash) -> Result<Signature, SignerError> {
        Ok(self.sign(digest))
    }
}
