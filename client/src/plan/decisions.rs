//! Reading a verifier's decisions from a sheet.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::ensure;
use daucus_rpc::Client;
use daucus_runtime::limits;
use daucus_runtime::mass_id::{Decision, MassId, MassIdRecord};
use daucus_runtime::methodology::{Methodology, Rule};
use daucus_runtime::value::{List, listed};

use super::attested_rules;
use crate::InForce;
use crate::lookup::{self, for_each_mass_id};
use crate::table::Kind::{Number, Text};
use crate::table::Presence::{Optional, Required, Usual};
use crate::table::{BadFile, Column, Conventions, Problem, Row, Sheet};

const COLUMNS: &[Column] = &[
    Column("mass_id", Text, Required),
    Column("rule", Text, Required),
    Column("verdict", Text, Required),
    Column("reason", Text, Usual),
    Column("revision", Number, Optional),
    Column("block", Number, Optional),
];

type Decisions = List<Decision, { limits::RULES_PER_METHODOLOGY }>;

/// What a sheet says that its verifier saw of one MassID.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub revision: Option<u64>,
    pub block: Option<u64>,
}

impl Seen {
    /// Where rows disagree, the earlier one holds, so that a stale row is not passed off under a fresh one.
    fn earlier(self, other: Self) -> Self {
        let least = |one: Option<u64>, other| one.into_iter().chain(other).min();
        Self { revision: least(self.revision, other.revision), block: least(self.block, other.block) }
    }
}

struct SheetRow {
    line: usize,
    name: String,
    seen: Seen,
    /// A row with no verdict decides nothing.
    decision: Option<Decision>,
}

/// A verifier's decisions, rule by rule.
#[derive(Default)]
pub struct DecisionSheet {
    decisions: HashMap<MassId, Decisions>,
    seen: HashMap<MassId, Seen>,
    /// The MassIDs that it decides on, less those that have passed and that it does not reject.
    open: Vec<MassId>,
}

impl DecisionSheet {
    /// Those on one MassID.
    pub fn of(&self, id: &MassId) -> List<Decision, { limits::RULES_PER_METHODOLOGY }> {
        self.decisions.get(id).cloned().unwrap_or_default()
    }

    pub(super) fn seen(&self, id: &MassId) -> Seen {
        self.seen.get(id).copied().unwrap_or_default()
    }

    /// Adds to `ids` the MassIDs whose audit it could change, so that they are taken again.
    pub fn add_its_own(&self, ids: &mut Vec<MassId>) {
        let waiting: HashSet<_> = ids.iter().copied().collect();
        ids.extend(self.open.iter().filter(|id| !waiting.contains(id)));
    }

    /// Whether it leaves no attested rule of this MassID undecided.
    pub fn decides_all(&self, id: &MassId, methodology: &Methodology) -> bool {
        attested_rules(methodology).all(|rule| self.of(id).iter().any(|decision| decision.rule == *rule))
    }

    /// Reads a table with the columns `mass_id`, `rule`, `verdict` and `reason`, and any `revision` and `block`, and
    /// checks it against the chain.
    pub async fn read(
        client: &Client,
        path: &Path,
        conventions: &Conventions,
        methodology: &Methodology,
    ) -> anyhow::Result<Self> {
        let rows = Sheet::open(path, COLUMNS, conventions)?.each(|row| read_row(row, methodology))?;
        ensure!(
            rows.iter().any(|row| row.decision.is_some()),
            "{} holds no verdicts; fill it in first",
            path.display()
        );
        let mut sheet = Self::default();
        let mut problems = Vec::new();
        let mut named = Vec::new();
        let mut refuse = |line, column, message: String| problems.push(Problem::of_cell(line, column, message));
        for SheetRow { line, name, seen, decision } in rows {
            let id = match lookup::mass_id(client, &name).await {
                Ok(id) => id,
                Err(_) if decision.is_none() => continue,
                Err(error) => {
                    refuse(line, "mass_id", format!("{error:#}"));
                    continue;
                }
            };
            sheet.seen.insert(id, sheet.seen(&id).earlier(seen));
            let Some(decision) = decision else { continue };
            let decisions = sheet.decisions.entry(id).or_default();
            if decisions.is_empty() {
                named.push((id, line));
            }
            if decisions.iter().any(|earlier| earlier.rule == decision.rule) {
                refuse(line, "rule", "it is decided twice".into());
            } else {
                decisions.push(decision)?;
            }
        }
        let in_force = InForce::fetch(client).await?;
        let mut wrong = vec![Some("there is no such MassID"); named.len()];
        for_each_mass_id(client, &named.iter().map(|(id, _)| *id).collect::<Vec<_>>(), |place, record| {
            wrong[place] = sheet.hold_against(&record, methodology, &in_force).err();
        })
        .await?;
        for ((_, line), why) in named.iter().zip(wrong) {
            why.iter().for_each(|why| refuse(*line, "mass_id", (*why).into()));
        }
        BadFile::unless_none(path.display(), problems)?;
        Ok(sheet)
    }

    /// Notes a MassID as open, unless it has passed and the sheet leaves it so.
    fn hold_against(
        &mut self,
        record: &MassIdRecord,
        methodology: &Methodology,
        in_force: &InForce,
    ) -> Result<(), &'static str> {
        let id = record.batch.id;
        if let Some(pass) = record.audit(&methodology.id).filter(|audit| audit.passed()) {
            if self.of(&id).iter().all(|decision| decision.pass) {
                return Ok(());
            }
            if in_force.is_first()
                || pass.certificate.is_some_and(|certificate| record.certificates.contains(&certificate))
            {
                return Err("it has passed already; only revoking it can undo that");
            }
        }
        self.open.push(id);
        Ok(())
    }
}

fn read_row(row: &Row, methodology: &Methodology) -> Option<SheetRow> {
    let unique = Rule::Unique.name();
    let decidable = || attested_rules(methodology).chain([&unique]);
    let known = |text: &str| {
        decidable()
            .find(|rule| rule.eq_ignore_ascii_case(text))
            .cloned()
            .ok_or_else(|| format!("the verifier decides only {}", listed(decidable())))
    };
    let name = row.text("mass_id").required();
    let rule = row.parsed("rule", known).required();
    let pass = row.parsed("verdict", verdict).optional();
    let revision = row.count("revision").optional();
    let block = row.count("block").optional();
    let reason = row.note("reason").optional()?;
    let rule = rule?;
    let decision = match pass? {
        None if reason.is_some() => return row.refuse("verdict", "it is empty, yet there is a reason"),
        None => None,
        Some(false) if rule == unique => {
            return row.refuse("verdict", "`unique` is computed, and can only be overridden with pass");
        }
        Some(pass) if reason.is_none() && (!pass || rule == unique) => {
            return row.refuse("reason", "a rejection or an override needs one");
        }
        Some(pass) => Some(Decision { rule, pass, reason }),
    };
    Some(SheetRow { line: row.line, name: name?, seen: Seen { revision: revision?, block: block? }, decision })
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
