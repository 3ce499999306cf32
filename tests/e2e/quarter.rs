//! A whole quarter, seeded: its reports agree with each other and with an audit, to the millionth.

use daucus_runtime::value::Amount;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::net::{Net, row};

const GENERATORS: usize = 8;
const MONTHS: usize = 3;
const TICKETS_A_MONTH: usize = 20;

fn units(amount: &Value) -> u64 {
    amount.as_str().unwrap().parse::<Amount>().unwrap().0
}

fn sum(items: &Value, field: &str) -> u64 {
    items.as_array().unwrap().iter().map(|item| units(&item[field])).sum()
}

/// Pays all that can be paid, running each step twice. The bank fails the first payment.
fn pay_run(net: &Net, month: usize) {
    for is_first in [true, false] {
        assert_eq!(net.ok("rewards claim --all --from operator")["claims"] != 0, is_first);
    }
    let export = format!("usdc export --out pay{month}.csv --from treasurer");
    let [first, again] = [(); 2].map(|()| net.ok(&export));
    assert_eq!((&again["amount"], &again["exported_before"]), (&first["amount"], &first["payments"]));

    let sheet = net.read(&format!("pay{month}.csv"));
    let paid =
        sheet.lines().enumerate().map(|(line, text)| format!("{text},{}\n", ["status", "failed", "paid"][line.min(2)]));
    net.write("bank.csv", paid.collect::<String>());
    let settle = format!("usdc settle --file bank.csv --reference bank-{month} --from treasurer");
    net.write("blank.csv", net.read("bank.csv").replace("failed", ""));
    net.fails(1, "usdc settle --file blank.csv --reference other --from treasurer", "status");
    net.write("slow.csv", net.read("bank.csv").replace("failed", "pending"));
    let slow = net.ok("usdc settle --file slow.csv --reference other --dry-run --from treasurer");
    assert_eq!([&slow["unpaid"], &slow["pending"]].map(|ids| ids.as_array().unwrap().len()), [0, 1]);
    let settled = net.ok(&settle)["settled"].take();
    assert_eq!(settled, first["payments"].as_u64().unwrap() - 1);
    assert_eq!(net.ok(&settle)["already_settled"], settled);
    net.fails(1, "usdc settle --file bank.csv --reference other --from treasurer", "paid twice");
    net.fails(1, "usdc export --out bank.csv --from treasurer", "already exists");
}

/// Returns the time that each month began, and that the last ended.
fn run_the_quarter(net: &Net) -> Vec<String> {
    let mut rng = ChaCha8Rng::seed_from_u64(15);
    // The last generator is never registered.
    for number in 1..GENERATORS {
        net.ok(&format!("participant register g{number} --size small --account generator --from registrar"));
    }
    for payee in ["generator", "hauler", "recycler"] {
        net.ok(&format!("usdc standing-order --to bank-of-{payee} --from {payee}"));
    }
    let now = || {
        net.pay(0);
        net.status(0)["time"].as_str().unwrap().to_owned()
    };
    let mut ends = vec![now()];
    for month in 0..MONTHS {
        let tickets = (month * TICKETS_A_MONTH + 1..).take(TICKETS_A_MONTH);
        net.write_log(
            "log.csv",
            tickets.map(|ticket| {
                row(ticket * 10, rng.random_range(500..4_000))
                    .replace("generator", &format!("g{}", ticket % GENERATORS + 1))
            }),
        );
        net.ok("massid import log.csv --from integrator");
        net.certify("bold-recycling");
        net.ok("certificate issue --all --allow-unregistered --methodology bold-recycling --from operator");
        net.ok(&format!(
            "usdc deposit buyer {} --reference wire-{month} --from treasurer",
            Amount(rng.random_range(1_000_000_000..10_000_000_000))
        ));
        for buyer in ["buyer", "buyer2"] {
            net.ok(&format!(
                "buy C-BIOW {} --max-cost 9000 --from {buyer}",
                Amount(rng.random_range(10_000_000..15_000_000))
            ));
        }
        if month == 0 {
            net.ok("retire C-BIOW 9 --beneficiary Acme --from buyer");
            net.ok("massid revoke T-10 --reason Forged --from operator");
            net.govern("cover 1 --from-vault --forfeit --price 7.777777");
            net.ok("usdc reverse wire-0 --keep 100 --reason Slip --from treasurer");
        } else {
            net.ok("offer sell C-BIOW 1 --price 3.333333 --from buyer2");
            net.ok("buy C-BIOW 1.5 --max-cost 9000 --from buyer");
        }
        pay_run(net, month);
        ends.push(now());
    }
    ends
}

#[test]
fn a_quarters_reports_reconcile_with_each_other_and_with_the_audit() {
    let net = Net::up(1);
    let ends = run_the_quarter(&net);

    let mut carried = (units(&net.ok(&format!("report usdc --period 2000-01-01..{}", ends[0]))["closing"]), 0);
    for (month, period) in ends.windows(2).map(|ends| format!("--period {}..{}", ends[0], ends[1])).enumerate() {
        let [sales, payables, usdc] =
            ["sales", "payables", "usdc"].map(|report| net.ok(&format!("report {report} {period}")));
        let of = |report: &Value, fields: &str| fields.split(' ').map(|field| units(&report[field])).sum::<u64>();
        assert_eq!((of(&usdc, "opening"), of(&payables, "opening")), carried);
        carried = (of(&usdc, "closing"), of(&payables, "closing"));
        assert_eq!(of(&usdc, "opening deposits"), of(&usdc, "closing payouts reversals"));
        assert_eq!(of(&payables, "opening earned"), of(&payables, "closing paid forfeited"));
        assert_eq!(
            (of(&sales, "rewards"), of(&usdc, "in_rewards")),
            (of(&payables, "earned"), of(&payables, "closing"))
        );
        assert_eq!(sum(&payables["payees"], "closing"), of(&payables, "closing"));
        assert_eq!(
            (of(&payables, "forfeited") > 0, of(&sales, "cost") > of(&sales, "rewards")),
            (month == 0, month > 0)
        );

        for file in net.ok(&format!("report statement --all --out month{month} {period}")).as_array().unwrap() {
            let statement: Value = serde_json::from_str(&net.read(file["file"].as_str().unwrap())).unwrap();
            let payees = payables["payees"].as_array().unwrap();
            // One whose loads have never sold has a statement, and no line in the payables.
            let payable = payees.iter().find(|payable| payable["payee"] == statement["participant"]);
            for field in ["opening", "earned", "paid", "forfeited", "closing"] {
                assert_eq!(units(&statement[field]), payable.map_or(0, |payable| units(&payable[field])), "{field}");
            }
        }
    }

    let audit = net.ok("audit --genesis genesis.json");
    let usdc = net.ok("report usdc");
    assert_eq!((units(&audit["usdc"]["total"]), units(&audit["usdc"]["in_rewards"])), carried);
    for part in ["in_accounts", "in_rewards", "in_withdrawals", "in_buffer"] {
        assert!(audit["usdc"][part] == usdc[part] && units(&usdc[part]) > 0, "{part}: {audit} {usdc}");
    }
    assert_eq!(net.ok("supply USDC")["closing"], audit["usdc"]["total"]);
    assert_eq!(sum(&net.ok("purchases"), "cost"), units(&net.ok("report sales")["cost"]));

    // The hauler carried every load, so what it has unsold is all that the vault has.
    let hauler = net.ok("report statement hauler");
    assert_eq!(hauler["loads"].as_array().unwrap().len(), MONTHS * TICKETS_A_MONTH);
    assert_eq!(sum(&hauler["loads"], "unsold"), units(&audit["supply"]["C-BIOW"]["available"]));
    let unregistered = net.ok(&format!("rewards list g{GENERATORS}"))["amount"].take();
    assert!(
        net.told("report payables --csv")
            .lines()
            .any(|line| line.contains("\"no\"") && line.ends_with(unregistered.as_str().unwrap()))
    );

    for report in ["statement hauler", "purchase 1", "retirements --beneficiary acme"] {
        net.ok(&format!("report {report} --out paper.pdf"));
        assert!(std::fs::read(net.path("paper.pdf")).unwrap().starts_with(b"%PDF"));
    }
}
