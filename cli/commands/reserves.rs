//! `reserves`.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use daucus_client::plan::ClientTree;
use daucus_client::table::read_text;
use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::{ListReserves, Subject};
use daucus_rpc::verify::ReservesProof;
use daucus_runtime::custody::{ClientBalance, CurrentReserves, Reserves};
use daucus_runtime::pool::Pool;
use daucus_runtime::value::Symbol;
use serde_json::{Value, json};

use crate::app::App;
use crate::conventions::TableOptions;
use crate::printout::{Printout, cells, counted, or_blank};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Commit to your clients' balances of a symbol, and write each client's proof
    Commit {
        symbol: Symbol,
        /// A table with the columns client and amount; with a column symbol, other symbols' rows are passed over
        file: PathBuf,
        /// A new folder for the proofs, and for the private tree that they are made from
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Write the proofs in such a folder, once its commitment is on the chain, as after cold signing
    Proofs { dir: PathBuf },
    /// Check your own balance offline, trusting only the genesis file
    Verify {
        file: PathBuf,
        /// The network's genesis file
        #[arg(long, value_name = "FILE")]
        genesis: PathBuf,
        /// Also have a node prove that no later commitment claims the same holdings, and fail if one does
        #[arg(long)]
        current: bool,
    },
    /// List the commitments
    List {
        #[arg(long)]
        custodian: Option<String>,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Commit { symbol, file, out, table } => {
                let tree = ClientTree::of_sheet(&app.client, &app.console, symbol, &file, &table.conventions()).await?;
                commit(app, signing, &tree, &out).await
            }
            Self::Proofs { dir } => {
                let (fields, text) = write_proofs(app, &ClientTree::load(&dir)?, &dir).await?;
                Ok(Printout::new(&fields, text))
            }
            Self::Verify { file, genesis, current } => verify(&file, &genesis, current.then_some(&app.client)).await,
            Self::List { custodian } => {
                let list = ListReserves { custodian: app.optional_address(custodian)?, ..Default::default() };
                Ok(Printout::list(
                    &app.client.list(list).await?,
                    ["id", "custodian", "total", "symbol", "time"],
                    |it| cells![it.id, app.with_names(it.custodian), it.root.sum, it.symbol, it.at],
                ))
            }
        }
    }
}

async fn commit(app: &App, signing: Signing, tree: &ClientTree, dir: &Path) -> anyhow::Result<Printout> {
    let action = tree.commitment()?;
    let is_dry_run = signing.dry_run;
    let session = signing.open(app).await?;
    if !is_dry_run {
        // A total that is refused leaves no folder behind.
        session.library.rehearse(&[action.clone().into()]).await?;
        tree.save(dir)?;
    }
    let outcome = session.send([action]).await?;
    if !session.is_live() {
        return Ok(outcome.report());
    }
    let (fields, text) = write_proofs(app, tree, dir).await?;
    Ok(outcome.report_with(fields, format_args!("{}\n{text}", outcome.in_words())))
}

async fn write_proofs(app: &App, tree: &ClientTree, dir: &Path) -> anyhow::Result<(Value, String)> {
    let written = tree.write_proofs(&app.client, dir).await?;
    let dir = dir.display().to_string();
    let proofs = counted(written.clients, "proof");
    let text = format!("Wrote {proofs} to {dir}. clients.csv says whose each is; give each client only its own.");
    let mut fields = json!(written);
    fields["dir"] = dir.into();
    Ok((fields, text))
}

async fn verify(file: &Path, genesis: &Path, node: Option<&Client>) -> anyhow::Result<Printout> {
    let (_, anchor) = Genesis::read(genesis)?.state();
    let text = read_text(file)?;
    let proof = ReservesProof::from_json(&text).context("the proof is NOT valid")?;
    let (ClientBalance { client, amount, .. }, it) = proof.verify(&anchor).context("the proof is NOT valid")?;
    let proven = match node {
        Some(node) => {
            node.proof(Subject::Reserves(it.id)).await?.verify(&anchor).context("the node's proof is NOT valid")?
        }
        None => proof.verify_commitment(&anchor)?,
    };
    let current = proven.trace.current_reserves.as_ref();
    let is_current = current.map(|current| current.reserves == it.id);
    let mut fields = json!({ "client": client, "amount": amount, "reserves": it, "current": is_current });
    fields["previous"] =
        json!(current.filter(|_| is_current == Some(true)).and_then(|current| current.previous.as_ref()));
    fields["pool"] = json!(proven.trace.pool);
    let shares = or_blank(proven.trace.pool.as_ref().map(|pool| {
        let Pool { terms, shares, backing, .. } = pool;
        format!(
            "Those are shares of a pool, and not credits. Its {shares} shares had {backing} {} behind them.\n",
            terms.symbol
        )
    }));
    let text = format!(
        "{}\n{amount} {} of {client} is part of the {} that {} held for its clients at {}, in block {}. That is \
         commitment {}.\n{shares}{}",
        super::proof::verdict(&proven, &mut fields),
        it.symbol,
        it.root.sum,
        it.custodian,
        it.at,
        it.height,
        it.id,
        rivals(&it, current, node.is_some()),
    );
    let failure = (node.is_some() && is_current != Some(true))
        .then(|| anyhow!("commitment {} is not shown to be the current one", it.id));
    Ok(Printout { failure, ..Printout::new(&fields, text) })
}

/// What the proof shows of other commitments that claim the same holdings.
fn rivals(own: &Reserves, current: Option<&CurrentReserves>, was_asked: bool) -> String {
    let Some(current) = current else {
        return "It cannot show whether another commitment claims the same holdings; `daucus reserves list` has them all.".into();
    };
    if current.reserves != own.id {
        return format!("Ask your custodian for your proof under commitment {}.", current.reserves);
    }
    let before = match &current.previous {
        Some(Reserves { id, root, at, .. }) => format!("It superseded commitment {id}, of {} at {at}.", root.sum),
        None => "It is the custodian's first for this symbol.".into(),
    };
    let since = if was_asked {
        "No later one has been made."
    } else {
        "--current asks a node whether a later one has been made."
    };
    format!("{before} {since}")
}
