//! Headless Chromium, driven through WebDriver.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::net::{Stopping, on_path, wait_until};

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

    /// Types into the page's one field, and presses Enter.
    pub fn submit(&self, text: &str) {
        let before = self.evaluate("performance.timeOrigin");
        let field = self.evaluate("document.querySelector('input')");
        let field = field.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.command(&format!("element/{field}/value"), json!({ "text": format!("{text}\u{e007}") }));
        wait_until("the next page loads", || self.evaluate("performance.timeOrigin") != before);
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
