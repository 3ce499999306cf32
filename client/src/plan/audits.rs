//! The verifier's sheet: written out as a worksheet, and read back as decisions.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::ensure;
use daucus_rpc::api::ListMassIds;
use daucus_runtime::limits;
use daucus_runtime::mass_id::{Decision, MassId, MassIdRecord};
use daucus_runtime::methodology::{Methodology, MethodologyId, Rule};
use daucus_runtime::value::{List, Name, listed};

use crate::lookup::{self, for_each_mass_id};
use crate::table::Kind::Text;
use crate::table::Presence::{Required, Usual};
use crate::table::{BadFile, Column, Conventions, Problem, Row, Sheet, to_csv};
use crate::words::{cells, or_blank};
use daucus_rpc::Client;

const COLUMNS: &[Column] = &[
    Column("mass_id", Text, Required),
    Column("rule", Text, Required),
    Column("verdict", Text, Required),
    Column("reason", Text, Usual),
];
const WORKSHEET: [&str; 10] = [
    "mass_id",
    "rule",
    "verdict",
    "reason",
    "standing",
    "weight_kg",
    "picked_up_at",
    "vehicle",
    "transport_manifest",
    "recycling_manifest",
];

/// The names of the rules that are the verifier's to decide.
pub fn attested_rules(methodology: &Methodology) -> impl Iterator<Item = &Name> {
    methodology.rules.iter().filter_map(|rule| if let Rule::Attested { name } = rule { Some(name) } else { None })
}

/// The MassIDs that await an audit under a methodology and, if asked, those that failed it and have not changed since.
pub async fn awaiting_audit(client: &Client, id: &MethodologyId, with_failed: bool) -> anyhow::Result<Vec<MassId>> {
    let has_failed =
        |record: &MassIdRecord| record.revocation.is_none() && record.audit(id).is_some_and(|audit| !audit.passed());
    let list = ListMassIds { awaiting_audit: (!with_failed).then(|| id.clone()), ..Default::default() };
    lookup::mass_ids_where(client, list, |record| record.awaits(id) || has_failed(record)).await
}

/// A verifier's decisions, rule by rule.
#[derive(Default)]
pub struct DecisionSheet {
    decisions: HashMap<MassId, List<Decision, { limits::RULES_PER_METHODOLOGY }>>,
    /// The MassIDs that it decides on and that have not passed already.
    open: Vec<MassId>,
}

impl DecisionSheet {
    /// Those on one MassID.
    pub fn of(&self, id: &MassId) -> List<Decision, { limits::RULES_PER_METHODOLOGY }> {
        self.decisions.get(id).cloned().unwrap_or_default()
    }

    /// Adds to `ids` the MassIDs that it decides on and that have not passed, so that they are taken again.
    pub fn add_its_own(&self, ids: &mut Vec<MassId>) {
        let waiting: HashSet<_> = ids.iter().copied().collect();
        ids.extend(self.open.iter().filter(|id| !waiting.contains(id)));
    }

    /// Whether it leaves no attested rule of this MassID undecided.
    pub fn decides_all(&self, id: &MassId, methodology: &Methodology) -> bool {
        attested_rules(methodology).all(|rule| self.of(id).iter().any(|decision| decision.rule == *rule))
    }

    /// Reads a table with the columns `mass_id`, `rule`, `verdict` and `reason`, and checks it against the chain.
    pub async fn read(
        client: &Client,
        path: &Path,
        conventions: &Conventions,
        methodology: &Methodology,
    ) -> anyhow::Result<Self> {
        let rows = Sheet::open(path, COLUMNS, conventions)?.each(|row| read_row(row, methodology))?;
        ensure!(rows.iter().any(Option::is_some), "{} holds no verdicts; fill it in first", path.display());
        let mut sheet = Self::default();
        let mut problems = Vec::new();
        let mut named = Vec::new();
        let mut refuse = |line, column, message: String| {
            problems.push(Problem { line, column: Some(column), message: message.into() })
        };
        for (line, name, decision) in rows.into_iter().flatten() {
            match lookup::mass_id(client, &name).await {
                Err(error) => refuse(line, "mass_id", format!("{error:#}")),
                Ok(id) if sheet.of(&id).iter().any(|earlier| earlier.rule == decision.rule) => {
                    refuse(line, "rule", "it is decided twice".into())
                }
                Ok(id) => {
                    if !sheet.decisions.contains_key(&id) {
                        named.push((id, line));
                    }
                    sheet.decisions.entry(id).or_default().push(decision)?;
                }
            }
        }
        let mut wrong = vec![Some("there is no such MassID"); named.len()];
        for_each_mass_id(client, &named.iter().map(|(id, _)| *id).collect::<Vec<_>>(), |place, record| {
            let has_passed = record.audit(&methodology.id).is_some_and(|audit| audit.passed());
            let is_rejected = sheet.of(&record.batch.id).iter().any(|decision| !decision.pass);
            wrong[place] =
                (has_passed && is_rejected).then_some("it has passed already; only revoking it can undo that");
            if !has_passed {
                sheet.open.push(record.batch.id);
            }
        })
        .await?;
        named
            .iter()
            .zip(wrong)
            .filter_map(|((_, line), why)| Some((*line, why?)))
            .for_each(|(line, why)| refuse(line, "mass_id", why.into()));
        BadFile::unless_none(path.display(), problems)?;
        Ok(sheet)
    }
}

/// A row with no verdict decides nothing.
fn read_row(row: &Row, methodology: &Methodology) -> Option<Option<(usize, String, Decision)>> {
    let unique = Rule::Unique.name();
    let decidable = || attested_rules(methodology).chain([&unique]);
    let known = |text: &str| {
        decidable()
            .find(|rule| rule.eq_ignore_ascii_case(text))
            .cloned()
            .ok_or_else(|| format!("the verifier decides only {}", listed(decidable())))
    };
    let id = row.text("mass_id").required();
    let rule = row.parsed("rule", known).required();
    let pass = row.parsed("verdict", verdict).optional();
    let reason = row.note("reason").optional()?;
    let id = id?;
    let rule = rule?;
    match pass? {
        None if reason.is_some() => row.refuse("verdict", "it is empty, yet there is a reason"),
        None => Some(None),
        Some(false) if rule == unique => {
            row.refuse("verdict", "`unique` is computed, and can only be overridden with pass")
        }
        Some(pass) if reason.is_none() && (!pass || rule == unique) => {
            row.refuse("reason", "a rejection or an override needs one")
        }
        Some(pass) => Some(Some((row.line, id, Decision { rule, pass, reason }))),
    }
}

fn verdict(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "pass" | "passed" | "approve" | "approved" | "accept" | "attest" | "override" | "ok" | "yes" | "true"
        | "sim" | "aprovado" | "verdadeiro" => Ok(true),
        "fail" | "failed" | "reject" | "rejected" | "no" | "false" | "não" | "nao" | "reprovado" | "rejeitado"
        | "falso" => Ok(false),
        _ => Err(format!("{text:?} is neither pass nor fail")),
    }
}

/// A sheet to fill in, as CSV: a row for each attested rule of each batch, and for each failure of `unique`, with facts
/// to check them by.
pub async fn worksheet(client: &Client, ids: &[MassId], methodology: &Methodology) -> anyhow::Result<String> {
    let mut rows = Vec::new();
    let unique = Rule::Unique.name();
    for_each_mass_id(client, ids, |_, record| {
        let batch = &record.batch;
        let failure = |rule: &Name| {
            record
                .audits
                .iter()
                .filter(|it| it.revision == record.revision)
                .flat_map(|it| it.failures())
                .find(|it| it.rule == *rule)
        };
        rows.extend(attested_rules(methodology).chain(failure(&unique).map(|it| &it.rule)).map(|rule| {
            let standing = or_blank(failure(rule).map(|it| &it.verdict));
            let picked_up = or_blank(batch.events.first().map(|it| it.at));
            let transport = or_blank(batch.transport_manifest.as_ref());
            let recycling = or_blank(batch.recycling_manifest.as_ref());
            cells![
                batch.id,
                rule,
                "",
                "",
                standing,
                batch.weight_kg,
                picked_up,
                or_blank(batch.vehicle()),
                transport,
                recycling
            ]
        }));
    })
    .await?;
    to_csv(&WORKSHEET, rows)
}
