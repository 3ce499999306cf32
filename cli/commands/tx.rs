//! `tx`: any action as JSON, and the flow for cold and multiple signers. Only `send` and `status` need a node.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daucus_client::sending::TransactionFile;
use daucus_client::table::read_text;
use daucus_rpc::Sender;
use daucus_rpc::api::GetTxStatus;
use daucus_runtime::action::Action;
use daucus_runtime::value::{Hash, listed};
use serde_json::{Value, json};

use crate::app::App;
use crate::printout::{Facts, Printout, counted};
use crate::sending::{Signing, Told, in_words};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Send a signed transaction file; or, with --from, sign and send a JSON action or list of actions
    Send { file: PathBuf },
    /// Show what a transaction file does, and who must still sign it
    Inspect { file: PathBuf },
    /// Add the signature of the key named by --from
    Sign {
        file: PathBuf,
        /// Write to this file instead
        #[arg(long)]
        out: Option<PathBuf>,
    },
    /// Gather the signatures from several copies of one transaction
    Combine {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[arg(long)]
        out: PathBuf,
    },
    /// Show what became of a transaction
    Status { id: Hash },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Send { file } => send(app, signing, &file).await,
            Self::Inspect { file } => inspect(app, &TransactionFile::read(&file)?),
            Self::Sign { file: path, out } => {
                let mut file = TransactionFile::read(&path)?;
                let name = signing.sender()?;
                let key = app.keystore.signer(name)?;
                ensure!(file.authority.keys.contains(&key.public_key()), "{name} is not one of the sender's keys");
                file.transaction =
                    Sender { address: file.transaction.body.sender, keys: vec![key] }.sign(file.transaction)?;
                file.write(out.as_ref().unwrap_or(&path))?;
                inspect(app, &file)
            }
            Self::Combine { files, out } => {
                let mut all = TransactionFile::read(&files[0])?;
                for path in &files[1..] {
                    let other = TransactionFile::read(path)?.transaction;
                    ensure!(
                        other.body == all.transaction.body,
                        "{} is another transaction than {}",
                        path.display(),
                        files[0].display()
                    );
                    for signature in other.signatures.iter() {
                        all.transaction.add_signature(*signature)?;
                    }
                }
                all.write(&out)?;
                inspect(app, &all)
            }
            Self::Status { id } => {
                let status = app.client.call(&GetTxStatus { id }).await?;
                let text = match &status.receipt {
                    Some(it) if it.success => {
                        format!("Final in block {}.\n{}", it.height, in_words(app, &it.receipt.events))
                    }
                    Some(it) => {
                        format!("Refused in block {}: {}", it.height, it.message.as_deref().unwrap_or_default())
                    }
                    None => format!("{:?} to this node.", status.status),
                };
                Ok(Printout::new(&status, text))
            }
        }
    }
}

async fn send(app: &App, signing: Signing, path: &Path) -> anyhow::Result<Printout> {
    let unreadable = || format!("cannot read {}", path.display());
    let actions = match serde_json::from_str(&read_text(path)?).with_context(unreadable)? {
        Value::Object(fields) if fields.contains_key("transaction") => {
            return send_signed(app, signing, TransactionFile::read(path)?).await;
        }
        Value::Array(actions) => actions,
        action => vec![action],
    };
    let actions = actions
        .into_iter()
        .enumerate()
        .map(|(index, it)| serde_json::from_value(it).with_context(|| format!("action {index}")));
    let actions: Vec<Action> = actions.collect::<Result<_, _>>().with_context(unreadable)?;
    Ok(signing.open(app).await?.moving_value()?.send(actions).await?.report())
}

async fn send_signed(app: &App, signing: Signing, file: TransactionFile) -> anyhow::Result<Printout> {
    let missing = file.signatures_missing();
    let outcome = if signing.dry_run {
        file.rehearse(&app.client).await?
    } else {
        let keys = app.with_names(listed(file.yet_to_sign()));
        ensure!(missing == 0, "it needs {} more, from {keys}", counted(missing, "signature"));
        file.send(&app.client).await?
    };
    let signing = Signing { reference: file.transaction.body.reference, unsigned: None, ..signing };
    Ok(Told::new(app, signing, outcome).report())
}

fn inspect(app: &App, file: &TransactionFile) -> anyhow::Result<Printout> {
    let body = &file.transaction.body;
    let missing = file.signatures_missing();
    let actions = body.actions.iter().map(serde_json::to_string_pretty).collect::<Result<Vec<_>, _>>()?;
    let state = if missing == 0 {
        "nothing: send it with `daucus tx send`".into()
    } else {
        format!("{missing} of {}", listed(file.yet_to_sign()))
    };
    let facts = Facts::default()
        .with("Transaction", body.id())
        .with("Chain", body.chain)
        .with("Sender", body.sender)
        .with_each("Reference", body.reference.as_ref())
        .with("Expires", body.expires_at)
        .with_each("Actions", actions)
        .with("Signed by", listed(file.signers()))
        .with("Still needs", state);
    let fields = json!({
        "id": body.id(), "body": body, "signed": file.signers(), "missing": missing, "yet_to_sign": file.yet_to_sign(),
    });
    Ok(Printout::new(&fields, app.with_names(facts)))
}
