//! Reading, checking and writing a genesis file.

use std::io::Read;
use std::path::Path;

use daucus_runtime::chain::{Executed, PROTOCOL, Tip};
use daucus_runtime::founding::Founding;
use daucus_runtime::state::MemoryState;
use daucus_runtime::value::{BadValue, Hash};
use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Serialize};

/// The newest. Format 1 names no protocol, and is still how a genesis under protocol 1 is written, for release 0.1.0.
const FORMAT: u32 = 2;
const MAX_BYTES: u64 = 64 << 20;

/// Why a genesis cannot be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenesisError {
    /// The file at this path could not be opened or read.
    #[error("cannot read the genesis file {0}: {1}")]
    Unreadable(String, std::io::Error),
    /// The file is over 64 MiB.
    #[error("the genesis file is over the limit of {MAX_BYTES} bytes")]
    TooLarge,
    /// It is not JSON, or a field is missing, unknown or of the wrong form.
    #[error("that is not a genesis file: {0}")]
    Malformed(#[from] serde_json::Error),
    /// Its format number is not one that this release reads.
    #[error("the genesis file has format {0}, and this release reads formats up to {FORMAT}; use a newer release")]
    NewerFormat(u32),
    /// A value in it is unsound, or block 0 cannot be made from it.
    #[error("the genesis breaks the ledger's rules: {0}")]
    Invalid(#[from] BadValue),
    /// It starts under rules that this release lacks.
    #[error("the genesis starts under protocol {0}, and this release knows protocols 1 to {PROTOCOL}")]
    UnknownProtocol(u32),
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<Contents> {
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    protocol: Option<u32>,
    genesis: Contents,
}

/// A genesis that obeys the ledger's rules, with the block 0 that it makes.
#[derive(Clone, Debug)]
pub struct Genesis {
    founding: Founding,
    block: Executed,
}

impl Genesis {
    /// A genesis under protocol 1. [`Genesis::at`] makes one under the newest.
    pub fn new(founding: Founding) -> Result<Self, GenesisError> {
        Self::at(1, founding)
    }

    /// The genesis of a chain that starts under `protocol`, which can be up to [`PROTOCOL`].
    pub fn at(protocol: u32, founding: Founding) -> Result<Self, GenesisError> {
        if !(1..=PROTOCOL).contains(&protocol) {
            return Err(GenesisError::UnknownProtocol(protocol));
        }
        Ok(Self { block: founding.execute_at(protocol)?, founding })
    }

    /// Reads and checks a genesis file of up to 64 MiB, ignoring any byte order mark.
    pub fn read(path: &Path) -> Result<Self, GenesisError> {
        let mut json = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut json));
        if read.map_err(|error| GenesisError::Unreadable(path.display().to_string(), error))? as u64 > MAX_BYTES {
            return Err(GenesisError::TooLarge);
        }
        Self::from_json(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json))
    }

    /// Reads the contents of a genesis file, and checks them by making block 0.
    pub fn from_json(json: &[u8]) -> Result<Self, GenesisError> {
        let Versioned { format } = serde_json::from_slice(json)?;
        if format > FORMAT {
            return Err(GenesisError::NewerFormat(format));
        }
        // What a later protocol's genesis holds may not be readable, and that is not what is wrong with it.
        let protocol = match (format, serde_json::from_slice::<File<IgnoredAny>>(json)?.protocol) {
            (0, _) => return Err(serde_json::Error::custom("there is no format 0").into()),
            (1, None) => 1,
            (1, Some(_)) => return Err(serde_json::Error::custom("format 1 has no field `protocol`").into()),
            (_, None) => return Err(serde_json::Error::missing_field("protocol").into()),
            (_, Some(later)) if later > PROTOCOL => return Err(GenesisError::UnknownProtocol(later)),
            (_, Some(protocol)) => protocol,
        };
        Self::at(protocol, serde_json::from_slice::<File<Founding>>(json)?.genesis)
    }

    /// The text of its file, in the oldest format that can hold it.
    pub fn to_json(&self) -> String {
        let protocol = Some(self.protocol()).filter(|protocol| *protocol > 1);
        let file = File { format: if protocol.is_some() { FORMAT } else { 1 }, protocol, genesis: &self.founding };
        serde_json::to_string_pretty(&file).expect("a genesis is plain data") + "\n"
    }

    /// The chain's id. It is taken from the contents, so the file's spacing does not count.
    pub fn hash(&self) -> Hash {
        self.block.block.header.chain
    }

    /// The protocol that the chain starts under.
    pub fn protocol(&self) -> u32 {
        self.block.block.header.protocol
    }

    /// All that the network starts with.
    pub fn founding(&self) -> &Founding {
        &self.founding
    }

    /// Block 0, with its receipt and all that it writes.
    pub fn block(&self) -> &Executed {
        &self.block
    }

    /// The state after block 0, to replay the chain on.
    pub fn state(&self) -> (MemoryState, Tip) {
        let mut state = MemoryState::default();
        state.apply(&self.block.changes, &self.block.tree);
        let tip = Tip::read(&state, self.block.block.header.clone()).expect("block 0 writes all that a tip holds");
        (state, tip)
    }
}

#[cfg(test)]
mod tests {
    use daucus_runtime::account::Role;
    use daucus_runtime::value::Timestamp;

    use super::*;
    use crate::sandbox;

    fn founding() -> Founding {
        sandbox::seeded(4, Timestamp::from_ms(1))
    }

    #[test]
    fn the_hash_survives_the_file_and_its_spacing_and_tells_the_protocols_apart() {
        let hashes = [1, 2].map(|protocol| {
            let genesis = Genesis::at(protocol, founding()).unwrap();
            let respaced = serde_json::from_str::<serde_json::Value>(&genesis.to_json()).unwrap();
            assert_eq!(respaced["format"], protocol);
            let read = Genesis::from_json(respaced.to_string().as_bytes()).unwrap();
            assert_eq!(read.block().block, genesis.block().block);
            assert_eq!(read.state().1.protocol.version, protocol);
            read.hash()
        });
        assert!(hashes[0] == founding().hash() && hashes[1] != hashes[0]);
    }

    #[test]
    fn a_newer_format_or_protocol_is_refused_whatever_it_holds() {
        for (json, expected) in [
            (r#"{"format": 3, "genesis": 7, "more": 1}"#, "has format 3"),
            (r#"{"format": 2, "protocol": 99, "genesis": 7}"#, "under protocol 99"),
            (r#"{"format": 2, "genesis": 7}"#, "missing field `protocol`"),
            (r#"{"format": 1, "protocol": 2, "genesis": 7}"#, "format 1 has no field `protocol`"),
        ] {
            let refusal = Genesis::from_json(json.as_bytes()).unwrap_err().to_string();
            assert!(refusal.contains(expected), "{refusal}");
        }
    }

    #[test]
    fn a_genesis_that_breaks_a_rule_says_which_entry_does() {
        let refusal = |change: fn(&mut Founding)| {
            let mut founding = founding();
            change(&mut founding);
            Genesis::new(founding).unwrap_err().to_string()
        };
        assert!(
            refusal(|it| it.accounts[2].roles = vec![Role::Verifier, Role::Operator])
                .contains("account 3: no account may")
        );
        assert!(
            refusal(|it| it.validators[1].member.address = "x:1".parse().unwrap()).contains("validator 2: the keys")
        );
        assert!(refusal(|it| it.parameters.heartbeat_ms = 0).contains("heartbeat_ms must be from 1000"));
        assert!(refusal(|it| it.validators.clear()).contains("no validators"));
    }
}
