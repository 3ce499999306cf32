//! The key that the database's most private columns are encrypted under, and random tokens.

use anyhow::{Context, anyhow};
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use daucus_keys::random_seed;
use daucus_runtime::value::Hash;
use serde::Serialize;
use serde::de::DeserializeOwned;

const NONCE_BYTES: usize = 24;

pub struct Secret(XChaCha20Poly1305);

impl Secret {
    pub fn new(key: &[u8; 32]) -> Self {
        Self(XChaCha20Poly1305::new(key.into()))
    }

    /// `place` names the row, so that what is copied to another will not open there.
    pub fn seal_bytes(&self, place: &str, bytes: &[u8]) -> anyhow::Result<Vec<u8>> {
        let nonce = &random_seed()?[..NONCE_BYTES];
        let sealed = self.0.encrypt(nonce.try_into()?, Payload { msg: bytes, aad: place.as_bytes() });
        Ok([nonce, &sealed.map_err(|_| anyhow!("encryption failed"))?].concat())
    }

    pub fn open_bytes(&self, place: &str, sealed: &[u8]) -> anyhow::Result<Vec<u8>> {
        let (nonce, msg) = sealed.split_at_checked(NONCE_BYTES).context("an encrypted value is cut short")?;
        let opened = self.0.decrypt(nonce.try_into()?, Payload { msg, aad: place.as_bytes() });
        opened.map_err(|_| anyhow!("an encrypted value is damaged, or secret.key is not this database's"))
    }

    pub fn seal(&self, place: &str, value: &impl Serialize) -> anyhow::Result<Vec<u8>> {
        self.seal_bytes(place, &serde_json::to_vec(value)?)
    }

    pub fn open<T: DeserializeOwned>(&self, place: &str, sealed: &[u8]) -> anyhow::Result<T> {
        // The parser's own message could quote what was encrypted.
        serde_json::from_slice(&self.open_bytes(place, sealed)?)
            .map_err(|_| anyhow!("an encrypted value has the wrong shape"))
    }
}

/// 256 random bits, in hexadecimal.
pub fn new_token() -> anyhow::Result<String> {
    Ok(Hash(random_seed()?).to_string())
}

/// What the database keeps of a token, so that a copy of it lets nobody in.
pub fn digest(token: &str) -> String {
    Hash::of("daucus/gateway-token", token).to_string()
}

pub fn new_uuid() -> anyhow::Result<String> {
    Ok(uuid::Builder::from_random_bytes(Hash(random_seed()?).shortened()).into_uuid().to_string())
}
