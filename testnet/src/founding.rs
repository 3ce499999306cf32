//! Laying out a testnet's folder: `node0`, `node1`, ..., `keys` and `genesis.json`.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, bail, ensure};
use daucus_genesis::{Genesis, GenesisError, ParticipantKey, sandbox};
use daucus_node::keys::{KeyFile, Passphrase, random_key, random_seed};
use daucus_node::{Config, Home, PeerEntry, clock, write_atomically};
use daucus_rpc::Sender;
use daucus_runtime::chain::{Candidate, PROTOCOL};
use daucus_runtime::founding::Founding;
use daucus_runtime::governance::Parameters;
use daucus_runtime::value::Name;

use crate::{Links, Testnet, free_addresses};

/// More than this would not fit one machine.
const MOST_VALIDATORS: usize = 32;

pub(crate) fn no_passphrase() -> anyhow::Result<Passphrase> {
    bail!("a testnet's keys have no passphrase")
}

impl Testnet {
    /// Has a network that is founded from now on start under this protocol, not the newest that its nodes know.
    pub fn start_under(&mut self, protocol: u32) {
        self.protocol = Some(protocol);
    }

    /// Gives a network that is founded from now on this name, to tell it from another.
    pub fn call_it(&mut self, name: Name) {
        self.name = Some(name);
    }

    /// Makes the keys, the genesis and each node's folder. The sandbox's keys are not encrypted.
    pub fn found(&self, validators: usize) -> anyhow::Result<()> {
        self.found_with(validators, |_| {})
    }

    /// As [`Testnet::found`], with a proxy on every link and the timeouts of a real network.
    pub fn found_apart(&mut self, validators: usize, links: Links) -> anyhow::Result<()> {
        self.found_with(validators, |parameters| {
            let Parameters { propose_timeout_ms, vote_timeout_ms, .. } = Parameters::default();
            *parameters = Parameters { propose_timeout_ms, vote_timeout_ms, ..*parameters };
        })?;
        self.set_links(links)
    }

    fn found_with(&self, validators: usize, adjust: impl FnOnce(&mut Parameters)) -> anyhow::Result<()> {
        ensure!((1..=MOST_VALIDATORS).contains(&validators), "a testnet has from 1 to {MOST_VALIDATORS} validators");
        if let Some(unknown) = self.protocol.filter(|protocol| !(1..=PROTOCOL).contains(protocol)) {
            return Err(GenesisError::UnknownProtocol(unknown).into());
        }
        let in_the_way = self.keys().path().exists() || self.home(0).path().exists();
        ensure!(!in_the_way, "{} has keys or nodes but no genesis.json; choose an empty folder", self.dir().display());

        let participant_key = ParticipantKey(random_seed()?);
        self.keys().set_participant_key(&participant_key, None)?;
        self.keys().mark_as_sandbox()?;
        let mut public_keys = BTreeMap::new();
        for name in sandbox::accounts() {
            let key = random_key()?;
            self.keys().add(name, &KeyFile::of(&key, None)?)?;
            public_keys.insert(name, key.public_key());
        }

        let candidates = (0..validators).map(|node| self.make_validator(node)).collect::<Result<_, _>>()?;
        let mut founding = sandbox::founding(clock::now(), candidates, &participant_key, |name| public_keys[name]);
        adjust(&mut founding.parameters);
        founding.name = self.name.clone().unwrap_or(founding.name);
        let genesis = self.genesis_of(founding)?.to_json();
        // The shared copy comes last: it is what says that the folder is whole.
        let mut copies = (0..validators).map(|node| self.home(node).genesis()).chain([self.genesis()]);
        copies.try_for_each(|path| write_atomically(&path, genesis.as_bytes()))
    }

    fn genesis_of(&self, founding: Founding) -> anyhow::Result<Genesis> {
        if self.protocol.is_some() || self.node_binary == self.binary {
            return Ok(sandbox::genesis(self.protocol.unwrap_or(PROTOCOL), founding)?);
        }
        // The nodes run another release, which is best asked what it can read.
        let trial = self.home(0).genesis();
        for protocol in (2..=PROTOCOL).rev() {
            let genesis = sandbox::genesis(protocol, founding.clone())?;
            write_atomically(&trial, genesis.to_json().as_bytes())?;
            let inspected = Command::new(&self.node_binary).args(["genesis", "inspect"]).arg(&trial).output();
            if inspected.with_context(|| format!("cannot run {}", self.node_binary.display()))?.status.success() {
                return Ok(genesis);
            }
        }
        Ok(Genesis::at(1, founding)?)
    }

    pub(crate) fn sender(&self, name: &str) -> anyhow::Result<Sender> {
        let Some(key) = self.keys().get(name)? else { bail!("the testnet has no key named {name}") };
        Ok(Sender::single(key.secret_key(&no_passphrase)?))
    }

    pub(crate) fn participant_key(&self) -> anyhow::Result<ParticipantKey> {
        self.keys().participant_key(&no_passphrase)
    }

    /// Makes the folder of a node that only follows, and lets the validators admit it. The node joins the testnet when
    /// the config that this returns is written there.
    pub(crate) fn prepare_follower(&self) -> anyhow::Result<(Home, Config)> {
        let home = self.home(self.nodes().len());
        let addresses = free_addresses(2)?;
        let mut config = Config::default();
        config.rpc_listen = addresses[0];
        config.p2p_listen = addresses[1];
        let key = home.create_node_key(None)?.public_key();
        std::fs::copy(self.genesis(), home.genesis())?;
        for path in self.nodes().map(|node| self.home(node).config()) {
            let mut theirs = Config::read(&path)?;
            theirs.peers.push(PeerEntry { key, address: None });
            theirs.write(&path)?;
        }
        Ok((home, config))
    }

    fn make_validator(&self, node: usize) -> anyhow::Result<Candidate> {
        let home = self.home(node);
        let addresses = free_addresses(3)?;
        let mut config = Config::default();
        config.rpc_listen = addresses[0];
        config.p2p_listen = addresses[1];
        config.metrics_listen = Some(addresses[2]);
        config.write(&home.config())?;
        home.create_node_key(None)?;
        home.adopt_consensus_key(&KeyFile::of(&random_key()?, None)?)?;

        Ok(home
            .publish_member(format!("node{node}").parse()?, &config.p2p_listen.to_string(), None, &no_passphrase)?
            .candidate)
    }
}
