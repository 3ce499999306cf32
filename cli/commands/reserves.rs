//! `reserves`. Clients' names and balances stay on the custodian's machine; the chain gets one hash and one total.

use std::collections::BTreeMap;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_keys::random_seed;
use daucus_keys::write_atomically;
use daucus_rpc::api::{ListReserves, ListSymbols, Subject};
use daucus_rpc::verify::ReservesProof;
use daucus_runtime::custody::{ClientBalance, CommitReserves, SumTree};
use daucus_runtime::value::{Amount, BadValue, Hash, Name, Symbol, listed};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::app::App;
use crate::report::{Report, cells, counted};
use crate::sending::Signing;
use crate::table::Kind::{Number, Text};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Conventions, Table, means_total, read_text, to_csv};

const COLUMNS: &[Column] =
    &[Column("client", Text, Required), Column("amount", Number, Required), Column("symbol", Text, Optional)];
const FORMAT: u32 = 1;
const TREE_FILE: &str = "tree.json";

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
        conventions: Conventions,
    },
    /// Write the proofs in such a folder, once its commitment is on the chain, as after cold signing
    Proofs { dir: PathBuf },
    /// Check your own balance offline, trusting only the genesis file
    Verify {
        file: PathBuf,
        /// The network's genesis file
        #[arg(long, value_name = "FILE")]
        genesis: PathBuf,
    },
    /// List the commitments
    List {
        #[arg(long)]
        custodian: Option<String>,
    },
}

/// The salted balances, in the order of the tree's leaves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TreeFile {
    format: u32,
    symbol: Symbol,
    balances: Vec<ClientBalance>,
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Report> {
        match self {
            Self::Commit { symbol, file, out, conventions } => {
                commit(app, signing, TreeFile::of_sheet(app, symbol, &file, &conventions).await?, &out).await
            }
            Self::Proofs { dir } => {
                let file: TreeFile = serde_json::from_str(&read_text(&dir.join(TREE_FILE))?)?;
                ensure!(file.format == FORMAT, "it has format {}, and this release reads format {FORMAT}", file.format);
                file.write_proofs(app, &dir).await
            }
            Self::Verify { file, genesis } => verify(&file, &genesis),
            Self::List { custodian } => {
                let list = ListReserves { custodian: app.optional_address(custodian)?, ..Default::default() };
                Ok(Report::list(&app.client.list(list).await?, ["id", "custodian", "total", "symbol", "time"], |it| {
                    cells![it.id, app.with_names(it.custodian), it.root.sum, it.symbol, it.at]
                }))
            }
        }
    }
}

async fn commit(app: &App, signing: Signing, file: TreeFile, dir: &Path) -> anyhow::Result<Report> {
    let action = CommitReserves { symbol: file.symbol.clone(), root: file.tree()?.root() };
    let (is_dry_run, session) = (signing.dry_run, signing.open(app).await?);
    if !is_dry_run {
        // The salts reach the disk before their root can reach the chain, but not for a total that is refused.
        crate::sending::succeeded(session.simulate(&[action.clone().into()], None).await?, 1, false)?;
        let path = dir.join(TREE_FILE);
        ensure!(
            !path.exists(),
            "{} already exists; name a new folder, or finish with `reserves proofs`",
            path.display()
        );
        std::fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(dir)
            .with_context(|| format!("cannot make {}", dir.display()))?;
        write_atomically(&path, &serde_json::to_vec(&file)?)?;
    }
    let outcome = session.send([action]).await?;
    if !session.is_live() {
        return Ok(outcome.report());
    }
    let proofs = file.write_proofs(app, dir).await?;
    Ok(outcome
        .report_with(serde_json::from_str(&proofs.json)?, format_args!("{}\n{}", outcome.in_words(), proofs.text)))
}

impl TreeFile {
    async fn of_sheet(app: &App, symbol: Symbol, path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let (table, symbols) =
            (Table::open(path, COLUMNS, conventions)?, app.client.list(ListSymbols::default()).await?);
        if !table.unknown_columns.is_empty() {
            app.notice(format_args!("Passed over the columns {}.", listed(&table.unknown_columns)));
        }
        let known = |text: &str| {
            let found = symbols.iter().find(|it| it.symbol.as_str().eq_ignore_ascii_case(text));
            found.map(|it| &it.symbol).ok_or_else(|| BadValue::expected(text, "a credit symbol of this chain"))
        };
        let (mut lines, mut amounts) = (BTreeMap::new(), Vec::new());
        let rows = table.each(|row| {
            let (client, amount) = (row.text::<Name>("client").required(), row.number::<Amount>("amount").required());
            let (stated, client, amount) = (row.parsed("symbol", known).optional()?, client?, amount?);
            if stated.is_some_and(|stated| *stated != symbol) {
                return Some(None);
            }
            if is_total(&client, amount, &amounts) {
                return row.refuse("client", "it looks like a row of totals; delete it");
            }
            amounts.push(amount);
            match lines.insert(client.to_lowercase(), row.line) {
                Some(line) => row.refuse("client", format_args!("it is on line {line} too; give each client one row")),
                None => Some(Some((client, amount))),
            }
        })?;
        let salted = rows
            .into_iter()
            .flatten()
            .map(|(client, amount)| Ok(ClientBalance { client, amount, salt: Hash(random_seed()?) }));
        let mut balances = salted.collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(!balances.is_empty(), "{} has no rows of {symbol}", path.display());
        // So that a client cannot tell from the sheet's order whose sum its sibling is.
        balances.sort_by_key(|balance| balance.salt);
        Ok(Self { format: FORMAT, symbol, balances })
    }

    fn tree(&self) -> anyhow::Result<SumTree> {
        Ok(SumTree::new(self.balances.iter().map(ClientBalance::leaf))?)
    }

    /// Files are numbered, since a client's name may not be safe in a path. `clients.csv` says whose each is.
    async fn write_proofs(&self, app: &App, dir: &Path) -> anyhow::Result<Report> {
        let (tree, list) = (self.tree()?, ListReserves { symbol: Some(self.symbol.clone()), ..Default::default() });
        let committed = app.client.list(list).await?.into_iter().find(|it| it.root == tree.root());
        let id = committed.context("that tree's commitment is not on the chain")?.id;
        let (commitment, mut rows) = (app.client.proof(Subject::Reserves(id)).await?, Vec::new());
        for (place, balance) in self.balances.iter().enumerate() {
            let (name, proof) = (
                format!("proof-{}.json", place + 1),
                ReservesProof::new(balance.clone(), tree.path(place), commitment.clone()),
            );
            std::fs::write(dir.join(&name), serde_json::to_vec_pretty(&proof)?)
                .with_context(|| format!("cannot write {name}"))?;
            rows.push(cells![balance.client, balance.amount, name]);
        }
        rows.sort();
        write_atomically(&dir.join("clients.csv"), to_csv(&["client", "amount", "proof"], rows)?.as_bytes())?;
        let (clients, dir) = (self.balances.len(), dir.display().to_string());
        let text = format!(
            "Wrote {} to {dir}. clients.csv says whose each is; give each client only its own.",
            counted(clients, "proof")
        );
        Ok(Report::new(&json!({ "id": id, "total": tree.root().sum, "clients": clients, "dir": dir }), text))
    }
}

/// A client may well be called Total, but not also hold just what the rows above it add up to.
fn is_total(client: &str, amount: Amount, above: &[Amount]) -> bool {
    let mut sums = above.iter().rev().scan(Amount::ZERO, |sum, next| {
        *sum = sum.plus(*next).ok()?;
        Some(*sum)
    });
    client.split([' ', ':']).any(means_total) && sums.any(|sum| sum == amount)
}

fn verify(file: &Path, genesis: &Path) -> anyhow::Result<Report> {
    let ((_, anchor), text) = (Genesis::read(genesis)?.state(), read_text(file)?);
    let proof = ReservesProof::from_json(&text).context("the proof is NOT valid")?;
    let (ClientBalance { client, amount, .. }, it) = proof.verify(&anchor).context("the proof is NOT valid")?;
    let text = format!(
        "The proof is valid. {amount} {} of {client} is part of the {} that {} held for its clients at {}, in block \
         {}.",
        it.symbol, it.root.sum, it.custodian, it.at, it.height
    );
    Ok(Report::new(&json!({ "valid": true, "client": client, "amount": amount, "reserves": it }), text))
}
