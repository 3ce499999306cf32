//! The client library, used as a server would use it for people whose keys it never sees.

use daucus_client::Silence;
use daucus_client::lookup::fetch;
use daucus_client::plan::{BatchImport, PurchaseOrder, Spending};
use daucus_client::reports::ReceiptPdf;
use daucus_client::sending::{Dispatch, Effects, Refused, Session, TransactionFile};
use daucus_client::table::Conventions;
use daucus_genesis::Genesis;
use daucus_keys::KeyFolder;
use daucus_rpc::Client;
use daucus_rpc::api::{GetAccount, GetRetirement};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::retirement::RetirementId;
use daucus_runtime::value::{Address, Amount};
use serde_json::json;

use crate::net::*;

async fn keyless(client: &Client, address: Address) -> Session<'_> {
    let account = fetch(client, GetAccount { address }).await.unwrap();
    Session::new(client, &Silence, account, Dispatch::Unsigned { lane: None, lifetime_ms: 600_000 })
}

/// Has the account's owner sign with a tool of their own, and sends what comes back.
async fn sign_elsewhere_and_send(net: &Net, client: &Client, owner: &str, planned: Effects) -> Effects {
    let path = net.path("planned.json");
    planned.unsigned.unwrap().write(&path).unwrap();
    assert_eq!(TransactionFile::read(&path).unwrap().signatures_missing(), 1);
    net.ok(&format!("tx sign planned.json --from {owner}"));
    TransactionFile::read(&path).unwrap().send(client).await.unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn batches_and_a_purchase_are_planned_with_no_key_and_signed_elsewhere() {
    // In a task, since a server needs every future to be `Send`.
    let job = tokio::spawn(async {
        let net = Net::up(1);
        let client = Client::new(&net.url(0)).unwrap();
        let integrator: Address = net.address("integrator").parse().unwrap();
        let buyer: Address = net.address("buyer").parse().unwrap();

        net.write_log("log.csv", [row(1, 2_000), row(2, 3_000)]);
        let key = KeyFolder::new(net.path("keys")).participant_key(&|| anyhow::bail!("it has no passphrase"));
        let import = BatchImport::plan(
            &client,
            integrator,
            key,
            &net.path("log.csv"),
            &Conventions::default(),
            &Default::default(),
            &Default::default(),
        )
        .await
        .unwrap();
        let planned = keyless(&client, integrator).await.send_each("Importing", import.actions()).await.unwrap();
        assert_eq!(net.ok("massid list"), json!([]));
        sign_elsewhere_and_send(&net, &client, "integrator", planned.outcome).await;
        assert_eq!(net.certify("bold-recycling")["issued"], 2);

        let session = keyless(&client, buyer).await;
        let mut order = PurchaseOrder::new(buyer, "C-BIOW".parse().unwrap(), Amount::whole(4), Amount::ZERO);
        order.dedication = Some(serde_json::from_value(json!({ "beneficiary": "Example Bakery" })).unwrap());
        let cost = order.quote(&client).await.unwrap().cost;
        order.max_cost = Amount(cost.0 - 1);
        let refused: Refused = session.send_in_parts(&order).await.err().unwrap().downcast().unwrap();
        assert_eq!(refused.failure.refusal, Refusal::CostTooHigh { cost, max_cost: order.max_cost });

        order.max_cost = cost;
        let planned = session.send_in_parts(&order).await.unwrap();
        let spent = Spending::of(&sign_elsewhere_and_send(&net, &client, "buyer", planned).await.events);
        assert_eq!((spent.paid, spent.retired), (cost, Amount::whole(4)));

        let genesis = Genesis::read(&net.path("genesis.json")).unwrap();
        let pdf = ReceiptPdf::of(&client, RetirementId(1), Some(&genesis), &net.url(0), None, &Default::default())
            .await
            .unwrap();
        let document = fetch(&client, GetRetirement { id: RetirementId(1) }).await.unwrap().document;
        assert!(pdf.bytes.starts_with(b"%PDF") && pdf.url.ends_with(&document.to_string()), "{}", pdf.url);
    });
    job.await.unwrap();
}
