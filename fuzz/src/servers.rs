//! Requests to the RPC server, the explorer and the gateway. None may get an internal error.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::site::Site;
use crate::{Parser, golden, in_repository, read};

/// `head` is a method and a path, and then any headers, a line each. Gives the reply, if its status is that of a success.
fn exchange(address: SocketAddr, head: &str, body: &[u8]) -> Option<String> {
    let (start, headers) = head.split_once('\n').unwrap_or((head, ""));
    let headers: String = headers.lines().filter(|line| !line.is_empty()).map(|line| format!("{line}\r\n")).collect();
    // Either would have the server wait for more.
    if ["content-length", "transfer-encoding", "upgrade"].iter().any(|name| head.to_lowercase().contains(name)) {
        return None;
    }
    let usual = format!("host: localhost\r\nconnection: close\r\ncontent-length: {}\r\n", body.len());
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(&[format!("{start} HTTP/1.1\r\n{usual}{headers}\r\n").as_bytes(), body].concat()).ok()?;
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).ok()?;
    let reply = String::from_utf8_lossy(&reply);
    let status = reply.split(' ').nth(1)?;
    assert_ne!(status, "500", "{reply}");
    status.starts_with(['2', '3']).then(|| reply.split_once("\r\n\r\n").map_or("", |(_, body)| body).into())
}

pub fn rpc() -> Parser {
    let site = Site::start();
    let unsigned: Value = serde_json::from_slice(&read(golden("unsigned.json"))).unwrap();
    let call = |method: &str, params| json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    let post = move |body: &[u8]| {
        let site = &site;
        let reply = exchange(site.rpc, "POST /\ncontent-type: application/json", body)?;
        // That one mistake of a caller's has always had the code of an internal error.
        let unexplained = reply.replace("-32603,\"message\":\"a subscription needs a WebSocket", "");
        assert!(!unexplained.contains("\"code\":-32603"), "{reply}");
        Some(reply)
    };
    let methods: Value = post(call("rpc.discover", json!({})).to_string().as_bytes()).unwrap().parse().unwrap();

    // Each method is called with what it needs, and then with each other parameter too.
    let sender = &unsigned["body"]["sender"];
    let values = [
        json!(1),
        json!(true),
        sender.clone(),
        json!("C-BIOW"),
        json!("P-BIOW"),
        json!("FAR"),
        json!("2026-07-01T00:00:00Z"),
        json!("9f00"),
        json!([]),
        json!({ "retirement": 1 }),
        unsigned["body"]["chain"].clone(),
        unsigned["body"]["actions"].clone(),
    ];
    let accepts = move |body: &[u8]| post(body).is_some_and(|reply| reply.contains("\"result\""));
    let mut samples = vec![json!([call("node_status", json!({})), call("chain_getBlocks", json!([1, 1]))])];
    for method in methods["result"]["methods"].as_array().unwrap() {
        let names = |is_required: bool| {
            let params = method["params"].as_array().unwrap().iter();
            params.filter(move |it| (it["required"] == true) == is_required).map(|it| it["name"].as_str().unwrap())
        };
        let widened = |calls: Vec<Value>, name: &str| -> Vec<Value> {
            let with = |mut call: Value, value: &Value| {
                call["params"][name] = value.clone();
                call
            };
            calls.iter().flat_map(|call| values.iter().map(|value| with(call.clone(), value))).collect()
        };
        let first_good = |calls: Vec<Value>| calls.into_iter().find(|call| accepts(call.to_string().as_bytes()));
        let bare = vec![call(method["name"].as_str().unwrap(), json!({}))];
        let Some(least) = first_good(names(true).take(2).fold(bare, widened)) else { continue };
        samples.extend(names(false).filter_map(|name| first_good(widened(vec![least.clone()], name))));
        samples.push(least);
    }
    Parser::new(samples.iter().map(Value::to_string), accepts)
}

/// The samples are the addresses that its pages link to, one of each shape.
pub fn explorer() -> Parser {
    let site = Site::start();
    let shape = |path: &str| {
        path.split(['/', '=', '&']).filter(|part| part.len() < 20).collect::<String>().replace(char::is_numeric, "")
    };
    let mut paths = vec!["/".to_owned(), "/search?q=T-1".into()];
    let mut visited = 0;
    while let Some(path) = paths.get(visited) {
        let page = exchange(site.rpc, &format!("GET {path}"), b"").unwrap_or_default();
        for link in page.split("href=\"").skip(1).filter_map(|rest| rest.split(['"', '#']).next()) {
            let link = link.replace("&amp;", "&");
            if link.starts_with('/') && paths.iter().all(|known| shape(known) != shape(&link)) {
                paths.push(link);
            }
        }
        visited += 1;
    }
    Parser::of_text(paths.iter().map(|path| format!("GET {path}\naccept: text/html")), move |head| {
        let site = &site;
        exchange(site.rpc, head, b"").is_some()
    })
}

/// An input is a request's head, an empty line, and its body. `TOKEN` stands for a good bearer token.
pub fn gateway() -> Parser {
    let site = Site::start();
    let address = site.start_gateway();
    let [client, shown] = ["gateway-client.json", "gateway.json"]
        .map(|name| serde_json::from_slice::<Value>(&read(golden(name))).unwrap());
    let pair = format!("{}:{}", client["id"].as_str().unwrap(), client["secret"].as_str().unwrap());
    let grant = format!("POST /oauth2/token\nauthorization: Basic {}", BASE64_STANDARD.encode(pair));
    let granted: Value = exchange(address, &grant, b"").unwrap().parse().unwrap();
    let token = granted["access_token"].as_str().unwrap().to_owned();

    let example = |name| String::from_utf8(read(in_repository(&format!("examples/{name}.json")))).unwrap();
    let usual = "authorization: Bearer TOKEN\ncontent-type: application/json\norigin: http://localhost\ncookie: a=b";
    let request = |start: &str, body: &str| format!("{start}\n{usual}\n\n{body}");
    let closed = shown["id"].as_str().unwrap();
    let samples = [
        format!("{grant}\n\n"),
        request("POST /documents", &example("document")),
        request("POST /documents/NEW/events", &example("events")),
        request(&format!("GET /documents/{closed}"), ""),
        request(&format!("GET /v1/documents/{closed}/attachments/ticket.txt"), ""),
        request("POST /api/challenges", ""),
        request("POST /api/lockers/open", &json!({ "id": "0".repeat(64) }).to_string()),
        request("GET /api/store", ""),
    ];
    let document = example("document").parse::<Value>().unwrap();
    let count = std::sync::atomic::AtomicUsize::default();
    Parser::of_text(samples, move |text| {
        let _runs_on = &site;
        let Some((head, body)) = text.split_once("\n\n") else { return false };
        let mut head = head.replace("TOKEN", &token);
        // Events are read against those before them, so each try gets a document of its own.
        if head.contains("NEW") {
            let mut document = document.clone();
            let name = json!(format!("F-{}", count.fetch_add(1, std::sync::atomic::Ordering::Relaxed)));
            (document["externalId"], document["deduplicationId"]) = (name.clone(), name);
            let creation = format!("POST /documents\n{}", usual.replace("TOKEN", &token));
            let Some(made) = exchange(address, &creation, document.to_string().as_bytes()) else { return false };
            head = head.replace("NEW", made.parse::<Value>().unwrap()["id"].as_str().unwrap());
        }
        exchange(address, &head, body.as_bytes()).is_some()
    })
}
