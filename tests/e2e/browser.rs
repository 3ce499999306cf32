//! Headless Chromium, driven through WebDriver.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::net::{Stopping, on_path, outside_program, wait_until};

pub struct Browser {
    session: String,
    _driver: Stopping,
    _profile: TempDir,
}

fn post(url: &str, body: &Value) -> Value {
    let request = ureq::post(url).config().proxy(None).http_status_as_error(false).build();
    let mut reply = request.content_type("application/json").send(body.to_string()).unwrap();
    let value = reply.body_mut().read_to_string().unwrap().parse::<Value>().unwrap()["value"].take();
    assert!(reply.status().is_success(), "{url}: {value}");
    value
}

impl Browser {
    pub fn start() -> Option<Self> {
        let (chromium, driver) = on_path("chromium").zip(on_path("chromedriver"))?;
        let address = daucus_testnet::free_addresses(1).unwrap()[0];
        let profile = tempfile::tempdir().unwrap();
        let driver = Stopping(
            Command::new(driver).arg(format!("--port={}", address.port())).stdout(Stdio::null()).spawn().unwrap(),
        );
        wait_until("the driver listens", || std::net::TcpStream::connect(address).is_ok());

        let switches = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync \
                        disable-component-update disable-dev-shm-usage no-proxy-server";
        let mut args: Vec<_> = switches.split(' ').map(|switch| format!("--{switch}")).collect();
        args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".into());
        args.push(format!("--user-data-dir={}", profile.path().display()));
        if rustix::process::geteuid().is_root() {
            args.push("--no-sandbox".into());
        }
        let wanted = json!({
            "goog:chromeOptions": { "binary": chromium, "args": args }, "goog:loggingPrefs": { "browser": "ALL" },
        });
        let made = post(&format!("http://{address}/session"), &json!({ "capabilities": { "alwaysMatch": wanted } }));
        let session = format!("http://{address}/session/{}", made["sessionId"].as_str().unwrap());
        Some(Self { session, _driver: driver, _profile: profile })
    }

    fn command(&self, path: &str, body: Value) -> Value {
        post(&format!("{}/{path}", self.session), &body)
    }

    pub fn set_width(&self, width: u32) {
        let params = json!({ "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 600 });
        self.command("goog/cdp/execute", json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": params }));
    }

    pub fn open(&self, url: &str) {
        self.command("url", json!({ "url": url }));
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.command("execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// The page's text, on one line.
    pub fn text(&self) -> String {
        self.evaluate("document.body.innerText").as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn shows(&self, parts: &[&str]) {
        let text = self.text();
        parts.iter().for_each(|part| assert!(text.contains(part), "{part} is not in {text}"));
    }

    fn element(&self, using: &str, value: &str) -> String {
        let found = self.command("element", json!({ "using": using, "value": value }));
        format!("element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    fn leave(&self, path: &str, body: Value) {
        let before = self.evaluate("performance.timeOrigin");
        self.command(path, body);
        wait_until("the next page loads", || {
            self.evaluate("document.readyState == 'complete' && performance.timeOrigin")
                .as_f64()
                .is_some_and(|origin| before != origin)
        });
    }

    /// Types into a field. For a list that picks an option, and for a file it is the path.
    pub fn fill(&self, selector: &str, text: &str) {
        self.command(&format!("{}/value", self.element("css selector", selector)), json!({ "text": text }));
    }

    /// Types into the search box, and presses Enter.
    pub fn submit(&self, text: &str) {
        let field = self.element("css selector", "input");
        self.command(&format!("{field}/clear"), json!({}));
        self.leave(&format!("{field}/value"), json!({ "text": format!("{text}\u{e007}") }));
    }

    /// Clicks the first link or button that says this.
    pub fn click(&self, words: &str) {
        let target = self.element("xpath", &format!("(//a | //button)[normalize-space() = '{words}']"));
        self.leave(&format!("{target}/click"), json!({}));
    }

    /// The rules of axe-core that the page breaks, and where.
    pub fn barriers(&self) -> Value {
        let axe = Path::new(env!("CARGO_MANIFEST_DIR")).join("rpc/typescript/node_modules/axe-core/axe.min.js");
        let Some(axe) = outside_program(&[axe]) else { return json!([]) };
        let run = "axe.run({ preload: false }).then(it => it.violations.map(rule => [rule.id, rule.nodes[0].html]))";
        let script = format!("{}; return {run}", std::fs::read_to_string(axe).unwrap());
        self.command("execute/sync", json!({ "script": script, "args": [] }))
    }

    /// What the console has said since it was last asked, such as that something failed to load or was blocked.
    pub fn complaints(&self) -> Value {
        self.command("se/log", json!({ "type": "browser" }))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        ureq::delete(&self.session).config().proxy(None).build().call().ok();
    }
}
