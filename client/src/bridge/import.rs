//! Importing exports. All the files are checked, also against the chain, before anything is sent; then what is spent goes
//! first, so that no retired tonne is ever a balance, even if the work is cut short.

use std::collections::BTreeSet;

use daucus_rpc::Client;
use daucus_rpc::api::GetOutbound;
use daucus_runtime::action::Action;
use daucus_runtime::bridge::{OutboundId, ReportSpent, ReturnOutbound, SerialRange};
use daucus_runtime::credit::Benefit;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Amount, EvidenceCid, listed};

use super::arrivals::{Arrival, Arrivals};
use super::benefit::Shown;
use super::export::Export;
use super::known::Known;
use super::ranges::{Ranges, total};
use crate::lookup::fetch;
use crate::table::{Problem, SkippedRows};
use crate::words::counted;
use crate::{Advice, InForce, Watcher};

/// Whom the live ranges come in for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Depositor {
    /// Gets all the credits but those that are still owed to a withdrawer.
    pub account: Address,
    /// Withdrawals whose serials the bridge holds again. Those of a pending one go back to whoever withdrew them, and
    /// those of a delivered one to the depositor.
    pub returned: Vec<OutboundId>,
    /// Recorded beside each file's own CID.
    pub evidence: Vec<EvidenceCid>,
    /// What the credits of farms and forests are, where neither a label nor the kind of project says.
    pub unlabelled: Option<Benefit>,
}

impl Depositor {
    /// With no withdrawal returned, and no evidence but the files.
    pub fn new(account: Address) -> Self {
        Self { account, returned: Vec::new(), evidence: Vec::new(), unlabelled: None }
    }
}

/// What it takes to bring the chain up to date with some exports.
#[non_exhaustive]
pub struct BridgeImport {
    /// The spent serials that the chain does not know of. They must be reported before anything comes in.
    pub reports: Vec<(ReportSpent, SerialRange)>,
    /// The ranges to bring in, each with the file and line that it is from.
    pub arrivals: Vec<(Action, String)>,
    /// All that the files have as spent.
    pub spent: Amount,
    /// The part of that which `reports` reports.
    pub newly_spent: Amount,
    /// What the files have as live, and is in already.
    pub already_present: Amount,
    /// What they have as live, and is left out because it was sent back.
    pub sent_back: Amount,
    /// The rows that were left out of each file that has any, if bad ones may be.
    pub skipped: Vec<SkippedRows>,
}

impl BridgeImport {
    /// Drops the refusals of ranges that the chain has after all, since another run got there first.
    pub async fn excuse(
        client: &Client,
        exports: &[Export],
        depositor: &Depositor,
        refused: &mut Vec<(usize, Refusal)>,
    ) -> anyhow::Result<()> {
        let is_lost_race = |why: &Refusal| matches!(why, Refusal::SerialsLive { .. } | Refusal::Closed { .. });
        if refused.iter().any(|(_, why)| is_lost_race(why)) {
            let left = Arrivals::find(exports, depositor, &mut Known::fetch(client).await?);
            let others = refused.iter().filter(|(_, why)| !is_lost_race(why)).count();
            if left.is_ok_and(|left| left.new.len() <= others) {
                refused.retain(|(_, why)| !is_lost_race(why));
            }
        }
        Ok(())
    }

    /// With no depositor, it only reports what is spent.
    pub async fn plan(
        client: &Client,
        watcher: &dyn Watcher,
        exports: &[Export],
        depositor: Option<&Depositor>,
    ) -> anyhow::Result<Self> {
        point_out(watcher, exports)?;
        let mut known = Known::fetch(client).await?;
        known.point_out_frozen(client, watcher, exports).await?;
        let mut spent = Ranges::default();
        let mut reports = Vec::new();
        for row in exports.iter().flat_map(|export| &export.rows).filter(|row| row.is_spent) {
            spent.add(row.range(), &());
            for range in known.spent.add(row.range(), &()) {
                reports.push((ReportSpent { serial: row.serial.of_part(range).parse()? }, range));
            }
        }
        known.check_doubts(client, exports).await?;
        point_out_strays(watcher, exports, &known, &reports);
        let mut plan = Self {
            spent: spent.amount(),
            newly_spent: total(reports.iter().map(|(_, range)| *range)),
            reports,
            arrivals: Vec::new(),
            already_present: Amount::ZERO,
            sent_back: Amount::ZERO,
            skipped: Vec::new(),
        };
        let mut problems = vec![Vec::new(); exports.len()];
        if let Some(depositor) = depositor {
            for &id in &depositor.returned {
                fetch(client, GetOutbound { id }).await?;
            }
            let Arrivals { new, present, out, problems: found } = Arrivals::find(exports, depositor, &mut known)?;
            problems = found;
            point_out_land_use(watcher, &new, depositor);
            plan.arrivals = actions(client, &new, &depositor.evidence, &mut problems).await?;
            plan.already_present = total(present);
            plan.sent_back = total(out);
        }
        for (export, problems) in exports.iter().zip(problems) {
            plan.skipped.extend(export.skipped_with(problems)?);
        }
        Ok(plan)
    }
}

/// Adds to `problems` each row that the protocol in force cannot read.
async fn actions(
    client: &Client,
    arrivals: &[Arrival<'_>],
    more_evidence: &[EvidenceCid],
    problems: &mut [Vec<Problem>],
) -> anyhow::Result<Vec<(Action, String)>> {
    let in_force = InForce::fetch(client).await?;
    let mut actions = Vec::new();
    for arrival @ Arrival { export, file, row, .. } in arrivals {
        let bridge_in = arrival.action(more_evidence)?;
        let action = match arrival.returns {
            Some(outbound) => {
                in_force.or_older(ReturnOutbound { outbound, evidence: bridge_in.evidence.clone() }, bridge_in)
            }
            None => bridge_in.into(),
        };
        match in_force.check(&action) {
            Ok(()) => actions.push((action, format!("{}, line {}", export.name, row.line))),
            Err(rejection) => problems[*file].push(Problem::of_line(row.line, rejection.to_string())),
        }
    }
    Ok(actions)
}

fn point_out(watcher: &dyn Watcher, exports: &[Export]) -> anyhow::Result<()> {
    for Export { name, rows, lacking, left_out, problems, .. } in exports {
        anyhow::ensure!(!(rows.is_empty() && left_out.is_empty() && problems.is_empty()), "{name} has no rows");
        for (what, count) in left_out {
            watcher.notice(&format!("Left out {} of {name}, as {what}.", counted(*count, "row")));
        }
        for column in lacking.iter().filter(|_| rows.iter().any(|row| !row.is_spent)) {
            watcher.notice(&format!("{name} has no column {column:?}, so none is recorded."));
        }
    }
    for (is_verra, registry) in [(true, "Verra"), (false, "Gold Standard")] {
        let of_set =
            || exports.iter().filter(|it| it.is_one_of_a_set && it.is_verra == is_verra).flat_map(|it| &it.rows);
        let has_doubts = exports.iter().any(|it| it.is_verra == is_verra && !it.doubts.is_empty());
        if of_set().next().is_some() && !of_set().any(|row| row.is_spent) && !has_doubts {
            watcher.notice(&format!(
                "{registry} lists retirements in an export of their own, and none is among these. Give it too."
            ));
        }
    }
    Ok(())
}

/// A retirement of a project whose issuances are given should lie in one of them. If not, its serial may be mistyped.
fn point_out_strays(watcher: &dyn Watcher, exports: &[Export], known: &Known, reports: &[(ReportSpent, SerialRange)]) {
    let mut issued = Ranges::default();
    let mut projects = BTreeSet::new();
    for row in exports.iter().filter(|it| it.is_one_of_a_set).flat_map(|it| &it.rows).filter(|row| !row.is_spent) {
        issued.add(row.range(), &());
        projects.insert(row.range().numbering.project());
    }
    let is_stray = |range: &SerialRange| {
        projects.contains(&range.numbering.project())
            && issued.within(*range).next().is_none()
            && known.live.within(*range).next().is_none()
    };
    let strays: Vec<_> = reports.iter().map(|(_, range)| *range).filter(is_stray).collect();
    if let Some(first) = strays.first() {
        let count = counted(strays.len(), "spent range");
        watcher.warn(
            format!("no issuance in these files or on the chain holds {count}, such as {first}; check their serials")
                .into(),
        );
    }
}

fn point_out_land_use(watcher: &dyn Watcher, arrivals: &[Arrival], depositor: &Depositor) {
    let unsaid = arrivals.iter().filter(|it| it.row.benefit == Shown::LandUse && depositor.unlabelled.is_none());
    let projects: BTreeSet<_> = unsaid.map(|arrival| arrival.range.numbering.project()).collect();
    if !projects.is_empty() {
        watcher.warn(Advice::NameBenefit.about(format_args!(
            "the land-use projects {} come in as reductions, though their rows do not rule out removals",
            listed(projects)
        )));
    }
}
