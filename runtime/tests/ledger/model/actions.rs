//! The model's actions, as the runtime's.

use daucus_runtime::certificate::CertificateId;
use daucus_runtime::event::Event;
use daucus_runtime::link::{Arrival, Packet, Passport};
use daucus_runtime::mass_id::Batch;
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::reward::RewardTree;
use daucus_runtime::state::Record;
use daucus_runtime::value::{Amount, Timestamp};
use serde_json::{Value, json};

use super::figures::payee_name;
use super::{moment, parts};
use crate::formats::snake_case;
use crate::links::LINK;
use crate::registry::*;

/// The country of the accounts that the model calls barred.
pub const BARRED: &str = "PT";
/// Sends what anyone may, and is never frozen.
const ANYONE: &str = "council3";
/// The fields that hold an amount, which the model writes in millionths.
const AMOUNTS: [&str; 13] = [
    "amount",
    "keep",
    "limit",
    "liquidity",
    "max_cost",
    "min_amount",
    "min_cost",
    "min_proceeds",
    "min_shares",
    "price",
    "principal",
    "repayment",
    "shares",
];

pub enum Request {
    Send(String, Value),
    Certify(Box<Batch>),
    Govern(Value),
}

/// The model's fields, with the runtime's spelling of names, amounts and accounts.
fn respelt(fields: &Value) -> Value {
    let respell = |(name, value): (&String, &Value)| {
        let name = snake_case(name);
        let value = match (name.as_str(), value) {
            (_, Value::Object(_)) => respelt(value),
            (name, Value::Number(units)) if AMOUNTS.contains(&name) => json!(Amount(units.as_u64().unwrap())),
            ("account" | "receiver" | "lender", Value::String(account)) => json!(address(account)),
            _ => value.clone(),
        };
        (name, value)
    };
    fields.as_object().unwrap().iter().map(respell).collect()
}

fn joined(mut action: Value, more: &Value) -> Value {
    action.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    action
}

/// `far` is the other network now, and `seen` the state of it that a proof is of.
pub fn translate(action: &Value, r: &Registry, far: &Registry, seen: &Registry) -> Request {
    let (name, modelled) = parts(action);
    let number = |field: &str| modelled[field].as_u64().unwrap();
    let mut f = respelt(modelled);
    let sender = f.as_object_mut().unwrap().remove("sender");
    let dedication = if f["retire"] == true { town() } else { Value::Null };
    let reason = json!({ "reason": "A reason" });
    let pool = json!({ "pool": "P-BIOW" });
    let kind = snake_case(name);
    let transfer = |symbol| json!({ "to": f["receiver"], "symbol": symbol, "amount": f["amount"] });

    // Who sends it if the model names nobody, its type, and its fields.
    let (officer, kind, fields) = match kind.as_str() {
        "issue" => return Request::Certify(Box::new(batch(r, modelled))),
        "cover" => return Request::Govern(cover(f)),
        "forfeit" => {
            let entitlements = [entitlement(r, modelled)];
            let change = json!({ "certificate": f["certificate"], "entitlements": entitlements });
            return Request::Govern(with(change, "type", json!("forfeit_rewards")));
        }
        "show_passport" => {
            return relayed::<Passport>(&kind, "passport", &CertificateId(number("certificate")), far, seen);
        }
        "receive_packet" => return relayed::<Packet>(&kind, "packet", &(r.chain(), number("sequence")), far, seen),
        "acknowledge_packet" => {
            return relayed::<Arrival>(&kind, "arrival", &(r.chain(), number("sequence")), far, seen);
        }
        "time_out_packet" => {
            return Request::Send(ANYONE.into(), json!([seen.update(), seen.timeout(number("sequence"))]));
        }

        "set_frozen" if f["frozen"] == true => {
            ("registrar", "freeze_account", with(reason, "account", f["account"].take()))
        }
        "set_frozen" => ("registrar", "unfreeze_account", json!({ "account": f["account"] })),
        "set_barred" => {
            let country = if f["barred"] == true { BARRED } else { "BR" };
            ("registrar", "set_country", json!({ "account": f["account"], "country": country }))
        }
        "revoke" => ("operator", "revoke_certificate", joined(f, &reason)),
        "open_offer" => ("operator", "open_offer", with(f, "symbol", json!("C-BIOW"))),
        "deposit_usdc" | "reverse_deposit" => {
            let paid = with(f, "reference", json!(format!("in-{}", number("reference"))));
            ("treasurer", &*kind, if kind == "deposit_usdc" { paid } else { joined(paid, &reason) })
        }
        "settle_withdrawal" => {
            ("treasurer", &*kind, with(f, "reference", json!(format!("out-{}", number("withdrawal")))))
        }
        "return_withdrawal" => ("treasurer", &*kind, joined(f, &reason)),
        "claim_reward" => (ANYONE, &*kind, entitlement(r, modelled)),

        "transfer" => (ANYONE, "transfer", with(f["credits"].clone(), "to", f["receiver"].take())),
        "transfer_usdc" => (ANYONE, "transfer", transfer("USDC")),
        "transfer_shares" => (ANYONE, "transfer", transfer("P-BIOW")),
        "cancel" => (ANYONE, "cancel_credits", joined(reason, &f["credits"])),
        "donate" => (ANYONE, "donate_to_buffer", f["credits"].take()),
        "retire" => (ANYONE, "retire", with(f["credits"].take(), "dedication", town())),
        "request_withdrawal" => (ANYONE, &*kind, with(f, "destination", json!("A bank"))),
        "buy" => {
            let orders = json!([{ "offer": f["offer"], "amount": f["amount"] }]);
            let retire = (f["retire"] == true).then(|| json!({ "dedication": dedication }));
            (ANYONE, "buy", json!({ "orders": orders, "max_cost": f["max_cost"], "retire": retire }))
        }
        "redeem_shares" | "buy_shares" => (ANYONE, &*kind, joined(with(f, "retire", dedication), &pool)),
        "deposit_to_pool" | "top_up_pool" | "sell_shares" | "add_liquidity" | "remove_liquidity" => {
            (ANYONE, &*kind, joined(f, &pool))
        }
        "request_loan" => {
            let terms = json!({ "principal": f["principal"], "repayment": f["repayment"], "term_ms": f["term"] });
            (ANYONE, &*kind, json!({ "collateral": f["collateral"], "terms": terms, "lender": f["lender"] }))
        }
        "extend_loan" => (ANYONE, &*kind, json!({ "loan": f["loan"], "due_at": moment(number("due")) })),
        "seize_collateral" => (ANYONE, &*kind, json!({ "loan": f["loan"], "to": f["receiver"] })),
        "send_over_link" => {
            let fields = json!({ "to": f["receiver"], "credits": f["credits"], "lifetime_ms": f["lifetime"] });
            (ANYONE, &*kind, with(fields, "link", json!(LINK)))
        }
        _ => (ANYONE, &*kind, f),
    };
    let sender = sender.as_ref().map_or(officer, |sender| sender.as_str().unwrap());
    Request::Send(sender.into(), with(fields, "type", json!(kind)))
}

/// One that earns these credits, of this vintage and under this split.
fn batch(r: &Registry, issue: &Value) -> Batch {
    let mut batch = r.batch_in_grams(r.tip.next_height(), issue["amount"].as_u64().unwrap());
    batch.subtype = issue["split"].as_str().unwrap().parse().unwrap();
    let earlier_ms = (2026 - issue["vintage"].as_u64().unwrap()) * 365 * Timestamp::DAY_MS;
    batch.events.iter_mut().for_each(|event| event.at = event.at.minus_ms(earlier_ms));
    batch
}

fn cover(mut fields: Value) -> Value {
    if !fields["price"].is_null() {
        return with(fields, "type", json!("cover_from_vault"));
    }
    let holder = fields["holder"].take();
    let is_escrow = holder.as_str().is_some_and(|name| !name.starts_with('@'));
    let (kind, field) = if is_escrow { ("cover_escrow", "escrow") } else { ("cover", "holder") };
    json!({ "type": kind, "certificate": fields["certificate"], "amount": fields["amount"], field: holder })
}

/// A payee's allocation with its proof or, if it has none, one that is made up.
fn entitlement(r: &Registry, claim: &Value) -> Value {
    let wanted = PurchaseId(claim["purchase"].as_u64().unwrap());
    let proved = r.history.iter().flat_map(|made| &made.1.events).find_map(|event| match event {
        Event::RewardsFixed { purchase, allocations } if *purchase == wanted => {
            let index = allocations.iter().position(|allocation| claim["payee"] == payee_name(allocation.payee))?;
            RewardTree::new(wanted, allocations).claim(index.try_into().unwrap())
        }
        _ => None,
    });
    let allocation = json!({ "role": "hauler", "payee": "@buyer", "amount": "1" });
    proved
        .map_or(json!({ "purchase": wanted, "index": 0, "allocation": allocation, "proof": [] }), |claim| json!(claim))
}

/// Proves a record under the header of `seen`. If that state lacks it, the proof is of its absence, and must fail.
fn relayed<R: Record>(kind: &str, field: &str, key: &R::Key, far: &Registry, seen: &Registry) -> Request {
    let record = seen.record::<R>(key).or(far.record(key)).unwrap();
    let height = seen.tip.header.height;
    let action = json!({ "type": kind, "link": LINK, "height": height, "proof": seen.proof::<R>(key), field: record });
    Request::Send(ANYONE.into(), json!([seen.update(), action]))
}
