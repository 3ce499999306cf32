//! The runtime against the Lean model. A trace is a run of the model; the runtime makes the same transactions, and must
//! give the same refusals and figures. `make prove` checks that those in `traces` are still the model's, and
//! names a folder of many more in `DAUCUS_TRACES`.

mod actions;
mod figures;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use daucus_genesis::sandbox;
use daucus_runtime::chain::{self, Receipt};
use daucus_runtime::value::{Amount, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::formats::snake_case;
use crate::links::open_link;
use crate::markets::add_pool;
use crate::registry::*;
use actions::Request;
use figures::{Figures, figures};

const FOUNDED: &str = "2026-07-01";
/// The model's time starts this long after the genesis, which leaves room to set the two networks up.
const START_MS: u64 = Timestamp::HOUR_MS;

/// A trace's first line.
#[derive(Deserialize)]
struct Preface {
    caps: [u64; 2],
    actions: BTreeSet<String>,
    refusals: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Line {
    side: String,
    time: u64,
    lag: usize,
    action: Value,
    refusal: Option<Value>,
    #[serde(default)]
    changes: Figures,
}

/// The name of a constructor of the model's, and its fields.
fn parts(value: &Value) -> (&str, &Value) {
    match value {
        Value::Object(named) => named.iter().next().map(|(name, fields)| (name.as_str(), fields)).unwrap(),
        bare => (bare.as_str().unwrap(), &Value::Null),
    }
}

fn moment(model_ms: u64) -> Timestamp {
    FOUNDED.parse::<Timestamp>().unwrap().plus_ms(START_MS + model_ms)
}

/// As empty as the model's genesis, with its pool, its link and its one barred country.
fn networks(caps: [u64; 2]) -> [Registry; 2] {
    let mut networks = ["Home", "Far"].map(|name| {
        let mut founding = sandbox::seeded(4, FOUNDED.parse().unwrap());
        founding.name = name.parse().unwrap();
        founding.offers.clear();
        founding.accounts.iter_mut().for_each(|account| account.usdc = Amount::ZERO);
        Registry::from(&sandbox::genesis(chain::PROTOCOL, founding).unwrap())
    });
    for side in [0, 1] {
        let mut link = open_link(crate::links::LINK, &networks[1 - side]);
        link["limits"]["cap"] = json!(Amount(caps[side]));
        let rule = json!({ "type": "deny", "countries": [actions::BARRED] });
        let bar = json!({ "type": "set_country_rule", "symbol": "C-BIOW", "rule": rule });
        networks[side].govern(json!([link, add_pool("P-BIOW"), bar]));
    }
    networks
}

/// Makes the block that decides `request` at exactly `time`, after any that prepare for it.
fn carry_out(r: &mut Registry, request: Request, time: Timestamp) -> Receipt {
    r.now = time.minus_ms(2 * r.tip.parameters.timelock_ms);
    let (sender, actions) = match request {
        Request::Send(sender, actions) => (sender, actions),
        Request::Certify(batch) => {
            r.make_ready(std::slice::from_ref(&batch));
            ("operator".into(), issue(batch.id, "recycling"))
        }
        Request::Govern(change) if r.rehearse("council1", propose(change.clone())).failure.is_some() => {
            ("council1".into(), propose(change))
        }
        Request::Govern(change) => ("council3".into(), r.pass(json!([change]))),
    };
    r.now = time;
    let receipt = r.send(&sender, actions);
    assert_eq!(r.tip.header.time, time);
    receipt
}

/// The runtime's refusal, with the fields that the model's has and in its spelling.
fn as_modelled(receipt: &Receipt, modelled: Option<&Value>) -> Option<(String, Value)> {
    let refusal = json!(receipt.failure.as_ref()?.refusal);
    let name = refusal.get("flaw").unwrap_or(&refusal["type"]).as_str().unwrap().into();
    let fields = modelled.and_then(|modelled| parts(modelled).1.as_object()).map(|fields| {
        let units = |field| refusal[field].as_str().map(|text| amount(text).0);
        fields.keys().map(|field| (field, units(field))).collect::<BTreeMap<_, _>>()
    });
    Some((name, json!(fields)))
}

/// How often each action succeeded, each refusal came, and each figure changed.
#[derive(Default)]
struct Reached {
    successes: BTreeMap<String, usize>,
    refusals: BTreeMap<String, usize>,
    figures: BTreeSet<String>,
    /// The runtime's changes that governance made, since several stand for one action of the model.
    governed: BTreeSet<String>,
}

fn replay(path: &Path, reached: &mut Reached) -> Preface {
    let text = std::fs::read_to_string(path).unwrap();
    let (preface, lines) = text.split_once('\n').unwrap();
    let preface: Preface = serde_json::from_str(preface).unwrap();
    // Each side's states, the latest last.
    let mut states = networks(preface.caps).map(|network| vec![network]);
    let mut expected: [Figures; 2] = Default::default();
    for (text, number) in lines.lines().zip(2..) {
        let place = format!("{}:{number}: {text}", path.display());
        let line: Line = serde_json::from_str(text).unwrap();
        let side = usize::from(line.side == "far");
        let mut r = states[side].last().unwrap().clone();
        let far = states[1 - side].last().unwrap();
        let seen = states[1 - side].iter().rev().nth(line.lag).unwrap_or(far);
        let request = actions::translate(&line.action, &r, far, seen);
        if let (Request::Govern(change), false) = (&request, line.changes.is_empty()) {
            reached.governed.insert(change["type"].as_str().unwrap().into());
        }
        let receipt = carry_out(&mut r, request, moment(line.time));

        let refusal = line.refusal.as_ref().map(parts).map(|(name, fields)| (snake_case(name), fields.clone()));
        assert_eq!(as_modelled(&receipt, line.refusal.as_ref()), refusal, "the runtime, then the model, at {place}");
        reached.figures.extend(line.changes.keys().cloned());
        expected[side].extend(line.changes);
        expected[side].retain(|_, amount| *amount != 0);
        let found = figures(&r);
        let names = found.keys().chain(expected[side].keys());
        for name in names {
            assert_eq!(found.get(name), expected[side].get(name), "{name}: the runtime, then the model, at {place}");
        }
        crate::links::check(&r, far).unwrap();

        let (counts, case) = match &line.refusal {
            Some(refusal) => (&mut reached.refusals, refusal),
            None => (&mut reached.successes, &line.action),
        };
        *counts.entry(parts(case).0.into()).or_default() += 1;
        states[side].push(r);
    }
    preface
}

#[test]
fn the_runtime_gives_the_models_refusals_and_figures() {
    let committed = || PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ledger/model/traces"));
    let folder = std::env::var_os("DAUCUS_TRACES").map_or_else(committed, PathBuf::from);
    let paths: BTreeSet<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    let mut reached = Reached::default();
    let preface = paths.iter().map(|path| replay(path, &mut reached)).reduce(|_, last| last).unwrap();

    assert_eq!(BTreeSet::from_iter(reached.successes.keys().cloned()), preface.actions, "each action must succeed");
    assert_eq!(BTreeSet::from_iter(reached.refusals.keys().cloned()), preface.refusals, "each refusal must come");
    assert_eq!(Vec::from_iter(reached.governed), ["cover", "cover_escrow", "cover_from_vault", "forfeit_rewards"]);
    // The other bounces take a dishonest network.
    for fate in ["delivered", "timedOut", "unknownReceiver", "frozenReceiver", "barredReceiver", "overCap", "revoked"] {
        assert!(reached.figures.iter().any(|name| name.starts_with("packet") && name.ends_with(fate)), "{fate}");
    }
    let [succeeded, refused] = [reached.successes, reached.refusals].map(|counts| counts.values().sum::<usize>());
    println!("{} traces agree, in {succeeded} successes and {refused} refusals", paths.len());
    assert!(succeeded > refused);
}
