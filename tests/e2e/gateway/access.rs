//! Nobody gets into what is not theirs.

use daucus_genesis::sandbox::seeded_key;

use super::*;

/// Each route of the manual's table, under who may call it. A test of the gateway's own holds that to its routes.
fn routes() -> Vec<(&'static str, String)> {
    let (_, section) = include_str!("../../../docs/gateway.md").split_once("## Who may call what").unwrap();
    let rows =
        section.split("\n## ").next().unwrap().lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
    rows.flat_map(|(who, lines)| {
        lines.split('`').skip(1).step_by(2).map(move |line| (who, line.replace(['{', '}'], "")))
    })
    .collect()
}

#[test]
fn every_route_refuses_all_but_those_whom_the_manual_names() {
    let mut site = Site::up(1);
    site.configure(|config| config.requests_per_second = 10_000.try_into().unwrap());
    let members = ["buyer", "registrar", "treasurer", "verifier", "integrator", "council1"];
    let routes = routes();
    assert!(routes.len() > 50);
    for (who, line) in routes {
        // Signing out and erasing end a session, and the integrator's erasing ends its program too.
        let people = members.map(|name| (name, site.sign_in(name)));
        let client = site.net.ok("gateway client add test --from integrator --dir gateway");
        let others = [
            ("stranger", site.stranger()),
            ("program", site.program_of(&client).with("origin", &site.url)),
            ("credentials", site.by_credentials(&client).with("origin", &site.url)),
            ("newcomer", site.sign_in_with(&seeded_key("newcomer"))),
        ];
        for (name, caller) in others.into_iter().chain(people) {
            let may = match who {
                "Anyone" | "Anyone, on a testnet" => true,
                "Signed in" => name == "newcomer" || members.contains(&name),
                "Member" => members.contains(&name),
                "Member that holds GOV" => name == "council1",
                "Client id and secret" => name == "credentials",
                "Bearer token" => name == "program",
                _ => who.strip_prefix("Member with the role ") == Some(name),
            };
            if !line.starts_with("GET") && caller.headers.iter().any(|(name, _)| *name == "cookie") {
                let forged = caller.with("origin", "http://localhost:1").send(&line, &json!({})).status;
                assert!([401, 403].contains(&forged), "{line}, from another site, as {name}: {forged}");
            }
            let reply = caller.send(&line, &if line.starts_with("GET") { Value::Null } else { json!({}) });
            assert!(
                [401, 403].contains(&reply.status) != may && reply.status < 429,
                "{line}, as {name}: {}",
                reply.text()
            );
            assert!(reply.header("content-security-policy").starts_with("default-src 'none'"));
        }
    }
    site.stranger().fails(404, "GET /gateway.db", Value::Null, "no such route");
    site.stranger().with("host", "rebound.example").fails(404, "GET /api/sandbox/keys", Value::Null, "no such route");
    site.configure(|config| config.sandbox_keys = None);
    site.stranger().fails(404, "GET /api/sandbox/keys", Value::Null, "no such route");
    site.sign_in("buyer").fails(404, "POST /api/sandbox/faucet", json!({}), "no testnet");
}

#[test]
fn one_member_or_integrator_cannot_reach_the_things_of_another() {
    let site = Site::up(1);
    let net = &site.net;
    net.stock(1, 1_000);
    net.ok("buy C-BIOW 1 --max-cost 50 --retire --beneficiary Town --from buyer");
    let (buyer, other) = (site.sign_in("buyer"), site.sign_in("buyer2"));
    assert!(buyer.send("GET /api/receipts/1/certificate.pdf", &Value::Null).bytes.starts_with(b"%PDF"));
    other.fails(404, "GET /api/receipts/1/certificate.pdf", Value::Null, "no such receipt");
    let locker = json!({ "id": "1".repeat(64), "sealed": "abcd", "label": "Phone" });
    buyer.ok("POST /api/lockers", locker.clone());
    other.fails(409, "POST /api/lockers", locker, "opens another account");
    other.fails(404, "DELETE /api/lockers/1", Value::Null, "no such passkey");
    assert_eq!(site.stranger().ok("POST /api/lockers/open", json!({ "id": "1".repeat(64) }))["sealed"], "abcd");
    assert_eq!(other.ok("POST /rpc", json!({ "id": 1, "method": "chain_getBlocks" }))["error"]["code"], -32_601);

    net.govern("grant-role buyer2 integrator");
    let theirs = site.program_of(&net.ok("gateway client add other --from buyer2 --dir gateway"));
    let ours = site.program();
    let id = documents::create(&ours, "T-9");
    let url = ours.ok(&format!("PUT /documents/{id}/attachments/a.html"), Value::Null)["url"].take();
    let url = url.as_str().unwrap();
    site.stranger().ok(&format!("PUT {url}"), json!("<script>alert(1)</script>"));
    site.stranger().fails(403, &format!("GET {url}"), Value::Null, "not for this method");
    let close = json!({ "name": "CANCEL", "documentId": id });
    for line in ["GET /documents/ID", "PUT /documents/ID/attachments/a.html", "GET /documents/ID/attachments/a.html"] {
        theirs.fails(404, &line.replace("ID", &id), Value::Null, "no such document");
    }
    theirs.fails(404, &format!("POST /documents/{id}/events"), close.clone(), "no such document");
    theirs.fails(404, "POST /documents/events", close, "no such document");
    assert_ne!(documents::create(&theirs, "T-9"), id, "a deduplicationId is each integrator's own");

    let file = &ours.get(&format!("/documents/{id}"))["attachments"][0];
    let served = site
        .sign_in("verifier")
        .send(&format!("GET /api/verifier/evidence/{}", file["cid"].as_str().unwrap()), &Value::Null);
    assert!(served.text().contains("<script>") && served.header("content-security-policy").contains("sandbox"));
    assert_eq!(
        [served.header("content-type"), served.header("content-disposition")],
        ["application/octet-stream", "attachment; filename=\"a.html\""]
    );

    let log = format!("{HEADER},evidence\n{},{}", row(5, 100), net.path("gateway/secret.key").display());
    let planned = site
        .sign_in("integrator")
        .ok("POST /api/integrator/imports", json!({ "name": "log.csv", "file": BASE64_STANDARD.encode(log) }));
    assert!(planned["problems"][0]["message"].as_str().unwrap().contains("no files come with an upload"), "{planned}");
    let log = format!("{HEADER}\n{}", row(5, 100).replace("Truck", "XYZ9A87"));
    let upload = json!({ "name": "log.csv", "file": BASE64_STANDARD.encode(log) });
    let planned = site.sign_in("integrator").ok("POST /api/integrator/imports", upload);
    assert_eq!([&planned["problems"][0]["column"], &planned["actions"]], [&json!("vehicle"), &json!([])]);
}

#[test]
fn sessions_and_tokens_end_and_requests_are_bounded() {
    let mut site = Site::up(1);
    let net = &site.net;
    let stranger = site.stranger();
    let signed = site.signed_challenge(&site.key("buyer"), &site.url);
    assert!(stranger.send("POST /api/sessions", &signed).header("set-cookie").contains("HttpOnly; SameSite=Strict"));
    stranger.fails(401, "POST /api/sessions", signed, "is used");
    stranger.fails(
        401,
        "POST /api/sessions",
        site.signed_challenge(&site.key("buyer"), "https://other.example"),
        "signature",
    );

    let (registrar, phone, laptop) = (site.sign_in("registrar"), site.sign_in("buyer"), site.sign_in("buyer"));
    net.govern("revoke-role registrar registrar");
    registrar.fails(403, "GET /api/registrar/members", Value::Null, "lacks_role");
    laptop.ok("DELETE /api/sessions", Value::Null);
    phone.fails(401, "GET /api/me", Value::Null, "sign in");
    let phone = site.sign_in("buyer");
    phone.ok("POST /api/application", json!({ "name": "Buyer", "country": "BR" }));
    let new_key = seeded_key("replacement");
    net.send(
        "buyer",
        json!({ "type": "rotate_keys", "authority": { "threshold": 1, "keys": [new_key.public_key()] } }),
    );
    phone.fails(401, "GET /api/me", Value::Null, "sign in");
    assert_eq!(site.sign_in_with(&new_key).get("/api/me")["address"], net.address("buyer"));
    // Another account that lists the key neither captures it nor shuts it out.
    net.send(
        "buyer2",
        json!({ "type": "rotate_keys", "authority": { "threshold": 1, "keys": [new_key.public_key()] } }),
    );
    assert_eq!(site.sign_in_with(&new_key).get("/api/me")["address"], net.address("buyer"));

    let (program, verifier) = (site.program(), site.sign_in("verifier"));
    site.sql("UPDATE tokens SET expires_at = expires_at - 3600000; UPDATE sessions SET expires_at = expires_at - 12 * 3600000");
    program.fails(401, "GET /documents/1", Value::Null, "expired");
    verifier.fails(401, "GET /api/me", Value::Null, "sign in");
    let program = site.program();
    program.fails(413, "POST /documents", json!("x".repeat(256 << 10)), "too_large");
    let id = documents::create(&program, "T-1");
    let url = program.ok(&format!("PUT /documents/{id}/attachments/scan.pdf"), Value::Null)["url"].take();
    let upload = format!("PUT {}", url.as_str().unwrap());
    assert_eq!(
        [(10 << 20) + 1, 10 << 20].map(|bytes| stranger.attempt(&upload, &vec![7; bytes]).unwrap().status),
        [413, 200]
    );
    net.ok(&format!("gateway client revoke {} --dir gateway", site.client["id"].as_str().unwrap()));
    program.fails(401, &format!("GET /documents/{id}"), Value::Null, "revoked");
    stranger.fails(403, &upload, json!("late"), "bad_url");
    site.by_credentials(&site.client).fails(401, "POST /oauth2/token", Value::Null, "id and secret");

    site.configure(|config| config.requests_per_second = 1.try_into().unwrap());
    let posing =
        |number: u32| stranger.with("x-forwarded-for", format!("192.0.2.{number}")).send("GET /health", &Value::Null);
    let refused = (0..200).map(posing).find(|reply| reply.status != 200).unwrap();
    assert_eq!((refused.status, refused.header("retry-after")), (429, "1"));
}
