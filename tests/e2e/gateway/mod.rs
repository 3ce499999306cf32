//! The gateway, through HTTP. Its pages have tests of their own, in gateway/web, which the last test here runs.

mod access;
mod documents;
pub mod golden;
mod people;

use std::path::Path;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use daucus_keys::KeyFolder;
use daucus_runtime::value::{Hash, SecretKey, Signer};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::net::*;

/// A testnet with a gateway.
struct Site {
    net: Net,
    url: String,
    client: Value,
}

/// Someone who calls, with the headers that say who they are.
#[derive(Clone)]
struct Caller {
    url: String,
    headers: Vec<(&'static str, String)>,
}

struct Reply {
    status: u16,
    headers: ureq::http::HeaderMap,
    bytes: Vec<u8>,
}

impl Reply {
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}

impl Caller {
    /// `line` is a method and a path.
    fn attempt(&self, line: &str, body: &[u8]) -> Result<Reply, ureq::Error> {
        let (method, path) = line.split_once(' ').unwrap();
        let url = if path.starts_with('/') { format!("{}{path}", self.url) } else { path.into() };
        let request = ureq::http::Request::builder().method(method).uri(url).header("content-type", "application/json");
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let config =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).allow_non_standard_methods(true);
        let (parts, body) = ureq::Agent::from(config.build()).run(request.body(body).unwrap())?.into_parts();
        Ok(Reply {
            status: parts.status.as_u16(),
            headers: parts.headers,
            bytes: body.into_with_config().read_to_vec()?,
        })
    }

    fn send(&self, line: &str, body: &Value) -> Reply {
        self.attempt(line, if body.is_null() { String::new() } else { body.to_string() }.as_bytes()).unwrap()
    }

    #[track_caller]
    fn ok(&self, line: &str, body: Value) -> Value {
        let reply = self.send(line, &body);
        assert!(reply.status / 100 == 2, "{line}: {}", reply.text());
        reply.text().parse().unwrap()
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.ok(&format!("GET {path}"), Value::Null)
    }

    #[track_caller]
    fn fails(&self, status: u16, line: &str, body: Value, says: &str) {
        let reply = self.send(line, &body);
        assert!(reply.status == status && reply.text().contains(says), "{line}: {}", reply.text());
        assert_eq!(reply.text().parse::<Value>().unwrap()["statusCode"], status);
    }

    fn with(&self, name: &'static str, value: impl Into<String>) -> Self {
        let others = self.headers.iter().filter(|(other, _)| *other != name).cloned();
        Self { url: self.url.clone(), headers: others.chain([(name, value.into())]).collect() }
    }
}

impl Site {
    fn up(validators: usize) -> Self {
        Self::of(Net::empty(), &format!("--validators {validators} --gateway"))
    }

    fn of(net: Net, options: &str) -> Self {
        let mut up = net.ok(&format!("testnet up --dir . {options}"));
        Self { net, url: up["gateway"].as_str().unwrap().into(), client: up["gateway_client"].take() }
    }

    /// Restarts the gateway with other settings.
    fn configure(&mut self, change: impl FnOnce(&mut daucus_gateway::GatewayConfig)) {
        let path = self.net.nodes.gateway().config();
        let mut config = daucus_gateway::GatewayConfig::read(&path).unwrap();
        change(&mut config);
        config.write(&path).unwrap();
        self.net.nodes.stop_gateway().unwrap();
        self.net.ok("testnet up --dir .");
    }

    /// At the gateway's own pages, and not signed in.
    fn stranger(&self) -> Caller {
        Caller { url: self.url.clone(), headers: vec![("origin", self.url.clone())] }
    }

    fn key(&self, name: &str) -> SecretKey {
        let file = KeyFolder::new(self.net.path("keys")).get(name).unwrap().unwrap();
        file.secret_key(&|| unreachable!()).unwrap()
    }

    fn signed_challenge(&self, key: &SecretKey, origin: &str) -> Value {
        let challenge = self.stranger().ok("POST /api/challenges", Value::Null)["challenge"].take();
        let digest = Hash(Sha256::digest(format!("daucus/sign-in\n{origin}\n{}", challenge.as_str().unwrap())).into());
        json!({ "key": key.public_key(), "challenge": challenge, "signature": key.try_sign(&digest).unwrap() })
    }

    fn sign_in_with(&self, key: &SecretKey) -> Caller {
        let reply = self.stranger().send("POST /api/sessions", &self.signed_challenge(key, &self.url));
        assert_eq!(reply.status, 200, "{}", reply.text());
        self.stranger().with("cookie", reply.header("set-cookie").split(';').next().unwrap())
    }

    fn sign_in(&self, name: &str) -> Caller {
        self.sign_in_with(&self.key(name))
    }

    fn by_credentials(&self, client: &Value) -> Caller {
        let pair = format!("{}:{}", client["id"].as_str().unwrap(), client["secret"].as_str().unwrap());
        Caller {
            url: self.url.clone(),
            headers: vec![("authorization", format!("Basic {}", BASE64_STANDARD.encode(pair)))],
        }
    }

    fn program_of(&self, client: &Value) -> Caller {
        let caller = self.by_credentials(client);
        let granted = caller.ok("POST /oauth2/token", Value::Null);
        assert_eq!(granted["expires_in"], 3_600);
        caller.with("authorization", format!("Bearer {}", granted["access_token"].as_str().unwrap()))
    }

    fn program(&self) -> Caller {
        self.program_of(&self.client)
    }

    fn sql(&self, statement: &str) {
        rusqlite::Connection::open(self.net.path("gateway/gateway.db")).unwrap().execute_batch(statement).unwrap();
    }

    /// Whether any of these words is in a file of that folder, or in the gateway's log.
    fn has_traces(&self, folder: &str, words: &[&str]) -> bool {
        let files = self.net.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        let texts = files
            .chain([self.net.path("gateway.log")])
            .map(|path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned());
        texts.into_iter().any(|text| words.iter().any(|word| text.contains(word)))
    }
}

#[test]
fn each_user_does_their_whole_job_in_a_browser() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("gateway/web");
    let Some((npm, _)) = on_path("npm").zip(outside_program(&[package.join("node_modules")])) else { return };
    output_of(Command::new(npm).arg("test").current_dir(package).env("DAUCUS", BINARY));
}
