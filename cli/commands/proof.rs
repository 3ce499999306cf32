//! `proof`.

use std::path::PathBuf;

use anyhow::Context;
use daucus_client::table::read_text;
use daucus_genesis::Genesis;
use daucus_rpc::api::Subject;
use daucus_rpc::verify::ProofFile;
use daucus_runtime::value::listed;
use serde_json::json;

use crate::app::App;
use crate::printout::Printout;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Retirement,
    Purchase,
    Certificate,
    Massid,
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Write the proof of a record, and of all that it rests on
    Export {
        kind: Kind,
        id: String,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Check a proof offline, trusting only the genesis file
    Verify {
        file: PathBuf,
        /// The network's genesis file
        #[arg(long, value_name = "FILE")]
        genesis: PathBuf,
    },
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Export { kind, id, out } => {
                let subject = match kind {
                    Kind::Retirement => Subject::Retirement(id.parse()?),
                    Kind::Purchase => Subject::Purchase(id.parse()?),
                    Kind::Certificate => Subject::Certificate(id.parse()?),
                    Kind::Massid => Subject::MassId(app.mass_id(&id).await?),
                };
                let proof = app.client.proof(subject).await?;
                daucus_keys::write_atomically(&out, (serde_json::to_string_pretty(&proof)? + "\n").as_bytes())?;
                let text =
                    format!("Wrote the proof of {subject} to {}. `daucus proof verify` checks it.", out.display());
                Ok(Printout::new(&json!({ "subject": subject, "file": out.display().to_string() }), text))
            }
            Self::Verify { file, genesis } => {
                let (_, anchor) = Genesis::read(&genesis)?.state();
                let text = read_text(&file)?;
                let proven = ProofFile::from_json(&text)
                    .and_then(|proof| proof.verify(&anchor))
                    .context("the proof is NOT valid")?;
                let revoked: Vec<_> =
                    proven.trace.certificates.iter().filter(|it| it.revocation.is_some()).map(|it| it.id).collect();
                let units = proven
                    .symbols
                    .iter()
                    .map(|it| format!("{} counts {}.\n", it.symbol, it.benefit.unit()))
                    .collect::<String>();
                let warning = if revoked.is_empty() {
                    String::new()
                } else {
                    format!(" But it rests on REVOKED certificates: {}.", listed(&revoked))
                };
                let height = proven.header.height;
                let time = proven.header.time;
                let text = format!(
                    "{}{units}The proof is valid, as of block {height} at {time}.{warning}",
                    super::trace::draw(&proven.trace)?
                );
                let mut fields = json!(proven);
                fields["valid"] = json!(true);
                fields["height"] = json!(height);
                fields["time"] = json!(time);
                fields["revoked"] = json!(revoked);
                Ok(Printout::new(&fields, text))
            }
        }
    }
}
