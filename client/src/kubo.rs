//! The two calls of an IPFS node's RPC interface that are needed: pinning blocks, and reading a file.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use daucus_runtime::value::{BadValue, EvidenceCid, Hash};
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(120);
const REASON_CHARS: usize = 300;

/// The RPC address of an IPFS node, such as `http://127.0.0.1:5001`.
#[derive(Clone, Debug)]
pub struct IpfsNode(String);

impl FromStr for IpfsNode {
    type Err = BadValue;

    fn from_str(url: &str) -> Result<Self, BadValue> {
        if !url.to_ascii_lowercase().starts_with("http://") {
            return Err(BadValue::expected(url, "an http:// address; reach one that needs https through a tunnel"));
        }
        Ok(Self(url.trim_end_matches('/').into()))
    }
}

/// What IPFS gave as its reason, safe to print.
fn reason(said: &str) -> String {
    said.trim().chars().take(REASON_CHARS).flat_map(char::escape_debug).collect()
}

impl IpfsNode {
    fn call(&self, method: &str, content_type: &str, body: &[u8], most_bytes: u64) -> anyhow::Result<Vec<u8>> {
        let request =
            ureq::post(format!("{}/api/v0/{method}", self.0)).config().proxy(None).http_status_as_error(false);
        let mut reply = request.timeout_global(Some(PATIENCE)).build().content_type(content_type).send(body)?;
        let bytes = reply.body_mut().with_config().limit(most_bytes).read_to_vec()?;
        if !reply.status().is_success() {
            let json = serde_json::from_slice::<Value>(&bytes).unwrap_or_default();
            bail!(
                "it answered {}: {}",
                reply.status(),
                reason(json["Message"].as_str().unwrap_or(&String::from_utf8_lossy(&bytes)))
            );
        }
        Ok(bytes)
    }

    /// Posts a CAR file, and fails unless the node says that it pinned all its `roots`.
    pub(crate) fn import(&self, car: &[u8], roots: usize) -> anyhow::Result<()> {
        // No file can hold the hash of the one that it is in.
        let boundary = Hash::of_bytes("daucus/boundary", car);
        let head =
            format!("--{boundary}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"blocks.car\"\r\n\r\n");
        let body = [head.as_bytes(), car, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
        let failed = || format!("the IPFS node at {} pinned nothing", self.0);
        let reply = self.call("dag/import", &format!("multipart/form-data; boundary={boundary}"), &body, 1 << 20);

        let reply = reply.with_context(failed)?;
        let lines: Vec<Value> =
            serde_json::Deserializer::from_slice(&reply).into_iter().map_while(Result::ok).collect();
        let pinned = lines.iter().filter(|line| line["Root"]["PinErrorMsg"] == "").count();
        let mut reasons =
            lines.iter().filter_map(|line| line["Root"]["PinErrorMsg"].as_str().or(line["Message"].as_str()));
        let why = reason(reasons.find(|why| !why.is_empty()).unwrap_or("it gave no reason"));
        ensure!(pinned == roots, "the IPFS node at {} pinned {pinned} of {roots}: {why}", self.0);
        Ok(())
    }

    pub(crate) fn read(&self, cid: &EvidenceCid, most_bytes: u64) -> anyhow::Result<Vec<u8>> {
        let reply = self.call(&format!("cat?arg={cid}&timeout=60s"), "text/plain", &[], most_bytes);
        reply.with_context(|| format!("the IPFS node at {} did not give it", self.0))
    }
}
