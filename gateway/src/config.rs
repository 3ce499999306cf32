//! `gateway.toml`.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use axum::http::Uri;
use serde::{Deserialize, Serialize};

/// A gateway's settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GatewayConfig {
    /// Where it serves plain HTTP.
    pub listen: SocketAddr,
    /// The address that people open, such as `https://store.example.org`. Their passkeys are bound to its host.
    pub origin: String,
    /// The RPC addresses of the nodes, in order of preference.
    pub nodes: Vec<String>,
    /// The public explorer that certificates lead to. Absent for the first node's.
    pub explorer: Option<String>,
    /// How to pay the treasurer, which the store shows beside each buyer's payment reference.
    pub payment_instructions: Option<String>,
    /// A folder of evidence that the command line has kept, for verifiers to see too.
    pub evidence_folder: Option<PathBuf>,
    /// Whether every request comes through a proxy that adds its client's address to `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// For each member, and for each other network address.
    pub requests_per_second: NonZeroU32,
    /// For each integrator.
    pub api_requests_per_second: NonZeroU32,
    /// A testnet's key folder, whose keys anyone may then sign in with. It also opens the faucet.
    pub sandbox_keys: Option<PathBuf>,
}

impl Default for GatewayConfig {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            origin: "http://localhost:8080".into(),
            nodes: vec!["http://127.0.0.1:9944".into()],
            explorer: None,
            payment_instructions: None,
            evidence_folder: None,
            behind_proxy: false,
            requests_per_second: const { NonZeroU32::new(50).expect("it is not zero") },
            api_requests_per_second: const { NonZeroU32::new(5_000).expect("it is not zero") },
            sandbox_keys: None,
        }
    }
}

impl GatewayConfig {
    /// Reads the file, and checks it.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let config: Self = toml::from_str(&daucus_keys::read_small_file(path)?)?;
            config.check().map(|()| config)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Replaces the file.
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        daucus_keys::write_atomically(path, toml::to_string(self)?.as_bytes())
    }

    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let origin = self.origin.parse::<Uri>().unwrap_or_default();
        let usual_port = if self.is_secure() { 443 } else { 80 };
        let as_browsers_send_it =
            origin.scheme_str().zip(origin.host()).map(|(scheme, host)| match origin.port_u16() {
                Some(port) if port != usual_port => format!("{scheme}://{host}:{port}").to_lowercase(),
                _ => format!("{scheme}://{host}").to_lowercase(),
            });
        ensure!(
            as_browsers_send_it.as_ref() == Some(&self.origin),
            "write the origin as https://store.example.org, in lower case and with no path, not as {:?}",
            self.origin
        );
        ensure!(
            self.is_secure() || origin.host() == Some("localhost"),
            "passkeys need an origin that is https, or else localhost"
        );
        ensure!(!self.nodes.is_empty(), "name at least one node");
        let is_private = self.listen.ip().is_loopback() && !self.is_secure();
        ensure!(
            self.sandbox_keys.is_none() || is_private,
            "sandbox_keys gives keys away, and so is only for localhost"
        );
        Ok(())
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.origin.starts_with("https://")
    }

    pub(crate) fn explorer(&self) -> &str {
        self.explorer.iter().chain(&self.nodes).next().map_or("", |url| url.trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_must_be_one_that_a_browser_would_send_and_that_passkeys_work_at() {
        let fits = |origin: &str| GatewayConfig { origin: origin.into(), ..Default::default() }.check().is_ok();
        assert!(
            ["https://store.example.org", "https://example.org:8443", "http://localhost:1234"].into_iter().all(fits)
        );
        for origin in [
            "https://example.org/",
            "https://Example.org",
            "https://example.org:443",
            "http://example.org",
            "http://127.0.0.1:80",
            "",
        ] {
            assert!(!fits(origin), "{origin}");
        }
        let open = GatewayConfig {
            origin: "https://example.org".into(),
            sandbox_keys: Some("keys".into()),
            ..Default::default()
        };
        assert!(open.check().is_err());
    }
}
