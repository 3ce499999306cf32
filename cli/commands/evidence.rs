//! `evidence`.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use daucus_client::evidence;
use daucus_rpc::api::{GetBridged, GetCertificate, GetMassId, GetReport};
use daucus_runtime::certificate::Origin;
use daucus_runtime::value::Evidence;
use serde_json::json;

use crate::app::App;
use crate::evidence::EvidenceOptions;
use crate::printout::{Printout, cells, counted, or_blank};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Keep files as evidence, and print their CIDs
    Add {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        options: EvidenceOptions,
    },
    /// Fetch a record's evidence, and check each file against the chain
    Fetch {
        /// A MassID's UUID, ticket or number; or certificate:N, or report:N
        record: String,
        /// The folder to write the files to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        options: EvidenceOptions,
    },
    /// Check that files which you were sent are a record's evidence
    Check {
        /// A MassID's UUID, ticket or number; or certificate:N, or report:N
        record: String,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

async fn evidence_of(app: &App, record: &str) -> anyhow::Result<Evidence> {
    let of_batch = async |id| anyhow::Ok(app.fetch(GetMassId { id }).await?.batch.evidence);
    let of_report = async |id| anyhow::Ok(app.fetch(GetReport { id }).await?.evidence);
    let evidence = match record.split_once(':') {
        Some(("report", id)) => of_report(id.parse()?).await?,
        Some(("certificate", id)) => match app.fetch(GetCertificate { id: id.parse()? }).await?.origin {
            Origin::MassId { mass_id, .. } => of_batch(mass_id).await?,
            Origin::Project { report, .. } => of_report(report).await?,
            Origin::Mirror { link, home, .. } => {
                anyhow::bail!(
                    "that is a mirror; its evidence is that of certificate {home} on the network across link {link}"
                )
            }
            _ => app.fetch(GetBridged { certificate: id.parse()? }).await?.evidence,
        },
        _ => of_batch(app.mass_id(record).await?).await?,
    };
    ensure!(!evidence.is_empty(), "{record} has no evidence on the chain");
    Ok(evidence)
}

#[derive(serde::Serialize)]
struct Finding {
    cid: Option<String>,
    file: Option<String>,
    /// Absent if the file is the one that the chain names.
    problem: Option<String>,
}

fn report(findings: &[Finding]) -> Printout {
    let bad = findings.iter().filter(|finding| finding.problem.is_some()).count();
    let printout = Printout::list(findings, ["cid", "file", "result"], |Finding { cid, file, problem }| {
        cells![or_blank(cid.as_ref()), or_blank(file.as_ref()), problem.as_deref().unwrap_or("matches the chain")]
    });
    Printout { failure: (bad > 0).then(|| anyhow!("{} did not check out", counted(bad, "file"))), ..printout }
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Add { files, options } => {
                let store = options.store(app);
                let kept = files
                    .iter()
                    .map(|file| Ok(json!({ "cid": store.keep(file)?, "file": file.display().to_string() })));
                let kept = kept.collect::<anyhow::Result<Vec<_>>>()?;
                Ok(Printout::list(&kept, ["cid", "file"], |it| {
                    cells![or_blank(it["cid"].as_str()), or_blank(it["file"].as_str())]
                }))
            }
            Self::Fetch { record, out, options } => {
                let store = options.store(app);
                let fetch = |cid| {
                    let fetched = store.fetch(cid, &out);
                    let problem = fetched.as_ref().err().map(|why| format!("{why:#}"));
                    Finding {
                        cid: Some(cid.to_string()),
                        file: fetched.ok().map(|it| it.display().to_string()),
                        problem,
                    }
                };
                Ok(report(&evidence_of(app, &record).await?.iter().map(fetch).collect::<Vec<_>>()))
            }
            Self::Check { record, files } => {
                let cids = evidence_of(app, &record).await?;
                let mut findings = Vec::new();
                for file in files {
                    let cid = evidence::find_among(&file, &cids)?.map(ToString::to_string);
                    let problem = cid.is_none().then(|| "it is NOT among this record's evidence".into());
                    findings.push(Finding { cid, file: Some(file.display().to_string()), problem });
                }
                for cid in cids.iter().filter(|cid| !findings.iter().any(|it| it.cid == Some(cid.to_string()))) {
                    app.warn(format_args!("the record also has {cid}, which is none of these files"));
                }
                Ok(report(&findings))
            }
        }
    }
}
