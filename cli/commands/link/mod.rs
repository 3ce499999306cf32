//! `link`.

pub mod governing;
mod relay;
mod show;

use anyhow::{Context, ensure};
use daucus_client::plan::Tonnes;
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetAccount, GetBlock, GetFarHeader, GetFarValidators};
use daucus_runtime::action::Action;
use daucus_runtime::credit::Portion;
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::link::{LinkName, ReportFork, SendOverLink, UpdateLink};
use daucus_runtime::value::{Address, BadValue, List, Symbol, Timestamp};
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
                if app.client.get(GetAccount { address: to }).await?.is_some() {
                    app.warn(format_args!(
                        "{to} is an account of this network; unless it is one there too, the credits will come back"
                    ));
                }
                let session = signing.open(app).await?.moving_value()?;
                let credits = as_held(app, link, session.address(), credits.portion()?).await?;
                let send = |credits| SendOverLink { link, to, credits, lifetime_ms }.into();
                let outcome = session.send_in_parts(&Tonnes::new(session.address(), credits, send)).await?;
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
                let actions = fork(app, link, height, &far_rpc).await?;
                Ok(signing.open(app).await?.send(actions).await?.report())
            }
        }
    }
}

async fn fork(app: &App, link: LinkName, height: u64, urls: &[String]) -> anyhow::Result<Vec<Action>> {
    let era = app.link(link).await?.era;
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
    let known = app.client.get(GetFarHeader { link, era, height }).await?;
    let mut actions = Vec::new();
    let (header, commit) = if known.is_some_and(|known| known.hash != first.hash()) {
        (first, first_commit)
    } else {
        actions.push(UpdateLink { link, handovers: List::default(), header: first, commit: first_commit }.into());
        (second, second_commit)
    };
    let validators = app.fetch(GetFarValidators { link }).await?.anchor.validators;
    actions.push(ReportFork { link, validators, header, commit }.into());
    Ok(actions)
}

/// Someone who has none of a symbol, and has its mirrors, means those: they arrive as that symbol.
async fn as_held(app: &App, link: LinkName, sender: Address, credits: Portion) -> anyhow::Result<Portion> {
    let held = app.client.balances(sender.into()).await?;
    let holds = |symbol: &Symbol| {
        [&held.balances, &held.revoked].iter().any(|it| it.get(symbol).is_some_and(|amount| !amount.is_zero()))
    };
    let Some(symbol) = link.mirror_of(&credits.symbol).filter(|mirror| holds(mirror) && !holds(&credits.symbol)) else {
        return Ok(credits);
    };
    app.notice(format_args!("Sending {symbol} home, where it is {}.", credits.symbol));
    Ok(Portion { symbol, ..credits })
}
