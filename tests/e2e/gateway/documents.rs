//! The integrators' API.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

fn document(ticket: &str) -> Value {
    let mut document: Value = include_str!("../../../examples/document.json").parse().unwrap();
    document["externalId"] = json!(ticket);
    document["deduplicationId"] = json!(format!("document-{ticket}"));
    document
}

pub fn create(program: &Caller, ticket: &str) -> String {
    program.ok("POST /documents", document(ticket))["id"].as_str().unwrap().into()
}

/// The example's: four actors, a pick-up, a manifest, a weighing, a drop-off, a sorting, a recycling, a manifest, a close.
pub fn events() -> Vec<Value> {
    serde_json::from_str(include_str!("../../../examples/events.json")).unwrap()
}

/// The document, once the chain has all that it says.
pub fn settled(program: &Caller, id: &str) -> Value {
    let shown = || program.get(&format!("/documents/{id}"));
    wait_until("the document has reached the chain", || shown()["pending"] == false);
    shown()
}

#[test]
fn a_document_is_staged_submitted_extended_and_certified_and_no_name_reaches_the_chain() {
    let site = Site::up(1);
    let (net, program) = (&site.net, site.program());
    let made = program.ok("POST /v1/documents", document("T-2001"));
    assert_eq!(program.ok("POST /documents", document("T-2001")), made);
    let id = made["id"].as_str().unwrap();
    let add = format!("POST /documents/{id}/events");
    let mut events = events();
    events[0]["participant"] = json!({ "name": "Padaria Exemplo", "taxId": "11.222.333/0001-81", "taxIdType": "CNPJ" });
    events[8]["deduplicationId"] = json!("sorting");
    program.ok(&add, json!(events[..7]));
    let staged = settled(&program, id);
    assert_eq!(
        [&staged["stage"], &staged["missing"], &staged["massId"]],
        [&json!("staged"), &json!(["a Drop-off"]), &Value::Null]
    );
    program.fails(409, &add, events[11].clone(), "cannot be closed without a Drop-off");

    program.ok(&add, events[7].clone());
    assert_eq!(settled(&program, id)["stage"], "in_transit");
    let first = program.ok(&add, events[8].clone());
    events[8]["metadata"]["attributes"][0]["value"] = json!(999);
    assert_eq!(program.ok(&add, events[8].clone()), first);
    let url = |method: &str| {
        program.ok(&format!("{method} /v1/documents/{id}/attachments/ticket%201.txt"), Value::Null)["url"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    site.stranger().ok(&format!("PUT {}", url("PUT")), json!("A scan"));
    site.stranger().fails(409, &format!("PUT {}", url("PUT")), json!("Another"), "file_exists");
    let scan = site.stranger().send(&format!("GET {}", url("GET")), &Value::Null);
    net.write("scan.txt", scan.bytes);
    program.ok("POST /v1/documents/events", json!({ "documentId": id, "events": events[9..] }));
    program.fails(409, &add, json!({ "name": "Drop-off" }), "document_closed");

    let shown = settled(&program, id);
    let batch = net.ok("massid show T-2001")["batch"].take();
    assert_eq!([&shown["massId"], &shown["stage"]], [&batch["id"], &json!("finished")]);
    assert_eq!(
        [&batch["weight_kg"], &batch["subdivision"], &batch["recycling_manifest"]],
        ["3125.250", "BR-DF", "CDF-2001"]
    );
    assert_eq!(batch["evidence"], json!([daucus_client::evidence::cid_of(&net.path("scan.txt")).unwrap()]));
    net.ok("participant register 11222333000181 --size small --from registrar");
    assert_eq!(net.certify("bold-recycling")["issued"], 1);
    assert_eq!(settled(&program, id)["stage"], "certified");
    program.fails(409, &add, json!({ "name": "CANCEL" }), "already_audited");

    let private = ["Padaria", "11.222.333", "11222333", "XYZ9A87", "Example Street", "A scan"];
    let chain = net.call(0, "chain_getBlocks", json!({ "from": 0 })).to_string();
    assert!(
        chain.contains("CDF-2001")
            && !private.iter().any(|word| chain.contains(word))
            && !site.has_traces("gateway", &private)
    );
    let integrator = site.sign_in("integrator");
    assert!(integrator.get("/api/me/export").to_string().contains("XYZ9A87"));
    integrator.ok("DELETE /api/me", Value::Null);
    assert_eq!(integrator.send("GET /api/me", &Value::Null).status, 401);
    assert_eq!(site.sign_in("integrator").get("/api/me/export")["documents"], json!([]));
}

#[test]
fn what_cannot_be_true_is_refused_whole_and_a_refusal_of_the_chain_holds_nobody_else_up() {
    let site = Site::up(1);
    let (net, program) = (&site.net, site.program());
    for (field, value, status, says) in [
        ("measureUnit", json!("lb"), 400, "only kg"),
        ("subtype", json!(7), 400, "subtype: invalid type"),
        ("address", json!({ "countryCode": "Brazil" }), 400, "address.countryCode"),
        ("category", json!("Methodology"), 400, "only MassID"),
    ] {
        let mut wrong = document("T-1");
        wrong[field] = value;
        program.fails(status, "POST /documents", wrong, says);
    }
    let id = create(&program, "T-1");
    let mut twin = document("T-1");
    twin["deduplicationId"].take();
    program.fails(409, "POST /documents", twin, &id);
    for (pointer, value, says) in [
        ("/8/name", json!("Sortng"), "event 8: name: it must be one of"),
        ("/1/label", json!("Driver"), "event 1: label"),
        ("/6/value", json!(6750.5), "less the Tare is 3250.500 kg"),
        ("/6/metadata/attributes/0/value", json!("6.750,5"), "Gross Weight: it must be kilograms"),
        ("/6/metadata/attributes/1/value", json!(-1), "Tare: it must be kilograms"),
        ("/8/metadata/attributes/0/value", json!(4000), "leaves nothing"),
        ("/4/metadata/attributes/0/value", json!("XYZ9A87"), "no plate"),
        ("/0/label", (0..40).fold(json!(1), |inner, _| json!([inner])), "32 levels"),
        ("/9/externalCreatedAt", json!("2999-01-01T00:00:00Z"), "in the future"),
    ] {
        let mut wrong = json!(events());
        *wrong.pointer_mut(pointer).unwrap() = value;
        program.fails(400, &format!("POST /documents/{id}/events"), wrong, says);
    }
    let mut alike = events();
    alike.iter_mut().for_each(|event| event["deduplicationId"] = json!("one"));
    program.fails(400, &format!("POST /documents/{id}/events"), json!(alike), "event 1: deduplicationId");
    assert_eq!(settled(&program, &id)["events"], json!([]));

    program.ok(&format!("POST /documents/{id}/events"), json!(events()[..10]));
    settled(&program, &id);
    net.certify("bold-recycling");
    program.ok(&format!("POST /documents/{id}/events"), events()[10].clone());
    let other =
        program.ok("POST /documents/events", json!({ "document": document("T-2"), "events": events() }))["documentId"]
            .take();
    let other = other.as_str().unwrap();
    assert_eq!(settled(&program, other)["stage"], "finished");
    wait_until("the refusal is told", || program.get(&format!("/documents/{id}"))["problem"].is_string());
    assert_eq!(site.stranger().get("/health"), json!({ "documents_waiting": 1, "documents_refused": 1 }));
    program.ok("POST /documents/events", json!([{ "documentId": other, "name": "CANCEL" }]));
    assert_eq!(settled(&program, other)["stage"], "revoked");
}

#[test]
fn a_document_amends_only_what_it_said_itself_and_says_why_it_waits() {
    let site = Site::up(1);
    let (net, program) = (&site.net, site.program());
    let mut events = events();
    events.iter_mut().for_each(|event| event["deduplicationId"] = json!(""));
    let add = |id: &str, events: &[Value]| program.ok(&format!("POST /documents/{id}/events"), json!(events));
    let problem = |id: &str| {
        let problem = || program.get(&format!("/documents/{id}"))["problem"].take();
        wait_until("the problem is told", || problem().is_string());
        problem().to_string()
    };

    let mistaken = create(&program, "T-1");
    add(&mistaken, &[json!({ "name": "CANCEL" })]);
    let mut again = document("T-1");
    again["deduplicationId"].take();
    let id = program.ok("POST /documents", again)["id"].as_str().unwrap().to_owned();
    add(&id, &events[..8]);
    settled(&program, &id);
    let mut weighed_again = events[6].clone();
    weighed_again["value"].take();
    weighed_again["metadata"]["attributes"][0]["value"] = json!(6_600);
    assert_eq!(settled(&program, &id)["warnings"], json!([]));
    add(&id, &[weighed_again, json!({ "name": "ACTOR", "label": "Hauler", "participant": { "name": "haulr" } })]);
    assert_eq!(settled(&program, &id)["warnings"], json!(["several ACTORs have one role, and will share its pay"]));
    assert_eq!(net.ok("massid show T-1")["batch"]["weight_kg"], "3100.000");

    net.write("log.csv", format!("{HEADER}\n{}", row(2, 100)));
    net.ok("massid import log.csv --from integrator");
    let imported = || net.ok("massid show T-2")["batch"].take();
    let before = imported();
    let twin = create(&program, "T-2");
    add(&twin, &events);
    assert!(problem(&twin).contains("from elsewhere"));
    assert_eq!(imported(), before);

    site.sql(&format!("UPDATE documents SET sealed = x'00', due_at = 0 WHERE id = '{twin}'"));
    let key = daucus_genesis::sandbox::seeded_key("replacement").public_key();
    net.send("integrator", json!({ "type": "rotate_keys", "authority": { "threshold": 1, "keys": [key] } }));
    add(&id, &events[8..]);
    assert!(problem(&id).contains("no longer signs"));
}

#[test]
fn each_batch_arrives_exactly_once_whatever_is_killed_meanwhile() {
    const DOCUMENTS: usize = 24;
    let mut site = Site::up(1);
    let program = site.program();
    let taken = AtomicUsize::new(0);
    // As a program does that has had no answer: it sends the same again.
    let insist = |line: &str, body: Value| {
        let mut reply = None;
        wait_until("the gateway answers", || {
            reply = program.attempt(line, body.to_string().as_bytes()).ok();
            reply.is_some()
        });
        taken.fetch_add(1, Ordering::Relaxed);
        let reply = reply.unwrap();
        assert_eq!(reply.status, 201, "{}", reply.text());
        reply.text().parse::<Value>().unwrap()
    };
    let (turns, turn) = std::sync::mpsc::sync_channel(0);
    let ids = std::thread::scope(|scope| {
        let sending = scope.spawn(|| {
            let turns = turns;
            let send = |ticket: usize| {
                let id = insist("POST /documents", document(&format!("T-{ticket}")))["id"].as_str().unwrap().to_owned();
                for (place, event) in events().into_iter().enumerate() {
                    if place == ticket % 12 {
                        turns.send(ticket).unwrap();
                    }
                    insist(&format!("POST /documents/{id}/events"), event);
                }
                id
            };
            (0..DOCUMENTS).map(send).collect::<Vec<_>>()
        });
        for ticket in turn {
            let before = taken.load(Ordering::Relaxed);
            if ticket % 4 == 1 {
                site.net.nodes.kill(0).unwrap();
                wait_until("a request is taken with no node", || taken.load(Ordering::Relaxed) > before);
            }
            if ticket % 8 != 1 {
                site.net.nodes.stop_gateway().unwrap();
            }
            site.net.ok("testnet up --dir .");
        }
        sending.join().unwrap()
    });
    for id in &ids {
        let shown = settled(&program, id);
        assert_eq!((shown["events"].as_array().unwrap().len(), &shown["stage"]), (12, &json!("finished")));
    }
    let records = site.net.call(0, "registry_listMassIds", json!({}))["result"]["items"].take();
    let ends: Vec<_> = records
        .as_array()
        .unwrap()
        .iter()
        .map(|it| [&it["batch"]["weight_kg"], &it["batch"]["recycling_manifest"]])
        .collect();
    assert_eq!(ends, [["3125.250", "CDF-2001"]; DOCUMENTS]);
}

#[test]
fn the_api_keeps_to_its_openapi_document() {
    let Some(schemathesis) = on_path("schemathesis") else { return };
    let mut site = Site::up(1);
    site.configure(|config| config.requests_per_second = 10_000.try_into().unwrap());
    // A request that fits the schema may still be untrue, as a tare over the gross weight is.
    let options = "--checks all --exclude-checks positive_data_acceptance --max-examples 25 --seed 1 --no-color";
    let callers = [
        (site.program(), "--exclude-path /oauth2/token"),
        (site.by_credentials(&site.client), "--include-path /oauth2/token --phases coverage,fuzzing"),
    ];
    for (caller, choice) in callers {
        let mut run = Command::new(&schemathesis);
        run.current_dir(site.net.path(""))
            .env("NO_PROXY", "*")
            .env("no_proxy", "*")
            .args(["run", &format!("{}/openapi.json", site.url)]);
        run.args(options.split(' '))
            .args(choice.split(' '))
            .args(["--header", &format!("Authorization: {}", caller.headers[0].1)]);
        output_of(&mut run);
    }
}
