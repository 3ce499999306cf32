//! A custodian's proof of reserves. Clients' names and balances stay on its machine; the chain gets one hash and one
//! total.

use std::collections::BTreeMap;
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

use anyhow::{Context, ensure};
use daucus_keys::{random_seed, write_atomically};
use daucus_rpc::Client;
use daucus_rpc::api::{ListPools, ListReserves, ListSymbols, Subject};
use daucus_rpc::verify::ReservesProof;
use daucus_runtime::custody::{ClientBalance, CommitReserves, ReservesId, SumTree};
use daucus_runtime::value::{Amount, BadValue, Hash, Name, Symbol, listed};
use serde::{Deserialize, Serialize};

use crate::table::Kind::{Number, Text};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Conventions, Sheet, means_total, read_text, to_csv};
use crate::words::cells;
use crate::{Advice, InForce, Watcher};

const COLUMNS: &[Column] =
    &[Column("client", Text, Required), Column("amount", Number, Required), Column("symbol", Text, Optional)];

const FORMAT: u32 = 1;

const TREE_FILE: &str = "tree.json";

/// The salted balances, in the order of the tree's leaves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClientTree {
    format: u32,
    symbol: Symbol,
    balances: Vec<ClientBalance>,
}

/// What [`ClientTree::write_proofs`] wrote.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct WrittenProofs {
    /// Of the commitment that they lead to.
    pub id: ReservesId,
    /// Of all the clients' balances.
    pub total: Amount,
    /// How many there are, with a proof each.
    pub clients: usize,
}

impl ClientTree {
    /// Reads the rows of `symbol` from a table with the columns `client` and `amount`, and salts them.
    pub async fn of_sheet(
        client: &Client,
        watcher: &dyn Watcher,
        symbol: Symbol,
        path: &Path,
        conventions: &Conventions,
    ) -> anyhow::Result<Self> {
        let table = Sheet::open(path, COLUMNS, conventions)?;
        let mut symbols: Vec<_> = client.list(ListSymbols::default()).await?.into_iter().map(|it| it.symbol).collect();
        let pools = InForce::fetch(client).await?.list(client, ListPools::default()).await?;
        symbols.extend(pools.iter().map(|pool| pool.terms.name.symbol()));
        if !table.unknown_columns.is_empty() {
            watcher.notice(&format!("Passed over the columns {}.", listed(&table.unknown_columns)));
        }
        let known = |text: &str| {
            let found = symbols.iter().find(|it| it.as_str().eq_ignore_ascii_case(text));
            found.ok_or_else(|| BadValue::expected(text, "a credit symbol of this chain, or a pool"))
        };
        let mut lines = BTreeMap::new();
        let mut amounts = Vec::new();
        let rows = table.each(|row| {
            let client = row.text::<Name>("client").required();
            let amount = row.number::<Amount>("amount").required();
            let stated = row.parsed("symbol", known).optional()?;
            let client = client?;
            let amount = amount?;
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

    /// The action that commits to it.
    pub fn commitment(&self) -> anyhow::Result<CommitReserves> {
        Ok(CommitReserves { symbol: self.symbol.clone(), root: self.tree()?.root() })
    }

    /// Keeps it in a private folder. That must come before its commitment is sent, or a crash would lose the salts.
    pub fn save(&self, dir: &Path) -> anyhow::Result<()> {
        let path = dir.join(TREE_FILE);
        ensure!(!path.exists(), Advice::FinishReserves.about(format_args!("{} already exists", path.display())));
        let made = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(dir);
        made.with_context(|| format!("cannot make {}", dir.display()))?;
        write_atomically(&path, &serde_json::to_vec(self)?)
    }

    /// Reads what [`ClientTree::save`] kept.
    pub fn load(dir: &Path) -> anyhow::Result<Self> {
        let tree: Self = serde_json::from_str(&read_text(&dir.join(TREE_FILE))?)?;
        ensure!(tree.format == FORMAT, "it has format {}, and this release reads format {FORMAT}", tree.format);
        Ok(tree)
    }

    fn tree(&self) -> anyhow::Result<SumTree> {
        Ok(SumTree::new(self.balances.iter().map(ClientBalance::leaf))?)
    }

    /// Writes each client's proof, once the commitment is on the chain. Files are numbered, since a client's name may
    /// not be safe in a path. `clients.csv` says whose each is.
    pub async fn write_proofs(&self, client: &Client, dir: &Path) -> anyhow::Result<WrittenProofs> {
        let tree = self.tree()?;
        let list = ListReserves { symbol: Some(self.symbol.clone()), ..Default::default() };
        let committed = client.list(list).await?.into_iter().find(|it| it.root == tree.root());
        let id = committed.context("that tree's commitment is not on the chain")?.id;
        let commitment = client.proof(Subject::Reserves(id)).await?;
        let mut rows = Vec::new();
        for (place, balance) in self.balances.iter().enumerate() {
            let name = format!("proof-{}.json", place + 1);
            let proof = ReservesProof::new(balance.clone(), tree.path(place), commitment.clone());
            std::fs::write(dir.join(&name), serde_json::to_vec_pretty(&proof)?)
                .with_context(|| format!("cannot write {name}"))?;
            rows.push(cells![balance.client, balance.amount, name]);
        }
        rows.sort();
        write_atomically(&dir.join("clients.csv"), to_csv(&["client", "amount", "proof"], rows)?.as_bytes())?;
        Ok(WrittenProofs { id, total: tree.root().sum, clients: self.balances.len() })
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
