//! `link relay`, and its metrics.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use daucus_client::relay::{Carried, NodeEnd, Relayer, Round};
use daucus_node::clock;
use daucus_rpc::api::GetStatus;
use daucus_rpc::server::{Page, Running, serve_pages};
use daucus_rpc::{Client, ClientError};
use daucus_runtime::link::LinkName;
use daucus_runtime::value::{Timestamp, listed};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use serde_json::json;

use crate::app::App;
use crate::console::Console;
use crate::exit::Usage;
use crate::printout::{Printout, counted};
use crate::sending::Signing;
use crate::signals::stop_requested;

const SIDES: [&str; 2] = Relayer::<NodeEnd>::SIDES;
const PAUSE_AT_START: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Relay {
    /// As this network calls it
    link: LinkName,
    /// The other network's node; separate several with commas
    #[arg(long, env = "DAUCUS_FAR_RPC", value_name = "URL")]
    far_rpc: String,
    /// The folder of the key that signs there [default: that of --keys]
    #[arg(long, env = "DAUCUS_FAR_KEYS", value_name = "DIR")]
    far_keys: Option<PathBuf>,
    /// The account that sends there: a key's name, or an address
    #[arg(long, env = "DAUCUS_FAR_FROM", value_name = "NAME")]
    far_from: String,
    /// The passphrase of that key [default: that of --passphrase-file]
    #[arg(long, env = "DAUCUS_FAR_PASSPHRASE_FILE", value_name = "FILE")]
    far_passphrase_file: Option<PathBuf>,
    /// Stop when nothing is left to carry
    #[arg(long)]
    once: bool,
    /// Serve Prometheus metrics at this address, such as 127.0.0.1:9616
    #[arg(long, value_name = "ADDRESS", conflicts_with = "once")]
    metrics: Option<SocketAddr>,
}

impl Relay {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        if signing.dry_run || signing.unsigned.is_some() || signing.reference.is_some() {
            return Err(
                Usage("a relayer takes no --dry-run, --unsigned or --reference; it is safe to repeat".into()).into()
            );
        }
        let far = App {
            client: Client::new(&self.far_rpc)?.with_patience(app.client.patience()),
            keystore: app.keystore.another(self.far_keys.clone(), self.far_passphrase_file.clone()),
            console: Console::new(true),
            as_json: app.as_json,
        };
        if self.once {
            let mut relayer = self.connect(app, &far, &signing).await?;
            let carried = relayer.clear().await?;
            let lines: String = relayer
                .ends
                .iter()
                .zip(carried)
                .enumerate()
                .map(|(side, (end, it))| in_words(end, side, it) + "\n")
                .collect();
            return Ok(Printout::new(&json!({ "near": carried[0], "far": carried[1] }), lines + "Nothing is left."));
        }
        let stop = stop_requested()?;
        tokio::select! {
            failure = self.keep_on(app, &far, &signing) => failure?,
            () = stop => {}
        }
        Ok(Printout::new(&json!({ "stopped": true }), "Stopped. Any relayer goes on from here."))
    }

    async fn connect<'a>(
        &self,
        near: &'a App,
        far: &'a App,
        signing: &Signing,
    ) -> anyhow::Result<Relayer<NodeEnd<'a>>> {
        let link = near.link(self.link).await?;
        let near = NodeEnd::new(signing.clone().open(near).await?.library).await?;
        let chain = far.client.call(&GetStatus {}).await?.chain;
        ensure!(chain == link.terms.chain, "{} is of chain {chain}, and this is the {}", self.far_rpc, link.terms);
        let signing = Signing { from: Some(self.far_from.clone()), ..signing.clone() };
        let far = NodeEnd::new(
            signing
                .open(far)
                .await
                .with_context(|| {
                    format!(
                        "on the far network, with the keys in {} (see --far-keys)",
                        far.keystore.folder.path().display()
                    )
                })?
                .library,
        )
        .await?;
        Ok(Relayer::new([near, far]))
    }

    async fn keep_on(&self, app: &App, far: &App, signing: &Signing) -> anyhow::Result<()> {
        let metrics = Metrics::default();
        let _serving = futures::future::OptionFuture::from(self.metrics.map(|address| metrics.serve(address)))
            .await
            .transpose()?;
        let mut has_warned = false;
        let mut relayer = loop {
            match self.connect(app, far, signing).await {
                Err(error) if matches!(error.downcast_ref(), Some(ClientError::Unreachable { .. })) => {
                    if !std::mem::replace(&mut has_warned, true) {
                        app.warn(format_args!("{error:#}; waiting for it"));
                    }
                    tokio::time::sleep(PAUSE_AT_START).await;
                }
                connected => break connected?,
            }
        };
        app.notice(format_args!("Relaying over link {}, until Ctrl-C.", self.link));
        let mut troubles = [const { None }; 2];
        let tell = |end: &NodeEnd, side: usize, round: anyhow::Result<Round>| {
            metrics.note(side, &round);
            if let Some(round) = round.as_ref().ok().filter(|it| it.carried != Carried::default()) {
                app.notice(in_words(end, side, round.carried));
            }
            let trouble = round.map_or_else(|error| Some(format!("{error:#}")), |round| round.stuck.into_iter().next());
            match &trouble {
                same if *same == troubles[side] => {}
                Some(trouble) => app.warn(format_args!("towards {}: {trouble}", name(end, side))),
                None => app.notice(format_args!("All is well towards {}.", name(end, side))),
            }
            troubles[side] = trouble;
        };
        relayer.keep_on(tell).await;
        Ok(())
    }
}

fn name(end: &NodeEnd, side: usize) -> String {
    format!("the {} network, \"{}\"", SIDES[side], end.network())
}

fn in_words(end: &NodeEnd, side: usize, carried: Carried) -> String {
    let some = carried.counts().into_iter().filter(|(_, count)| *count > 0);
    let what = listed(some.map(|(what, count)| counted(count.try_into().unwrap_or(usize::MAX), what)));
    format!("To {}: {}.", name(end, side), if what.is_empty() { "nothing" } else { &what })
}

type BySide<Metric> = Family<[(&'static str, &'static str); 1], Metric>;

#[derive(Clone, Default)]
struct Metrics {
    carried: Family<[(&'static str, &'static str); 2], Counter>,
    failures: BySide<Counter>,
    pending: BySide<Gauge>,
    stuck: BySide<Gauge>,
    lapses_at: BySide<Gauge>,
    succeeded_at: BySide<Gauge>,
}

impl Metrics {
    async fn serve(&self, address: SocketAddr) -> anyhow::Result<Running> {
        let Self { carried, failures, pending, stuck, lapses_at, succeeded_at } = self.clone();
        let mut registry = Registry::with_prefix("daucus_relay");
        registry.register("carried", "What has been proved to each end", carried);
        registry.register("failures", "Rounds towards each end that failed", failures);
        registry.register("pending_packets", "Each end's packets that are neither acknowledged nor refunded", pending);
        registry.register("stuck", "What each end refused in the last round, and would again", stuck);
        registry.register("lapse_timestamp_seconds", "When each end's link lapses, unless it is renewed", lapses_at);
        registry.register("success_timestamp_seconds", "When a round towards each end last succeeded", succeeded_at);
        let page = move || {
            let mut text = String::new();
            prometheus_client::encoding::text::encode(&mut text, &registry).expect("writing to memory cannot fail");
            Page::metrics(text)
        };
        serve_pages(address, page).await.with_context(|| format!("cannot serve metrics at {address}"))
    }

    fn note(&self, side: usize, round: &anyhow::Result<Round>) {
        let end = ("end", SIDES[side]);
        self.failures.get_or_create(&[end]).inc_by(round.is_err().into());
        let Ok(round) = round else { return };
        for (what, count) in round.carried.counts() {
            self.carried.get_or_create(&[end, ("what", what)]).inc_by(count);
        }
        let seconds = |at: Timestamp| at.ms_since(Timestamp::default()) / 1_000;
        for (gauge, value) in [
            (&self.pending, round.pending),
            (&self.stuck, round.stuck.len() as u64),
            (&self.lapses_at, seconds(round.lapses_at)),
            (&self.succeeded_at, seconds(clock::now())),
        ] {
            gauge.get_or_create(&[end]).set(value.cast_signed());
        }
    }
}
