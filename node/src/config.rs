//! `config.toml`: the settings that are this node's own. Those that validators must share live on the chain.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use anyhow::{Context, ensure};
use daucus_runtime::value::PublicKey;
use serde::{Deserialize, Serialize};

use crate::join::Terms;
use crate::read_small_file;

const FORMAT: u32 = 1;

/// A node's own settings. Any that the file leaves out takes its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    format: u32,
    /// JSON-RPC and the pages.
    pub rpc_listen: SocketAddr,
    /// Where other nodes connect to this one.
    pub p2p_listen: SocketAddr,
    /// Prometheus metrics; off if absent.
    pub metrics_listen: Option<SocketAddr>,
    /// The most clients at once. The node takes fewer if it may not open enough files.
    pub rpc_max_connections: u32,
    /// The other sites whose pages may use the API, such as `https://example.org`. Any may if it is absent.
    pub rpc_allowed_origins: Option<Vec<String>>,
    /// How it comes by the chain, if it has no block yet.
    #[serde(skip_serializing_if = "Join::is_auto")]
    pub join: Join,
    /// Who may connect besides the validators.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub peers: Vec<PeerEntry>,
}

/// How a new node comes by the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Join {
    /// As `State` if the chain has 100 blocks, and otherwise as `Replay`.
    Auto,
    /// It fetches the latest state, which the validators certified, and then the old blocks.
    State,
    /// It executes every block from the genesis on.
    Replay,
}

impl Join {
    fn is_auto(&self) -> bool {
        *self == Self::Auto
    }

    pub(crate) fn terms(self) -> Option<Terms> {
        let least_height = match self {
            Self::Auto => 100,
            Self::State => 1,
            Self::Replay => return None,
        };
        Some(Terms { least_height, chunk_bytes: Terms::USUAL_CHUNK_BYTES })
    }
}

/// A node that may connect to this one without being a validator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PeerEntry {
    /// Its node key.
    pub key: PublicKey,
    /// Where to dial it, as `host:port`. Without one, it must dial us.
    pub address: Option<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            format: FORMAT,
            rpc_listen: (Ipv4Addr::LOCALHOST, 9944).into(),
            p2p_listen: (Ipv4Addr::LOCALHOST, 30333).into(),
            metrics_listen: None,
            rpc_max_connections: 512,
            rpc_allowed_origins: None,
            join: Join::Auto,
            peers: Vec::new(),
        }
    }
}

impl Config {
    /// Reads a config file, refusing an unknown setting, another format or a peer's malformed address.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Self::parse(&read_small_file(path)?).with_context(|| format!("{} is not a valid config", path.display()))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let format = toml::from_str::<toml::Table>(text)?
            .get("format")
            .and_then(toml::Value::as_integer)
            .unwrap_or(FORMAT.into());
        ensure!(
            format == i64::from(FORMAT),
            "it has format {format}, and this release reads format {FORMAT}; use a newer release"
        );
        let config: Self = toml::from_str(text)?;
        config.peers.iter().filter_map(|peer| peer.address.as_deref()).try_for_each(Self::check_dial_address)?;
        for origin in config.rpc_allowed_origins.iter().flatten() {
            let site = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
            let fits = site.is_some_and(|site| !site.is_empty() && !site.contains(['/', ' ', '*']));
            ensure!(fits, "{origin:?} is not an origin; write it as https://example.org, with any port and no path");
        }
        Ok(config)
    }

    /// Checks that an address has the form `host:port`. It does not look the host up.
    pub fn check_dial_address(address: &str) -> anyhow::Result<()> {
        let is_host = |host: &str| !host.is_empty() && !host.contains(['/', ' ']);
        let fits = address.rsplit_once(':').is_some_and(|(host, port)| is_host(host) && port.parse::<u16>().is_ok());
        ensure!(fits, "{address:?} is not an address to dial; write it as host:port");
        Ok(())
    }

    /// Writes the file whole or not at all, replacing any that is there.
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        crate::write_atomically(path, toml::to_string(self)?.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_key_a_newer_format_and_a_bad_address_are_errors() {
        let error = |text: &str| Config::parse(text).unwrap_err().to_string();
        assert!(error("rpc_lisen = '127.0.0.1:1'").contains("unknown field `rpc_lisen`"));
        assert!(error("rpc_allowed_origins = ['https://example.org/']").contains("is not an origin"));
        assert!(error("format = 2\nsomething_new = 1").contains("use a newer release"));
        assert!(error(&format!("[[peers]]\nkey = '{}'\naddress = 'host'", "00".repeat(32))).contains("host:port"));
        assert_eq!(Config::parse(&toml::to_string(&Config::default()).unwrap()).unwrap(), Config::default());
    }
}
