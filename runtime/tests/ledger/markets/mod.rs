//! Pools, swaps and loans, and the actions that their tests are written in.

mod loans;
mod pools;
mod random;
mod swaps;

use daucus_runtime::credit::Holder;
use daucus_runtime::market::Market;
use daucus_runtime::pool::Pool;
use daucus_runtime::value::{Amount, Timestamp};
use serde_json::{Value, json};

use crate::registry::*;

const SHARES: &str = "shares:P-BIOW";
const ANY_COST: &str = "1000000000";

pub fn add_pool(name: &str) -> Value {
    json!({ "type": "add_pool", "terms": { "name": name, "symbol": "C-BIOW" } })
}

pub fn deposit(tonnes: &str) -> Value {
    json!({ "type": "deposit_to_pool", "pool": "P-BIOW", "amount": tonnes })
}

pub fn top_up(tonnes: &str) -> Value {
    with(deposit(tonnes), "type", json!("top_up_pool"))
}

pub fn redeem(shares: &str) -> Value {
    json!({ "type": "redeem_shares", "pool": "P-BIOW", "shares": shares, "min_amount": "0" })
}

pub fn buy_shares(shares: &str) -> Value {
    json!({ "type": "buy_shares", "pool": "P-BIOW", "shares": shares, "max_cost": ANY_COST })
}

pub fn sell_shares(shares: &str) -> Value {
    json!({ "type": "sell_shares", "pool": "P-BIOW", "shares": shares, "min_proceeds": "0" })
}

pub fn add_liquidity(shares: &str, max_cost: &str) -> Value {
    json!({ "type": "add_liquidity", "pool": "P-BIOW", "shares": shares, "min_cost": "0", "max_cost": max_cost })
}

pub fn remove_liquidity(liquidity: &str) -> Value {
    json!({ "type": "remove_liquidity", "pool": "P-BIOW", "liquidity": liquidity, "min_shares": "0", "min_proceeds": "0" })
}

/// For 30 USDC, to repay 33.
pub fn request_loan(tonnes: &str, days: u64) -> Value {
    let terms = json!({ "principal": "30", "repayment": "33", "term_ms": days * Timestamp::DAY_MS });
    json!({ "type": "request_loan", "collateral": { "symbol": "C-BIOW", "amount": tonnes }, "terms": terms })
}

pub fn of_loan(kind: &str, loan: u64) -> Value {
    json!({ "type": kind, "loan": loan })
}

fn bar_brazil() -> Value {
    json!([{ "type": "set_country_rule", "symbol": "C-BIOW", "rule": { "type": "deny", "countries": ["BR"] } }])
}

pub fn unfreeze(name: &str) -> Value {
    json!({ "type": "unfreeze_account", "account": address(name) })
}

fn holder(text: &str) -> Holder {
    text.parse().unwrap()
}

impl Registry {
    /// With the pool P-BIOW, and the buyer holding a certificate of each of these tonnes.
    fn with_pool(tonnes: &[u64]) -> Self {
        let mut r = Self::new();
        r.govern(json!([add_pool("P-BIOW")]));
        r.certify(
            &tonnes.iter().zip(1..).map(|(tonnes, ticket)| r.batch_of(ticket, tonnes * 1_000)).collect::<Vec<_>>(),
        );
        r.ok("buyer", buy(1, &tonnes.iter().sum::<u64>().to_string()));
        r
    }

    /// Its shares and its backing.
    fn pool(&self) -> (Amount, Amount) {
        let Pool { shares, backing, .. } = self.record(&"P-BIOW".parse().unwrap()).unwrap();
        (shares, backing)
    }

    fn market(&self) -> Market {
        self.record(&"P-BIOW".parse().unwrap()).unwrap()
    }

    /// A field of the last event of a kind that these actions give.
    #[track_caller]
    fn told(&mut self, from: &str, actions: Value, kind: &str, field: &str) -> Amount {
        let event =
            self.ok(from, actions).iter().map(|event| json!(event)).rfind(|event| event["type"] == kind).unwrap();
        amount(event.pointer(&format!("/{field}")).unwrap().as_str().unwrap())
    }
}
