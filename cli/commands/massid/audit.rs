//! `massid audit`. A failed batch is a result, not an error.

use std::collections::HashSet;
use std::path::PathBuf;

use daucus_rpc::api::ListMassIds;
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{AuditMassId, MassId, MassIdRecord};
use daucus_runtime::methodology::{Methodology, MethodologyId};
use daucus_runtime::value::{Name, listed};
use serde_json::{Value, json};

use super::decisions::{self, Sheet};
use super::{Which, for_each_record};
use crate::app::App;
use crate::exit::Usage;
use crate::report::{Report, counted};
use crate::sending::Signing;
use crate::table::Conventions;

const FAILURES_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Audit {
    #[command(flatten)]
    which: Which,
    /// A name, for its latest active version, or name@version
    #[arg(long)]
    methodology: String,
    /// Affirm every attested rule that the decisions sheet does not decide
    #[arg(long)]
    attest: bool,
    /// A sheet of decisions, with the columns mass_id, rule, verdict and reason
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// Write such a sheet to fill in, and audit nothing
    #[arg(long, value_name = "FILE", conflicts_with = "decisions")]
    worksheet: Option<PathBuf>,
    /// With --all, also take the batches that failed and have not changed since
    #[arg(long, requires = "all")]
    retry_failed: bool,
    #[command(flatten)]
    conventions: Conventions,
}

impl Audit {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Report> {
        let methodology = app.methodology(&self.methodology).await?;
        if let Some(path) = &self.worksheet {
            return decisions::write_worksheet(
                app,
                path,
                &self.targets(app, &methodology.id, true).await?,
                &methodology,
            )
            .await;
        }
        if !self.attest && self.decisions.is_none() && decisions::attested_rules(&methodology).next().is_some() {
            let rules = listed(decisions::attested_rules(&methodology));
            return Err(Usage(format!(
                "the rules {rules} are yours to decide: affirm them with --attest, or give --decisions FILE"
            ))
            .into());
        }
        let session = signing.open(app).await?;
        let (ids, sheet) = self.choose(app, &methodology).await?;
        let audit = |&mass_id| AuditMassId {
            mass_id,
            methodology: methodology.id.clone(),
            attest: self.attest,
            decisions: sheet.of(&mass_id),
        };
        let bulk = session.send_each("Auditing", ids.iter().map(audit)).await?;

        let audited = bulk.outcome.events.iter().filter_map(|event| match event {
            Event::MassIdAudited { mass_id, failed_rules, .. } => Some((*mass_id, failed_rules)),
            _ => None,
        });
        let (passed, failed): (Vec<_>, Vec<_>) = audited.partition(|(_, rules)| rules.is_empty());
        let why = explain(app, &failed, session.is_live().then_some(&methodology.id)).await?;
        let text = format!(
            "Audited {} under {}: {} passed, {} failed.{why}",
            counted(passed.len() + failed.len(), "batch"),
            methodology.id,
            passed.len(),
            failed.len()
        );
        let failed: Value =
            failed.iter().map(|(mass_id, rules)| json!({ "mass_id": mass_id, "rules": rules })).collect();
        Ok(bulk
            .conclude(bulk.outcome.report_with(json!({ "passed": passed.len(), "failed": failed }), text), |place| {
                ids[place]
            }))
    }

    async fn targets(&self, app: &App, id: &MethodologyId, with_failed: bool) -> anyhow::Result<Vec<MassId>> {
        let has_failed =
            |it: &MassIdRecord| it.revocation.is_none() && it.audit(id).is_some_and(|audit| !audit.passed());
        let list = ListMassIds { awaiting_audit: (!with_failed).then(|| id.clone()), ..Default::default() };
        self.which.resolve(app, list, |it| it.awaits(id) || has_failed(it)).await
    }

    /// The batches to audit, and the decisions on them. With `--all`, one that the sheet names is taken again.
    async fn choose(&self, app: &App, methodology: &Methodology) -> anyhow::Result<(Vec<MassId>, Sheet)> {
        let mut ids = self.targets(app, &methodology.id, self.retry_failed).await?;
        let Some(path) = &self.decisions else { return Ok((ids, Sheet::default())) };
        let sheet = Sheet::read(app, path, &self.conventions, methodology).await?;
        if self.which.all {
            let waiting: HashSet<_> = ids.iter().copied().collect();
            ids.extend(sheet.open.iter().filter(|id| !waiting.contains(id)));
            let before = ids.len();
            ids.retain(|id| {
                self.attest
                    || decisions::attested_rules(methodology).all(|rule| sheet.of(id).iter().any(|it| it.rule == *rule))
            });
            if ids.len() < before {
                app.notice(format_args!(
                    "Left {} with undecided rules; --attest would affirm those.",
                    counted(before - ids.len(), "batch")
                ));
            }
        }
        Ok((ids, sheet))
    }
}

/// Why batches failed, with the figures if the audit is on the chain to be read.
async fn explain(
    app: &App,
    failed: &[(MassId, &Vec<Name>)],
    audited_under: Option<&MethodologyId>,
) -> anyhow::Result<String> {
    let shown = &failed[..failed.len().min(FAILURES_SHOWN)];
    let mut lines: Vec<_> = shown.iter().map(|(id, rules)| format!("\n  {id} failed {}", listed(*rules))).collect();
    for_each_record(app, &shown.iter().map(|(id, _)| *id).collect::<Vec<_>>(), |place, record| {
        let failures = audited_under.and_then(|id| record.audit(id)).into_iter().flat_map(|audit| audit.failures());
        lines[place].extend(failures.map(|result| format!("\n    {}: {}", result.rule, result.verdict)));
    })
    .await?;
    lines.extend(
        (shown.len() < failed.len())
            .then(|| format!("\n  ... and {} more, which --json lists", failed.len() - shown.len())),
    );
    Ok(lines.concat())
}
