//! A testnet that stops when its test ends, and ways to drive it.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use daucus_node::{Config, PeerEntry, clock};
use daucus_runtime::value::Timestamp;
use daucus_testnet::{Testnet, Tether, free_addresses};
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_daucus");
pub const HEADER: &str = "reference,material,subtype,waste_code,gross_kg,tare_kg,deducted_kg,generator,hauler,processor,recycler,\
                          vehicle,picked_up_at,dropped_off_at,recycled_at,origin";
const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

/// A program that the set-up script installs, or `None` after saying that the test is skipped.
pub fn outside_program(candidates: &[PathBuf]) -> Option<PathBuf> {
    let found = candidates.iter().find(|path| path.exists()).cloned();
    if found.is_none() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "none of {candidates:?} exists");
        // Past the test harness, which would swallow it.
        std::io::stderr().write_all(format!("SKIPPED: none of {candidates:?} exists\n").as_bytes()).unwrap();
    }
    found
}

/// As [`outside_program`], for one that is on the `PATH`, or that the set-up script has unpacked.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let cache = std::env::var_os("XDG_CACHE_HOME").map_or(std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    let path = std::env::var_os("PATH").unwrap();
    let folders = std::env::split_paths(&path).chain([cache.join("daucus/bin")]);
    outside_program(&folders.map(|folder| folder.join(name)).collect::<Vec<_>>())
}

/// What a program that must succeed prints.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stdout = String::from_utf8(stdout).unwrap();
    assert!(status.success(), "{command:?}: {stdout}{}", String::from_utf8_lossy(&stderr));
    stdout
}

/// Midnight, some days back.
pub fn days_ago(days: u64) -> Timestamp {
    clock::now().minus_ms(days * Timestamp::DAY_MS).date().parse().unwrap()
}

/// A row that passes both audits, with this final weight.
pub fn row(ticket: usize, kilograms: usize) -> String {
    let gross = kilograms + ticket;
    let dropped = days_ago(95);
    let recycled = days_ago(5);
    format!(
        "T-{ticket},Organic,Wood and Wood Products,20 01 \
         38,{gross},{ticket},,generator,hauler,processor,recycler,Truck,{dropped},{dropped},{recycled},BR-DF"
    )
}

/// Speaks HTTP by hand, so that it can also say what no client would. Returns the status and the body.
pub fn http(url: &str, start: &str, body: &[u8]) -> (u16, String) {
    let mut stream = std::net::TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    write!(stream, "{start} HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n", body.len())
        .unwrap();
    // A server that refuses early stops reading.
    stream.write_all(body).ok();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).ok();
    let reply = String::from_utf8_lossy(&reply);
    (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
}

/// A process that ends with its test.
pub struct Stopping(pub Child);

impl Drop for Stopping {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Net {
    pub nodes: Testnet,
    folder: TempDir,
}

impl Drop for Net {
    fn drop(&mut self) {
        for node in self.nodes.nodes() {
            self.nodes.kill(node).ok();
            if std::thread::panicking() {
                println!("--- node {node}\n{}", self.log(node));
            }
        }
        // That leaves the proxy, if there is one.
        self.nodes.down().ok();
    }
}

impl Net {
    /// A folder in which no testnet has been founded yet.
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { nodes: Testnet::new(folder.path(), Path::new(BINARY), Tether::Detached).unwrap(), folder }
    }

    pub fn up(validators: usize) -> Self {
        let net = Self::empty();
        net.ok(&format!("testnet up --dir . --validators {validators}"));
        net
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Copies files from `tests/e2e/files` or, failing that, from the examples.
    pub fn copy(&self, names: &str) {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        for name in names.split(' ') {
            let paths = ["tests/e2e/files", "examples"].map(|folder| root.join(folder).join(name));
            std::fs::copy(paths.iter().find(|path| path.exists()).unwrap(), self.path(name)).unwrap();
        }
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write_log(&self, name: &str, rows: impl IntoIterator<Item = String>) {
        self.write(name, [HEADER.to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join("\n"));
    }

    pub fn url(&self, node: usize) -> String {
        self.nodes.url(node).unwrap()
    }

    pub fn log(&self, node: usize) -> String {
        std::fs::read_to_string(self.nodes.home(node).log()).unwrap_or_default()
    }

    /// The command, in the testnet's folder, against node 0.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.text_command(line);
        command.arg("--json");
        command
    }

    /// As [`Net::command`], printing for people.
    pub fn text_command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(self.folder.path()).env("DAUCUS_KEYS", "keys");
        command.env("HOME", self.path("home"));
        command.env("SOFTHSM2_CONF", self.path("softhsm2.conf"));
        command.envs(self.nodes.url(0).map(|url| ("DAUCUS_RPC", url)));
        command
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Value {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        serde_json::from_slice(&stdout).unwrap()
    }

    /// What a command that must succeed tells people: its result, and then its notices and warnings.
    #[track_caller]
    pub fn told(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.text_command(line).output().unwrap();
        let said = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(status.success(), "{line}: {said}");
        said
    }

    /// Asserts that it tells each of these.
    #[track_caller]
    pub fn tells(&self, line: &str, expected: &[&str]) {
        let said = self.told(line);
        expected.iter().for_each(|words| assert!(said.contains(words), "{line}: no {words:?} in {said}"));
    }

    /// Asserts the exit code, and that standard error says `expected`.
    #[track_caller]
    pub fn fails(&self, code: i32, line: &str, expected: &str) -> String {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(code) && said.contains(expected), "{line}: {}: {said}", output.status);
        said
    }

    /// The whole reply to a JSON-RPC call.
    pub fn call(&self, node: usize, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        serde_json::from_str(&http(&self.url(node), "POST /", request.to_string().as_bytes()).1).unwrap()
    }

    pub fn status(&self, node: usize) -> Value {
        self.call(node, "chain_status", json!({}))["result"].take()
    }

    /// One of the explorer's, which must exist.
    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        let (status, html) = http(&self.url(0), &format!("GET {path}"), b"");
        assert_eq!(status, 200, "{path}");
        html
    }

    pub fn metrics(&self, node: usize) -> String {
        let address = Config::read(&self.nodes.home(node).config()).unwrap().metrics_listen.unwrap();
        http(&address.to_string(), "GET /metrics", b"").1
    }

    pub fn height(&self, node: usize) -> u64 {
        self.status(node)["height"].as_u64().unwrap()
    }

    /// Waits until these nodes have reached the height of the first, and asserts that they hold the same block there.
    #[track_caller]
    pub fn agree(&self, nodes: &[usize]) {
        let tip = self.status(nodes[0]);
        for &node in nodes {
            wait_until("a node has caught up", || self.height(node) >= tip["height"].as_u64().unwrap());
            let block = &self.call(node, "chain_getBlock", json!({ "height": tip["height"] }))["result"];
            assert_eq!((&block["hash"], &block["state_root"]), (&tip["hash"], &tip["state_root"]));
        }
    }

    /// Commits a block through this node.
    #[track_caller]
    pub fn pay(&self, node: usize) -> Value {
        self.ok(&format!("transfer buyer2 USDC 1 --from buyer --rpc {}", self.url(node)))
    }

    /// Takes every finished batch to its certificate.
    pub fn certify(&self, methodology: &str) -> Value {
        self.ok(&format!("massid audit --all --methodology {methodology} --attest --from verifier"));
        self.ok("massid record --all --from operator");
        self.ok(&format!("certificate issue --all --methodology {methodology} --from operator"))
    }

    pub fn stock(&self, batches: usize, kilograms: usize) {
        let vehicle = if kilograms > 60_000 { "Boat" } else { "Truck" };
        self.write_log("stock.csv", (1..=batches).map(|ticket| row(ticket, kilograms).replace("Truck", vehicle)));
        self.ok("massid import stock.csv --from integrator");
        assert_eq!(self.certify("bold-recycling")["issued"], batches);
    }

    #[track_caller]
    pub fn govern(&self, change: &str) {
        let id = self.ok(&format!("gov propose {change} --from council1"))["id"].take();
        self.ok(&format!("gov vote {id} --from council1"));
        self.ok(&format!("gov vote {id} --from council2"));
        self.ok(&format!("gov execute {id} --wait --from council3"));
    }

    /// Sends actions, written as JSON, whose texts may hold what a command line of [`Net::ok`] cannot.
    #[track_caller]
    pub fn send(&self, from: &str, actions: Value) -> Value {
        self.write("actions.json", actions.to_string());
        self.ok(&format!("tx send actions.json --from {from}"))
    }

    pub fn address(&self, name: &str) -> String {
        self.ok(&format!("account show {name}"))["address"].as_str().unwrap().into()
    }

    /// Makes the next node's folder with `daucus init`, and returns its number and node key.
    pub fn init(&self, options: &str) -> (usize, Value) {
        let node = self.nodes.nodes().len();
        let addresses = free_addresses(2).unwrap();
        let line = format!(
            "init --home node{node} --name node{node} --rpc-listen {} --p2p-listen {} {options}",
            addresses[0], addresses[1]
        );
        (node, self.ok(line.trim_end())["node_key"].take())
    }

    /// Lists a peer in a running node's config, and has it reload.
    pub fn allow(&self, node: usize, key: &Value) {
        let path = self.nodes.home(node).config();
        let mut config = Config::read(&path).unwrap();
        config.peers.push(PeerEntry { key: key.as_str().unwrap().parse().unwrap(), address: None });
        config.write(&path).unwrap();
        assert!(self.nodes.signal(node, Signal::HUP).unwrap());
    }
}
