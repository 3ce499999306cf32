//! `demo --link`: credits cross to a second network, and are retired there.

use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use daucus_node::clock;
use daucus_testnet::{Testnet, Tether};
use serde_json::{Value, json};

use super::{Story, VALIDATORS, weighbridge_log};
use crate::app::App;
use crate::printout::{Printout, or_blank};
use crate::signals::stop_requested;

const RELAY_PATIENCE: Duration = Duration::from_secs(60);

pub async fn run(app: &App, keep: bool) -> anyhow::Result<Printout> {
    let stop = stop_requested()?;
    let folder = tempfile::Builder::new().prefix("daucus-demo-").tempdir()?;
    let found = |name: &str| {
        let tether = if keep { Tether::Detached } else { Tether::Attached };
        let mut testnet = Testnet::new(&folder.path().join(name.to_lowercase()), &std::env::current_exe()?, tether)?;
        testnet.call_it(name.parse()?);
        testnet.found(VALIDATORS)?;
        anyhow::Ok(Story { testnet, is_silent: app.as_json })
    };
    let mut pair = Pair { home: found("Brazil")?, far: found("Chile")? };
    let told = tokio::select! {
        told = pair.tell() => told,
        () = stop => Err(anyhow!("interrupted; the networks are stopped")),
    };
    if !keep || told.is_err() {
        pair.home.testnet.down().and(pair.far.testnet.down())?;
        return Ok(Printout::new(
            &told?,
            "\nThe networks are stopped. `daucus demo --link --keep` leaves them up to explore.",
        ));
    }
    let _kept = folder.keep();
    let mut fields = told?;
    let [home, far] = [pair.home.whereabouts()?, pair.far.whereabouts()?];
    let next = format!(
        "\nBoth are still up, with their explorers at {0}/links and {3}/links\nThe relayer has stopped. Try:\n  \
         export DAUCUS_RPC={0} DAUCUS_KEYS={1}\n  daucus {relay}\n  daucus link show CHILE\n  \
         daucus testnet down --dir {2}\n  daucus testnet down --dir {4}",
        home.rpc,
        home.keys,
        home.dir,
        far.rpc,
        far.dir,
        relay = pair.relay()?.join(" "),
    );
    fields["home"] = json!(home);
    fields["far"] = json!(far);
    Ok(Printout::new(&fields, next))
}

#[derive(serde::Serialize)]
struct Whereabouts {
    rpc: String,
    keys: String,
    genesis: String,
    dir: String,
}

impl Story {
    fn whereabouts(&self) -> anyhow::Result<Whereabouts> {
        let testnet = &self.testnet;
        let [keys, genesis, dir] =
            [testnet.keys().path(), &testnet.genesis(), testnet.dir()].map(|it| it.display().to_string());
        Ok(Whereabouts { rpc: testnet.url(0)?, keys, genesis, dir })
    }

    async fn open_link(&self, name: &str, other: &Self) -> anyhow::Result<()> {
        let Whereabouts { rpc, genesis, .. } = other.whereabouts()?;
        let words = ["gov", "propose", "open-link", name, "--far-genesis", &genesis, "--far-rpc", &rpc];
        self.command(words.into_iter().chain("--symbols C-BIOW --cap 1000 --from council1".split(' '))).await?;
        self.quietly("gov vote 1 --from council1").await?;
        self.quietly("gov vote 1 --from council2").await?;
        self.quietly("gov execute 1 --wait --from council3").await
    }

    async fn asked(&self, line: &str) -> anyhow::Result<Value> {
        Ok(serde_json::from_str(&self.command(line.split(' ')).await?.json)?)
    }

    async fn wait_for_relayer(&self, link: &str) -> anyhow::Result<()> {
        let deadline = Instant::now() + RELAY_PATIENCE;
        while self.asked(&format!("link show {link}")).await?["pending"] != 0 {
            ensure!(Instant::now() < deadline, "the relayer did not carry the packet");
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Ok(())
    }
}

struct Pair {
    home: Story,
    far: Story,
}

impl Pair {
    fn relay(&self) -> anyhow::Result<Vec<String>> {
        let Whereabouts { rpc, keys, .. } = self.far.whereabouts()?;
        let words = [
            "link",
            "relay",
            "CHILE",
            "--from",
            "hauler",
            "--far-rpc",
            &rpc,
            "--far-keys",
            &keys,
            "--far-from",
            "hauler",
        ];
        Ok(words.map(String::from).into())
    }

    async fn tell(&mut self) -> anyhow::Result<Value> {
        self.home.testnet.up().await?;
        self.far.testnet.up().await?;
        let Self { home, far } = &*self;
        home.say("Two networks are running, Brazil and Chile, each with four validators of its own.");
        futures::try_join!(home.open_link("CHILE", far), far.open_link("BRAZIL", home))?;
        home.say(
            "Each council has voted to trust the other's validators, for up to 1,000 t of C-BIOW. A relayer starts.",
        );

        let relay = self.relay()?;
        tokio::select! {
            stopped = home.command(relay.iter().map(String::as_str)) => stopped.and(Err(anyhow!("interrupted; the networks are stopped"))),
            told = self.send_and_retire() => told,
        }
    }

    async fn send_and_retire(&self) -> anyhow::Result<Value> {
        let Self { home, far } = self;
        let log = home.testnet.dir().join("weighbridge.csv");
        std::fs::write(&log, weighbridge_log(clock::now()))?;
        home.say("\nIn Brazil, three truckloads are certified, and a buyer buys five tonnes.");
        home.command(["massid", "import", &log.display().to_string(), "--from", "integrator"].into_iter()).await?;
        home.quietly("massid audit T-1001 T-1002 T-1003 --methodology bold-recycling --attest --from verifier").await?;
        home.quietly("massid record --all --from operator").await?;
        home.run(&[], "certificate issue --all --methodology bold-recycling --from operator").await?;
        home.run(&[], "buy C-BIOW 5 --max-cost 1000 --from buyer").await?;

        home.say(
            "\nIt sends them to an account in Chile. They stay in escrow at home, and mirrors stand for them there.",
        );
        let receiver = far.asked("account show buyer").await?;
        home.quietly(&format!("link send CHILE {} C-BIOW 5 --from buyer", or_blank(receiver["address"].as_str())))
            .await?;
        home.wait_for_relayer("CHILE").await?;
        far.run(&[], "link mirrors BRAZIL").await?;

        far.say("\nIn Chile, four are retired. Brazil retires them from the escrow, and gives them their serials.");
        far.command(
            ["retire", "M-BRAZIL.C-BIOW", "4", "--beneficiary", "Example Bakery", "--from", "buyer"].into_iter(),
        )
        .await?;
        far.wait_for_relayer("BRAZIL").await?;
        let Whereabouts { genesis, dir, .. } = far.whereabouts()?;
        let proof = format!("{dir}/receipt.json");
        far.command(["proof", "export", "retirement", "1", "--out", &proof].into_iter()).await?;
        let trace = far.run(&["proof", "verify", &proof, "--genesis", &genesis], "").await?["trace"].take();
        Ok(
            json!({ "retirement": trace["retirement"], "linked_receipt": trace["linked_receipt"], "link": home.asked("link show CHILE").await? }),
        )
    }
}
