use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use daucus_rpc::api::StateProofs;
use daucus_runtime::state::Table;
use daucus_runtime::value::Bytes;
use serde_json::{Value, json};

use crate::net::*;

fn with_a_retirement() -> Net {
    let net = Net::up(4);
    net.stock(2, 1_000);
    net.govern("remove-validator node3");
    net.ok("buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary Town --from buyer");
    net
}

/// The pointer of every number and text in `value`.
fn figures(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| figures(value, format!("{pointer}/{name}"), found))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(place, value)| figures(value, format!("{pointer}/{place}"), found))
        }
        Value::Number(_) | Value::String(_) => found.push(pointer),
        _ => {}
    }
}

#[test]
fn a_proof_holds_offline_across_a_validator_change_and_no_figure_in_it_can_be_altered() {
    let net = with_a_retirement();
    net.ok("certificate revoke 2 --reason Forged --from operator");
    for subject in ["purchase 1", "certificate 1", "massid T-2", "retirement 1"] {
        net.ok(&format!("proof export {subject} --out proof.json"));
        assert_eq!(net.verified("proof.json")["valid"], true);
    }
    assert_eq!(net.verified("proof.json")["revoked"], json!([2]));

    let good: Value = serde_json::from_slice(&std::fs::read(net.path("proof.json")).unwrap()).unwrap();
    let anchor = daucus_genesis::Genesis::read(&net.path("genesis.json")).unwrap().state().1;
    let mut pointers = Vec::new();
    figures(&good, String::new(), &mut pointers);
    assert!(pointers.len() > 200);
    let genesis = net.path("genesis.json");
    std::fs::create_dir(net.path("altered")).unwrap();
    for (place, pointer) in pointers.iter().enumerate() {
        let mut altered = good.clone();
        let figure = altered.pointer_mut(pointer).unwrap();
        *figure = match figure.take() {
            Value::String(text) => {
                json!(format!("{}{}", &text[..text.len() - 1], if text.ends_with('1') { 2 } else { 1 }))
            }
            number => json!(number.as_u64().unwrap() + 1),
        };
        assert!(
            daucus_rpc::verify::ProofFile::from_json(&altered.to_string()).and_then(|it| it.verify(&anchor)).is_err(),
            "{pointer}"
        );
        net.write(&format!("altered/{place}.json"), altered.to_string());
    }
    if let Some(verdicts) = crate::verdicts::in_typescript(&genesis, &net.path("altered")) {
        for (place, pointer) in pointers.iter().enumerate() {
            assert_eq!(verdicts[format!("{place}.json")]["valid"], false, "the browser takes an altered {pointer}");
        }
    }

    let spoiled = |expected: &str, spoil: fn(&mut Value)| {
        let mut proof = good.clone();
        spoil(&mut proof);
        net.write("spoiled.json", proof.to_string());
        net.refuted("spoiled.json", &genesis, expected);
    };
    spoiled("in the retirement table, is not what the chain holds", |it| {
        it["records"][0]["record"]["amount"] = json!("15.000000")
    });
    spoiled("too few signatures", |it| it["commit"]["signatures"].as_array_mut().unwrap().truncate(2));
    spoiled("other validators", |it| it["validator_changes"] = json!([]));
    spoiled("it lacks a record", |it| drop(it["records"].as_array_mut().unwrap().remove(3)));
    spoiled("fields that a proof does not", |it| it["verdict"] = json!("approved"));
    net.write("twice.json", good.to_string().replacen(r#""amount":"#, r#""amount":"9.000000","amount":"#, 1));
    net.refuted("twice.json", &genesis, r#"the field "amount" twice"#);
    let other = Net::empty();
    other.nodes.found(1).unwrap();
    net.refuted("proof.json", &other.path("genesis.json"), "and the genesis is of chain");

    let absent = Table::Retirement.key(&2_u64);
    let proofs: StateProofs = serde_json::from_value(
        net.call(0, "state_getProof", json!({ "keys": [Bytes(absent.clone())] }))["result"].take(),
    )
    .unwrap();
    let header = proofs.certified.verify(&anchor).unwrap();
    let proof = &proofs.entries[0].proof;
    assert!(proofs.entries[0].value.is_none() && daucus_rpc::verify::check_entry(header, &absent, None, proof).is_ok());
    assert!(daucus_rpc::verify::check_entry(header, &Table::Retirement.key(&1_u64), None, proof).is_err());
}

/// A node that passes on another's replies, with `truth` replaced by `lie`.
pub fn liar(upstream: String, truth: String, lie: String) -> String {
    go_between(move |request| Some(http(&upstream, "POST /", request.as_bytes()).1.replace(&truth, &lie)))
}

/// A node that answers each request in its own way, or hangs up.
fn go_between(answer: impl Fn(String) -> Option<String> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().take(100) {
            let mut reader = BufReader::new(stream.unwrap());
            let headers: Vec<_> =
                reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let mut request =
                vec![
                    0;
                    headers.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap()
                ];
            reader.read_exact(&mut request).unwrap();
            let Some(reply) = answer(String::from_utf8(request).unwrap()) else { continue };
            write!(
                reader.get_mut(),
                "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reply}",
                reply.len()
            )
            .ok();
        }
    });
    url
}

#[test]
fn an_audit_replays_the_chain_and_catches_a_node_that_lies() {
    let net = with_a_retirement();
    let audit = |urls: &str| format!("audit --genesis genesis.json --rpc {urls}");
    let audited = net.ok(&audit(&[net.url(1), net.url(0), net.url(2)].join(",")));
    assert_eq!(
        (&audited["supply"]["C-BIOW"]["retired"], &audited["state_root"]),
        (&json!("1.500000"), &net.status(0)["state_root"])
    );

    let root = |height| {
        net.call(0, "chain_getBlock", json!({ "height": height }))["result"]["state_root"].as_str().unwrap().to_owned()
    };
    let lying = |truth: &str, lie: &str| liar(net.url(0), truth.into(), lie.into());
    net.fails(1, &audit(&lying(&root(2), &root(1))), "block 2 is not certified");
    net.fails(
        1,
        &audit(&lying(r#""cost":"75.000000","retirement""#, r#""cost":"7.000000","retirement""#)),
        "the receipts and events of block",
    );
    net.fails(1, &audit(&[net.url(0), lying(&root(net.height(0)), &root(1))].join(",")), "has another block");
}

#[test]
fn an_audit_that_is_cut_short_goes_on_where_it_stopped_and_a_kept_one_replays_only_what_is_new() {
    let net = Net::up(1);
    net.stock(2, 1_000);
    let audit = |more: &str| format!("audit --genesis genesis.json {more}").trim_end().to_owned();
    let upstream = net.url(0);
    // The first page of blocks ends early, and the node is gone when it is asked for the second.
    let failing = go_between(move |request| {
        let mut request: Value = request.parse().unwrap();
        if request["method"] == "chain_getBlocks" {
            request["params"]["limit"] = (request["params"]["from"] == 1).then(|| json!(2))?;
        }
        Some(http(&upstream, "POST /", request.to_string().as_bytes()).1)
    });
    net.fails(1, &audit(&format!("--rpc {failing}")), &failing);
    let resumed = net.ok(&audit(""));
    assert_eq!(resumed["resumed_from"], 2);
    let afresh = net.ok(&audit("--dir kept"));
    assert_eq!((&afresh["resumed_from"], &afresh["supply"]), (&json!(0), &resumed["supply"]));
    assert_eq!(net.path("home/.daucus/audits").read_dir().unwrap().count(), 0);

    net.ok("buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary Town --from buyer");
    let later = net.ok(&audit("--dir kept"));
    assert_eq!(
        (&later["resumed_from"], &later["supply"]["C-BIOW"]["retired"]),
        (&afresh["height"], &json!("1.500000"))
    );
    net.fails(1, &audit("--dir keys"), "holds other files");
    net.fails(1, &audit("--dir node0/data"), "holds other files");
}
