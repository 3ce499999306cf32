//! The arguments of `gov propose` that open, limit and thaw a link.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::{GetProof, GetSymbol};
use daucus_rpc::verify::check_entry;
use daucus_runtime::chain::ValidatorSet;
use daucus_runtime::governance::Change;
use daucus_runtime::limits;
use daucus_runtime::link::{Anchor, LinkLimits, LinkName, LinkTerms};
use daucus_runtime::state::Record;
use daucus_runtime::value::{Amount, BadValue, Bytes, Symbol, Timestamp};

use crate::app::App;
use crate::arguments;

#[derive(clap::Args)]
pub struct FarNetwork {
    /// The other network's genesis file, from someone whom you trust
    #[arg(long, value_name = "FILE")]
    far_genesis: PathBuf,
    /// One of its nodes, whose word is checked against that genesis
    #[arg(long, value_name = "URL")]
    far_rpc: String,
}

impl FarNetwork {
    /// Its validators of today, as they follow from its genesis.
    async fn anchor(&self) -> anyhow::Result<(Genesis, Anchor)> {
        let genesis = Genesis::read(&self.far_genesis)?;
        let key = ValidatorSet::TABLE.key(&());
        let proofs = Client::new(&self.far_rpc)?.call(&GetProof { keys: [Bytes(key.clone())].into() }).await?;
        let untrue = || format!("{} does not agree with {}", self.far_rpc, self.far_genesis.display());
        let header = proofs.certified.verify(&genesis.state().1).with_context(untrue)?;
        let (stored, proof) =
            proofs.entries.first().and_then(|it| Some((it.value.as_ref()?, &it.proof))).with_context(untrue)?;
        check_entry(header, &key, Some(&stored.0), proof).with_context(untrue)?;
        Ok((genesis, Anchor { height: header.height, validators: ValidatorSet::from_stored(&stored.0)? }))
    }
}

fn days_in_ms(text: &str) -> Result<u64, BadValue> {
    arguments::time_in(text, Timestamp::DAY_MS, limits::TRUSTING_DAYS)
}

#[derive(clap::Args)]
pub struct Open {
    /// What this network will call the link, such as CHILE. Mirrors of C-BIOW then go by M-CHILE.C-BIOW
    name: LinkName,
    #[command(flatten)]
    far: FarNetwork,
    /// The credits that may go out or come in, by the symbols that they have at home
    #[arg(long, value_delimiter = ',', required = true)]
    symbols: Vec<Symbol>,
    /// The most tonnes that may be out, and the most that may be mirrored here
    #[arg(long, value_name = "TONNES", value_parser = arguments::amount, allow_negative_numbers = true)]
    cap: Amount,
    /// The link freezes if the latest far block that it has seen gets this old; it may have a fraction
    #[arg(long = "trusting-days", value_name = "DAYS", default_value = "14", value_parser = days_in_ms)]
    trusting_period_ms: u64,
}

impl Open {
    pub async fn change(self, app: &App) -> anyhow::Result<Change> {
        let Self { name, far, symbols, cap, trusting_period_ms } = self;
        let (genesis, anchor) = far.anchor().await?;
        let far = Client::new(&far.far_rpc)?;
        for symbol in &symbols {
            let wanted = || GetSymbol { symbol: symbol.clone() };
            if app.client.get(wanted()).await?.or(far.get(wanted()).await?).is_none() {
                app.warn(format_args!("neither network has a symbol {symbol} yet"));
            }
        }
        let terms = LinkTerms { name, chain: genesis.hash(), network: genesis.founding().name.clone() };
        Ok(Change::OpenLink {
            terms,
            limits: LinkLimits { symbols: symbols.try_into()?, cap, trusting_period_ms },
            anchor,
        })
    }
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limits").required(true).multiple(true))]
pub struct NewLimits {
    link: LinkName,
    /// All that may cross from now on. Mirrors of any other symbol can still be retired, and go home
    #[arg(long, value_delimiter = ',', group = "limits")]
    symbols: Option<Vec<Symbol>>,
    /// Zero lets nothing more cross
    #[arg(long, value_name = "TONNES", allow_negative_numbers = true, group = "limits")]
    cap: Option<Amount>,
    #[arg(long = "trusting-days", value_name = "DAYS", value_parser = days_in_ms, group = "limits")]
    trusting_period_ms: Option<u64>,
}

impl NewLimits {
    pub async fn change(self, app: &App) -> anyhow::Result<Change> {
        let old = app.link(self.link).await?.limits;
        for dropped in old.symbols.iter().filter(|it| self.symbols.as_ref().is_some_and(|new| !new.contains(it))) {
            app.warn(format_args!("--symbols replaces the list, so {dropped} would cross no more"));
        }
        let limits = LinkLimits {
            symbols: self.symbols.map(TryInto::try_into).transpose()?.unwrap_or(old.symbols),
            cap: self.cap.unwrap_or(old.cap),
            trusting_period_ms: self.trusting_period_ms.unwrap_or(old.trusting_period_ms),
        };
        Ok(Change::SetLinkLimits { link: self.link, limits })
    }
}

#[derive(clap::Args)]
pub struct Thaw {
    link: LinkName,
    #[command(flatten)]
    far: FarNetwork,
}

impl Thaw {
    pub async fn change(self, app: &App) -> anyhow::Result<Change> {
        let link = app.link(self.link).await?;
        ensure!(link.check_open(daucus_node::clock::now()).is_err(), "link {} is not frozen at this end", self.link);
        let (genesis, anchor) = self.far.anchor().await?;
        ensure!(
            genesis.hash() == link.terms.chain,
            "that genesis is of chain {}, and this is the {}",
            genesis.hash(),
            link.terms
        );
        Ok(Change::ThawLink { link: self.link, era: link.era, anchor })
    }
}
