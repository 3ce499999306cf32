//! `massid audit`. A failed batch is a result, not an error.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use daucus_client::lookup;
use daucus_client::lookup::Tickets;
use daucus_client::plan::{self, Audits, DecisionSheet};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::MassId;
use daucus_runtime::methodology::{Methodology, MethodologyId};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Name, listed};
use serde_json::{Value, json};

use super::Which;
use crate::app::App;
use crate::conventions::TableOptions;
use crate::exit::Usage;
use crate::printout::{Printout, counted};
use crate::sending::Signing;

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
    /// A sheet of decisions, with the columns mass_id, rule, verdict and reason. With a worksheet's revision and block, a
    /// batch that has changed since is refused
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// Write such a sheet to fill in, and audit nothing
    #[arg(long, value_name = "FILE", conflicts_with = "decisions")]
    worksheet: Option<PathBuf>,
    /// With --all, also take the batches that failed and have not changed since
    #[arg(long, requires = "all")]
    retry_failed: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl Audit {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        let methodology = app.methodology(&self.methodology).await?;
        if let Some(path) = &self.worksheet {
            return self.write_worksheet(app, path, &methodology).await;
        }
        if !self.attest && self.decisions.is_none() && plan::attested_rules(&methodology).next().is_some() {
            let rules = listed(plan::attested_rules(&methodology));
            return Err(Usage(format!(
                "the rules {rules} are yours to decide: affirm them with --attest, or give --decisions FILE"
            ))
            .into());
        }
        let session = signing.open(app).await?;
        let (ids, sheet) = self.choose(app, &methodology).await?;
        let Audits { actions, outdated, .. } =
            Audits::plan(&app.client, &ids, &methodology.id, self.attest, &sheet).await?;
        let (mut ids, actions): (Vec<_>, Vec<_>) = actions.into_iter().unzip();
        let mut bulk = session.send_each("Auditing", actions.into_iter()).await?;
        bulk.excuse(|why| self.which.all && matches!(why, Refusal::AlreadyPassed { .. }));
        for (id, why) in outdated {
            bulk.refused.push((ids.len(), why));
            ids.push(id);
        }

        let audited = bulk.outcome.events.iter().filter_map(|event| match event {
            Event::MassIdAudited { mass_id, failed_rules, .. } => Some((*mass_id, failed_rules)),
            _ => None,
        });
        let (passed, failed): (Vec<_>, Vec<_>) = audited.partition(|(_, rules)| rules.is_empty());
        let tickets = Tickets::of(&app.client, &failed.iter().map(|(id, _)| *id).collect::<Vec<_>>()).await?;
        let why = explain(app, &failed, &tickets, session.is_live().then_some(&methodology.id)).await?;
        let text = format!(
            "Audited {} under {}: {} passed, {} failed.{why}",
            counted(passed.len() + failed.len(), "batch"),
            methodology.id,
            passed.len(),
            failed.len()
        );
        let failed: Value = failed
            .iter()
            .map(|(mass_id, rules)| json!({ "mass_id": mass_id, "ticket": tickets.ticket(mass_id), "rules": rules }))
            .collect();
        bulk.conclude_for_batches(
            bulk.outcome.report_with(json!({ "passed": passed.len(), "failed": failed }), text),
            &ids,
        )
        .await
    }

    async fn targets(&self, app: &App, id: &MethodologyId, with_failed: bool) -> anyhow::Result<Vec<MassId>> {
        if self.which.all {
            plan::awaiting_audit(&app.client, id, with_failed).await
        } else {
            lookup::mass_ids(&app.client, &self.which.ids).await
        }
    }

    async fn write_worksheet(&self, app: &App, path: &Path, methodology: &Methodology) -> anyhow::Result<Printout> {
        let ids = self.targets(app, &methodology.id, true).await?;
        ensure!(!path.exists(), "{} already exists, and may hold decisions; name another file", path.display());
        daucus_keys::write_atomically(path, plan::worksheet(&app.client, &ids, methodology).await?.as_bytes())?;
        let text = format!(
            "Wrote {} to {}. Fill in pass or fail, with reasons, and give it to --decisions.",
            counted(ids.len(), "batch"),
            path.display()
        );
        Ok(Printout::new(&json!({ "worksheet": path.display().to_string(), "mass_ids": ids.len() }), text))
    }

    /// The batches to audit, and the decisions on them. With `--all`, one that the sheet names is taken again.
    async fn choose(&self, app: &App, methodology: &Methodology) -> anyhow::Result<(Vec<MassId>, DecisionSheet)> {
        let mut ids = self.targets(app, &methodology.id, self.retry_failed).await?;
        let Some(path) = &self.decisions else { return Ok((ids, DecisionSheet::default())) };
        let sheet = DecisionSheet::read(&app.client, path, &self.table.conventions(), methodology).await?;
        if self.which.all {
            sheet.add_its_own(&mut ids);
            let before = ids.len();
            ids.retain(|id| self.attest || sheet.decides_all(id, methodology));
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
    tickets: &Tickets,
    audited_under: Option<&MethodologyId>,
) -> anyhow::Result<String> {
    let shown = &failed[..failed.len().min(FAILURES_SHOWN)];
    let mut lines: Vec<_> =
        shown.iter().map(|(id, rules)| format!("\n  {} failed {}", tickets.label(id), listed(*rules))).collect();
    lookup::for_each_mass_id(&app.client, &shown.iter().map(|(id, _)| *id).collect::<Vec<_>>(), |place, record| {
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
