//! A node and a gateway in this process, on a copy of the golden folder, so that a fuzzer sees what they do.

use std::net::{SocketAddr, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};

use daucus_gateway::{GatewayConfig, GatewayFolder};
use daucus_node::{Config, Home, Node};
use daucus_rpc::Client;
use daucus_testnet::free_addresses;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::golden;

pub struct Site {
    _node: Node,
    pub runtime: Runtime,
    pub client: Client,
    pub rpc: SocketAddr,
    folder: TempDir,
}

impl Site {
    /// Its node has no key to vote with, so its chain never changes.
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let copied = Command::new("cp").arg("-R").args(["node0", "gateway"].map(golden)).arg(folder.path()).status();
        assert!(copied.unwrap().success());
        let home = Home::new(folder.path().join("node0"));
        std::fs::copy(golden("genesis.json"), home.genesis()).unwrap();
        std::fs::remove_file(home.consensus_key()).unwrap();
        let mut config = Config::default();
        [config.rpc_listen, config.p2p_listen] = free_addresses(2).unwrap().try_into().unwrap();
        config.metrics_listen = None;

        let runtime = Runtime::new().unwrap();
        let node = runtime.block_on(Node::start(&home, &config, &|| panic!("it has no passphrase"))).unwrap();
        let client = Client::new(&format!("http://{}", config.rpc_listen)).unwrap();
        Self { _node: node, runtime, client, rpc: config.rpc_listen, folder }
    }

    pub fn start_gateway(&self) -> SocketAddr {
        let folder = GatewayFolder::new(self.folder.path().join("gateway"));
        let mut config = GatewayConfig::read(&folder.config()).unwrap();
        config.listen = free_addresses(1).unwrap()[0];
        config.origin = "http://localhost".into();
        config.nodes = vec![format!("http://{}", self.rpc)];
        config.requests_per_second = config.api_requests_per_second;
        config.write(&folder.config()).unwrap();
        self.runtime.spawn(async move { folder.serve().await.unwrap() });
        let started = Instant::now();
        while TcpStream::connect(config.listen).is_err() {
            assert!(started.elapsed() < Duration::from_secs(60), "the gateway did not start");
            std::thread::sleep(Duration::from_millis(10));
        }
        config.listen
    }
}
