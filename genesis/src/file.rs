//! Reading, checking and writing a genesis file.

use std::io::Read;
use std::path::Path;

use daucus_runtime::chain::{Executed, Tip};
use daucus_runtime::founding::Founding;
use daucus_runtime::state::MemoryState;
use daucus_runtime::value::{BadValue, Hash};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenesisError {
    #[error("cannot read the genesis file {0}: {1}")]
    Unreadable(String, std::io::Error),
    #[error("the genesis file is over the limit of {MAX_BYTES} bytes")]
    TooLarge,
    #[error("that is not a genesis file: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("the genesis file has format {0}, and this release reads format {FORMAT}; use a newer release")]
    NewerFormat(u32),
    #[error("the genesis breaks the ledger's rules: {0}")]
    Invalid(#[from] BadValue),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<Contents> {
    format: u32,
    genesis: Contents,
}

/// A genesis that obeys the ledger's rules, with the block 0 that it makes.
#[derive(Clone, Debug)]
pub struct Genesis {
    founding: Founding,
    block: Executed,
}

impl Genesis {
    pub fn new(founding: Founding) -> Result<Self, GenesisError> {
        Ok(Self { block: founding.execute()?, founding })
    }

    pub fn read(path: &Path) -> Result<Self, GenesisError> {
        let mut json = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut json));
        if read.map_err(|error| GenesisError::Unreadable(path.display().to_string(), error))? as u64 > MAX_BYTES {
            return Err(GenesisError::TooLarge);
        }
        Self::from_json(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json))
    }

    pub fn from_json(json: &[u8]) -> Result<Self, GenesisError> {
        match serde_json::from_slice::<File<serde::de::IgnoredAny>>(json)?.format {
            FORMAT => Self::new(serde_json::from_slice::<File<Founding>>(json)?.genesis),
            other => Err(GenesisError::NewerFormat(other)),
        }
    }

    pub fn to_json(&self) -> String {
        let file = File { format: FORMAT, genesis: &self.founding };
        serde_json::to_string_pretty(&file).expect("a genesis is plain data") + "\n"
    }

    /// The chain's id. It is taken from the contents, so the file's spacing does not count.
    pub fn hash(&self) -> Hash {
        self.block.block.header.chain
    }

    pub fn founding(&self) -> &Founding {
        &self.founding
    }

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
    fn the_hash_survives_the_file_and_its_spacing() {
        let genesis = Genesis::new(founding()).unwrap();
        let respaced = serde_json::from_str::<serde_json::Value>(&genesis.to_json()).unwrap().to_string();
        assert_eq!(Genesis::from_json(respaced.as_bytes()).unwrap().block().block, genesis.block().block);
    }

    #[test]
    fn a_newer_format_is_refused_whatever_it_holds() {
        assert!(matches!(Genesis::from_json(br#"{"format": 2, "genesis": 7}"#), Err(GenesisError::NewerFormat(2))));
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
