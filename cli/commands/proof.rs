//! `proof`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use daucus_client::reports::read_proof;
use daucus_genesis::Genesis;
use daucus_rpc::api::Subject;
use daucus_rpc::verify::{ProofFile, Proven};
use daucus_runtime::chain::Header;
use serde_json::{Value, json};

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
        /// A proof, or a certificate's PDF, of which only the attached proof is checked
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
            Self::Verify { file, genesis } => verify(&file, &genesis),
        }
    }
}

fn verify(file: &Path, genesis: &Path) -> anyhow::Result<Printout> {
    let genesis = Genesis::read(genesis)?;
    let (_, anchor) = genesis.state();
    let text = read_proof(file)?;
    let proven =
        ProofFile::from_json(&text).and_then(|proof| proof.verify(&anchor)).context("the proof is NOT valid")?;
    let trace = &proven.trace;
    let revoked: Vec<_> =
        trace.certificates.iter().filter(|it| trace.revocation(it).is_some()).map(|it| it.id).collect();
    let units: String =
        proven.symbols.iter().map(|it| format!("{} counts {}.\n", it.symbol, it.benefit.unit())).collect();
    let mut fields = json!(proven);
    fields["revoked"] = json!(revoked);
    fields["losses"] = json!(trace.losses());
    let others = trace.links.iter().map(|link| (&link.terms.network, link.terms.chain));
    let trusted = [(&genesis.founding().name, genesis.hash())].into_iter().chain(others);
    fields["trusts"] = trusted.map(|(network, chain)| json!({ "network": network, "chain": chain })).collect();
    let own = format!("This network is \"{}\" (chain {}).\n", genesis.founding().name, genesis.hash());
    let own = if trace.links.is_empty() { "" } else { &own };
    let verdict = verdict(&proven, &mut fields);
    let is_pdf = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"));
    let caution =
        if is_pdf { "Only the attached proof was checked. Compare this with what the PDF shows.\n" } else { "" };
    Ok(Printout::new(&fields, format!("{verdict}\n{}{own}{units}{caution}", super::trace::draw(trace)?)))
}

/// Says that a proof is authentic, and whether what it shows is in good standing, in words and in `fields`.
pub fn verdict(proven: &Proven, fields: &mut Value) -> String {
    let Header { height, time, .. } = proven.header;
    let concerns = proven.trace.concerns();
    fields["valid"] = json!(true);
    fields["authentic"] = json!(true);
    fields["in_good_standing"] = json!(concerns.is_empty());
    fields["concerns"] = json!(concerns);
    fields["height"] = json!(height);
    fields["time"] = json!(time);
    let Some((first, others)) = concerns.split_first() else {
        return format!("The proof is valid: authentic, and in good standing, as of block {height} at {time}.");
    };
    let others: String = others.iter().map(|concern| format!("\nAlso, {concern}")).collect();
    format!("The proof is authentic, but NOT in good standing as of block {height} at {time}: {first}{others}")
}
