//! Domain-separated BLAKE3 hashes.

use borsh::BorshSerialize;

hex_bytes!(
    /// A BLAKE3 hash, or the root of a Merkle tree.
    Hash,
    32,
    "a hash of 64 hexadecimal digits"
);

impl Hash {
    /// Stands where there is nothing to hash, as for the parent of block 0.
    pub const ZERO: Self = Self([0; 32]);

    /// Hashes `domain`, a zero byte, and the encoding of `value`. No two uses share a domain, so a hash or a
    /// signature made for one purpose never serves another.
    pub fn of(domain: &str, value: &(impl BorshSerialize + ?Sized)) -> Self {
        Self::of_bytes(domain, &super::encode(value))
    }

    /// As [`Hash::of`], for a value that is already encoded.
    pub fn of_bytes(domain: &str, bytes: &[u8]) -> Self {
        Self(blake3::Hasher::new().update(domain.as_bytes()).update(&[0]).update(bytes).finalize().into())
    }

    /// The first `N` bytes, for identifiers that are shorter than a hash.
    pub fn shortened<const N: usize>(&self) -> [u8; N] {
        std::array::from_fn(|i| self.0[i])
    }
}
