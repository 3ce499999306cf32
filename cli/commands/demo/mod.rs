//! `demo`: the whole life cycle on four real validators at distant sites, told with the commands that a user would type.

mod linked;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Parser;
use daucus_node::clock;
use daucus_runtime::value::Timestamp;
use daucus_testnet::{Links, Testnet, Tether};
use serde_json::{Value, json};

use super::Cli;
use super::slow_links::LinkOptions;
use crate::app::App;
use crate::printout::{Printout, or_blank};
use crate::signals::stop_requested;

const VALIDATORS: usize = 4;
const VICTIM: usize = 3;
const AGREEMENT_PATIENCE: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Demo {
    /// Leave the network running, and print what to try next
    #[arg(long)]
    keep: bool,
    /// Instead, start two networks and a relayer, and send credits across, retire them there and trace them home
    #[arg(long, conflicts_with_all = ["delay_ms", "kbit", "stall_ms"])]
    link: bool,
    #[command(flatten)]
    links: LinkOptions,
}

impl Demo {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        if self.link {
            return linked::run(app, self.keep).await;
        }
        let stop = stop_requested()?;
        let folder = tempfile::Builder::new().prefix("daucus-demo-").tempdir()?;
        let tether = if self.keep { Tether::Detached } else { Tether::Attached };
        let mut testnet = Testnet::new(folder.path(), &std::env::current_exe()?, tether)?;
        testnet.found_apart(VALIDATORS, self.links.over(Links::DISTANT))?;

        let mut story = Story { testnet, is_silent: app.as_json };
        let told = tokio::select! {
            told = story.tell_and_open(self.keep) => told,
            () = stop => Err(anyhow::anyhow!("interrupted; the network is stopped")),
        };
        if !self.keep || told.is_err() {
            story.testnet.down()?;
            return Ok(Printout::new(
                &told?,
                "\nThe network is stopped. `daucus demo --keep` leaves it up to explore.",
            ));
        }
        let mut fields = told?;
        let dir = folder.keep().display().to_string();
        let urls = story.testnet.urls()?;
        let keys = story.testnet.keys().path().display().to_string();
        let next = format!(
            "\nThe network is still up, with its explorer at {url}/\nIts store and desks are at {gateway}\nTry:\n  export DAUCUS_RPC={url} DAUCUS_KEYS={keys}\n  daucus supply C-BIOW\n  \
             daucus buy C-BIOW 1 --max-cost 50 --from buyer2\n  daucus rewards list recycler\n  daucus massid show T-1004\n  \
             daucus testnet down --dir {dir}",
            url = urls[0],
            gateway = or_blank(fields["gateway"].as_str())
        );
        fields["explorer"] = json!(format!("{}/", urls[0]));
        fields["rpc"] = json!(urls);
        fields["keys"] = json!(keys);
        fields["dir"] = json!(dir);
        fields["genesis"] = json!(story.testnet.genesis().display().to_string());
        Ok(Printout::new(&fields, next))
    }
}

struct Story {
    testnet: Testnet,
    is_silent: bool,
}

impl Story {
    async fn tell_and_open(&mut self, with_gateway: bool) -> anyhow::Result<Value> {
        let mut fields = self.tell().await?;
        if with_gateway {
            let gateway = self.testnet.start_gateway().await?;
            fields["gateway"] = json!(gateway.url);
            fields["gateway_client"] = json!(gateway.client);
        }
        Ok(fields)
    }
    async fn tell(&mut self) -> anyhow::Result<Value> {
        self.testnet.up().await?;
        let links = or_blank(self.testnet.links()?);
        self.say(format_args!("Four validators are running, each a process of its own, with {links}."));

        let log = self.testnet.dir().join("weighbridge.csv");
        std::fs::write(&log, weighbridge_log(clock::now()))?;
        self.say("\nA weighbridge log comes in, and a verifier audits it.");
        self.run(&["massid", "import", &log.display().to_string()], "--from integrator").await?;
        self.run(&[], "massid audit --all --methodology bold-carbon --attest --from verifier").await?;
        self.say("\nThe operator records the batches that passed, and certifies them.");
        self.run(&[], "massid record --all --from operator").await?;
        self.run(&[], "certificate issue --all --methodology bold-carbon --from operator").await?;
        self.quietly("massid audit T-1001 T-1002 T-1003 --methodology bold-recycling --attest --from verifier").await?;
        self.run(&[], "certificate issue --all --methodology bold-recycling --from operator").await?;

        self.testnet.cut_power(VICTIM)?;
        self.say(format_args!(
            "\nValidator {VICTIM} loses power. The other three carry on: a buyer buys and retires, and a hauler is paid."
        ));
        let bought = self
            .run(&["buy", "--beneficiary", "Example Bakery"], "C-CARB.CH4 4 --max-cost 700 --retire --from buyer")
            .await?;
        self.run(&[], "rewards claim --from hauler").await?;

        self.testnet.start(VICTIM).await?;
        let (height, state_root) = self.agreement().await?;
        self.say(format_args!(
            "\nValidator {VICTIM} is back. At height {height} all four have the state root\n  {state_root}"
        ));
        self.say(
            "\nThe receipt leads back to the truckloads. Its proof is checked with the genesis file, and no node.",
        );
        let [proof, genesis] =
            [self.testnet.dir().join("receipt.json"), self.testnet.genesis()].map(|path| path.display().to_string());
        self.command(["proof", "export", "retirement", &bought["retirement"].to_string(), "--out", &proof].into_iter())
            .await?;
        let trace = self.run(&["proof", "verify", &proof, "--genesis", &genesis], "").await?["trace"].take();
        Ok(json!({ "height": height, "state_root": state_root, "retirement": trace["retirement"] }))
    }

    fn say(&self, text: impl std::fmt::Display) {
        if !self.is_silent {
            writeln!(std::io::stdout(), "{text}").ok();
        }
    }

    /// Runs a command, given as words that may hold spaces and then a plain line, and shows what it says.
    async fn run(&self, words: &[&str], line: &str) -> anyhow::Result<Value> {
        let report = self.command(words.iter().copied().chain(line.split_whitespace())).await?;
        report
            .text
            .lines()
            .filter(|line| !line.starts_with("Final "))
            .for_each(|line| self.say(format_args!("  {line}")));
        Ok(serde_json::from_str(&report.json)?)
    }

    async fn quietly(&self, line: &str) -> anyhow::Result<()> {
        self.command(line.split(' ')).await.map(drop)
    }

    async fn command(&self, words: impl Iterator<Item = &str>) -> anyhow::Result<Printout> {
        let url = self.testnet.url(0)?;
        let keys = self.testnet.keys().path().display().to_string();
        let options = ["daucus", "--quiet", "--rpc", &url, "--keys", &keys].map(String::from);
        let mut report =
            Box::pin(Cli::try_parse_from(options.into_iter().chain(words.map(String::from)))?.run()).await?;
        report.failure.take().map_or(Ok(report), Err)
    }

    async fn agreement(&self) -> anyhow::Result<(u64, daucus_runtime::value::Hash)> {
        let deadline = Instant::now() + AGREEMENT_PATIENCE;
        loop {
            let statuses =
                futures::future::try_join_all(self.testnet.nodes().map(|node| self.testnet.status(node))).await?;
            let height = statuses[0].height;
            let root = statuses[0].state_root;
            if statuses.iter().all(|status| status.height == height) {
                ensure!(
                    statuses.iter().all(|status| status.state_root == root),
                    "the validators disagree at height {height}"
                );
                return Ok((height, root));
            }
            ensure!(Instant::now() < deadline, "the validators did not reach one height");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }
}

/// Four truckloads, recycled two days before `now`. The last was composted for three days instead of three months.
fn weighbridge_log(now: Timestamp) -> String {
    let header = "reference,material,subtype,waste_code,gross_kg,tare_kg,deducted_kg,generator,hauler,processor,recycler,vehicle,\
                  picked_up_at,dropped_off_at,recycled_at,origin\n";
    let loads = [
        ("T-1001", "\"Food, Food Waste and Beverages\",20 01 08,6750.5,3500,125.25", 91),
        ("T-1002", "\"Garden, Yard and Park Waste\",20 02 01,5900,3500,40", 88),
        ("T-1003", "Wood and Wood Products,20 01 38,7420,3600,", 120),
        ("T-1004", "\"Food, Food Waste and Beverages\",20 01 08,6100,3500,60", 3),
    ];
    let rows = loads.map(|(ticket, waste, days)| {
        let recycled = now.minus_ms(2 * Timestamp::DAY_MS);
        let dropped_off = recycled.minus_ms(days * Timestamp::DAY_MS);
        let picked_up = dropped_off.minus_ms(3 * Timestamp::HOUR_MS);
        format!("{ticket},Organic,{waste},generator,hauler,processor,recycler,Truck,{picked_up},{dropped_off},{recycled},BR-DF\n")
    });
    header.to_owned() + &rows.concat()
}
