//! A buyer's retirements, laid out to be handed over.

use std::collections::BTreeSet;

use daucus_runtime::value::{Period, listed};

use super::{Listing, Paper, ReportLine, Total, replacements};
use crate::books::in_words;
use crate::words::{cells, counted, or_blank};

/// How many of a kind the first page names.
const ON_THE_FIRST_PAGE: usize = 3;

fn few(values: impl IntoIterator<Item = String>) -> String {
    let values: BTreeSet<_> = values.into_iter().collect();
    let more = values.len().saturating_sub(ON_THE_FIRST_PAGE);
    listed(values.into_iter().take(ON_THE_FIRST_PAGE).chain((more > 0).then(|| format!("and {more} more"))))
}

/// Of the retirements that were made in one period, and are for another. `as_of` names the block that they were read at.
pub fn retirements_paper(
    lines: &[ReportLine],
    totals: &[Total],
    made: Option<Period>,
    consumed: Option<Period>,
    as_of: &str,
) -> Paper {
    let scope = match (consumed.map(in_words), made.map(in_words)) {
        (Some(consumed), Some(made)) => format!("For {consumed}; retired {made}"),
        (Some(consumed), None) => format!("For {consumed}"),
        (None, Some(made)) => format!("Retired {made}"),
        (None, None) => "All time".into(),
    };
    let receipts: BTreeSet<_> = lines.iter().filter_map(|line| line.retirement).collect();
    let sum = |revoked| {
        listed(totals.iter().filter(|it| it.revoked == revoked).map(|it| format!("{} {}", it.amount, it.unit)))
    };
    let split = |total: &Total| {
        let rows = total.parts().map(|(aspect, value, amount)| cells![aspect.replace('_', " "), value, amount]);
        Listing::of(&format!("{} {}", total.amount, total.unit), ["by", "", "tonnes"], rows)
    };
    let rows = lines.iter().map(|it| {
        let status = it.replaces.map_or(it.status().into(), |revoked| format!("replaces {revoked}"));
        let beneficiary = or_blank(it.beneficiary.as_ref());
        cells![
            or_blank(it.retirement),
            or_blank(it.date.as_ref()),
            beneficiary,
            it.certificate,
            it.amount,
            it.symbol,
            it.vintage,
            it.country,
            status
        ]
    });
    Paper {
        title: "Retired credits".into(),
        subtitle: scope,
        facts: vec![
            ("Retired", sum(false)),
            ("For", few(lines.iter().filter_map(|line| Some(line.beneficiary.as_ref()?.to_string())))),
            ("Identified as", few(lines.iter().filter_map(|line| Some(line.identifier.as_ref()?.to_string())))),
            ("On", counted(receipts.len(), "receipt")),
            ("Revoked, and in no total", sum(true)),
            ("Made good", few(replacements(lines))),
            ("As of", as_of.into()),
        ],
        summary: totals.iter().filter(|total| !total.revoked).map(split).collect(),
        annex: vec![Listing::of(
            "Annex: each certificate",
            ["receipt", "date", "for", "certificate", "tonnes", "symbol", "vintage", "origin", "status"],
            rows,
        )],
    }
}
