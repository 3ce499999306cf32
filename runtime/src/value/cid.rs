//! IPFS content identifiers.

use std::fmt;
use std::str::FromStr;

use borsh::io::{self, Read};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use cid::Cid;
use cid::multihash::Multihash;
use sha2::{Digest, Sha256};

use super::{BadValue, List, Reference};
use crate::limits;

const RAW_CODEC: u64 = 0x55;
const SHA2_256: u64 = 0x12;
const SHORTEST_CID: usize = 46;

/// The CID of one of the chain's own documents: version 1, raw, SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct DocumentCid(pub [u8; 32]);

impl DocumentCid {
    /// Stands in a record until its document, which is rendered from that record, has been hashed.
    pub(crate) const UNRENDERED: Self = Self([0; 32]);

    /// The CID that IPFS gives these exact bytes as one raw block.
    pub fn of(document: &[u8]) -> Self {
        Self(Sha256::digest(document).into())
    }

    fn cid(&self) -> Cid {
        Cid::new_v1(RAW_CODEC, Multihash::wrap(SHA2_256, &self.0).expect("32 bytes fit a multihash"))
    }

    /// The binary form, as CAR files hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.cid().to_bytes()
    }
}

impl fmt::Display for DocumentCid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cid().fmt(f)
    }
}

impl FromStr for DocumentCid {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let ours = |cid: &Cid| cid.codec() == RAW_CODEC && cid.hash().code() == SHA2_256;
        let digest = Cid::from_str(text).ok().filter(ours).and_then(|cid| cid.hash().digest().try_into().ok());
        digest.map(Self).ok_or_else(|| BadValue::expected(text, "a document's CID (bafkrei...)"))
    }
}

json_string!(DocumentCid, "The CID of a provenance document: version 1, raw, SHA-256");

/// Files kept elsewhere that support a record.
pub type Evidence = List<EvidenceCid, { limits::EVIDENCE_PER_RECORD }>;

/// The CID of someone's own file, of any version and codec. Only its alphabet and length are checked: what the
/// `cid` crate accepts may change, and what is valid on the chain may not.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshSchema)]
pub struct EvidenceCid(Reference);

impl FromStr for EvidenceCid {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let is_cid = text.len() >= SHORTEST_CID && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_cid { text.parse().map(Self) } else { Err(BadValue::expected(text, "a CID (bafy... or Qm...)")) }
    }
}

impl BorshDeserialize for EvidenceCid {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        Ok(Reference::deserialize_reader(reader)?.parse()?)
    }
}

impl fmt::Display for EvidenceCid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

json_string!(EvidenceCid, "The CID of a file kept elsewhere");
