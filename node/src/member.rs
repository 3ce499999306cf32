//! Becoming a member: a validator's keys, and the public file that the others admit it by.

use std::path::Path;

use daucus_keys::read_versioned;
use daucus_runtime::chain::{Candidate, Member};
use daucus_runtime::value::{Hash, Name, SecretKey};
use serde::{Deserialize, Serialize};

use crate::keys::{AskPassphrase, KeyFile, Passphrase, random_key};
use crate::{Config, Home, write_atomically};

const FORMAT: u32 = 1;

/// A validator's public keys and dial address, signed by both keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemberFile {
    format: u32,
    /// The chain that it consents to join. A founder's has none.
    pub chain: Option<Hash>,
    /// The member's name, keys and address, with both keys' signatures.
    pub candidate: Candidate,
}

impl MemberFile {
    /// Reads a member file, and checks both of its signatures.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let file: Self = read_versioned(path, FORMAT, "member file")?;
        anyhow::ensure!(
            file.candidate.consents_to(file.chain.as_ref()),
            "{} was altered after it was signed",
            path.display()
        );
        Ok(file)
    }
}

impl Home {
    /// Makes the key that a node shows its peers. That is all that a follower needs.
    pub fn create_node_key(&self, passphrase: Option<&Passphrase>) -> anyhow::Result<SecretKey> {
        let key = random_key()?;
        KeyFile::of(&key, passphrase)?.create(&self.node_key())?;
        Ok(key)
    }

    /// Takes a key that has never signed as this node's consensus key, and starts its voting state.
    pub fn adopt_consensus_key(&self, key: &KeyFile) -> anyhow::Result<()> {
        let public_key = key.public_key.ok_or_else(|| anyhow::anyhow!("that names an account, not a key"))?;
        key.create(&self.consensus_key())?;
        self.create_voting_state(public_key, 0)
    }

    /// Signs and writes the member file.
    pub fn publish_member(
        &self,
        name: Name,
        address: &str,
        chain: Option<Hash>,
        passphrase: AskPassphrase,
    ) -> anyhow::Result<MemberFile> {
        Config::check_dial_address(address)?;
        let consensus = KeyFile::read(&self.consensus_key())?.signer(passphrase)?;
        let node = KeyFile::read(&self.node_key())?.signer(passphrase)?;
        let member = Member {
            name,
            consensus_key: consensus.public_key(),
            node_key: node.public_key(),
            address: address.parse()?,
        };
        let file = MemberFile {
            format: FORMAT,
            chain,
            candidate: Candidate::sign(member, chain.as_ref(), &*consensus, &*node)?,
        };
        write_atomically(&self.member(), (serde_json::to_string_pretty(&file)? + "\n").as_bytes())?;
        Ok(file)
    }
}
