//! The columns of the registries' exports. No other is ever read, so beneficiaries and notes cannot reach the chain.

use std::fmt::Display;

use daucus_runtime::bridge::SourceFacts;
use daucus_runtime::limits;
use daucus_runtime::value::{BadValue, List, Name};

use crate::table::Kind::{Text, Time};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, REASON, Row, whole};

pub const SERIAL: &str = "Serial Number";
pub const SPENT_ON: &str = "Retirement/Cancellation Date";
pub const STATUS: &str = "Credit Status";
pub const ARTICLE_6: &str = "Article Six Authorization";
pub const CORSIA: &str = "Eligible for CORSIA?";

pub const COLUMNS: &[Column] = &[
    Column("Serial Number|serialNo|Serial Numbers", Text, Required),
    Column("Methodology|methodologies", Text, Optional),
    Column("Project Name", Text, Optional),
    Column("Project Type", Text, Optional),
    Column("Vintage", Text, Optional),
    Column("Retirement Date|retiredDate|Date of Retirement", Text, Optional),
    Column(REASON, Text, Optional),
    // Verra's single export.
    Column("ID", Text, Optional),
    Column("Name", Text, Optional),
    Column("Quantity Issued", Text, Optional),
    Column("Vintage Start", Time, Optional),
    Column("Vintage End", Time, Optional),
    Column("Additional Certifications|additionalCertification", Text, Optional),
    Column(SPENT_ON, Time, Optional),
    Column("Retirement Reason", Text, Optional),
    // Its three files, and its account report.
    Column("Project ID", Text, Optional),
    Column("vcsProjectId", Text, Optional),
    Column("holdingQuantity", Text, Optional),
    Column("Quantity of Credits", Text, Optional),
    Column("stateCode|status", Text, Optional),
    Column("cancellation_date", Text, Optional),
    Column("complianceEligibility|market_eligibility", Text, Optional),
    Column("corrAdjustmentName", Text, Optional),
    Column("Sub-Account Name", Text, Optional),
    // Gold Standard's.
    Column("GSID", Text, Optional),
    Column("Quantity", Text, Optional),
    Column(STATUS, Text, Optional),
    Column("Label", Text, Optional),
    Column("Product Type", Text, Optional),
    Column(ARTICLE_6, Text, Optional),
    Column(CORSIA, Text, Optional),
];

/// A quantity, or a project's number, which may carry its registry's letters.
pub fn whole_number(text: &str) -> Result<u64, BadValue> {
    whole(text.trim_start_matches("GS").trim_start_matches("VCS"))
}

/// Notes a problem unless a cell says what the serial does.
pub fn hold<T: PartialEq + Display>(row: &Row, column: &'static str, stated: Option<T>, in_serial: T) {
    if let Some(stated) = stated.filter(|stated| *stated != in_serial) {
        row.refuse::<()>(column, format_args!("it is {stated}, and the serial says {in_serial}"));
    }
}

pub fn hold_number(row: &Row, column: &'static str, in_serial: u64) {
    hold(row, column, row.parsed(column, whole_number).required(), in_serial);
}

pub fn facts(row: &Row, name_column: &'static str, labels: Option<Vec<Name>>) -> Option<SourceFacts> {
    let bounded = |names: Vec<Name>, what: &str, limit: usize| {
        let count = names.len();
        let fitting = List::try_from(names).ok().filter(|_| count <= limit);
        fitting.or_else(|| row.refuse(SERIAL, format_args!("it has {count} {what}, over the limit of {limit}")))
    };
    let project_name = row.parsed(name_column, shortened).optional();
    let methodologies = names(row, "Methodology", ';');
    Some(SourceFacts {
        project_name: project_name?,
        methodologies: bounded(methodologies?, "methodologies", limits::METHODOLOGIES_PER_RANGE)?,
        labels: bounded(labels?, "labels", limits::LABELS_PER_RANGE)?,
    })
}

/// A comma before a year is part of a name, as in "CORSIA – Pilot Phase, 2021–2023 Eligible".
pub fn names(row: &Row, column: &'static str, separator: char) -> Option<Vec<Name>> {
    let split = |text: &str| {
        let mut names: Vec<String> = Vec::new();
        for part in text.split(separator).map(str::trim).filter(|part| !part.is_empty()) {
            let starts_with_year = part.get(..4).is_some_and(|start| start.parse::<u16>().is_ok());
            match names.last_mut().filter(|_| separator == ',' && starts_with_year) {
                Some(name) => *name = format!("{name}, {part}"),
                None => names.push(part.into()),
            }
        }
        names.iter().map(|name| shortened(name)).collect::<Result<_, _>>()
    };
    row.parsed(column, split).optional().map(Option::unwrap_or_default)
}

/// Titles can run longer than a name may.
pub fn shortened(text: &str) -> Result<Name, BadValue> {
    text[..text.floor_char_boundary(limits::NAME_BYTES)].parse()
}
