//! Making loopback behave like the links between distant sites.
//!
//! Each node is told to dial each other one at a port of a proxy, which is a process of its own. Clients still reach
//! the nodes directly.

mod pipe;
mod proxy;

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use daucus_node::keys::KeyFile;
use daucus_node::{Config, PeerEntry, read_small_file, write_atomically};
pub(crate) use pipe::Pipe;
use rustix::process::Signal;
use serde::{Deserialize, Serialize};

use crate::processes::wait_until;
use crate::{Testnet, free_addresses};

const FORMAT: u32 = 1;
const PROXY_PATIENCE: Duration = Duration::from_secs(20);

/// What the links between a testnet's nodes are like. The default has a proxy that slows nothing down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Links {
    /// The delay in each direction, so a round trip takes twice this.
    pub delay_ms: u32,
    /// What each node can send in a second, to all its peers together, and what it can receive.
    pub kbit: Option<u32>,
    /// The longest stall. Each link has one about every ten seconds, in each direction.
    pub stall_ms: u32,
}

impl Links {
    /// Sites on one continent: round trips of 80 ms, and 20 Mbit/s each.
    pub const DISTANT: Self = Self { delay_ms: 40, kbit: Some(20_000), stall_ms: 0 };
}

impl std::fmt::Display for Links {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "round trips of {} ms", 2 * u64::from(self.delay_ms))?;
        if let Some(kbit) = self.kbit {
            write!(f, ", {} Mbit/s a node", f64::from(kbit) / 1e3)?;
        }
        if self.stall_ms > 0 {
            write!(f, ", stalls of up to {} ms", self.stall_ms)?;
        }
        Ok(())
    }
}

/// `links.json`: all that the proxy needs to know.
#[derive(Serialize, Deserialize)]
struct Wiring {
    format: u32,
    links: Links,
    /// Where the proxy takes [`Order`]s.
    control: SocketAddr,
    /// Where each node really listens.
    nodes: Vec<SocketAddr>,
    routes: Vec<Route>,
}

/// The port at which one node dials another.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Route {
    from: usize,
    to: usize,
    listen: SocketAddr,
}

/// What the proxy can be told. It answers each with the bytes that it has carried.
#[derive(Serialize, Deserialize)]
enum Order {
    Count,
    CutPower(usize),
    Stop,
}

impl Wiring {
    fn order(&self, order: &Order) -> anyhow::Result<u64> {
        let mut stream = TcpStream::connect(self.control).context("the testnet's proxy is not running")?;
        stream.set_read_timeout(Some(PROXY_PATIENCE))?;
        stream.write_all(&serde_json::to_vec(order)?)?;
        stream.shutdown(std::net::Shutdown::Write)?;
        Ok(serde_json::from_reader(stream)?)
    }

    fn is_served(&self) -> bool {
        self.order(&Order::Count).is_ok()
    }
}

impl Testnet {
    fn wiring_file(&self) -> PathBuf {
        self.dir().join("links.json")
    }

    fn wiring(&self) -> anyhow::Result<Option<Wiring>> {
        let path = self.wiring_file();
        if !path.exists() {
            return Ok(None);
        }
        let wiring: Wiring = serde_json::from_str(&read_small_file(&path)?)
            .with_context(|| format!("{} does not describe a testnet's links", path.display()))?;
        ensure!(wiring.format == FORMAT, "{} has format {}; use a newer release", path.display(), wiring.format);
        Ok(Some(wiring))
    }

    fn required_wiring(&self) -> anyhow::Result<Wiring> {
        self.wiring()?
            .context("this testnet's links have no proxy; run `daucus testnet up --delay-ms 0` to give them one")
    }

    /// What its links are like, if they have a proxy.
    pub fn links(&self) -> anyhow::Result<Option<Links>> {
        Ok(self.wiring()?.map(|wiring| wiring.links))
    }

    /// Puts a proxy on every link, from now on. Nodes that are linked directly are stopped, to be started again.
    pub fn set_links(&mut self, links: Links) -> anyhow::Result<()> {
        match self.links()? {
            Some(present) if present == links => return Ok(()),
            Some(_) => {}
            None => self.down()?,
        }
        self.wire(links).map(drop)
    }

    /// Stops a node as a power cut does: its peers hear nothing more, not even that its connections have closed.
    pub fn cut_power(&mut self, node: usize) -> anyhow::Result<()> {
        self.process(node)?;
        self.required_wiring()?.order(&Order::CutPower(node))?;
        self.kill(node)
    }

    /// The bytes that have crossed all links since the proxy started.
    pub(crate) fn bytes_carried(&self) -> anyhow::Result<u64> {
        self.required_wiring()?.order(&Order::Count)
    }

    /// Is this testnet's proxy, until it is told to stop.
    pub async fn serve_links(&self) -> anyhow::Result<()> {
        proxy::serve(self.required_wiring()?).await
    }

    /// Starts the proxy if there should be one, with links for any node that has joined since the last time.
    pub(crate) fn start_proxy(&mut self) -> anyhow::Result<()> {
        let Some(mut wiring) = self.wiring()? else { return Ok(()) };
        if wiring.nodes.len() != self.nodes().len() {
            wiring = self.wire(wiring.links)?;
        }
        if wiring.is_served() {
            return Ok(());
        }
        let log = self.dir().join("proxy.log");
        self.spawn_proxy(&log)?;
        ensure!(wait_until(PROXY_PATIENCE, || wiring.is_served()), "the proxy did not start; see {}", log.display());
        Ok(())
    }

    pub(crate) fn stop_proxy(&mut self) -> anyhow::Result<()> {
        let Some(wiring) = self.wiring()? else { return Ok(()) };
        // It fails if the proxy has stopped already.
        wiring.order(&Order::Stop).ok();
        ensure!(wait_until(PROXY_PATIENCE, || !wiring.is_served()), "the proxy did not stop");
        self.reap_proxy()
    }

    /// Gives each pair of nodes a port, and has each node dial those.
    fn wire(&mut self, links: Links) -> anyhow::Result<Wiring> {
        self.stop_proxy()?;
        let count = self.nodes().len();
        let pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to))).filter(|(from, to)| from != to);
        let ports = free_addresses(1 + count * (count - 1))?;
        let routes = pairs.zip(&ports[1..]).map(|((from, to), &listen)| Route { from, to, listen }).collect();
        let mut wiring = Wiring { format: FORMAT, links, control: ports[0], nodes: Vec::new(), routes };
        for node in self.nodes() {
            let path = self.home(node).config();
            let mut config = Config::read(&path)?;
            for route in wiring.routes.iter().filter(|route| route.from == node) {
                let key = KeyFile::read(&self.home(route.to).node_key())?.public_key.context("a node has no key")?;
                config.peers.retain(|peer| peer.key != key);
                config.peers.push(PeerEntry { key, address: Some(route.listen.to_string()) });
            }
            config.write(&path)?;
            self.signal(node, Signal::HUP)?;
            wiring.nodes.push(config.p2p_listen);
        }
        write_atomically(&self.wiring_file(), &serde_json::to_vec(&wiring)?)?;
        Ok(wiring)
    }
}
