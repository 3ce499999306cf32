//! Checking signatures by ZIP-215, under which a batch and a single check always agree.
//!
//! It takes all that [`PublicKey::verifies`] does, and some signatures that only a key's own holder could have made.

use ed25519_zebra::batch::{Item, Verifier};
use rand_chacha_0_3::ChaCha20Rng;
use rand_chacha_0_3::rand_core::SeedableRng;

use super::{Hash, PublicKey, Signature};

/// A key, what it is said to have signed, and the signature.
pub(crate) type Signed = (PublicKey, Hash, Signature);

/// The y of each point of small order, in every way that it can be written: 0, 1, the two of order 8, and the prime
/// less 1, the prime, and the prime plus 1. Anyone can sign for such a key.
const WEAK: [[u8; 32]; 7] = [
    little_endian(0, 0),
    little_endian(0, 1),
    little_endian(0x05fc536d880238b13933c6d305acdfd5, 0xf098eff289f4c345b027b2c28f95e826),
    little_endian(0x7a03ac9277fdc74ec6cc392cfa53202a, 0x0f67100d760b3cba4fd84d3d706a17c7),
    little_endian(u128::MAX >> 1, u128::MAX - 19),
    little_endian(u128::MAX >> 1, u128::MAX - 18),
    little_endian(u128::MAX >> 1, u128::MAX - 17),
];

const fn little_endian(high: u128, low: u128) -> [u8; 32] {
    let mut bytes = [0; 32];
    let (first, second) = bytes.split_at_mut(16);
    first.copy_from_slice(&low.to_le_bytes());
    second.copy_from_slice(&high.to_le_bytes());
    bytes
}

/// Finding that out from the point itself would add a fifth to the cost of a batch.
fn is_weak(PublicKey(mut key): PublicKey) -> bool {
    key[31] &= 0x7f;
    WEAK.contains(&key)
}

fn item((key, digest, signature): &Signed) -> Item {
    (key.0.into(), ed25519_zebra::Signature::from_bytes(&signature.0), &digest.0).into()
}

pub(crate) fn holds(signed: &Signed) -> bool {
    !is_weak(signed.0) && item(signed).verify_single().is_ok()
}

/// Whether [`holds`] is true of each. For many, that takes under half the time.
pub(crate) fn all_hold(batch: &[Signed]) -> bool {
    if batch.len() < 2 || batch.iter().any(|(key, ..)| is_weak(*key)) {
        return batch.iter().all(holds);
    }
    let mut verifier = Verifier::new();
    batch.iter().for_each(|signed| verifier.queue(item(signed)));
    // The weights must be unknown to whoever chooses the batch, as its own hash is.
    verifier.verify(ChaCha20Rng::from_seed(Hash::of("daucus/signature-batch", batch).0)).is_ok()
}

#[cfg(test)]
mod tests {
    use ed25519_dalek::VerifyingKey;

    use super::*;

    #[test]
    fn the_weak_keys_are_all_eight_points_of_small_order_however_they_are_written() {
        let mut points = std::collections::BTreeSet::new();
        let near_the_prime = (0..19).map(|over| little_endian(u128::MAX >> 1, u128::MAX - over));
        for (mut bytes, sign) in WEAK.into_iter().chain(near_the_prime).flat_map(|y| [(y, 0), (y, 0x80)]) {
            bytes[31] |= sign;
            let weak = VerifyingKey::from_bytes(&bytes).ok().filter(VerifyingKey::is_weak);
            assert_eq!(is_weak(PublicKey(bytes)), weak.is_some());
            points.extend(weak.map(|key| key.to_edwards().compress().0));
        }
        assert_eq!(points.len(), 8);
    }

    #[test]
    fn a_shared_vector_gets_its_verdict_alone_and_in_a_batch() {
        let vectors: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../../../docs/signatures.json")).unwrap();
        let signed = |vector: &serde_json::Value| -> Signed {
            serde_json::from_value(["key", "message", "signature"].map(|field| vector[field].clone()).into()).unwrap()
        };
        let good: Vec<_> = vectors.iter().filter(|it| it["valid_in_a_transaction"] == true).map(signed).collect();
        for vector in &vectors {
            let verdict = holds(&signed(vector));
            assert_eq!(verdict, vector["valid_in_a_transaction"], "{}", vector["case"]);
            assert_eq!(verdict, all_hold(&[&good[..], &[signed(vector)]].concat()), "{}", vector["case"]);
            assert!(verdict || vector["valid"] == false);
        }
    }
}
