use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{Party, PartyRole, Step};
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::reward::{Allocation, Payee, RewardRole, RewardTree};
use daucus_runtime::value::Amount;
use serde_json::{Value, json};

use crate::registry::*;

fn allocations(events: Vec<Event>) -> Vec<Allocation> {
    events
        .into_iter()
        .find_map(|event| if let Event::RewardsFixed { allocations, .. } = event { Some(allocations) } else { None })
        .unwrap()
}

fn claim(purchase: u64, allocations: &[Allocation], role: RewardRole) -> Value {
    let index = allocations.iter().position(|it| it.role == role).unwrap().try_into().unwrap();
    with(json!(RewardTree::new(PurchaseId(purchase), allocations).claim(index)), "type", json!("claim_reward"))
}

#[test]
fn a_tonne_at_153_33_pays_the_nine_published_amounts() {
    let mut r = Registry::with_stock(5);
    r.ok("operator", json!({ "type": "open_offer", "symbol": "C-BIOW", "price": "153.33" }));
    let paid: Vec<_> =
        allocations(r.ok("buyer", buy(3, "1"))).iter().map(|it| format!("{} {}", it.role, it.amount)).collect();
    let expected = "generator 22.999500, hauler 15.333000, processor 15.333000, recycler 30.666000, pool 22.999500, \
                    integrator 12.266400, author 1.533300, developer 1.533300, network 30.666000";
    assert_eq!(paid.join(", "), expected);
}

#[test]
fn all_27_worked_cases_of_shares_match() {
    let mut table =
        csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(include_str!("reward-shares.csv").as_bytes());
    let mut r = Registry::new();
    let mut rows = 0;
    r.ok("registrar", json!({ "type": "register_participant", "participant": "%small", "size": "small" }));
    for row in table.records().map(Result::unwrap) {
        rows += 1;
        let mut batch = r.batch(rows);
        let haulers = row[2].parse::<usize>().unwrap();
        let (subtype, code) = match &row[0] {
            "mixed" => ("Wood and Wood Products", "20 01 38"),
            "sludge" => ("Domestic Sludge", "19 08 05"),
            _ => ("Tobacco", ""),
        };
        batch.subtype = subtype.parse().unwrap();
        batch.waste_code = code.parse().ok();
        batch.events[0].step = Step::PickUp { vehicle: "Cart".parse().ok() };
        batch.events[0].participant = participant("processor");
        batch.participants.retain(|party| matches!(party.role, PartyRole::Processor | PartyRole::Recycler));
        batch
            .participants
            .append((&row[1] != "unidentified").then(|| Party { id: participant(&row[1]), role: PartyRole::Generator }))
            .unwrap();
        batch
            .participants
            .append((0..haulers).map(|it| Party { id: participant(&format!("hauler {it}")), role: PartyRole::Hauler }))
            .unwrap();
        r.certify(&[batch]);

        use RewardRole::*;
        for (role, expected) in [Generator, Hauler, Processor, Recycler, Pool, Integrator, Author, Developer, Network]
            .into_iter()
            .zip(row.iter().skip(3))
        {
            let shares: Vec<_> = r
                .certificate(rows)
                .shares
                .iter()
                .filter(|it| it.role == role)
                .map(|it| it.share.as_percent())
                .collect();
            let payees = if role == Hauler { haulers } else { (expected != "0").into() };
            assert_eq!(shares, vec![format!("{expected}%"); payees], "{role} in {row:?}");
        }
    }
    assert_eq!(rows, 27);
}

#[test]
fn one_participant_as_processor_and_recycler_gets_both_shares() {
    let mut r = Registry::new();
    let period = json!({ "from": "2026-01-01", "until": "2027-01-01" });
    r.ok("endorser", json!({ "type": "accredit", "participant": "%recycler", "role": "processor", "period": period }));
    let mut batch = r.batch(1);
    batch.participants[2].id = participant("recycler");
    batch.events[3].participant = participant("recycler");
    r.certify(&[batch]);
    let own = allocations(r.ok("buyer", buy(1, "1")))
        .into_iter()
        .filter(|it| it.payee == Payee::Participant(participant("recycler")));
    assert_eq!(Amount::total(own.map(|it| it.amount)), Ok(amount("15")));
}

#[test]
fn a_claim_pays_once_to_the_linked_account_and_only_with_its_own_proof() {
    let mut r = Registry::with_stock(5);
    let owed = allocations(r.ok("buyer", buy(1, "1")));
    r.ok("buyer", buy(1, "1"));
    let honest = claim(1, &owed, RewardRole::Hauler);
    let mut greedy = honest.clone();
    greedy["allocation"]["amount"] = json!("6");
    r.refused("hauler", greedy, "wrong_proof");
    r.refused("hauler", with(honest.clone(), "purchase", json!(2)), "wrong_proof");

    let relink =
        json!({ "type": "register_participant", "participant": "%hauler", "size": "large", "account": "@registrar" });
    r.refused("registrar", relink, "already_linked");
    r.ok("hauler", json!({ "type": "move_link", "participant": "%hauler", "account": "@author" }));
    r.ok("buyer2", honest.clone());
    assert_eq!(r.holds(address("author"), "USDC"), amount("5"));
    r.refused("hauler", honest, "already_claimed");
}

#[test]
fn rewards_wait_for_an_account_and_survive_a_revocation() {
    let mut r = Registry::new();
    let mut batch = r.batch(1);
    batch.participants[1].id = participant("newcomer");
    r.certify(&[batch]);
    let claim = claim(1, &allocations(r.ok("buyer", buy(1, "1"))), RewardRole::Hauler);
    r.refused("buyer", claim.clone(), "not_linked");
    r.ok("operator", revoke(1));
    r.ok(
        "registrar",
        json!({ "type": "register_participant", "participant": "%newcomer", "size": "small", "account": "@hauler" }),
    );
    r.ok("buyer", claim);
    assert_eq!(r.holds(address("hauler"), "USDC"), amount("5"));
}
