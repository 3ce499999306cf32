//! Transactions whose signatures have been checked.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Body, KeySignature, Rejection, Transaction};
use crate::rules::Rules;
use crate::value::lenient::{self, Signed};
use crate::value::{Bytes, Hash, PublicKey};

/// Larger batches gain little, and one bad signature wastes a whole one.
const TRANSACTIONS_PER_BATCH: usize = 64;

/// A transaction whose signatures are right. Whether its keys speak for its sender depends on the state, and is
/// checked by [`admit`](super::admit). Clones are cheap.
#[derive(Clone, Debug)]
pub struct Verified(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    id: Hash,
    body: Body,
    signers: Vec<PublicKey>,
    bytes: Bytes,
    /// Its signatures, if they have passed only the lenient check.
    lenient: Vec<KeySignature>,
}

impl Contents {
    fn read(bytes: Bytes) -> Result<Self, Rejection> {
        let Transaction { body, signatures } = Transaction::decode(&bytes.0)?;
        if !signatures.is_sorted_by(|a, b| a.key < b.key) {
            return Err(Rejection::Malformed { reason: "its signatures are not in ascending order of key".into() });
        }
        let signers = signatures.iter().map(|signed| signed.key).collect();
        Ok(Self { id: body.id(), body, signers, bytes, lenient: signatures.into_vec() })
    }

    fn signed(&self) -> impl Iterator<Item = Signed> {
        self.lenient.iter().map(|signed| (signed.key, self.id, signed.signature))
    }

    fn check(&self, holds: impl Fn(&Signed) -> bool) -> Result<(), Rejection> {
        self.signed().find(|signed| !holds(signed)).map_or(Ok(()), |(key, ..)| Err(Rejection::WrongSignature { key }))
    }

    fn check_strictly(&self) -> Result<(), Rejection> {
        self.check(|(key, id, signature)| key.verifies(id, signature))
    }
}

impl Verified {
    /// Decodes a transaction, and checks each of its signatures and their order. The check is the strict one, so the
    /// result is good under every protocol; from protocol 2 on, [`Verified::all`] takes a few more.
    pub fn new(bytes: Bytes) -> Result<Self, Rejection> {
        let contents = Contents::read(bytes)?;
        contents.check_strictly()?;
        Ok(Self(Arc::new(Contents { lenient: Vec::new(), ..contents })))
    }

    /// Decodes and checks transactions as `protocol` does, which is quicker for many at once. They should all be from
    /// one source, since a bad signature slows the check of those around it.
    pub fn all(protocol: u32, transactions: Vec<Bytes>) -> Vec<Result<Self, Rejection>> {
        let check = |batch: Vec<Bytes>| match Rules::of(protocol) {
            Some(rules) if rules.signatures_are_batched => Self::batch(batch),
            _ => batch.into_iter().map(Self::new).collect(),
        };
        if transactions.len() <= TRANSACTIONS_PER_BATCH {
            return check(transactions);
        }
        transactions.into_par_iter().chunks(TRANSACTIONS_PER_BATCH).flat_map_iter(check).collect()
    }

    fn batch(transactions: Vec<Bytes>) -> Vec<Result<Self, Rejection>> {
        let read: Vec<_> = transactions.into_iter().map(Contents::read).collect();
        let all_hold = lenient::all_hold(&Vec::from_iter(read.iter().flatten().flat_map(Contents::signed)));
        let judge = |contents: Contents| {
            if !all_hold {
                contents.check(lenient::holds)?;
            }
            Ok(Self(Arc::new(contents)))
        };
        read.into_iter().map(|contents| contents.and_then(judge)).collect()
    }

    /// Checks again whatever was checked more leniently than `rules` allow.
    pub(super) fn check_under(&self, rules: &Rules) -> Result<(), Rejection> {
        if rules.signatures_are_batched { Ok(()) } else { self.0.check_strictly() }
    }

    /// The hash of its body, which does not depend on who signed.
    pub fn id(&self) -> Hash {
        self.0.id
    }

    /// What its keys signed.
    pub fn body(&self) -> &Body {
        &self.0.body
    }

    /// The keys that signed, in ascending order.
    pub fn signers(&self) -> &[PublicKey] {
        &self.0.signers
    }

    /// Its encoding with its signatures, as a block holds it.
    pub fn bytes(&self) -> &Bytes {
        &self.0.bytes
    }
}
