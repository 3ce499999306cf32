//! The gateway's part of a golden folder: what is put in it, and what must come out of it again.

use daucus_gateway::GatewayConfig;

use super::documents::{create, events, settled};
use super::*;

/// What the gateway shows of all that it keeps.
fn shown(site: &Site, buyer: &SecretKey, document: &str) -> Value {
    let program = site.program();
    let attachment = program.get(&format!("/documents/{document}/attachments/ticket.txt"))["url"].take();
    let mut person = site.sign_in_with(buyer).get("/api/me/export");
    json!({
        "id": document,
        "document": program.get(&format!("/documents/{document}")),
        "attachment": site.stranger().get(attachment.as_str().unwrap()),
        "application": person["application"].take(),
        "payout_details": person["payout_details"].take(),
        "passkeys": person["passkeys"].take(),
        "locker": site.stranger().ok("POST /api/lockers/open", json!({ "id": Hash::ZERO })),
    })
}

/// Starts a gateway, gives it some of each thing that it keeps, and notes in `gateway.json` what it then shows.
pub fn fill(net: Net) -> Net {
    let site = Site::of(net, "--gateway");
    let (buyer, program) = (site.sign_in("buyer"), site.program());
    buyer.ok("POST /api/application", json!({ "name": "Example Bakery", "country": "BR" }));
    let details =
        json!({ "holder": "Example Bakery", "bank": "", "number": "pix@example.org", "salt": "5".repeat(64) });
    buyer.ok("PUT /api/payouts/details", details);
    buyer.ok("POST /api/lockers", json!({ "id": Hash::ZERO, "sealed": "5e", "label": "A laptop" }));
    let document = create(&program, "T-2001");
    let upload = program.ok(&format!("PUT /documents/{document}/attachments/ticket.txt"), Value::Null)["url"].take();
    site.stranger().ok(&format!("PUT {}", upload.as_str().unwrap()), json!("A scan"));
    program.ok(&format!("POST /documents/{document}/events"), json!(events()));
    settled(&program, &document);
    site.net.write("gateway.json", format!("{:#}\n", shown(&site, &site.key("buyer"), &document)));
    site.net
}

/// Runs the golden gateway on the golden node, which must be up.
pub fn assert_it_shows_the_same(net: Net, buyer: &SecretKey) {
    let path = net.nodes.gateway().config();
    let mut config = GatewayConfig::read(&path).unwrap();
    config.listen = daucus_testnet::free_addresses(1).unwrap()[0];
    config.origin = format!("http://localhost:{}", config.listen.port());
    config.nodes = vec![net.url(0)];
    config.write(&path).unwrap();
    let _gateway = Stopping(net.text_command("gateway run --dir gateway").spawn().unwrap());
    wait_until("the gateway listens", || std::net::TcpStream::connect(config.listen).is_ok());

    let [client, before] = ["gateway-client.json", "gateway.json"].map(|name| net.read(name).parse::<Value>().unwrap());
    let site = Site { net, url: config.origin, client };
    assert_eq!(shown(&site, buyer, before["id"].as_str().unwrap()), before);
}
