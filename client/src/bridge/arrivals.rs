//! Which parts of an export's live rows are to come in, and for whom.

use std::sync::Arc;

use daucus_runtime::bridge::{BridgeIn, DeliveryOutcome, OutboundId, SerialRange};
use daucus_runtime::credit::Benefit;
use daucus_runtime::value::{Address, Evidence, EvidenceCid};

use super::benefit::Shown;
use super::columns::SERIAL;
use super::doubts::HELD_BACK;
use super::export::{Entry, Export};
use super::import::Depositor;
use super::known::{Claimant, Known};
use super::withdrawals::SentBack;
use crate::table::{BadFile, Problem};
use crate::{Advice, Advised};

/// Some of a row, to bring in.
pub struct Arrival<'a> {
    pub export: &'a Export,
    /// The export's place among the others.
    pub file: usize,
    pub row: &'a Entry,
    pub range: SerialRange,
    to: Address,
    benefit: Benefit,
    /// The pending withdrawal that it is the whole of.
    pub returns: Option<OutboundId>,
}

impl Arrival<'_> {
    pub fn action(&self, more_evidence: &[EvidenceCid]) -> anyhow::Result<BridgeIn> {
        let &Self { export, row, range, to, benefit, .. } = self;
        let mut evidence = Evidence::from([export.evidence.clone()]);
        evidence.append(more_evidence.iter().cloned())?;
        Ok(BridgeIn {
            serial: row.serial.of_part(range).parse()?,
            project: range.numbering.project(),
            vintage: row.vintage,
            amount: range.amount(),
            benefit,
            facts: row.facts.clone(),
            evidence,
            to,
        })
    }
}

#[derive(Default)]
pub struct Arrivals<'a> {
    pub new: Vec<Arrival<'a>>,
    pub present: Vec<SerialRange>,
    pub out: Vec<SerialRange>,
    /// For each export, those of the rows that can be read and cannot come in.
    pub problems: Vec<Vec<Problem>>,
}

impl<'a> Arrivals<'a> {
    pub fn find(exports: &'a [Export], depositor: &Depositor, known: &mut Known) -> Result<Self, BadFile> {
        let mut arrivals = Self::default();
        for (file, export) in exports.iter().enumerate() {
            let mut problems = Vec::new();
            for row in export.rows.iter().filter(|row| !row.is_spent) {
                for (range, to, returns) in arrivals.parts_of(row, depositor, known) {
                    match admit(exports, row, range, depositor, known) {
                        Ok(None) => arrivals.present.push(range),
                        Ok(Some(benefit)) => {
                            let name = format!("line {} of {}", row.line, export.name);
                            let serial = row.serial.clone();
                            known.live.add(range, &Arc::new(Claimant { name, certificate: None, range, serial }));
                            arrivals.new.push(Arrival { export, file, row, range, to, benefit, returns });
                        }
                        Err(message) => problems.push(Problem::of_cell(row.line, SERIAL, message)),
                    }
                }
            }
            export.skipped_with(problems.clone())?;
            arrivals.problems.push(problems);
        }
        Ok(arrivals)
    }

    /// The unspent parts of a row, each with whom it is for, and any withdrawal that it returns.
    fn parts_of(
        &mut self,
        row: &Entry,
        depositor: &Depositor,
        known: &Known,
    ) -> Vec<(SerialRange, Address, Option<OutboundId>)> {
        let unspent = known.spent.gaps(row.range());
        let mut parts: Vec<_> =
            unspent.iter().flat_map(|part| known.out.gaps(*part)).map(|part| (part, depositor.account, None)).collect();
        for (part, SentBack { outbound, outcome }) in unspent.iter().flat_map(|part| known.out.within(*part)) {
            if !depositor.returned.contains(&outbound.id) {
                self.out.push(part);
            } else if *outcome == Some(DeliveryOutcome::Delivered) {
                parts.push((part, depositor.account, None));
            } else {
                parts.push((part, outbound.account, (part == outbound.serials).then_some(outbound.id)));
            }
        }
        parts
    }
}

/// What a part of a row comes in as, or nothing if it is in already.
fn admit(
    exports: &[Export],
    row: &Entry,
    range: SerialRange,
    depositor: &Depositor,
    known: &Known,
) -> Result<Option<Benefit>, Advised> {
    row.serial.country.ok_or("its country code is not one of ISO 3166")?;
    if known.has(&row.serial, range)? {
        return Ok(None);
    }
    for export in exports {
        if let Some(doubt) = export.doubts.iter().find(|doubt| doubt.touches(export.is_verra, range, row.project)) {
            let (line, name) = (doubt.line, &export.name);
            return Err(format!("{HELD_BACK}, since line {line} of {name} may say that some of it is spent").into());
        }
    }
    let is_corrected = |other: &Entry| {
        let is_of_project = other.project == row.project || other.range().numbering == range.numbering;
        other.was_skipped && !other.was_held_back && is_of_project
    };
    if row.was_held_back && !exports.iter().flat_map(|export| &export.rows).any(is_corrected) {
        return Err(format!(
            "{HELD_BACK}, until it comes with the corrected row that may say that some of it is spent"
        )
        .into());
    }
    match (row.benefit, depositor.unlabelled) {
        (Shown::As(benefit), _) | (_, Some(benefit)) => Ok(Some(benefit)),
        (Shown::LandUse, None) => Ok(Some(Benefit::Reduction)),
        (Shown::Either, None) => {
            Err(Advice::NameBenefit.about("its forest's credits could be reductions or removals, and it has no label"))
        }
    }
}
