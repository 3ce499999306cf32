//! `link`.

pub mod governing;
mod relay;
mod show;

use anyhow::{Context, ensure};
use daucus_client::plan::Tonnes;
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetBlock, GetFarValidators};
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::link::{LinkName, ReportFork, SendOverLink};
use daucus_runtime::value::{BadValue, Timestamp};
use serde_json::json;

use super::credits::Credits;
use crate::app::App;
use crate::arguments;
use crate::printout::Printout;
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Send credits to an account of the linked network, or send mirrors home
    Send {
        link: LinkName,
        /// An address there. If it has no account, or may not hold them, the credits come back
        address: String,
        #[command(flatten)]
        credits: Credits,
        /// How long they have to arrive, before they are refunded; it may have a fraction
        #[arg(long = "minutes", value_name = "MINUTES", default_value = "60", value_parser = minutes_in_ms)]
        lifetime_ms: u64,
    },
    /// Carry all that waits between the two networks, both ways, and keep the link from lapsing
    Relay(Box<relay::Relay>),
    /// Show how a link stands, and whom it trusts
    Show { link: LinkName },
    /// List the links
    List,
    /// List the latest 100 packets that this network sent over a link, newest first
    Packets {
        link: LinkName,
        /// Only those that are pending
        #[arg(long)]
        pending: bool,
    },
    /// List the far certificates that are mirrored here
    Mirrors { link: LinkName },
    /// Freeze a link, by showing that two nodes of the far network have different blocks at one height
    ReportFork {
        link: LinkName,
        #[arg(long)]
        height: u64,
        /// The two nodes
        #[arg(long, value_name = "URL", num_args = 2, required = true)]
        far_rpc: Vec<String>,
    },
}

fn minutes_in_ms(text: &str) -> Result<u64, BadValue> {
    arguments::time_in(text, Timestamp::MINUTE_MS, limits::PACKET_DAYS * Timestamp::DAY_MS / Timestamp::MINUTE_MS)
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Send { link, address, credits, lifetime_ms } => {
                app.link(link).await?;
                let to = app.address(&address)?;
                let session = signing.open(app).await?.moving_value()?;
                let send = |credits| SendOverLink { link, to, credits, lifetime_ms }.into();
                let outcome = session.send_in_parts(&Tonnes::new(session.address(), credits.portion()?, send)).await?;
                let packets = outcome.events.iter().filter_map(|event| match event {
                    Event::PacketSent { packet, .. } => Some(packet.sequence),
                    _ => None,
                });
                let text = format!(
                    "{}\nA relayer carries it, and `daucus link packets {link}` says what came of it.",
                    outcome.in_words().trim_end()
                );
                Ok(outcome.report_with(json!({ "link": link, "packets": packets.collect::<Vec<_>>() }), text))
            }
            Self::Relay(relay) => Box::pin(relay.run(app, signing)).await,
            Self::Show { link } => show::link(app, link).await,
            Self::List => show::links(app).await,
            Self::Packets { link, pending } => show::packets(app, link, pending).await,
            Self::Mirrors { link } => show::mirrors(app, link).await,
            Self::ReportFork { link, height, far_rpc } => {
                signing.send(app, fork(app, link, height, &far_rpc).await?).await
            }
        }
    }
}

async fn fork(app: &App, link: LinkName, height: u64, urls: &[String]) -> anyhow::Result<ReportFork> {
    app.link(link).await?;
    let mut blocks = Vec::new();
    for url in urls {
        let block = Client::new(url)?
            .call(&GetBlock { height, encoding: Encoding::Bytes })
            .await
            .with_context(|| url.clone())?;
        blocks.push((block.header, block.bytes.context("the node left out the block's signatures")?.commit));
    }
    let [(first, first_commit), (second, second_commit)] = blocks.try_into().ok().context("name two nodes")?;
    ensure!(first != second, "both nodes have the same block {height}, so that is no fork");
    Ok(ReportFork {
        link,
        validators: app.fetch(GetFarValidators { link }).await?.anchor.validators,
        known: None,
        first,
        first_commit,
        second,
        second_commit,
    })
}
